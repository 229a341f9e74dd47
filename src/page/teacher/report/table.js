// One table of the report.

import { h } from "../../core/index.js";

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
