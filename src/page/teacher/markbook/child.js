// One child's page: their marks over time, and the words that they miss. It prints on one sheet, and names
// nobody else and no group.

import { button, h, t } from "../../core/index.js";
import { classPath, goButton } from "../base/address.js";
import { className, current } from "../base/current.js";
import { dateOf, shortDate } from "../base/dates.js";
import { byName, inLine } from "../base/names.js";
import { teacher } from "../base/state.js";
import { table } from "../report/table.js";
import { byDate, fetchBook, firstTries, markOf, shareOf, titleOf } from "./marks.js";

/** As many as fit a sheet: marks, words, and spellings of each. */
const PRINTED_MARKS = 10;
const MAX_WORDS = 24;
const MAX_SPELLINGS = 3;
const CHART = { width: 600, height: 100, margin: 8 };

/** Fetches the markbook, and those of the classes that the child with this `number`, or any child, has been in. @param {string} number */
export async function fetchPages(number) {
  const book = await fetchBook();
  const children = book.pupils.filter((pupil) => !number || pupil.number === Number(number));
  const ids = [...new Set(children.flatMap(({ elsewhere }) => Object.keys(elsewhere)))];
  const others = await Promise.all(ids.map(async (id) => [id, await fetchBook("", id)]));
  Object.assign(teacher(), { book, otherBooks: Object.fromEntries(others) });
}

/** The marks of the child with this `number`, in every class that they have been in, the oldest first. @param {number} number @returns {Mark[]} */
function marksOf(number) {
  const { book, otherBooks } = teacher();
  const inBook = (/** @type {Markbook} */ { columns }, /** @type {number} */ pupilNumber) =>
    columns.flatMap((column) =>
      [column.cells[pupilNumber]].flatMap((cell) =>
        cell && cell.state !== "waiting" ? { column, cell } : [],
      ),
    );
  const elsewhere = Object.entries(book.pupils.find((pupil) => pupil.number === number)?.elsewhere ?? {});
  const inOtherClass = (/** @type {[string, number]} */ [id, pupilNumber]) => {
    const otherClass = teacher().classes?.find((other) => other.id === id)?.name;
    return inBook(otherBooks[id], pupilNumber).map((mark) => ({ ...mark, otherClass }));
  };
  return [...inBook(book, number), ...elsewhere.flatMap(inOtherClass)].sort((a, b) =>
    byDate(a.column, b.column),
  );
}

/** The chart of the finished practice and tests among `marks`. @param {Mark[]} marks */
function chart(marks) {
  const shown = marks.filter(({ column, cell }) => cell.state === "finished" && column.kind !== "lesson");
  if (!shown.length) return null;
  const { width, height, margin } = CHART;
  const [first, last] = [shown[0], shown[shown.length - 1]].map(({ column }) => column.date);
  const place = (/** @type {Mark} */ { column, cell }) => [
    last > first ? margin + ((column.date - first) / (last - first)) * (width - 2 * margin) : width / 2,
    margin + (1 - shareOf(cell)) * height,
  ];
  const ofKind = (/** @type {string} */ kind) => shown.filter(({ column }) => column.kind === kind);
  const kinds = ["practice", "test"].filter((kind) => ofKind(kind).length);
  const line = (/** @type {string} */ kind) => {
    const points = ofKind(kind).map(place);
    return h(
      `g.${kind}`,
      {},
      h("path", { d: `M${points.join("L")}` }),
      points.map(([cx, cy]) => h("ellipse", { cx, cy, rx: 4, ry: 4 })),
    );
  };
  const total = (/** @type {string} */ kind) => {
    const sum = (/** @type {"right" | "words"} */ part) =>
      ofKind(kind).reduce((all, { cell }) => all + cell[part], 0);
    return h("span", {}, h(`i.${kind}`), t(`all_${kind}`, { right: sum("right"), words: sum("words") }));
  };
  const rules = [0, 0.5, 1].map((share) => `M0,${margin + share * height}H${width}`).join("");
  return h(
    "figure.trend",
    {},
    h(
      "div.plot",
      { dir: "ltr" },
      h(
        "div.scale",
        { "aria-hidden": true },
        ["100%", "50%", "0%"].map((label) => h("small", {}, label)),
      ),
      h(
        "svg",
        { viewBox: `0 0 ${width} ${height + 2 * margin}`, role: "img", "aria-label": t("marks_over_time") },
        h("path.rules", { d: rules }),
        kinds.map(line),
      ),
      h(
        "div.span",
        { "aria-hidden": true },
        [...new Set([first, last])].map((date) => h("small", { dir: "auto" }, shortDate(date * 1000))),
      ),
    ),
    h("figcaption.facts", {}, kinds.map(total)),
  );
}

/** The words that `marks` have wrong, with the child's own spellings. Those that are still wrong come first. @param {Mark[]} marks */
function missedWords(marks) {
  /** @type {Map<string, { count: number, spellings: string[], isRight: boolean }>} */
  const words = new Map();
  for (const { answer, typed, isRight } of marks.flatMap(({ column, cell }) => firstTries(column, cell))) {
    const { count, spellings } = words.get(answer) ?? { count: 0, spellings: [] };
    words.delete(answer);
    words.set(answer, {
      count: count + Number(!isRight),
      spellings: isRight || !typed ? spellings : [typed, ...spellings],
      isRight,
    });
  }
  const missed = [...words]
    .reverse()
    .filter(([, { count }]) => count)
    .sort(([, a], [, b]) => Number(a.isRight) - Number(b.isRight) || b.count - a.count);
  const line = (/** @type {typeof missed[0]} */ [word, { spellings, isRight }]) =>
    h(
      "li",
      {},
      h("b", { dir: "auto" }, word),
      isRight && h("small", {}, ` ✓ ${t("right_since")}`),
      h("span.spellings", { translate: "no" }, inLine([...new Set(spellings)].slice(0, MAX_SPELLINGS))),
    );
  return (
    missed.length > 0 &&
    h(
      "section.card.stack",
      { key: "missed" },
      h("h2", {}, t("words_to_work_on")),
      h("ul.own-words", {}, missed.slice(0, MAX_WORDS).map(line)),
      missed.length > MAX_WORDS && h("p.quiet", {}, t("more_words", { n: missed.length - MAX_WORDS })),
    )
  );
}

/** The page of `pupil`, whose name has this `heading`. On paper it has only their latest marks. @param {Pupil} pupil @param {string} heading */
export function childPage(pupil, heading, mostMarks = Infinity) {
  const marks = marksOf(pupil.number);
  const row = (/** @type {Mark} */ { column, cell, otherClass }) => [
    dateOf(column.date * 1000),
    h("bdi", {}, titleOf(column), otherClass && ` (${otherClass})`),
    t(`kind_${column.kind}`),
    markOf(column, cell),
  ];
  const heads = ["head_date", "set_title", "head_kind", "head_first_try"].map((head) => t(head));
  return h(
    "div.child",
    { key: pupil.number },
    h(heading, { dir: "auto" }, pupil.name),
    h(
      "p.quiet",
      {},
      h("bdi", {}, className()),
      pupil.id && [" · ", h("bdi", {}, pupil.id)],
      !pupil.card && [" · ", t("has_left")],
      " · ",
      dateOf(Date.now()),
    ),
    marks.length
      ? [
          chart(marks),
          missedWords(marks),
          table(t("marks"), heads, [...marks].reverse().slice(0, mostMarks).map(row), "latest"),
        ]
      : h("p", {}, t("no_marks")),
  );
}

/** The screen with a page for each child whom the markbook's filter lets through. */
export function pagesScreen() {
  const chosen = teacher().filter.group;
  const children = current()
    .pupils.filter(({ card, group }) => card && (!chosen || group === Number(chosen)))
    .sort(byName);
  return h(
    "div.report.upright",
    { key: "pages" },
    h("h1.unprinted", {}, t("childrens_pages")),
    h(
      "p.actions",
      {},
      button(t("print"), () => print(), "main"),
      goButton("back", classPath("markbook")),
    ),
    children.map((pupil) => childPage(pupil, "h2", PRINTED_MARKS)),
  );
}
