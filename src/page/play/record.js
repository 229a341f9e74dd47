// What this browser remembers of playing alone: the record, and the daily puzzle.

import { keep, recall, state } from "../core/index.js";

export const DAILY_LIVES = 7;

/** The date where the player is. */
export const today = () => new Date().toLocaleDateString("sv");

/** The date before `date`. @param {string} date */
const dayBefore = (date) => new Date(Date.parse(date) - 86_400_000).toISOString().slice(0, 10);

/** The totals of all daily puzzles. An older page kept only the last and its streak, which they start from. */
export function dailyTotals() {
  const last = recall("daily");
  const won = last?.streak ?? 0;
  const misses = Array.from({ length: DAILY_LIVES }, (_, n) =>
    Number(last?.won === true && last.misses === n),
  );
  return recall("dailyTotals") ?? { played: last ? Math.max(won, 1) : 0, won, best: won, misses };
}

/** Adds a finished `board` to the record. Only a day's first result counts, and none after a later day's. @param {Board} board */
function count({ outcome, spelt, daily: date, misses }) {
  const [won, last] = [spelt ?? outcome === "won", recall("daily")];
  if (date && last && date <= last.date) return;
  if (date) {
    const streak = won ? 1 + (last?.date === dayBefore(date) ? last.streak : 0) : 0;
    const totals = dailyTotals();
    totals.played += 1;
    totals.won += Number(won);
    totals.best = Math.max(totals.best, streak);
    if (won) totals.misses[Math.min(misses, DAILY_LIVES - 1)] += 1;
    keep("dailyTotals", totals);
    keep("daily", { date, won, misses, streak });
  }
  const { rounds, wins, streak } = recall("record") ?? { rounds: 0, wins: 0, streak: 0 };
  keep("record", { rounds: rounds + 1, wins: wins + Number(won), streak: won ? streak + 1 : 0 });
}

/** How far the daily puzzle of `date` has got in any tab, as `/daily` takes it, or "". @param {string | null} date */
export function dailyProgress(date) {
  const left = recall("dailyBoard");
  if (!left || left.date !== date) return "";
  if ("progress" in left) return left.progress;
  const outcome = !left.ending ? "playing" : left.ending === "/stop" ? "gave_up" : "won";
  return ["-", left.guesses.length, left.misses, 0, outcome, ...left.guesses].join(" ");
}

/** Whether `board` is a daily puzzle that lacks something of what has been kept of it. @param {Board} board */
export function isBehind({ daily, progress, tries, misses, guesses }) {
  const kept = dailyProgress(daily);
  const [check, keptTries, keptMisses, , outcome, ...letters] = kept.split(" ");
  const goesOn =
    outcome === "playing" &&
    progress?.startsWith(check) &&
    tries >= Number(keptTries) &&
    misses >= Number(keptMisses) &&
    letters.every((letter, at) => letter === guesses[at]);
  return Boolean(kept) && kept !== progress && !goesOn;
}

/** Keeps the daily puzzle on `board`, unless a later day's is kept. @param {Board} board */
export function keepDaily({ daily: date, progress }) {
  if (date && progress && date >= (recall("dailyBoard")?.date ?? "")) keep("dailyBoard", { date, progress });
}

/**
 * Notes how `board` stands. A round counts once, when it is first seen finished, which may be on
 * resuming. The daily puzzle only ever moves forward.
 * @param {Board} board
 */
export function note(board) {
  const { place } = state;
  if (!place || isBehind(board)) return;
  const { outcome, step } = board;
  // The tab that kept this result has counted it, even if its totals have yet to reach this one.
  const isKept = dailyProgress(board.daily) === board.progress;
  keepDaily(board);
  // An older page kept places without `counted`, and counted only what it saw finish.
  if (outcome && !isKept && (place.counted ?? step) !== step) count(board);
  place.counted = outcome ? step : -1;
  keep("tab", place);
}
