// The report, which alone shows real names, and ending the class.

import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { act, ask } from "../core/session.js";
import { state } from "../core/state.js";
import { today } from "../play/record.js";
import { desk } from "./desk.js";
import { download } from "./download.js";

/** Fetches the report, and shows it. */
export async function openReport() {
  Object.assign(desk(), { report: await ask("/report"), view: "report" });
}

/** `text` as a cell that no spreadsheet runs as a formula. @param {string | null} text */
const inert = (text) => (text ?? "").replace(/^[=+\-@＝＋－＠]/, "'$&");

/** Saves the report as a spreadsheet: a row for each pupil, and a column for each word. */
async function downloadReport() {
  const { players, rounds } = /** @type {HostReport} */ (/** @type {unknown} */ (await ask("/report")));
  const heads = ["name", "alias", "solved", "played", "misses", "score"].map((head) => t(`head_${head}`));
  const rows = players.map(({ name, alias, solved, played, misses, score, marks, left }) => [
    ...[name, alias].map(inert),
    ...[solved, played, misses, score],
    ...marks.map((mark) => (mark === null ? "" : Number(mark))),
    left ? t("has_left") : "",
  ]);
  const name = [t("report_file"), desk().title, today()].filter(Boolean).join(" ");
  download(`${name}.csv`, [[...heads, ...rounds.map(inert), t("note")], ...rows]);
}

/** The button that returns to the projector. */
const back = () =>
  button(
    t("back_to_class"),
    act(() => Object.assign(desk(), { view: "projector", report: null })),
  );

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
export function report({ players, words }) {
  const average = new Intl.NumberFormat(state.language, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return h(
    "div.report",
    {},
    h("h1", {}, t("report")),
    h("p.actions", {}, button(t("download"), act(downloadReport), "main"), back()),
    table(
      t("players"),
      ["head_name", "head_alias", "head_solved", "head_misses", "head_score"],
      players.map((player) => [
        [player.name ?? "–", player.left && h("small", {}, ` (${t("has_left")})`)],
        player.alias,
        t("part_of", player),
        player.misses,
        player.score,
      ]),
    ),
    table(
      t("hardest_words"),
      ["puzzle_column", "head_solved", "head_average"],
      words.map((word) => [word.puzzle, t("part_of", word), average.format(word.average_misses)]),
    ),
  );
}

/** The last chance to take the report. */
export function ending() {
  return h(
    "section.card",
    { key: "ending" },
    h("h1", {}, t("end_title")),
    h("p", {}, t("end_note")),
    h(
      "p.actions",
      {},
      button(t("download"), act(downloadReport), "main"),
      button(t("see_report"), act(openReport)),
    ),
    h(
      "p.actions",
      { key: "end" },
      button(
        t("end_for_all"),
        act(() => ask("/close")),
        "danger",
      ),
      back(),
    ),
  );
}
