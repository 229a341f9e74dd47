// The report as a spreadsheet: a row for each pupil, and a column for each word. It has no tokens.

import { t } from "../../core/language.js";
import { homework } from "../../core/state.js";
import { teamName } from "../../play/teams.js";
import { forBox } from "../base/dates.js";
import { download } from "../base/download.js";
import { fetchReport, firstTry, markedWords } from "./fetching.js";
import { flags } from "./pupils.js";

/** `text` as a cell that no spreadsheet runs as a formula. @param {string | null} text */
const inert = (text) => (text ?? "").replace(/^[=+\-@＝＋－＠]/, "'$&");

/** The headings with these `names`. @param {string[]} names */
const heads = (...names) => names.map((name) => t(`head_${name}`));

/** The columns of a lesson, for its heading and then each pupil. @param {HostReport} report */
function lessonColumns({ players, rounds }) {
  const row = (/** @type {Marked} */ { name, alias, solved, played, misses, score, marks }) => [
    ...[name, alias].map(inert),
    ...[solved, played, misses, score],
    ...marks.map((mark) => (mark === null ? "" : Number(mark))),
  ];
  return [
    [...heads("name", "alias", "solved", "played", "misses", "score"), ...rounds.map(inert)],
    ...players.map(row),
  ];
}

/** Likewise for homework. @param {HostReport} report */
function homeworkColumns({ players }) {
  const time = (/** @type {string | null | undefined} */ instant) =>
    instant ? forBox(instant).replace("T", " ") : "";
  const row = (/** @type {Marked} */ { name, started, finished }) => [
    inert(name),
    time(started),
    time(finished),
  ];
  return [heads("name", "started", "finished"), ...players.map(row)];
}

/** Likewise for first attempts, if there are any. The sign before each keeps it text, whatever was typed. @param {HostReport} report */
function attemptColumns(report) {
  const words = markedWords(report);
  const cell = (/** @type {ReturnType<typeof firstTry>} */ own) =>
    own ? `${own.sign} ${own.typed}`.trim() : "";
  const row = (/** @type {Marked} */ player) => [
    ...[player.first_try ?? 0, player.learned ?? 0],
    ...words.map(({ place }) => cell(firstTry(player, place))),
  ];
  return words.length
    ? [
        [...heads("first_try", "learned"), ...words.map(({ puzzle }) => inert(puzzle))],
        ...report.players.map(row),
      ]
    : [];
}

/** Likewise for teams, if there were any. @param {HostReport} report */
function teamColumns({ players, team_scores: teams = [] }) {
  const row = (/** @type {Marked} */ player) => {
    const team = teams.find(({ number }) => number === player.team);
    // A spreadsheet reads a fraction with the decimal sign of its own country.
    return team
      ? [teamName(team.number), team.score.toLocaleString(undefined, { useGrouping: false })]
      : ["", ""];
  };
  return teams.length ? [heads("team", "team_score"), ...players.map(row)] : [];
}

/** Saves the report on a `lesson`, or on all. @param {number | null} lesson */
export async function downloadReport(lesson) {
  const [report, work] = [await fetchReport(lesson), homework()];
  const only = report.lessons.find(({ number }) => number === lesson || report.lessons.length === 1);
  const day = new Date(only?.date ?? Date.now()).toLocaleDateString("sv");
  const title = work ? work.title : (only?.title ?? t("all_lessons"));
  const [first, attempts] = [work ? homeworkColumns(report) : lessonColumns(report), attemptColumns(report)];
  const notes = [t("note"), ...report.players.map((player) => flags(player).join(", "))];
  const teams = teamColumns(report);
  const rows = first.map((row, at) => [...row, ...(attempts[at] ?? []), ...(teams[at] ?? []), notes[at]]);
  download(`${[t("report_file"), title, day].filter(Boolean).join(" ")}.csv`, rows);
}
