// Has the server read a file or typed words, and shows the table so that the teacher can correct it.

import { button, h, menu } from "../core/dom.js";
import { t } from "../core/language.js";
import { Refused, act } from "../core/session.js";
import { keep } from "../core/storage.js";
import { MOST_ENTRIES, isTooLong, lesson, ownEntries, rowKey } from "./lesson.js";

const LARGEST_FILE = 2 << 20;
const TYPING_PAUSE = 350;
const ENCODINGS = [
  "utf-8",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "windows-1253",
  "windows-1254",
  "windows-1255",
  "windows-1256",
  "macintosh",
  "shift_jis",
  "gbk",
  "euc-kr",
];

export const reading = {
  name: "",
  body: new Blob(),
  /** What the teacher has chosen in place of the server's guesses. @type {Record<string, string>} */
  choices: {},
};

/** The newest reading, and the timer that waits for a pause in typing. @type {Promise<unknown>} */
let newest = Promise.resolve();
let typing = 0;

/** Reads the file again with `changes` to the choices. @param {Record<string, string>} changes */
function read(changes) {
  clearTimeout(typing);
  typing = 0;
  const choices = Object.entries({ ...Object.assign(reading.choices, changes), name: reading.name });
  const query = new URLSearchParams(choices.filter(([, value]) => value));
  /** @type {Promise<unknown>} */
  const own = fetch(`read?${query}`, { method: "POST", body: reading.body })
    .then((response) => (response.ok ? response.json() : Promise.reject()))
    .then(
      (preview) => {
        if (own !== newest) return;
        // Typing has taken away a column that was chosen.
        if (preview.refusal?.kind === "no_such_column") return read({ puzzle: "", clue: "" });
        lesson.preview = preview;
      },
      () => Promise.reject(new Refused("unread")),
    );
  return (newest = own);
}

/** Waits until the preview is of what is now typed. */
export function settled() {
  return typing ? read({}) : newest.catch(() => {});
}

/** Reads a file that has been chosen or dropped. @param {File | undefined} file */
export function readFile(file) {
  if (!file) return;
  Object.assign(lesson, { preview: null, dropped: new Set(), name: file.name.replace(/\.\w+$/, "") });
  if (file.size > LARGEST_FILE) throw new Refused("file_too_large");
  Object.assign(reading, { name: file.name, body: file, choices: {} });
  return read({});
}

/** Reads what is typed, once the typing pauses. @param {string} text */
export function readText(text) {
  keep("draft", text);
  // The label promises that a dash sets off a clue, even if only one line has one.
  const separator = /\S [-–—] /.test(text) && !/[\t|]/.test(text) ? " - " : "";
  Object.assign(reading, { name: "", body: new Blob([text]), choices: { ...reading.choices, separator } });
  clearTimeout(typing);
  typing = setTimeout(
    act(() => read({})),
    TYPING_PAUSE,
  );
}

/**
 * A warning in words. Those that the table itself shows have none.
 * @param {Preview["warnings"][0]} warning
 */
function warningText({ kind, trouble, lines, line, text }) {
  if (kind !== "lines") return t(`warning_${kind}`, { line, text });
  return t("on_lines", { trouble: t(`trouble_${trouble}`), lines: lines?.join(", ") });
}

/**
 * The menus for the sheet, the columns and the encoding.
 * @param {Preview} shown
 * @param {string[]} columns their names
 */
function controls(shown, columns) {
  const choose = act(
    (/** @type {Record<string, unknown>} */ { puzzle = shown.puzzle, clue = shown.clue ?? 0 }) =>
      read({ puzzle: `${puzzle}`, clue: `${clue}` }),
  );
  const afresh = act((/** @type {Record<string, string>} */ choices) => {
    lesson.dropped.clear();
    reading.choices = {};
    return read(choices);
  });
  const numbered = columns.map((name, at) => [`${at + 1}`, name]).filter(([, name]) => name);
  const isText =
    lesson.source === "file" && !shown.sheets.length && (!shown.refusal || shown.refusal.kind === "not_text");
  return h(
    "div.fields",
    {},
    shown.sheets.length > 1 &&
      menu(
        t("sheet"),
        shown.sheets.map((name, at) => [`${at + 1}`, name]),
        reading.choices.sheet ?? shown.sheets.indexOf(shown.sheet ?? "") + 1,
        (at) => afresh({ sheet: at }),
      ),
    numbered.length > 1 && [
      menu(t("puzzle_column"), numbered, shown.puzzle, (puzzle) =>
        choose({ puzzle, clue: puzzle === `${shown.clue}` ? shown.puzzle : undefined }),
      ),
      menu(
        t("clue_column"),
        [["0", t("no_column")], ...numbered.filter(([at]) => at !== `${shown.puzzle}`)],
        shown.clue ?? 0,
        (clue) => choose({ clue }),
      ),
      shown.clue && button(t("swap"), () => choose({ puzzle: shown.clue, clue: shown.puzzle })),
    ],
    isText &&
      menu(
        t("encoding"),
        ENCODINGS.map((label) => [label, label]),
        reading.choices.encoding ?? "utf-8",
        (encoding) => afresh({ encoding }),
      ),
  );
}

/**
 * The rows, with the puzzle and the clue first.
 * @param {Preview} shown
 * @param {string[]} columns their names
 */
function table(shown, columns) {
  const others = columns
    .map((_, at) => at)
    .filter((at) => columns[at] && at + 1 !== shown.puzzle && at + 1 !== shown.clue);
  const row = (/** @type {PreviewRow} */ row, /** @type {number} */ at) => {
    const [isLong, toggle] = [
      isTooLong(row),
      act(() => lesson.dropped.delete(rowKey(row)) || lesson.dropped.add(rowKey(row))),
    ];
    const isUnfit = row.is_skipped || isLong;
    const isUsed = !isUnfit && !lesson.dropped.has(rowKey(row));
    return h(
      `tr.${isUsed ? "" : "unused"}`,
      { key: at },
      h(
        "td",
        {},
        h(
          "label.use",
          {},
          h("input", {
            type: "checkbox",
            checked: isUsed,
            disabled: isUnfit,
            "aria-label": t("use_line", row),
            onchange: toggle,
          }),
          row.line,
        ),
      ),
      h("th", { scope: "row" }, h("bdi", {}, row.puzzle || "–")),
      h("td", {}, h("bdi", {}, row.clue)),
      others.map((column) => h("td.other", {}, h("bdi", {}, row.cells[column]))),
      h("td.note", {}, isLong ? t("trouble_too_long") : row.trouble && t(`trouble_${row.trouble}`)),
    );
  };
  const heads = [
    t("use"),
    t("puzzle_column"),
    t("clue_column"),
    ...others.map((column) => columns[column]),
    t("note"),
  ];
  return h(
    "div.scroll",
    { tabindex: 0, role: "region", "aria-label": t("preview") },
    h(
      "table",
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
      h("tbody", {}, shown.rows.map(row)),
    ),
  );
}

/**
 * The preview. While it `isMasked`, no word or clue shows.
 * @param {Preview} shown
 * @param {boolean} isMasked
 */
export function preview(shown, isMasked) {
  const width = Math.max(shown.header.length, ...shown.rows.map((row) => row.cells.length));
  const columns = Array.from(
    { length: width },
    (_, at) =>
      shown.header[at] || (shown.rows.some((row) => row.cells[at]) ? t("column", { n: at + 1 }) : ""),
  );
  const count = ownEntries().length;
  const isCut = shown.total > shown.rows.length || (count === MOST_ENTRIES && shown.total > count);
  const warnings = [
    isCut && t("too_many", { n: MOST_ENTRIES }),
    shown.rows.some(isTooLong) && t("rows_too_long"),
    ...shown.warnings.filter((warning) => !isMasked || warning.kind !== "title").map(warningText),
  ].filter(Boolean);
  const status = shown.refusal
    ? t(`refusal_${shown.refusal.kind}`) || t("refusal_other")
    : t("ready", { words: t("words", { n: count }) });
  return h(
    "div.preview.stack",
    {},
    h(`p.status.${shown.refusal ? "caution" : ""}`, { role: "status" }, status),
    [
      controls(shown, columns),
      warnings.length > 0 &&
        h(
          "ul.caution",
          {},
          warnings.map((warning) => h("li", {}, warning)),
        ),
      !isMasked && shown.rows.length > 0 && table(shown, columns),
    ],
  );
}
