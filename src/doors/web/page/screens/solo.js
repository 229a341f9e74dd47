// Playing alone: the three games, spelling, the daily puzzle and challenges.

import { button, h, menu } from "../core/dom.js";
import { addTexts, listName, t } from "../core/language.js";
import { act, ask, askAt, keepPlace, leave } from "../core/session.js";
import { changed, state } from "../core/state.js";
import { keep, recall } from "../core/storage.js";
import { announce } from "../play/announce.js";
import { isDealt } from "../play/board.js";
import { languageMenu } from "../play/languages.js";
import { note, today } from "../play/record.js";
import { table } from "../play/table.js";
import { takeTyping } from "../play/typing.js";
import { cue, findVoices, giveOnce } from "../play/voice.js";
import { copyable } from "./copyable.js";
import { dailyResult } from "./daily.js";
import { twoPresses } from "./frame.js";
import { loaded } from "./load.js";

/** It has a clue for each word, for a device with no voice. */
const FIRST_SPELLING_LIST = "animals.txt";

/** What the start page calls the game on `board`. @param {Board} board */
const gameOf = (board) => (board.daily ? "daily" : "spelt" in board ? "spelling" : `${board.game}`);

/** Starts `game`, which may be spelling or the daily puzzle. @param {string} game */
export async function play(game) {
  const isHangman = ["hangman", "daily", "spelling"].includes(game);
  if (game === "spelling")
    await Promise.all(
      ["spell on", "accents strict", `speech ${recall("speech") ?? "en"}`].map((own) => ask(`/set ${own}`)),
    );
  await ask(`/set misses ${isHangman ? 7 : "game"}`);
  if ((await ask(`/game ${isHangman ? "hangman" : game}`)).expect === "list") await ask("");
  const list = recall("chosenLists")?.[game] ?? (game === "spelling" && FIRST_SPELLING_LIST);
  if (list && state.lists.includes(list)) await ask(`/list ${list}`);
  // A device whose clock is wrong gets the server's day.
  if (game === "daily") await replay(await ask(`/daily ${today()}`).catch(() => ask("/daily")));
  await begin();
}

/** Brings the daily puzzle's fresh `board` to where it was left. @param {Board} board */
async function replay(board) {
  const left = recall("dailyBoard");
  if (left?.date !== board.daily) return;
  const send = (/** @type {string} */ line) => askAt(board, line).catch(() => {});
  await Promise.all(left.guesses.map(send));
  // Hints and wrong answers cost misses too, and are not among the letters.
  const blanks = board.mask?.filter((cell) => cell === null).length ?? 0;
  const unpaid = [...board.alphabet].slice(0, Math.max(0, left.misses - (state.board?.misses ?? 0)));
  await Promise.all(unpaid.map((letter) => send(`.${letter.repeat(blanks)}`)));
  if (left.ending) await send(left.ending);
}

/** Starts a friend's puzzle. @param {string} code */
export async function accept(code) {
  if ((await ask(`/play ${code}`)).game === "hangman") await ask("/set misses 7");
  await begin();
}

/** Has the server keep the board that has been dealt, and shows it. */
async function begin() {
  await keepPlace(null);
  state.screen = "solo";
  if (state.board) {
    note(state.board);
    announce({ ...state.board, event: "dealt" });
    if (loaded("solo")) giveOnce(state.board);
  }
}

/** Takes the keyboard, and the board that a reload has come back to. */
export async function prepare() {
  takeTyping();
  if (state.board) note(state.board);
  setInterval(() => state.board?.daily && state.board.outcome && changed(), 1000);
  const finding = findVoices();
  await addTexts("text/daily");
  if (state.board?.say) await finding;
  giveOnce(state.board);
}

/** Records `message`, and tells the player of it. @param {Message} message */
export function heard(message) {
  note(message);
  announce(message);
  giveOnce(message);
}

/** The menu of lists, whose choice is remembered for the game. @param {Board} board */
function listMenu(board) {
  const choose = act(async (/** @type {string} */ list) => {
    await askAt(board, `/list ${list}`);
    keep("chosenLists", { ...recall("chosenLists"), [gameOf(board)]: list });
  });
  return menu(
    t("word_list"),
    state.lists.map((list) => [list, listName(list)]),
    board.list,
    choose,
  );
}

/** The board, and what can be done with it. */
export function draw() {
  const { board, challenge } = state;
  if (!isDealt(board)) return h("p.actions", {}, button(t("to_start"), act(leave)));
  const send = (/** @type {string} */ line) => act(() => askAt(board, line));
  const link = act(async () => {
    state.challenge = `${location.href}#play=${(await askAt(board, "/challenge")).code}`;
  });
  const record = recall("record");
  return h(
    "div.play",
    {},
    table(
      board,
      h("span.pill", { key: "game" }, t(`game_${gameOf(board)}`)),
      [
        button(t("next_word"), send("y"), "main", { "data-next": true }),
        board.daily
          ? dailyResult(
              board,
              act(() => askAt(board, `/daily ${today()}`)),
            )
          : record && h("p.quiet", {}, t("record", record)),
      ],
      cue(board),
    ),
    h(
      "p.actions.small",
      {},
      !board.outcome && [
        board.mask && button(t("hint"), send("/hint"), "", { key: "hint" }),
        twoPresses("give_up", () => askAt(board, "/stop")),
      ],
      button(t("challenge"), link, "", { key: "link" }),
      button(t("back"), act(leave), "", { key: "back" }),
    ),
    challenge && copyable(t("challenge_link"), challenge, true),
    !board.daily && state.lists.length > 1 && listMenu(board),
    board.speech &&
      languageMenu(
        board.speech,
        act((tag) => ask(`/set speech ${tag}`).then(() => keep("speech", tag))),
      ),
  );
}
