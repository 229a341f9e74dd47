// Entering the marks of a test on paper. Every word is right unless it is pressed.

import { act, button, h, t } from "../../core/index.js";
import { classPath, go, workPath } from "../base/address.js";
import { actOn, listing } from "../base/current.js";
import { teacher } from "../base/state.js";
import { labelOf, titleOf } from "../markbook/marks.js";
import { table } from "../report/table.js";
import { listsOf } from "./lists.js";
import { backToWork, fetchColumn } from "./test.js";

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

/** Fetches the test with this `number`. Once it has any marks, those who have none are taken to be absent. @param {string} number */
export async function openPapers(number) {
  await fetchColumn(number);
  const cells = Object.entries(teacher().book.columns[0]?.cells ?? {});
  const isNew = cells.every(([, cell]) => !cell?.tries.length);
  const paper = (/** @type {MarkCell["tries"]} */ tries) => {
    const written = tries.filter(([, , , , isOnPaper]) => isOnPaper);
    return isNew || written.length
      ? written.flatMap(([item, , isRight]) => (isRight ? [] : item))
      : undefined;
  };
  teacher().papers = Object.fromEntries(cells.map(([pupil, cell]) => [pupil, paper(cell?.tries ?? [])]));
}

/** Saves the marks of the test with this `number`, and shows them. @param {number} number */
async function save(number) {
  const { papers } = teacher();
  const marks = openLists().flatMap(({ items, pupils }) =>
    pupils.map((pupil) => {
      const wrong = papers[pupil.number];
      return [
        pupil.number,
        Object.fromEntries(wrong ? items.map(({ id }) => [id, !wrong.includes(id)]) : []),
      ];
    }),
  );
  await actOn(number, { paper: Object.fromEntries(marks) });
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
  const pressed =
    event.key === "Delete" || event.key === "Backspace"
      ? row[0]
      : digit && row[(Number(digit) || 10) + (event.shiftKey && !/\d/.test(event.key) ? 10 : 0)];
  const move = moves[event.key];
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
  } else return;
  event.preventDefault();
}

/** The row of `pupil`, who has these `items`. @param {MarkedPupil} pupil @param {MarkColumn["items"]} items @param {boolean} isFirst */
function row(pupil, items, isFirst) {
  const { papers, book } = teacher();
  const { number } = pupil;
  const wrong = papers[number];
  const typed = typedIn(book.columns[0].cells[number]);
  const name = labelOf(pupil);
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
    // The first press in the row of one who was absent says that they were not, and that this word is wrong.
    const take = () =>
      isTyped ||
      (papers[number] = papers[number]?.includes(id)
        ? papers[number]?.filter((own) => own !== id)
        : [...(papers[number] ?? []), id]);
    const sign = !wrong && !isTyped ? "–" : isRight(id) ? "✓" : "✗";
    return h(
      `label.tick.${sign === "✗" ? "wrong" : ""}.${isTyped ? "typed" : ""}`,
      {},
      box(answer, isRight(id), take, { "aria-disabled": isTyped, "data-next": isFirst && !at }),
      h("span", { "aria-hidden": true }, sign),
    );
  };
  const mark = wrong
    ? t("part_of", { solved: items.filter(({ id }) => isRight(id)).length, played: items.length })
    : t(typed.length ? "not_finished" : "absent");
  return [
    name,
    h(
      "label.use",
      {},
      box(t("no_paper"), !wrong, (isOn) => (papers[number] = isOn ? undefined : [])),
    ),
    ...items.map(word),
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
      t("no_paper"),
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
    h("p", {}, t(lists.length ? "paper_note" : "all_typed")),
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
    ),
  );
}
