// The guests who have marks in a class, and merging each into the pupil that they are.

import { act, button, form, h, state, submit, t } from "../../core/index.js";
import { confirm, removeButton } from "../../play/hosting.js";
import { current, editPupils } from "../base/current.js";
import { dateOf } from "../base/dates.js";
import { byName } from "../base/names.js";
import { table } from "../report/table.js";

/** @typedef {ClassView["guests"][0]} Guest */

/** What a guest is called in a menu. @param {Guest} guest */
const label = ({ name, date }) => `${name ?? "–"} (${dateOf(date)})`;

/** The form that asks who `guest` is. It starts on the only child whose name begins as theirs does, if any. @param {Guest} guest */
function mergeForm(guest) {
  const { pupils, guests } = current();
  const children = [...pupils].sort(byName);
  const start = (/** @type {string} */ name) => ({
    name: name.split(" ").slice(0, guest.name?.split(" ").length).join(" "),
  });
  const alike = children.filter(({ name }) => !byName(start(name), guest));
  const option = (/** @type {number | string} */ value, /** @type {string} */ text) =>
    h("option", { value, selected: alike.length === 1 && alike[0].number === value }, text);
  const others = guests.filter((other) => other !== guest).sort(byName);
  const choices = [
    option("", "–"),
    children.map(({ number, name }) => option(number, name)),
    others.map((other) => option(other.number, label(other))),
  ];
  return form(
    "stack",
    act(({ into }) => editPupils("merge", { guest: guest.number, into: Number(into) })),
    h(
      "label.field",
      {},
      t("who_is", { name: guest.name ?? "–" }),
      h("select", { name: "into", required: true, "data-next": true }, choices),
    ),
    h("span.actions.small", {}, submit(t("really_merge")), button(t("back"), confirm(""))),
  );
}

/** The row of `guest`. @param {Guest} guest */
function row(guest) {
  const { number, date } = guest;
  const [who, key] = [{ name: guest.name ?? "–" }, `merge ${number}`];
  const texts = { label: t("erase", who), no: t("not_erase"), yes: t("really_erase_homework", who) };
  return [
    who.name,
    dateOf(date),
    state.confirming === key
      ? mergeForm(guest)
      : h(
          "span.small",
          {},
          button(t("merge"), confirm(key), "", { "aria-label": `${t("merge")}: ${label(guest)}` }),
        ),
    removeButton(
      `erase ${number}`,
      texts,
      act(() => editPupils("erase", { pupil: number })),
    ),
  ];
}

/** The table, if there are any guests. */
export function guests() {
  const all = [...current().guests].sort(byName);
  if (!all.length) return null;
  const card = table(
    t("guests"),
    ["head_name", "head_last_seen", "merge", "head_erase"].map((head) => t(head)),
    all.map(row),
    "guests",
  );
  card.append(h("p.quiet", {}, t("merge_note")));
  return card;
}
