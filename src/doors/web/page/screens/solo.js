// Playing alone: the three games, the daily puzzle, challenges, and the record in this browser.

import { button, h, menu } from "../core/dom.js";
import { listName, t } from "../core/language.js";
import { act, ask, keepPlace, leave, listeners } from "../core/session.js";
import { changed, state } from "../core/state.js";
import { keep, recall } from "../core/storage.js";
import { table } from "../play/table.js";
import { copyable } from "./copyable.js";

/** The server's lists, once it has been asked. @type {string[] | undefined} */
let lists;
/** The link to the puzzle on the board, once it has been asked for. */
let challenge = "";

/** The date `daysAgo` where the player is. */
function localDate(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo))
    .toISOString()
    .slice(0, 10);
}

/** Starts `game`, which may be the daily puzzle. @param {string} game */
export async function play(game) {
  const isHangman = game === "hangman" || game === "daily";
  await ask(`/set misses ${isHangman ? 7 : "game"}`);
  if ((await ask(`/game ${isHangman ? "hangman" : game}`)).expect === "list") await ask("");
  // A device whose clock is wrong gets the server's day.
  if (game === "daily") await ask(`/daily ${localDate()}`).catch(() => ask("/daily"));
  await begin();
}

/** Starts a friend's puzzle. @param {string} code */
export async function accept(code) {
  if ((await ask(`/play ${code}`)).game === "hangman") await ask("/set misses 7");
  await begin();
}

/** Shows the board that has been dealt, and has the server keep it. */
async function begin() {
  state.screen = "solo";
  await keepPlace(null);
}

/** Adds a finished `board` to the record. Only the first result of a day counts. @param {Board} board */
function count({ outcome, daily: date, misses }) {
  const [won, last] = [outcome === "won", recall("daily")];
  if (date && date === last?.date) return;
  if (date)
    keep("daily", {
      date,
      won,
      misses,
      streak: won ? 1 + (last?.date === localDate(1) ? last.streak : 0) : 0,
    });
  const { rounds, wins, streak } = recall("record") ?? { rounds: 0, wins: 0, streak: 0 };
  keep("record", { rounds: rounds + 1, wins: wins + Number(won), streak: won ? streak + 1 : 0 });
}

listeners.push((message) => {
  if (message.event === "dealt") challenge = "";
  const isMove = ["hit", "miss", "right_answer", "wrong_answer", "gave_up"].includes(message.event);
  if (isMove && message.outcome && !message.in_room) count(message);
});

/** The day's result, to share. It tells nothing of the answer. */
function dailyResult() {
  const daily = recall("daily");
  if (!daily) return null;
  const left = daily.won ? Math.max(1, 7 - daily.misses) : 0;
  const result = daily.won ? t("misses", { n: daily.misses }) : t("not_solved");
  const text = `${t("game_daily")} ${daily.date} ${"🎈".repeat(left)}${"☁️".repeat(7 - left)} ${result} ${location.href}`;
  return [h("p", {}, t("daily_streak", { n: daily.streak })), copyable(t("share"), text)];
}

/** The board, and what can be done with it. */
export function draw() {
  const { board } = state;
  if (!board?.mask) return h("p.actions", {}, button(t("to_start"), act(leave)));
  if (!lists) {
    lists = [];
    ask("/list")
      .then(
        (reply) => (lists = reply.lists),
        () => (lists = undefined),
      )
      .then(() => lists && changed());
  }
  const send = (/** @type {string} */ line) => act(() => ask(line));
  const link = act(async () => (challenge = `${location.href}#play=${(await ask("/challenge")).code}`));
  const record = recall("record");
  const again = act(() => state.board?.expect === "play_again" && ask("y"));
  return h(
    "div.play",
    {},
    table(board, h("span.pill", { key: "game" }, t(`game_${board.daily ? "daily" : board.game}`)), [
      board.daily ? dailyResult() : record && h("p.quiet", {}, t("record", record)),
      button(t("next_word"), again, "main", { "data-next": true }),
    ]),
    h(
      "p.actions.small",
      {},
      !board.outcome && [
        button(t("hint"), send("/hint"), "", { key: "hint" }),
        button(t("give_up"), send("/stop"), "", { key: "stop" }),
      ],
      button(t("challenge"), link, "", { key: "link" }),
      button(t("back"), act(leave), "", { key: "back" }),
    ),
    challenge && copyable(t("challenge_link"), challenge),
    !board.daily &&
      lists.length > 1 &&
      menu(
        t("word_list"),
        lists.map((list) => [list, listName(list)]),
        board.list,
        act((list) => ask(`/list ${list}`)),
      ),
  );
}
