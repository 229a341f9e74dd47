// The report as a spreadsheet: a row for each pupil, and a column for each word. It has no tokens.

import { t } from "../../core/language.js";
import { homework } from "../../core/state.js";
import { teamName } from "../../play/teams.js";
import { forBox } from "../base/dates.js";
import { download } from "../base/download.js";
import { fetchReport, firstTry, lessonDate, listsMatches, markedWords, wordHeading } from "./fetching.js";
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
        [...heads("first_try", "learned"), ...words.map((word) => inert(wordHeading(word, report)))],
        ...report.players.map(row),
      ]
    : [];
}

/**
 * Likewise for some `teams`, and then for those of them that have no pupil.
 * @param {string[]} headings @param {Team[]} teams @param {(number | null | undefined)[]} ofPupils
 */
function teamColumns(headings, teams, ofPupils) {
  const row = (/** @type {Team | undefined} */ team) =>
    // A spreadsheet reads a fraction with the decimal sign of its own country.
    team ? [teamName(team.number), team.score.toLocaleString(undefined, { useGrouping: false })] : ["", ""];
  const joined = ofPupils.map((own) => teams.find(({ number }) => number === own));
  return teams.length
    ? [headings, ...[...joined, ...teams.filter((team) => !joined.includes(team))].map(row)]
    : [];
}

/** Those columns for the lesson, and for each match if there were several. @param {HostReport} report */
function allTeamColumns(report) {
  const [{ players, matches, team_scores = [] }, headings] = [report, heads("team", "team_score")];
  const ofMatches = matches.map(({ lesson, teams }, at) =>
    teamColumns(
      headings.map((head) => `${t("head_match")} ${at + 1}${lessonDate(lesson, report)}: ${head}`),
      teams,
      players.map(({ match_teams }) => match_teams[at]),
    ),
  );
  const ofLesson = teamColumns(
    headings,
    team_scores,
    players.map(({ team }) => team),
  );
  return [ofLesson, ...(listsMatches(report) ? ofMatches : [])];
}

/** The rows of `blocks` side by side. A short block gets empty cells. @param {(string | number)[][][]} blocks */
function sideBySide(blocks) {
  const length = Math.max(...blocks.map((block) => block.length));
  return Array.from({ length }, (_, at) =>
    blocks.flatMap((block) => block[at] ?? block[0]?.map(() => "") ?? []),
  );
}

/** Saves the report on a `lesson`, or on all. @param {number | null} lesson */
export async function downloadReport(lesson) {
  const [report, work] = [await fetchReport(lesson), homework()];
  const only = report.lessons.find(({ number }) => number === lesson || report.lessons.length === 1);
  const day = new Date(only?.date ?? Date.now()).toLocaleDateString("sv");
  const title = work ? work.title : (only?.title ?? t("all_lessons"));
  const [first, attempts] = [work ? homeworkColumns(report) : lessonColumns(report), attemptColumns(report)];
  const notes = [t("note"), ...report.players.map((player) => flags(player).join(", "))];
  const rows = sideBySide([first, attempts, ...allTeamColumns(report), notes.map((note) => [note])]);
  download(`${[t("report_file"), title, day].filter(Boolean).join(" ")}.csv`, rows);
}
