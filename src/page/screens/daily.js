// The daily puzzle: opening it as it was left, and afterwards its result to share, the player's totals, and the time until the next.

import { act, ask, button, h, recall, state, t } from "../core/index.js";
import { DAILY_LIVES, dailyProgress, dailyTotals, isBehind, keepDaily, note, today } from "../play/record.js";
import { copyable } from "../ui/copyable.js";

let isOpening = false;

/** Deals the puzzle of `date` as it was left in any tab. If the puzzle has changed, its board is clean. @param {string} date */
export async function openDaily(date) {
  const progress = dailyProgress(date);
  isOpening = true;
  const board = await ask(`/daily ${date} ${progress}`).finally(() => (isOpening = false));
  if (dailyProgress(date) === progress) keepDaily(board);
  note(board);
}

/** Brings the daily puzzle on show up to where another tab has got. */
export function catchUp() {
  const { board, place } = state;
  if (board?.daily && place && !isOpening && isBehind(board)) openDaily(board.daily).catch(() => {});
}

/** The `daily` result as text, which tells nothing of the answer. @param {Kept["daily"]} daily */
function shared({ date, won, misses }) {
  const left = won ? Math.max(1, DAILY_LIVES - misses) : 0;
  const result = won ? t("misses", { n: misses }) : t("not_solved");
  return `${t("game_daily")} ${date} ${"🎈".repeat(left)}${"☁️".repeat(DAILY_LIVES - left)} ${result} ${location.href}`;
}

/** The totals, and the chart with the `daily` result marked. @param {Kept["daily"]} daily */
function totals(daily) {
  const { played, won, best, misses } = dailyTotals();
  const share = (won / played).toLocaleString(`${state.language}-u-nu-latn`, { style: "percent" });
  const figures = Object.entries({ played, won: share, run: daily.streak, best });
  const bar = (/** @type {number} */ wins, /** @type {number} */ n) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, t("misses", { n })),
      h(
        "td",
        {},
        h("i", { vars: { part: wins / Math.max(1, ...misses) } }),
        wins,
        daily.won && daily.misses === n && ` (${t("daily_today")})`,
      ),
    );
  return [
    h(
      "dl.totals",
      {},
      figures.map(([name, figure]) => h("div", {}, h("dt", {}, t(`daily_${name}`)), h("dd", {}, figure))),
    ),
    h("table.chart", {}, h("caption", {}, t("daily_chart")), h("tbody", {}, misses.map(bar))),
  ];
}

/** The time until the player's midnight. */
function countdown() {
  const left = new Date().setHours(24, 0, 0, 0) - Date.now();
  const [hours, rest] = [Math.floor(left / 3_600_000), new Date(left).toISOString().slice(13, 19)];
  return h("p.pill", { role: "timer" }, t("daily_next", { time: hours + rest }));
}

/** All of it, for the finished `board`. Once there is a newer puzzle, a button opens that. @param {Board} board */
export function dailyResult(board) {
  const play = act(() => openDaily(today()));
  const daily = recall("daily");
  if (daily?.date !== board.daily) return null;
  return [
    daily.date < today() ? button(t("daily_new"), play, "", { key: "new" }) : countdown(),
    totals(daily),
    copyable(t("share"), shared(daily)),
  ];
}
