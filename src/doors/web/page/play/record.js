// What this browser remembers of playing alone: the record, and the daily puzzle.

import { state } from "../core/state.js";
import { keep, recall } from "../core/storage.js";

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

/** Adds a finished `board` to the record. Only the first result of a day counts. @param {Board} board */
function count({ outcome, spelt, daily: date, misses }) {
  const [won, last] = [spelt ?? outcome === "won", recall("daily")];
  if (date && date === last?.date) return;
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

/**
 * Notes how `board` stands. A round counts once, when it is first seen finished, which may be on
 * resuming. The daily puzzle is kept as it is left.
 * @param {Board} board
 */
export function note(board) {
  const { place } = state;
  if (!place) return;
  const { daily: date, guesses, misses, outcome, answer, step } = board;
  if (date)
    keep("dailyBoard", {
      date,
      guesses,
      misses,
      ending: outcome === "won" ? `.${answer}` : outcome && "/stop",
    });
  // An older page kept places without `counted`, and counted only what it saw finish.
  if (outcome && (place.counted ?? step) !== step) count(board);
  place.counted = outcome ? step : -1;
  keep("tab", place);
}
