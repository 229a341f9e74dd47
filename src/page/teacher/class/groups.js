// Making a class's groups, and putting its children in them.

import { Refused, act, form, h, input, submit, t } from "../../core/index.js";
import { removeButton } from "../../play/hosting.js";
import { classPath, goButton } from "../base/address.js";
import { className, current, editInTurn, editPupils } from "../base/current.js";
import { MAX_GROUPS, freeGroup, groups } from "../base/groups.js";
import { byName, plainName } from "../base/names.js";
import { table } from "../report/table.js";

/** Gives `group` this `name` or, with none, deletes it. @param {number | string} group @param {string} name */
function rename(group, name) {
  const others = groups().filter(([key]) => key !== `${group}`);
  if (others.some(([, other]) => plainName(other) === plainName(name))) throw new Refused("same_group");
  const names = [...others, ...(name ? [[group, name]] : [])].map(([key, text]) => [Number(key), text]);
  return editPupils("group", { names });
}

/** Puts `pupil` in `group`. The screen shows that at once, and goes back if it fails. @param {Pupil} pupil @param {number} group */
function put(pupil, group) {
  pupil.group = group;
  return editInTurn({ action: "group", members: [[pupil.number, group]] }, () => (pupil.group = -1));
}

/** The box for the name of a group, and the button that deletes it. @param {[string, string]} group */
function nameBox([group, name]) {
  const onchange = act((/** @type {any} */ { target }) => rename(group, target.value.trim() || name));
  const texts = { label: t("delete_group", { name }), no: t("keep_group"), yes: t("really_delete_group") };
  return h(
    "li.actions.small",
    { key: group },
    input("name", { value: name, maxlength: 60, "aria-label": t("name_of_group", { name }), onchange }),
    removeButton(
      `group ${group}`,
      texts,
      act(() => rename(group, "")),
    ),
  );
}

/** Children by groups, with a button in each cell. */
function members() {
  const choices = [...groups(), ["0", t("no_group")]];
  const children = current()
    .pupils.filter(({ card }) => card)
    .sort(byName);
  const row = (/** @type {Pupil} */ pupil) => [
    pupil.name,
    ...choices.map(([group, name]) =>
      h(
        "label.use",
        {},
        h("input", {
          type: "radio",
          name: pupil.number,
          checked: pupil.group === Number(group),
          "aria-label": `${pupil.name}: ${name}`,
          onchange: act(() => put(pupil, Number(group))),
        }),
      ),
    ),
  ];
  const head = (/** @type {string[]} */ [group, name]) => [
    h("bdi", {}, name),
    ` (${children.filter((child) => child.group === Number(group)).length})`,
  ];
  return table(t("who_is_where"), [t("head_name"), ...choices.map(head)], children.map(row), "members");
}

/** The screen. */
export function groupsScreen() {
  const add = act(async (/** @type {any} */ { name }, /** @type {HTMLFormElement} */ element) => {
    await rename(freeGroup(current().groups) ?? 0, name.trim());
    element.reset();
  });
  return h(
    "div.setup",
    { key: "groups" },
    h("h1", {}, t("groups_of", { name: className() })),
    h(
      "section.card.stack",
      {},
      h("p", {}, t("groups_note")),
      groups().length > 0 && h("ul.group-names", {}, groups().map(nameBox)),
      groups().length < MAX_GROUPS &&
        form(
          "answer",
          add,
          h(
            "label.field",
            {},
            t("new_group"),
            input("name", { required: true, maxlength: 60, pattern: ".*\\S.*" }),
          ),
          submit(t("add_group"), ""),
        ),
    ),
    groups().length > 0 && current().cards > 0 && members(),
    h("p.actions.finish", {}, goButton("done", classPath(), "main")),
  );
}
