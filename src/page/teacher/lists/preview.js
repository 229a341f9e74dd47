// What is shown of the open list: how it was read, its table and its name.

import { act, h, input, menu, t } from "../../core/index.js";
import { teacher } from "../base/state.js";
import { editing, editor } from "./editor.js";
import { MAX_ENTRIES, checkedRows, entriesOf, nameOf, shortList } from "../base/list.js";
import { usesDesk } from "../base/saved-lists.js";
import { readFile } from "./reading.js";
import { commaQuestion, noteOf } from "./review.js";

export const ENCODINGS = [
  "utf-8",
  ...[1252, 1250, 1251, 1253, 1254, 1255, 1256].map((page) => `windows-${page}`),
  "macintosh",
  "shift_jis",
  "gbk",
  "euc-kr",
];

/** The menus for the sheet, the columns and the encoding of a file. @param {Upload} upload @param {Preview} shown @param {boolean} isMasked */
function fileMenus({ choices }, shown, isMasked) {
  const read = act((/** @type {Record<string, string>} */ chosen) => readFile(chosen));
  const width = Math.max(shown.header.length, ...shown.rows.map((row) => row.cells.length));
  const columns = Array.from({ length: width }, (_, at) => at)
    .filter((at) => shown.header[at] || shown.rows.some((row) => row.cells[at]))
    .map((at) => [`${at + 1}`, shown.header[at] || t("column", { n: at + 1 })]);
  const offered = shown.refusal?.kind === "many_columns" ? shown.refusal.details : [];
  const [puzzle, clue] = [`${shown.puzzle}`, `${shown.clue ?? 0}`];
  const sheets = shown.sheets.map((name, at) => [`${at + 1}`, name]);
  const isText = !sheets.length && (!shown.refusal || shown.refusal.kind === "not_text");
  return h(
    "div.fields",
    {},
    sheets.length > 1 &&
      menu(t("sheet"), sheets, choices.sheet ?? shown.sheets.indexOf(shown.sheet ?? "") + 1, (sheet) =>
        read({ sheet }),
      ),
    offered.length > 0 &&
      menu(
        t("puzzle_column"),
        [
          ["", "–"],
          ...offered.map(([n, name]) => [`${n}`, isMasked ? t("column", { n }) : name.slice(1, -1)]),
        ],
        "",
        (chosen) => read({ ...choices, puzzle: chosen }),
      ),
    columns.length > 1 && [
      menu(t("puzzle_column"), columns, puzzle, (chosen) =>
        read({ ...choices, puzzle: chosen, clue: chosen === clue ? puzzle : clue }),
      ),
      menu(
        t("clue_column"),
        [["0", t("no_column")], ...columns.filter(([at]) => at !== puzzle)],
        clue,
        (chosen) => read({ ...choices, puzzle, clue: chosen }),
      ),
    ],
    isText &&
      menu(
        t("encoding"),
        ENCODINGS.map((label) => [label, label]),
        choices.encoding ?? "utf-8",
        (encoding) => read({ encoding }),
      ),
  );
}

/** What the teacher should check. The table itself marks what is wrong with a row. @param {WordList} list @param {Preview | null} shown @param {boolean} isMasked */
function warnings(list, shown, isMasked) {
  const rows = checkedRows(list);
  const doubtful = rows.flatMap(({ row, fault }, at) =>
    row.puzzle && !row.isOff && (fault || noteOf(row)) ? at + 1 : [],
  );
  const isCut = (shown && shown.total > shown.rows.length) || entriesOf(list).length > MAX_ENTRIES;
  const lineOf = (/** @type {number | undefined} */ line) =>
    rows.findIndex(({ row }) => row.line === line) + 1;
  const all = [
    isCut && t("too_many", { n: MAX_ENTRIES }),
    rows.some(({ row, fault }) => [fault, row.note].includes("too_long")) && t("rows_too_long"),
    ...(shown?.warnings ?? []).map(({ kind, line, trouble, lines = [], columns = [], others = [] }) =>
      kind === "lines"
        ? t(`warning_${trouble}`, { lines: shortList(lines) })
        : t(`warning_${kind}`, {
            line: lineOf(line),
            names: shortList([...columns.map(([n, name]) => (isMasked ? n : `${n} ${name}`)), ...others]),
          }),
    ),
    doubtful.length > 0 && t("check_lines", { lines: shortList(doubtful) }),
  ].filter(Boolean);
  return (
    all.length > 0 &&
    h(
      "ul.caution",
      {},
      all.map((warning) => h("li", {}, warning)),
    )
  );
}

/** The box for the name of `list`. @param {WordList} list */
function nameBox(list) {
  const oninput = editing(list, ({ target }) => (list.name = target.value));
  return h(
    "label.field",
    { key: "name" },
    t(usesDesk() ? "list_name_on_desk" : "list_name"),
    input("list", { value: list.name, placeholder: nameOf(list), maxlength: 60, oninput }),
  );
}

/**
 * The preview of `list`, and of the `upload` that it comes from if that is at hand.
 * @param {WordList | undefined} list
 * @param {Upload | null} upload
 * @param {boolean} isMasked whether no word or clue may show
 */
export function preview(list, upload, isMasked) {
  const shown = upload?.preview ?? (list && teacher().readings[list.id]) ?? null;
  const count = list ? Math.min(entriesOf(list).length, MAX_ENTRIES) : 0;
  const refusal = (!count || list?.isUnread) && shown?.refusal;
  const isReading = upload?.isUnread || list?.isUnread;
  const status = refusal
    ? (!upload && t(`refusal_typed_${refusal.kind}`)) || t(`refusal_${refusal.kind}`) || t("refusal_other")
    : isReading
      ? t("not_read_yet")
      : list && t("ready", { words: t("words", { n: count }) });
  return h(
    "div.preview.stack",
    {},
    h(`p.status.${refusal ? "caution" : ""}`, { role: "status" }, status),
    upload?.preview && fileMenus(upload, upload.preview, isMasked),
    list && [
      warnings(list, shown, isMasked),
      commaQuestion(list, isMasked),
      !isMasked && editor(list),
      nameBox(list),
    ],
  );
}
