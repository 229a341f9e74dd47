// Entering the marks of a test on paper. Every word is right unless it is pressed, but a row that the teacher has
// not come to has no mark.

import { act, button, h, keep, recall, t } from "../../core/index.js";
import { classPath, go, workPath } from "../base/address.js";
import { actOn, current, listing } from "../base/current.js";
import { teacher } from "../base/state.js";
import { fetchColumn, labelOf, titleOf } from "../markbook/marks.js";
import { table } from "../report/table.js";
import { itemsFor, listsOf } from "./lists.js";
import { backToWork } from "./test.js";

/** The attempts in `cell` that the pupil typed, which no paper replaces. @param {MarkCell | undefined} cell */
const typedIn = (cell) => cell?.tries.filter(([, , , , isOnPaper]) => !isOnPaper) ?? [];

/** Each list of the test, with the pupils who have not typed all of it. */
function openLists() {
  const { book } = teacher();
  const [column] = book.columns;
  const isOpen = (/** @type {MarkCell | undefined} */ cell) =>
    cell?.state !== "finished" || typedIn(cell).length < cell.words;
  const lists = listsOf(book, column).map((list) => ({
    ...list,
    pupils: list.pupils.filter(({ number }) => isOpen(column.cells[number])),
  }));
  return lists.filter(({ pupils }) => pupils.length);
}

/** The first digit of a word's number, where those have two. */
let tens = "";

/** The marks that have been entered, and not yet saved. */
const draft = () => /** @type {PaperDraft} */ (teacher().papers);

/** Fetches the test with this `number`. Marks that this tab has not saved are kept. @param {string} number */
export async function openPapers(number) {
  await fetchColumn(number);
  const test = `${current().id} ${number}`;
  teacher().papers = [recall("draftPapers")].find((stored) => stored?.test === test) ?? { test, wrong: {} };
}

/** The words that are wrong on the paper of `pupil`, or null if they have none. @param {number} pupil */
function wrongOf(pupil) {
  const cell = teacher().book.columns[0].cells[pupil];
  const written = cell?.tries.filter(([, , , , isOnPaper]) => isOnPaper) ?? [];
  const saved = written.length ? written.flatMap(([item, , isRight]) => (isRight ? [] : item)) : null;
  return pupil in draft().wrong ? draft().wrong[pupil] : saved;
}

/** Notes the words that are `wrong` on the paper of `pupil`. @param {number} pupil @param {number[] | null} wrong */
function enter(pupil, wrong) {
  draft().wrong[pupil] = wrong;
  keep("draftPapers", draft());
}

/** Whether nothing has been said of the paper of `pupil`. @param {number} pupil */
const isBlank = (pupil) => !wrongOf(pupil) && !(pupil in draft().wrong);

/** Whether any list has words whose numbers need two digits. */
const isLong = () => openLists().some(({ items }) => items.length > 10);

/** Saves what has been entered for the test with this `number`, and shows its marks. @param {number} number */
async function save(number) {
  const marks = openLists().flatMap(({ items, pupils }) =>
    pupils
      .filter((pupil) => pupil.number in draft().wrong)
      .map((pupil) => {
        const wrong = wrongOf(pupil.number);
        return [
          pupil.number,
          Object.fromEntries(wrong ? items.map(({ id }) => [id, !wrong.includes(id)]) : []),
        ];
      }),
  );
  await actOn(number, { paper: Object.fromEntries(marks) });
  keep("draftPapers", null);
  const week = listing(number)?.week;
  go(week ? classPath(`week/${week}`) : workPath("report", number));
}

/** Has a key move about the grid, or press a word by its number. @param {KeyboardEvent} event */
function takeKey(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  const rows = [...document.querySelectorAll(".papers tbody tr")].map((row) => [
    ...row.querySelectorAll("input"),
  ]);
  const down = rows.findIndex((row) => row.includes(box));
  if (down < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
  const row = rows[down];
  const across = row.indexOf(box);
  const onward = document.dir === "rtl" ? -1 : 1;
  /** @type {Record<string, number[]>} */
  const moves = {
    ArrowUp: [-1, across],
    ArrowDown: [1, across],
    ArrowLeft: [0, across - onward],
    ArrowRight: [0, across + onward],
    Enter: [1, 1],
  };
  // By its place on the keyboard, a digit is found on those that need Shift for it, or have other numerals.
  const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
  const typed = digit ? tens + digit : "";
  tens = isLong() && typed.length === 1 ? typed : "";
  const pressed = typed && !tens && row[Number(typed) || 10];
  const move = moves[event.key];
  const pupil = Number(row[0].value);
  if (event.key === "Enter" && isBlank(pupil)) act(() => enter(pupil, []))();
  if (move) {
    const next = rows[down + move[0]];
    (next
      ? next[Math.min(move[1], next.length - 1)]
      : event.key === "Enter"
        ? document.getElementById("save")
        : null
    )?.focus();
  } else if (pressed) {
    pressed.focus();
    pressed.click();
  } else if (["Delete", "Backspace"].includes(event.key)) act(() => enter(pupil, null))();
  else if (!tens) return;
  event.preventDefault();
}

/** The row of `pupil`, who has these `items`. @param {MarkedPupil} pupil @param {MarkColumn["items"]} items @param {boolean} isFirst */
function row(pupil, items, isFirst) {
  const { book } = teacher();
  const { number } = pupil;
  const wrong = wrongOf(number);
  const typed = typedIn(book.columns[0].cells[number]);
  const name = labelOf(pupil);
  const asked = itemsFor(book.columns[0], number, items);
  const box = (
    /** @type {string} */ label,
    /** @type {boolean} */ checked,
    /** @type {(isOn: boolean) => unknown} */ take,
    props = {},
  ) =>
    h("input", {
      type: "checkbox",
      checked,
      "aria-label": `${name}: ${label}`,
      onchange: act((/** @type {any} */ event) => take(event.target.checked)),
      ...props,
    });
  const isRight = (/** @type {number} */ id) =>
    typed.find(([item]) => item === id)?.[2] ?? Boolean(wrong && !wrong.includes(id));
  const word = (/** @type {typeof items[0]} */ { id, answer }, /** @type {number} */ at) => {
    const isTyped = typed.some(([item]) => item === id);
    const take = () => {
      const old = wrongOf(number) ?? [];
      if (!isTyped) enter(number, old.includes(id) ? old.filter((other) => other !== id) : [...old, id]);
    };
    const sign = !wrong && !isTyped ? "–" : isRight(id) ? "✓" : "✗";
    return h(
      `label.tick.${sign === "✗" ? "wrong" : ""}.${isTyped ? "typed" : ""}`,
      {},
      box(answer, isRight(id), take, { "aria-disabled": isTyped, "data-next": isFirst && !at }),
      h("span", { "aria-hidden": true }, sign),
    );
  };
  const mark = wrong
    ? t("part_of", { solved: asked.filter(({ id }) => isRight(id)).length, played: asked.length })
    : t(typed.length ? "not_finished" : isBlank(number) ? "no_mark_yet" : "absent");
  return [
    name,
    h(
      "label.use",
      {},
      box(t("has_paper"), Boolean(wrong), (isOn) => enter(number, isOn ? [] : null), { value: number }),
    ),
    ...items.map((item, at) => asked.includes(item) && word(item, at)),
    h("b", {}, mark),
  ];
}

/** The screen for the test with this `number`. @param {string} number */
export function paperScreen(number) {
  const [column] = teacher().book.columns;
  if (!column) return backToWork(undefined);
  const lists = openLists();
  const grid = (/** @type {typeof lists[0]} */ { title, items, pupils }, /** @type {number} */ place) => {
    const heads = [
      t("head_name"),
      t("has_paper"),
      ...items.map(({ answer }, at) => [h("small", {}, at + 1), h("bdi", {}, answer)]),
      t("head_mark"),
    ];
    return table(
      title,
      heads,
      pupils.map((pupil, at) => row(pupil, items, !place && !at)),
      "papers",
    );
  };
  return h(
    "div.report.marked",
    { key: "paper", onkeydown: takeKey },
    h("h1", {}, t("paper_marks_of", { title: titleOf(column) })),
    h(
      "p",
      {},
      lists.length ? t("paper_note", { keys: t(isLong() ? "two_digits" : "one_digit") }) : t("all_typed"),
    ),
    lists.map(grid),
    h(
      "p.actions.finish",
      {},
      lists.length > 0 &&
        button(
          t("save_marks"),
          act(() => save(column.number)),
          "main",
          { id: "save" },
        ),
      backToWork(listing(number)),
      Object.keys(draft().wrong).length > 0 && h("span", { role: "status" }, t("not_saved_yet")),
    ),
  );
}
