// Playing alone: the three games, spelling, the daily puzzle and challenges.

import {
  act,
  addTexts,
  ask,
  askAt,
  button,
  changed,
  h,
  keep,
  keepPlace,
  leave,
  listName,
  menu,
  recall,
  state,
  t,
} from "../core/index.js";
import { announce, cue, findVoices, giveOnce, isDealt, table, takeTyping } from "../round/index.js";
import { languageMenu } from "../play/languages.js";
import { dailyProgress, note, today } from "../play/record.js";
import { copyable } from "../ui/copyable.js";
import { catchUp, dailyResult, openDaily } from "./daily.js";
import { twoPresses } from "../ui/frame.js";
import { loaded } from "./load.js";

/** It has a clue for each word, for a device with no voice. */
const FIRST_SPELLING_LIST = "animals.txt";

/** What the start page calls the game on `board`. @param {Board} board */
const gameOf = (board) => (board.daily ? "daily" : "spelt" in board ? "spelling" : `${board.game}`);

/** Starts `game`, which may be spelling or the daily puzzle. @param {string} game */
export async function play(game) {
  const isHangman = ["hangman", "daily", "spelling"].includes(game);
  if (game === "spelling") await ask("/set spell on");
  await ask(`/set misses ${isHangman ? 7 : "game"}`);
  if ((await ask(`/game ${isHangman ? "hangman" : game}`)).expect === "list") await ask("");
  const list = recall("chosenLists")?.[game] ?? (game === "spelling" && FIRST_SPELLING_LIST);
  if (list && state.lists.includes(list)) await ask(`/list ${list}`);
  // A device whose clock is wrong gets the server's day.
  if (game === "daily")
    await openDaily(today()).catch(async () => openDaily(`${(await ask("/daily")).daily}`));
  await begin();
}

/** Starts a friend's puzzle, which may be one to spell. @param {string} code */
export async function accept(code) {
  if ((await ask(`/play ${code}`)).game === "hangman") await ask("/set misses 7");
  await begin();
}

/** The line that chooses the voice for `list`: the player's choice for it, or English for a built-in one. @param {string | null} list */
function speechLine(list) {
  const isEnglish = t(`built_in_${list?.replace(".txt", "")}`);
  return `/set speech ${recall("listSpeech")?.[`${list}`] ?? (isEnglish ? (recall("speech") ?? "en") : "off")}`;
}

/** Has the server keep the board that has been dealt, and shows it. */
async function begin() {
  if (state.board && "spelt" in state.board)
    await Promise.all(["/set accents strict", speechLine(state.board.list)].map(ask));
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
  addEventListener("storage", () => {
    // Two tabs that were dealt different puzzles would otherwise take turns to replace each other's.
    if (state.board?.progress?.startsWith(dailyProgress(state.board.daily).split(" ")[0])) catchUp();
  });
  catchUp();
  const finding = findVoices();
  await addTexts("text/daily");
  if (state.board?.say) await finding;
  giveOnce(state.board);
}

/** Records `message`, and tells the player of it. @param {Message} message */
export function heard(message) {
  note(message);
  catchUp();
  announce(message);
  giveOnce(message);
}

/** The menu of lists, whose choice is remembered for the game. @param {Board} board */
function listMenu(board) {
  const choose = act(async (/** @type {string} */ list) => {
    if ("spelt" in board) await ask(speechLine(list));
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
  const pickSpeech = act(async (/** @type {string} */ tag) => {
    await ask(`/set speech ${tag}`);
    keep("listSpeech", { ...recall("listSpeech"), [`${board.list}`]: tag });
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
        board.daily ? dailyResult(board) : record && h("p.quiet", {}, t("record", record)),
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
      // Giving up on one's own link would show the day's answer.
      (!board.daily || board.outcome) && button(t("challenge"), link, "", { key: "link" }),
      button(t("back"), act(leave), "", { key: "back" }),
    ),
    challenge && copyable(t("challenge_link"), challenge, true),
    !board.daily && state.lists.length > 1 && listMenu(board),
    "spelt" in board && languageMenu(board.speech ?? "off", pickSpeech),
  );
}
