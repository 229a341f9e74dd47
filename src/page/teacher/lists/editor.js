// A list as a table whose rows can be changed, ticked, added and removed.

import { act, button, h, input, t } from "../../core/index.js";
import { teacher } from "../base/state.js";
import { checkedRows, correct, swap } from "../base/list.js";
import { save } from "../base/saved-lists.js";
import { answersNote, clueNotes, noteOf } from "./review.js";

/** A long list is shown a page at a time, so that an old computer keeps up with typing. */
const PAGE = 100;

/**
 * A handler that makes a `change` to `list`, and saves it.
 * @param {WordList} list @param {(event: any) => unknown} change
 */
export function editing(list, change) {
  return act((/** @type {Event} */ event) => {
    change(event);
    save(Object.assign(list, { isKept: true }));
  });
}

/**
 * One row. A row that was read is only hidden on removal, so that reading again does not bring it back.
 * @param {WordList} list @param {Row} row @param {string} fault @param {number} line its place in the table
 */
function tableRow(list, row, fault, line) {
  const edit = (/** @type {(event: any) => Partial<Row>} */ parts) =>
    editing(list, (event) => Object.assign(row, parts(event)));
  const cell = (/** @type {"puzzle" | "clue"} */ part) =>
    input(part, {
      value: row[part],
      maxlength: null,
      "aria-label": t(`${part}_of_line`, { line }),
      "data-next": part === "puzzle" && row === teacher().newRow,
      oninput: editing(list, ({ target }) => correct(row, part, target.value)),
    });
  const tick = h("input", {
    type: "checkbox",
    checked: !fault && !row.isOff,
    disabled: Boolean(fault),
    "aria-label": t("use_line", { line }),
    onchange: edit(({ target }) => ({ isOff: !target.checked, isTicked: true })),
  });
  const remove = editing(list, () =>
    row.from ? (row.isRemoved = true) : list.rows.splice(list.rows.indexOf(row) >>> 0, 1),
  );
  const note = (row.puzzle || row.clue) && (fault || noteOf(row));
  // An element whose first class changes is made anew, and would lose the caret in the middle of a word.
  return h(
    `tr.word-row.${fault || row.isOff ? "unused" : ""}`,
    { key: line },
    h("th", { scope: "row" }, h("label.use", {}, tick, line)),
    h("td", {}, cell("puzzle"), note && h("p.note", {}, t(`trouble_${note}`)), answersNote(row)),
    h("td", {}, cell("clue"), clueNotes(row)),
    h("td", {}, h("button.remove", { "aria-label": t("remove_line", { line }), onclick: remove }, "×")),
  );
}

/** The buttons that turn the pages of `count` rows, from the one at `first`. @param {number} first @param {number} count */
function pager(first, count) {
  const turn = (/** @type {string} */ label, /** @type {number} */ to) =>
    button(
      t(label),
      act(() => (teacher().firstRow = to)),
      "",
      { key: label, disabled: to < 0 || to >= count },
    );
  return [
    turn("earlier_rows", first - PAGE),
    h("span", {}, t("rows_of", { first: first + 1, last: Math.min(first + PAGE, count), count })),
    turn("later_rows", first + PAGE),
  ];
}

/** The table of `list`, and its buttons. @param {WordList} list */
export function editor(list) {
  const rows = checkedRows(list);
  const pageOf = (/** @type {number} */ at) => Math.max(0, at - (at % PAGE));
  const first = Math.min(teacher().firstRow, pageOf(rows.length - 1));
  const add = editing(list, () => {
    Object.assign(teacher(), { newRow: { puzzle: "", clue: "" }, firstRow: pageOf(rows.length) });
    list.rows.push(/** @type {Row} */ (teacher().newRow));
  });
  const heads = [t("use"), t("puzzle_column"), t("clue_column"), h("span.unseen", {}, t("remove_column"))];
  const table = h(
    "table.editor",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.slice(first, first + PAGE).map(({ row, fault }, at) => tableRow(list, row, fault, first + at + 1)),
    ),
  );
  return [
    rows.length > 0 &&
      h("div.scroll", { key: `${list.id} ${first}`, role: "region", "aria-label": t("preview") }, table),
    h(
      "p.actions.small",
      { key: "rows" },
      button(t("add_row"), add, "", { key: "add" }),
      rows.some(({ row }) => row.clue) &&
        button(
          t("swap"),
          editing(list, () => swap(list)),
          "",
          { key: "swap" },
        ),
      rows.length > PAGE && pager(first, rows.length),
    ),
  ];
}
