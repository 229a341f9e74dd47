// The markbook's screen: pupils by weeks, its filters, and what one child typed.

import { act, button, h, input, menu, state, t } from "../../core/index.js";
import { confirm } from "../../play/hosting.js";
import { classPath, go, goButton, workPath } from "../base/address.js";
import { className } from "../base/current.js";
import { dayOf, shortDate } from "../base/dates.js";
import { groups } from "../base/groups.js";
import { teacher } from "../base/state.js";
import { downloadButtons, wideTable } from "../report/table.js";
import { bookName, bookRows } from "./files.js";
import { BANDS, fetchBook, firstTries, labelOf, markOf, titleOf } from "./marks.js";
import { questions } from "./questions.js";

/** The grid that has been scrolled to its latest week. @type {Element | null} */
let scrolled = null;

/** Fetches the markbook. */
export async function openBook() {
  const { filter } = teacher();
  if (Number(filter.group) && !groups().some(([group]) => group === filter.group)) filter.group = "";
  teacher().book = await fetchBook();
}

/** Has a new grid show its latest week. */
export function showLatest() {
  const grid = document.querySelector(".markbook .scroll");
  if (grid !== scrolled) grid?.scrollTo({ left: (document.dir === "rtl" ? -1 : 1) * grid.scrollWidth });
  scrolled = grid;
}

/** The part of the markbook that the filters let through. @returns {Markbook} */
function filtered() {
  const { book, filter } = teacher();
  const inGroup = book.pupils.filter(({ group }) => !filter.group || group === Number(filter.group));
  const columns = book.columns.filter(({ kind, date, cells }) => {
    const day = dayOf(date * 1000);
    const isKind = filter.kind ? kind === filter.kind : kind !== "lesson";
    return (
      isKind &&
      day >= filter.from &&
      (!filter.to || day <= filter.to) &&
      inGroup.some(({ number }) => cells[number])
    );
  });
  return {
    columns,
    pupils: inGroup.filter(({ number, has_card }) => has_card || columns.some(({ cells }) => cells[number])),
  };
}

/** The filters. */
function filters() {
  const { filter, book } = teacher();
  const choose = (/** @type {keyof typeof filter} */ name) =>
    act((/** @type {string} */ value) => (filter[name] = value));
  const day = (/** @type {"from" | "to"} */ name) => {
    const onchange = (/** @type {any} */ event) => choose(name)(event.target.value);
    return h(
      "label.field",
      {},
      t(`dates_${name}`),
      input(name, { type: "date", dir: null, maxlength: null, value: filter[name], onchange }),
    );
  };
  const kinds = ["practice", "test", "lesson"].filter(
    (kind) => book.columns.some((column) => column.kind === kind) || kind === filter.kind,
  );
  return h(
    "div.fields.unprinted",
    {},
    menu(
      t("show_work"),
      [["", t("practice_and_tests")], ...kinds.map((kind) => [kind, t(`only_${kind}`)])],
      filter.kind,
      choose("kind"),
    ),
    groups().length > 0 &&
      menu(
        t("head_group"),
        [["", t("everyone")], ...groups(), ["0", t("no_group")]],
        filter.group,
        choose("group"),
      ),
    day("from"),
    day("to"),
  );
}

/** What tells the cell of `pupil` in `column` from the others. @param {MarkedPupil} pupil @param {MarkColumn} column */
const keyOf = (pupil, { kind, number }) => `cell ${pupil.number} ${kind} ${number}`;

/** What `pupil` typed in `column`. @param {MarkedPupil} pupil @param {MarkColumn} column @param {MarkCell} cell */
function details(pupil, column, cell) {
  const attempt = (/** @type {string} */ typed, /** @type {boolean} */ isRight, blank = "") =>
    h(
      `span.${isRight ? "right" : "wrong"}`,
      {},
      h("span", { role: "img", "aria-label": t(isRight ? "right" : "wrong") }, isRight ? "✓" : "✗"),
      " ",
      typed ? h("bdi", {}, typed) : h("small", {}, blank),
      " ",
    );
  const line = (
    /** @type {ReturnType<typeof firstTries>[0]} */ { answer, typed, isRight, wasShown, isOnPaper, later },
  ) => [
    h("dt", {}, h("bdi", {}, answer)),
    h(
      "dd",
      {},
      attempt(typed, isRight, isOnPaper ? t("on_paper") : isRight ? "" : t("passed")),
      wasShown && h("small", {}, `(${t("was_shown")}) `),
      later.map((retry) => ["→ ", attempt(retry[1], retry[2])]),
    ),
  ];
  const close = () => {
    const element = document.querySelector(`[data-key="${state.confirming}"]`);
    /** @type {HTMLElement | null} */ (element)?.focus();
    state.confirming = "";
  };
  const report =
    column.kind === "lesson" ? classPath(`report/${column.number}`) : workPath("report", column.number);
  return h(
    "section.card.details.unprinted",
    { key: state.confirming, "aria-label": labelOf(pupil) },
    h(
      "h2",
      {},
      h("bdi", {}, labelOf(pupil)),
      " · ",
      h("bdi", {}, titleOf(column)),
      ` · ${t(`kind_${column.kind}`)} `,
      markOf(column, cell),
    ),
    h("dl", {}, firstTries(column, cell).map(line)),
    h(
      "p.actions.small",
      {},
      button(t("close"), act(close), "main", { "data-next": true }),
      goButton("see_report", report),
    ),
  );
}

/** The grid of `book`, and the details of any cell that has been pressed. @param {Markbook} book */
function grid({ pupils, columns }) {
  const head = (/** @type {MarkColumn} */ column) =>
    h(
      `span.column.${column.kind}`,
      {},
      h("bdi", {}, titleOf(column)),
      h("span", {}, t(`kind_${column.kind}`)),
      h("small", {}, shortDate(column.date * 1000)),
    );
  const name = (/** @type {MarkedPupil} */ pupil) =>
    pupil.is_guest
      ? labelOf(pupil)
      : h("button.plain", { onclick: act(() => go(classPath(`pupil/${pupil.number}`))) }, labelOf(pupil));
  const row = (/** @type {MarkedPupil} */ pupil) => [
    name(pupil),
    ...columns.map((column) => {
      const cell = column.cells[pupil.number];
      if (!cell?.tries.length) return cell && markOf(column, cell);
      return h(
        "button.plain",
        { key: keyOf(pupil, column), onclick: confirm(keyOf(pupil, column)) },
        markOf(column, cell),
      );
    }),
  ];
  const shape = { fixed: 1, widths: columns.map(() => 11), kind: "markbook" };
  const card = wideTable(t("marks"), [t("head_name"), ...columns.map(head)], pupils.map(row), shape);
  const key = BANDS.map(({ name, sign }) =>
    h(`span.mark.${name}`, {}, h("i", { "aria-hidden": true }, sign), t(`band_${name}`)),
  );
  const open = pupils
    .flatMap((pupil) => columns.map((column) => ({ pupil, column })))
    .find(({ pupil, column }) => keyOf(pupil, column) === state.confirming);
  const cell = open?.column.cells[open.pupil.number];
  return [
    h("p.facts", { key: "bands" }, key, h("small", {}, t("marks_note"))),
    card,
    open && cell && details(open.pupil, open.column, cell),
  ];
}

/** The screen. */
export function markbookScreen() {
  const book = filtered();
  const hasMarks = book.columns.length > 0;
  return h(
    "div.report.marked.book",
    { key: "markbook" },
    h("h1", {}, t("markbook_of", { name: className() })),
    h(
      "p.actions",
      {},
      hasMarks && [
        downloadButtons("download_marks", () => [bookName(), bookRows(book)]),
        button(t("print"), () => print()),
        goButton("childrens_pages", classPath("pages")),
      ],
      goButton("back", classPath()),
    ),
    filters(),
    hasMarks ? [questions(book), grid(book)] : h("p", {}, t("no_marks")),
  );
}
