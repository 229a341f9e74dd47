// What a week prints. A sheet that goes to a child never has a group's name.

import { button, h, t } from "../../core/index.js";
import { checkbox } from "../base/checkbox.js";
import { className, listing } from "../base/current.js";
import { dateOf } from "../base/dates.js";
import { inLine } from "../base/names.js";
import { teacher } from "../base/state.js";
import { labelOf, titleOf } from "../markbook/marks.js";
import { itemsFor, listsOf } from "./lists.js";
import { backToWork } from "./test.js";

/** A sheet's rows share its height, but are never lower than if it had so many. */
const MAX_ROWS = 20;
const TRIES = 3;

/** A screen of `sheets` for the homework with this `number`, under a `title` and any `more`. @param {string} number @param {string} title @param {Child} more @param {Child} sheets */
function printable(number, title, more, sheets) {
  return h(
    "div.setup.upright",
    { key: title },
    h("h1.unprinted", {}, t(title)),
    h(
      "p.actions",
      {},
      button(t("print"), () => print(), "main"),
      backToWork(listing(number)),
    ),
    h("div.stack.unprinted", {}, more),
    sheets,
  );
}

/** One child's sheet for these `items` of `column`, with any `name`. @param {MarkColumn} column @param {MarkColumn["items"]} items @param {string | null} name */
function sheet(column, items, name) {
  const isTest = column.kind === "test";
  const tries = Array.from({ length: TRIES }, (_, at) => t("try_n", { n: at + 1 }));
  const row = (/** @type {typeof items[0]} */ { answer }, /** @type {number} */ at) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, isTest ? at + 1 : h("bdi", {}, answer)),
      (isTest ? [0] : tries).map(() => h("td")),
    );
  const heads = isTest ? ["#", t("head_word")] : [t("head_word"), ...tries];
  return h(
    `div.paper.${column.kind}`,
    { vars: { rows: Math.min(Math.max(items.length, 10), MAX_ROWS) } },
    h("h2", {}, h("bdi", {}, titleOf(column))),
    h(
      "p.blanks",
      {},
      h("span", {}, `${t("head_name")}: `, h("b", { dir: "auto" }, name)),
      h("span", {}, isTest ? `${t("head_date")}: ` : t("test_on", { date: dateOf(column.date * 1000) })),
    ),
    !isTest &&
      h(
        "p.steps",
        {},
        ["look", "cover", "write", "check_it"].map((step, at) => h("span", {}, `${at + 1}. ${t(step)}`)),
      ),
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
      h("tbody", {}, items.map(row)),
    ),
  );
}

/** The sheets for the homework with this `number`: to learn from for practice, and numbered for a test. @param {string} number */
export function sheetsScreen(number) {
  const { book, namesSheets } = teacher();
  const [column] = book.columns;
  if (!column) return backToWork(undefined);
  const sheets = listsOf(book, column).map(({ title, items, pupils }) => [
    h("p.status.unprinted", {}, h("bdi", {}, title), " · ", t("pupils_n", { n: pupils.length })),
    namesSheets
      ? pupils.map(({ number, name }) => sheet(column, itemsFor(column, number, items), name))
      : sheet(column, items, null),
  ]);
  const more = [
    checkbox(t("sheet_each"), namesSheets, (isOn) => (teacher().namesSheets = isOn)),
    h("p.quiet", {}, t("sheets_note")),
  ];
  return printable(number, column.kind === "test" ? "test_sheets" : "learning_sheets", more, sheets);
}

/** The teacher's sheet for the test with this `number`: each list's words by number, with their sentences. @param {string} number */
export function readingScreen(number) {
  const { book } = teacher();
  const [column] = book.columns;
  if (!column) return backToWork(undefined);
  const list = (/** @type {ReturnType<typeof listsOf>[0]} */ { number, title, items, pupils }) =>
    h(
      "section.card.stack.reading",
      { key: number },
      h("h2", {}, h("span", {}, inLine([className(), titleOf(column), title].filter(Boolean)))),
      number > 0 && h("p.quiet", {}, inLine(pupils.map(labelOf))),
      pupils.map((pupil) => {
        const only = column.cells[pupil.number]?.only;
        return only && h("p.quiet", {}, h("bdi", {}, labelOf(pupil)), ": ", t("words", { n: only.length }));
      }),
      h(
        "ol",
        {},
        items.map(({ answer, clue }) =>
          h("li", {}, h("b", { dir: "auto" }, answer), clue && [" – ", h("bdi", {}, clue)]),
        ),
      ),
    );
  return printable(number, "words_to_read", h("p", {}, t("reading_note")), listsOf(book, column).map(list));
}
