// Changing homework that has been set. Each change is sent as it is made.

import { form, h, input, submit } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { save } from "../../core/places.js";
import { Refused, act, ask } from "../../core/session.js";
import { state } from "../../core/state.js";
import { forBox } from "../base/dates.js";
import { teacher } from "../base/state.js";
import { backButton } from "../base/leaving.js";
import { addLine, entryText } from "../base/list.js";
import { answersNote, clueNotes } from "../lists/review.js";
import { LONGEST_TITLE } from "../setup/sending.js";

/** Fetches the homework's settings and words. */
export async function fetchAssigned() {
  const [{ settings }, { entries }] = await Promise.all([ask("/set"), ask("/words")]);
  teacher().assigned = { settings, entries };
}

/** The instant for what is `typed` in a box for a date and a time. @param {string} typed */
export function dueInstant(typed) {
  if (!Date.parse(typed)) throw new Refused("bad_due");
  return new Date(typed).toISOString().replace(".000", "");
}

/** Sends `line`, and shows the homework as it then is. @param {string} line */
export async function change(line) {
  state.verdict = "";
  await ask(line);
  await fetchAssigned();
  save(true);
  state.verdict = t("saved");
}

/** The boxes for one `entry`, and the button that removes it. @param {NumberedEntry} entry @param {number} place */
function row(entry, place) {
  const { number, puzzle, clue } = entry;
  const line = place + 1;
  const onchange = act((/** @type {any} */ { currentTarget: element }) => {
    const [puzzle, clue] = [...element.querySelectorAll("input")].map((box) => box.value);
    if (!puzzle.trim()) throw new Refused("bad_puzzle");
    return change(`/replace ${number} ${entryText({ puzzle, clue })}`);
  });
  return h(
    "li.entry",
    { key: number, onchange },
    input("puzzle", { value: puzzle, maxlength: 1000, "aria-label": t("puzzle_of_line", { line }) }),
    input("clue", { value: clue, maxlength: 1000, "aria-label": t("clue_of_line", { line }) }),
    h(
      "button.remove",
      { "aria-label": t("remove_line", { line }), onclick: act(() => change(`/remove ${number}`)) },
      "×",
    ),
    h("div.notes", {}, answersNote(entry), clueNotes(entry)),
  );
}

/** The form for one more word. */
function adder() {
  const add = act(async (/** @type {Entry} */ entry, /** @type {HTMLFormElement} */ element) => {
    await change(addLine(entry));
    element.reset();
    element.puzzle.focus();
  });
  return form(
    "fields",
    add,
    h("label.field", {}, t("puzzle_column"), input("puzzle", { required: true, pattern: ".*\\S.*" })),
    h("label.field", {}, t("clue_column"), input("clue")),
    submit(t("add_row"), ""),
  );
}

/** The screen. @param {Homework} work */
export function editor({ title, due }) {
  const field = (/** @type {string} */ name, /** @type {(typed: string) => string} */ read, props = {}) => {
    const onchange = act((/** @type {any} */ event) => change(`/set ${name} ${read(event.target.value)}`));
    return h("label.field", {}, t(`set_${name}`), input(name, { onchange, ...props }));
  };
  return h(
    "div.setup",
    { key: "editing" },
    h("h1", {}, t("change_homework")),
    h(
      "div.card.fields",
      {},
      field("title", (typed) => typed.trim() || "off", { value: title, maxlength: LONGEST_TITLE }),
      field("due", dueInstant, { value: forBox(due), type: "datetime-local", dir: null, maxlength: null }),
    ),
    h(
      "div.card",
      {},
      h("p", {}, t("change_note")),
      h("ol.entries", {}, teacher().assigned?.entries.map(row)),
      adder(),
    ),
    h("p.actions.finish", {}, backButton("main"), h("span", { role: "status" }, state.verdict)),
  );
}
