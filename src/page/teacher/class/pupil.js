// One child: their page of marks, their card, and renaming, moving or erasing them.

import { Refused, act, button, form, h, input, state, submit, t } from "../../core/index.js";
import { twoPresses } from "../../ui/frame.js";
import { classPath, go, goButton } from "../base/address.js";
import { callClass, current, editPupils } from "../base/current.js";
import { fetchClasses, isOnDesk } from "../base/links.js";
import { plainName } from "../base/names.js";
import { teacher } from "../base/state.js";
import { childPage } from "../markbook/child.js";
import { reviewCard } from "./review.js";

/** Fails if any of `others` has a card with this `name`. @param {string} name @param {Pupil[]} others */
function requireUnique(name, others) {
  if (others.some((other) => other.card && plainName(other.name) === plainName(name)))
    throw new Refused("same_name");
}

/** Saves `pupil` under this `name`. One who had left is back, with a new card. @param {Pupil} pupil @param {string} name */
async function enrol(pupil, name) {
  const { pupils, revision } = current();
  requireUnique(
    name,
    pupils.filter((other) => other !== pupil),
  );
  await editPupils("update", { revision, pupils: [{ ...pupil, name }], leavers: [] });
  state.verdict = t("saved");
}

/** Carries out an `action` after which `pupil` is not in the class. @param {string} action @param {object} details */
async function remove(action, details) {
  await editPupils(action, details);
  go(classPath("pupils"), true);
  await fetchClasses();
}

/** The form that moves `pupil` to another class of the desk, if it has one. @param {Pupil} pupil */
function moveForm({ number, name }) {
  const { id } = current();
  const others = (isOnDesk(id) && teacher().classes?.filter((other) => other.id !== id && !other.due)) || [];
  const options = others.map((other) => h("option", { value: other.id }, other.name ?? t("untitled")));
  return (
    others.length > 0 &&
    form(
      "answer",
      act(async ({ to }) => {
        requireUnique(name, (await callClass("GET", "", undefined, to)).pupils);
        await remove("move", { pupil: number, to });
      }),
      h(
        "label.field",
        {},
        t("move_to"),
        h("select", { name: "to", required: true }, h("option", { value: "" }, "–"), options),
      ),
      submit(t("move_pupil"), ""),
    )
  );
}

/** The screen of the child with this `number`. @param {string} number */
export function pupilScreen(number) {
  const pupil = current().pupils.find((other) => other.number === Number(number));
  const back = h("p.actions", { key: "back" }, goButton("back", classPath("pupils")));
  if (!pupil) return back;
  const toCard = classPath(`cards/${number}`);
  const leave = { revision: current().revision, pupils: [], leavers: [pupil.number] };
  return h(
    "div.report.upright",
    { key: number },
    childPage(pupil, "h1"),
    h(
      "p.actions",
      { key: "print" },
      button(t("print"), () => print()),
      goButton("markbook", classPath("markbook")),
      pupil.card && goButton("give_aids", classPath("aids")),
    ),
    reviewCard(pupil),
    h(
      "section.card.stack.unprinted",
      { key: "edits" },
      pupil.card
        ? [
            h(
              "p.actions",
              {},
              goButton("print_card", toCard, "main"),
              twoPresses("new_card", () =>
                editPupils("new_card", { pupil: pupil.number }).then(() => go(toCard)),
              ),
            ),
            form(
              "answer",
              act(({ name }) => enrol(pupil, name)),
              h("label.field", {}, t("head_name"), input("name", { value: pupil.name, required: true })),
              submit(t("rename"), ""),
            ),
            h("p", { role: "status" }, state.verdict === t("saved") && state.verdict),
            moveForm(pupil),
          ]
        : h(
            "p.actions",
            {},
            button(
              t("put_back"),
              act(() => enrol(pupil, pupil.name)),
            ),
          ),
      h(
        "p.actions.small",
        { key: "erase" },
        pupil.card && twoPresses("mark_left", () => remove("update", leave)),
        twoPresses("erase_pupil", () => remove("erase", { pupil: pupil.number })),
      ),
    ),
    back,
  );
}
