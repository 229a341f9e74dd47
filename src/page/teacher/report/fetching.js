// Gets the report from the server.

import { ask, state } from "../../core/index.js";
import { callClass } from "../base/current.js";
import { dateOf } from "../base/dates.js";
import { teacher } from "../base/state.js";

/**
 * The report on the `lesson` with this number, or on all, in a `form`. A teacher who has no place in the
 * class gets it without taking one.
 * @param {number | null} lesson
 * @returns {Promise<HostReport>}
 */
export async function fetchReport(lesson, form = "") {
  if (state.place) return /** @type {any} */ (await ask(`/report ${lesson ?? ""} ${form}`));
  return callClass("GET", `/report?form=${form}${lesson ? `&lesson=${lesson}` : ""}`);
}

/** Fetches the report on a `lesson`, on all, or else on the latest. @param {number | null} [lesson] */
export async function openReport(lesson) {
  let report = await fetchReport(lesson ?? null);
  if (lesson === undefined && report.lessons.length > 1)
    report = await fetchReport(report.lessons.at(-1)?.number ?? null);
  teacher().report = report;
}

/** The words of `report` that were spelt or set, in that order, each with its place among a pupil's attempts. @param {HostReport} report */
export const markedWords = ({ words }) =>
  words
    .map((word, place) => ({ ...word, place }))
    .filter(({ missed }) => missed !== undefined)
    .sort((a, b) => a.order - b.order);

/** The date of the lesson with this `number`, if `report` is on several. @param {number | undefined} number @param {HostReport} report */
export function lessonDate(number, { lesson, lessons }) {
  const latest = !lesson && lessons.length > 1 && lessons.find((other) => other.number === number);
  return latest ? ` (${dateOf(latest.date)})` : "";
}

/** The heading of the column for `word`. One that was spelt in several lessons has its date. @param {Pick<ReportWord, "puzzle" | "lesson">} word @param {HostReport} report */
export function wordHeading({ puzzle, lesson }, report) {
  const date = lessonDate(lesson, report);
  const isRepeated = date && report.words.some((other) => other.puzzle === puzzle && other.lesson !== lesson);
  return isRepeated ? puzzle + date : puzzle;
}

/** Whether `report` has more to say of teams than its `team_scores` do. @param {HostReport} report */
export const listsMatches = ({ matches, team_scores = [] }) => matches.length > (team_scores.length ? 1 : 0);

/** What `player` first typed for the word at `place`, after a tick or a cross. @param {Marked} player @param {number} place */
export function firstTry({ attempts, first_marks, shown }, place) {
  const isRight = first_marks?.[place] ?? null;
  return isRight === null
    ? null
    : { isRight, sign: isRight ? "✓" : "✗", typed: attempts?.[place] ?? "", wasShown: shown?.[place] };
}

/** How many words the mark of `player` is out of, or null if they have no mark, which is not a mark of 0. @param {Marked} player */
export function outOf({ words, started, first_marks = [] }) {
  const tried = first_marks.filter((mark) => mark !== null).length;
  return started === null || !tried ? null : (words ?? tried);
}
