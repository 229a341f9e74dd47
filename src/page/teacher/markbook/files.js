// The markbook as rows for a file, and everything about a class as one workbook.

import { t } from "../../core/index.js";
import { callClass, className, current, fetchClass } from "../base/current.js";
import { dayOf, forBox } from "../base/dates.js";
import { downloadWorkbook } from "../base/download.js";
import { listTitle } from "../base/groups.js";
import { fetchBook, labelOf, noteOf, titleOf } from "./marks.js";

/** The name of a file of the markbook. */
export const bookName = () => `${t("markbook")} ${className()} ${dayOf(Date.now())}`;

/** The rows of `book`. Each piece of work has a mark, what that is out of, and a note. @param {Markbook} book */
export function bookRows({ pupils, columns }) {
  const heads = columns.flatMap((column) => {
    const head = `${titleOf(column)}, ${t(`kind_${column.kind}`)}, ${dayOf(column.date * 1000)}`;
    return [head, `${head}: ${t("head_out_of")}`, `${head}: ${t("note")}`];
  });
  const row = (/** @type {MarkedPupil} */ pupil) => [
    labelOf(pupil),
    pupil.id ?? "",
    current().groups[pupil.group] ?? "",
    ...columns.flatMap((column) => {
      const cell = column.cells[pupil.number];
      return [
        ...(cell?.tries.length ? [cell.right, cell.words] : ["", ""]),
        cell ? noteOf(column, cell) : "",
      ];
    }),
  ];
  return [[t("head_name"), t("head_id"), t("head_group"), ...heads], ...pupils.map(row)];
}

/** A row for every attempt in `book`. @param {Markbook} book */
function attemptRows({ pupils, columns }) {
  const heads = [
    "head_name",
    "head_id",
    "set_title",
    "head_kind",
    "head_word",
    "head_try",
    "head_typed",
    "head_right",
    "head_date",
    "note",
  ];
  /** @type {(string | number)[][]} */
  const rows = [heads.map((head) => t(head))];
  for (const pupil of pupils)
    for (const column of columns) {
      const counts = new Map();
      for (const [item, typed, isRight, wasShown, isOnPaper, date] of column.cells[pupil.number]?.tries ??
        []) {
        counts.set(item, (counts.get(item) ?? 0) + 1);
        const word = column.items.find(({ id }) => id === item)?.answer ?? "";
        const note = isOnPaper ? t("on_paper") : wasShown ? t("was_shown") : "";
        const time = forBox(date * 1000).replace("T", " ");
        rows.push([
          labelOf(pupil),
          pupil.id ?? "",
          titleOf(column),
          t(`kind_${column.kind}`),
          word,
          counts.get(item),
          typed,
          Number(isRight),
          time,
          note,
        ]);
      }
    }
  return rows;
}

/** A row for every word of `plan`. @param {Plan} plan */
function planRows({ weeks }) {
  const rows = weeks.flatMap(({ title, lists }) =>
    Object.entries(lists).flatMap(([group, entries]) =>
      entries.map((entry) => [title, Number(group) ? listTitle(group) : "", ...entry]),
    ),
  );
  return [["head_week", "head_group", "head_word", "clue_column"].map((head) => t(head)), ...rows];
}

/** Saves the class's marks, every attempt and its plan, as they are now. */
export async function downloadEverything() {
  const [book, { plan }] = await Promise.all([fetchBook(), callClass("GET", "/plan"), fetchClass()]);
  const columns = book.columns.filter(({ cells }) => Object.keys(cells).length);
  downloadWorkbook(bookName(), [
    [t("markbook"), bookRows({ ...book, columns })],
    [t("every_attempt"), attemptRows(book)],
    [t("the_plan"), planRows(plan)],
  ]);
}
