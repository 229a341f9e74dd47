// Saves bytes or rows as a file.

import { h } from "../../core/index.js";
import { workbook } from "./workbook.js";

/** @typedef {(string | number)[][]} Rows */

/** Saves `contents` under `name`. @param {string} name @param {BlobPart[]} contents */
export function save(name, contents) {
  const href = URL.createObjectURL(new Blob(contents, { type: "application/octet-stream" }));
  /** @type {HTMLElement} */ (h("a", { href, download: name.replace(/[\\/:*?"<>|]/g, "-") })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `rows` as lines, with this `separator` between their cells. @param {Rows} rows @param {string} separator */
function lines(rows, separator) {
  const quoted = (/** @type {string | number} */ cell) =>
    typeof cell === "string" && cell ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((row) => `${row.map(quoted).join(separator)}\r\n`).join("");
}

/**
 * Saves `rows` as a word file. Excel splits at commas or semicolons as its country does, but at tabs everywhere
 * if the text is UTF-16.
 * @param {string} name @param {Rows} rows
 */
export function downloadText(name, rows) {
  const text = `\ufeff${lines(rows, "\t")}`;
  save(`${name}.txt`, [Uint16Array.from({ length: text.length }, (_, at) => text.charCodeAt(at))]);
}

/** Saves `rows` as plain CSV in UTF-8, with no cell that a spreadsheet would run. @param {string} name @param {Rows} rows */
export function downloadCsv(name, rows) {
  const inert = (/** @type {string | number} */ cell) =>
    typeof cell === "string" ? cell.replace(/^[=+\-@＝＋－＠]/, "'$&") : cell;
  save(`${name}.csv`, [
    lines(
      rows.map((row) => row.map(inert)),
      ",",
    ),
  ]);
}

/** Saves `sheets`, each a name and its rows, as an Excel workbook. @param {string} name @param {[string, Rows][]} sheets */
export const downloadWorkbook = (name, sheets) => save(`${name}.xlsx`, workbook(sheets));
