// Changing homework that has been set. Each change is sent as it is made.

import { Refused, act, ask, button, form, h, homework, input, state, submit, t } from "../../core/index.js";
import { route } from "../base/address.js";
import { actOn } from "../base/current.js";
import { dateOf, forBox, instantAt } from "../base/dates.js";
import { groups, listTitle } from "../base/groups.js";
import { teacher } from "../base/state.js";
import { backButton } from "../base/leaving.js";
import { addLine, entryText } from "../base/list.js";
import { answersNote, clueNotes } from "../lists/review.js";
import { learningChoices } from "../setup/learning.js";
import { MAX_TITLE_LENGTH, fittedTitle } from "../setup/sending.js";

/** Fetches the homework's settings and words. */
export async function fetchAssigned() {
  const [{ settings }, { entries }] = await Promise.all([ask("/set"), ask("/words")]);
  teacher().assigned = { settings, entries };
}

/** The instant for what is `typed` in a box for a date and a time. @param {string} typed */
export function dueInstant(typed) {
  if (!/^[1-8]\d{3}-/.test(typed)) throw new Refused("bad_due");
  return new Date(instantAt(typed)).toISOString().replace(".000", "");
}

/** Sends `line`, and shows the homework as it then is. @param {string} line */
export async function change(line) {
  state.verdict = "";
  await ask(line);
  await fetchAssigned();
  state.verdict = Object.keys(teacher().unsent).length ? "" : t("saved");
}

/** As `change`, for a `part` that is marked as unsaved until the server has it. @param {string} part @param {string} line */
async function correct(part, line) {
  teacher().unsent[part] = { line, isRefused: false };
  const unsent = teacher().unsent[part];
  state.verdict = "";
  await ask(line).catch((error) => {
    unsent.isRefused = error instanceof Refused && error.message !== "unreachable";
    throw error;
  });
  if (teacher().unsent[part] === unsent) delete teacher().unsent[part];
  await change("/who");
}

/** Sends the corrections that could not be sent. */
export async function sendUnsent() {
  for (const [part, { line, isRefused }] of Object.entries(teacher().unsent))
    if (!isRefused) await correct(part, line);
}

/** What says that `part` is not saved, if it is not. @param {string} part */
const unsavedNote = (part) => teacher().unsent[part] && h("p.note", {}, t("not_saved_yet"));

/** Takes `entry` out. @param {NumberedEntry} entry */
async function remove(entry) {
  delete teacher().unsent[entry.number];
  await change(`/remove ${entry.number}`);
  teacher().removed.push(entry);
}

/** What says which word was last taken out, with the button that puts it back. */
function removal() {
  const last = teacher().removed.at(-1);
  const undo = act(async () => change(`/restore ${teacher().removed.pop()?.number}`));
  return (
    last && h("span.actions.small", { role: "status" }, t("word_removed", last), button(t("undo"), undo))
  );
}

/** The boxes for one `entry`, and the button that removes it. @param {NumberedEntry} entry @param {number} place */
function row(entry, place) {
  const { number, puzzle, clue } = entry;
  const line = place + 1;
  const onchange = act((/** @type {any} */ { currentTarget: element }) => {
    const [puzzle, clue] = [...element.querySelectorAll("input")].map((box) => box.value);
    if (puzzle.trim()) return correct(`${number}`, `/replace ${number} ${entryText({ puzzle, clue })}`);
    teacher().unsent[number] = { line: "", isRefused: true };
    throw new Refused("bad_puzzle");
  });
  return h(
    "li.entry",
    { key: number, onchange },
    input("puzzle", { value: puzzle, maxlength: 1000, "aria-label": t("puzzle_of_line", { line }) }),
    input("clue", { value: clue, maxlength: 1000, "aria-label": t("clue_of_line", { line }) }),
    h(
      "button.remove",
      {
        "aria-label": t("remove_line", { line }),
        onclick: act(() => remove(entry)),
      },
      "×",
    ),
    h(
      "div.notes",
      {},
      entry.group && h("small", {}, listTitle(entry.group)),
      unsavedNote(`${number}`),
      answersNote(entry),
      clueNotes(entry),
    ),
  );
}

/** The form for one more word. */
function adder() {
  const lists = teacher().assigned?.entries.some(({ group }) => group)
    ? [...groups(), ["0", t("everyone")]]
    : [];
  const add = act(
    async (/** @type {Entry & { group?: string }} */ entry, /** @type {HTMLFormElement} */ element) => {
      const group = Number(entry.group);
      if (group) await actOn(Number(route().work), { add: { group, entry: [entry.puzzle, entry.clue] } });
      await change(group ? "/who" : addLine(entry));
      element.reset();
      element.puzzle.focus();
    },
  );
  return form(
    "fields",
    add,
    h("label.field", {}, t("puzzle_column"), input("puzzle", { required: true, pattern: ".*\\S.*" })),
    h("label.field", {}, t("clue_column"), input("clue")),
    lists.length > 0 &&
      h(
        "label.field",
        {},
        t("head_group"),
        h(
          "select",
          { name: "group" },
          lists.map(([value, name]) => h("option", { value }, name)),
        ),
      ),
    submit(t("add_row"), ""),
  );
}

/** The box for the `due` date. Each key gives it another date, so it is saved only when it is left. @param {string} due */
function dueField(due) {
  const take = act((/** @type {string} */ typed) => {
    const instant = dueInstant(typed);
    const line = `/set due ${instant}`;
    const isSame = typed === forBox(homework()?.due ?? due) || teacher().unsent.due?.line === line;
    teacher().pastDue = !isSame && Date.parse(instant) < Date.now() ? instant : "";
    return isSame || teacher().pastDue || correct("due", line);
  });
  const onblur = (/** @type {any} */ event) => take(event.target.value);
  const box = input("due", {
    value: forBox(due),
    type: "datetime-local",
    dir: null,
    maxlength: null,
    onblur,
  });
  return form(
    "answer",
    (fields) => take(fields.due),
    h("label.field", {}, t("set_due"), box),
    submit(t("save"), ""),
    unsavedNote("due"),
  );
}

/** The question about a due date that has passed, if one has been typed. */
function pastDueQuestion() {
  const { pastDue } = teacher();
  const keep = act(() => ((teacher().pastDue = ""), correct("due", `/set due ${pastDue}`)));
  return (
    pastDue &&
    h(
      "p.actions.small.caution",
      { role: "alert" },
      t("due_has_passed", { due: dateOf(pastDue) }),
      button(t("use_past_due"), keep),
    )
  );
}

/** The screen. @param {Homework} work */
export function editor({ title, kind, due }) {
  const settings = teacher().assigned?.settings;
  const onchange = act((/** @type {any} */ event) =>
    correct("title", `/set title ${fittedTitle(event.target.value)}`),
  );
  const isWaiting = Object.values(teacher().unsent).some(({ isRefused }) => !isRefused);
  return h(
    "div.setup",
    { key: "editing" },
    h("h1", {}, t("change_homework")),
    h(
      "div.card.fields",
      {},
      h(
        "div",
        {},
        h(
          "label.field",
          {},
          t("set_title"),
          input("title", { value: title, maxlength: MAX_TITLE_LENGTH, onchange }),
        ),
        unsavedNote("title"),
      ),
      dueField(due),
    ),
    pastDueQuestion(),
    kind === "practice" &&
      settings?.spell === "on" &&
      h(
        "div.card",
        { key: "learning" },
        learningChoices(
          settings,
          (name, value) => ((settings[name] = value), correct(name, `/set ${name} ${value}`)),
        ),
        unsavedNote("learn") || unsavedNote("rescue"),
      ),
    h(
      "div.card",
      {},
      h("p", {}, t("change_note")),
      h("ol.entries", {}, teacher().assigned?.entries.map(row)),
      adder(),
    ),
    h(
      "p.actions.finish",
      {},
      backButton("main"),
      isWaiting && state.problem && button(t("try_again"), act(sendUnsent)),
      h("span", { role: "status" }, state.verdict),
      removal(),
    ),
  );
}
