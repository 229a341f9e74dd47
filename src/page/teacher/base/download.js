// Saves rows as a file that opens in columns in any spreadsheet.

import { h } from "../../core/index.js";

/**
 * Saves `rows` under `name`. Excel splits at commas or semicolons as its country does, but at tabs
 * everywhere if the text is UTF-16.
 * @param {string} name
 * @param {(string | number)[][]} rows
 */
export function download(name, rows) {
  const quoted = (/** @type {string | number} */ cell) =>
    typeof cell === "string" && cell ? `"${cell.replaceAll('"', '""')}"` : cell;
  const text = `\ufeff${rows.map((row) => `${row.map(quoted).join("\t")}\r\n`).join("")}`;
  const units = Uint16Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));
  const href = URL.createObjectURL(new Blob([units], { type: "application/octet-stream" }));
  /** @type {HTMLElement} */ (h("a", { href, download: name.replace(/[\\/:*?"<>|]/g, "-") })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
