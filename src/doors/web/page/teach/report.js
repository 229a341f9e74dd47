// The report, which alone shows real names: lesson by lesson, or in all.

import { button, h, menu } from "../core/dom.js";
import { t } from "../core/language.js";
import { act, ask } from "../core/session.js";
import { state } from "../core/state.js";
import { dateOf } from "./dates.js";
import { desk } from "./desk.js";
import { download } from "./download.js";
import { backButton, keptNote } from "./leaving.js";

/** The report on the `lesson` with this number, or on all. @param {number | null} lesson */
const fetchReport = async (lesson) =>
  /** @type {HostReport} */ (/** @type {unknown} */ (await ask(`/report ${lesson ?? ""}`)));

/** Shows the report on a `lesson`, on all, or else on the latest. @param {number | null} [lesson] */
export async function openReport(lesson) {
  let report = await fetchReport(lesson ?? null);
  if (lesson === undefined && report.lessons.length > 1)
    report = await fetchReport(report.lessons.at(-1)?.number ?? null);
  Object.assign(desk(), { report, view: "report" });
}

/** `text` as a cell that no spreadsheet runs as a formula. @param {string | null} text */
const inert = (text) => (text ?? "").replace(/^[=+\-@＝＋－＠]/, "'$&");

/**
 * Saves the report on a `lesson`, or on all, as a spreadsheet: a row for each pupil, and a column for each word.
 * @param {number | null} lesson
 */
export async function downloadReport(lesson) {
  const { players, rounds, lessons } = await fetchReport(lesson);
  const only = lessons.find(({ number }) => number === lesson || lessons.length === 1);
  const day = new Date(only?.date ?? Date.now()).toLocaleDateString("sv");
  const heads = ["name", "alias", "solved", "played", "misses", "score"].map((head) => t(`head_${head}`));
  const rows = players.map(({ name, alias, solved, played, misses, score, marks, left }) => [
    ...[name, alias].map(inert),
    ...[solved, played, misses, score],
    ...marks.map((mark) => (mark === null ? "" : Number(mark))),
    left ? t("has_left") : "",
  ]);
  const name = [t("report_file"), only?.title ?? t("all_lessons"), day].filter(Boolean).join(" ");
  download(`${name}.csv`, [[...heads, ...rounds.map(inert), t("note")], ...rows]);
}

/** The button that erases `player`, and its question. @param {HostReport["players"][0]} player */
function eraser({ number, name, alias }) {
  const [label, key] = [{ name: name ?? alias }, `erase ${number}`];
  const confirm = (/** @type {string} */ confirming) => act(() => (state.confirming = confirming));
  const erase = act(() => ask(`/erase #${number}`).then(() => openReport(desk().report?.lesson ?? null)));
  return state.confirming === key
    ? h(
        "span.actions.small",
        {},
        button(t("not_erase"), confirm(""), "", { "data-next": true }),
        button(t("really_erase", label), erase, "danger"),
      )
    : h("button.remove", { "aria-label": t("erase", label), onclick: confirm(key) }, "×");
}

/** The menu of lessons, the latest first. @param {HostReport} report */
function lessonMenu({ lesson, lessons }) {
  const named = lessons.map(({ number, date, title }) => [`${number}`, `${dateOf(date)} · ${title}`]);
  if (lessons.length < 2) return named.map(([, name]) => h("p", { dir: "auto" }, name));
  const choose = act((/** @type {string} */ number) => openReport(Number(number) || null));
  return menu(t("lesson"), [...named.reverse(), ["", t("all_lessons")]], lesson ?? "", choose);
}

/**
 * A table whose rows start with their heading.
 * @param {string} title
 * @param {string[]} heads
 * @param {Child[][]} rows
 */
function table(title, heads, rows) {
  const row = (/** @type {Child[]} */ [first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, first)),
      rest.map((cell) => h("td", {}, cell)),
    );
  return h(
    "section.card.stack",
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
            heads.map((head) => h("th", { scope: "col" }, t(head))),
          ),
        ),
        h("tbody", {}, rows.map(row)),
      ),
    ),
  );
}

/** The report's screen. @param {HostReport} report */
export function report(report) {
  const { players, words, lesson } = report;
  const average = new Intl.NumberFormat(state.language, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return h(
    "div.report",
    {},
    h("h1", {}, t("report")),
    lessonMenu(report),
    h(
      "p.actions",
      {},
      button(
        t("download"),
        act(() => downloadReport(lesson)),
        "main",
      ),
      backButton(),
    ),
    table(
      t("players"),
      ["head_name", "head_alias", "head_solved", "head_misses", "head_score", "head_erase"],
      players.map((player) => [
        [player.name ?? "–", player.left && h("small", {}, ` (${t("has_left")})`)],
        player.alias,
        t("part_of", player),
        player.misses,
        player.score,
        eraser(player),
      ]),
    ),
    table(
      t("hardest_words"),
      ["puzzle_column", "head_solved", "head_average"],
      words.map((word) => [word.puzzle, t("part_of", word), average.format(word.average_misses)]),
    ),
    keptNote(),
  );
}
