// The tables of a report, and the buttons that download one.

import { act, button, h, t } from "../../core/index.js";
import { downloadCsv, downloadWorkbook } from "../base/download.js";

/** About so many letters of 8 points fit a line of A4 or Letter on its side, beside a column of names. */
const PRINTED_WIDTH = 168;

/**
 * A table whose rows start with their heading.
 * @param {string} title
 * @param {Child[]} heads
 * @param {Child[][]} rows
 * @param {string} [kind] its class
 */
export function table(title, heads, rows, kind = "") {
  const row = (/** @type {Child[]} */ [first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, first)),
      rest.map((cell) => h("td", {}, cell)),
    );
  return h(
    `section.card.stack.${kind}`,
    { key: title },
    h("h2", {}, title),
    h(
      "div.scroll",
      { tabindex: 0, role: "group", "aria-label": title },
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
        h("tbody", {}, rows.map(row)),
      ),
    ),
  );
}

/**
 * As `table`, for one that may be too wide for paper. It is then printed as several, each with its `fixed` columns.
 * @param {string} title @param {Child[]} heads @param {Child[][]} rows
 * @param {{ fixed: number, widths: number[], kind: string }} shape the other columns' widths are in letters
 */
export function wideTable(title, heads, rows, { fixed, widths, kind }) {
  /** @type {number[][]} */
  const parts = [];
  let space = 0;
  widths.forEach((width, at) => {
    if (width > space) {
      parts.push([]);
      space = PRINTED_WIDTH - 12 * (fixed - 1);
    }
    parts[parts.length - 1].push(fixed + at);
    space -= width;
  });
  if (parts.length < 2) return table(title, heads, rows, `grid.${kind}`);
  // An element can be in one place only, so paper has its own.
  /** @type {(cell: Child) => Child} */
  const copy = (cell) =>
    Array.isArray(cell) ? cell.map(copy) : cell instanceof Node ? cell.cloneNode(true) : cell;
  const printed = parts.map((columns, at) => {
    const [head, ...body] = [heads, ...rows].map((row) =>
      [...row.slice(0, fixed), ...columns.map((column) => row[column])].map(copy),
    );
    return table(`${title} (${at + 1}/${parts.length})`, head, body, "part.only-printed");
  });
  return [table(title, heads, rows, `grid.${kind}.unprinted`), printed];
}

/**
 * The buttons that save the name and the rows which `make` gives, for Excel and as plain CSV.
 * @param {string} label the key of the first one's text
 * @param {() => [string, (string | number)[][]] | Promise<[string, (string | number)[][]]>} make
 */
export function downloadButtons(label, make, kind = "main") {
  const forExcel = async () => {
    const [name, rows] = await make();
    downloadWorkbook(name, [[t("marks"), rows]]);
  };
  return [
    button(t(label), act(forExcel), kind),
    button(
      t("as_csv"),
      act(async () => downloadCsv(...(await make()))),
    ),
  ];
}
