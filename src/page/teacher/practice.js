// Playing one's own words alone. Only a room takes words, so this is one that nobody else can join.

import { act, ask, askAt, button, h, keepPlace, leave, state, t } from "../core/index.js";
import { announce, cue, giveOnce, isDealt, table, takeTyping } from "../round/index.js";
import { twoPresses } from "../ui/frame.js";
import { teacher } from "./base/state.js";
import { MAX_ENTRIES } from "./base/list.js";
import { openLists, openWorkplace } from "./setup/opening.js";
import { chosenEntries, putAway, settingLines, whenRead, wordLines } from "./setup/sending.js";
import { ownPaceMenus, ownPaceSettings } from "./setup/settings.js";
import { setupFrame } from "./setup/setup.js";

export { review as drawn } from "./lists/review.js";

/** Makes the state that a setup needs, and takes the keyboard. */
export async function prepare() {
  await openWorkplace();
  takeTyping();
}

/** Shows this browser's own lists. */
export const follow = openLists;

/** Tells the player of `message`. @param {Message} message */
export function heard(message) {
  // The reply that ended the word has said what the room's results would.
  if (message.event !== "finished") announce(message);
  giveOnce(message);
}

/** Opens the room if it is not open, gives it the words and the settings, and deals. */
async function start() {
  const entries = chosenEntries(teacher().plan.spell === "on")?.slice(0, MAX_ENTRIES);
  if (!state.room) await keepPlace(null, await ask("/room"));
  const choices = settingLines({ lock: "on", time: "off", ...ownPaceSettings() });
  await Promise.all(["/game hangman", ...choices, ...wordLines(entries)].map(ask));
  await ask("/start");
  putAway();
}

/** The setup, and then each word. */
export function draw() {
  const { board, room } = state;
  if (!room || !isDealt(board)) {
    const parts = { choose_play: ownPaceMenus(["about_spelling", "practice_hangman"]) };
    return setupFrame(t("game_practice"), parts, "start", () => whenRead(start));
  }
  const next = button(
    t("next_word"),
    act(() => askAt(board, "/start")),
    "main",
    { "data-next": true },
  );
  return h(
    "div.play",
    {},
    table(board, h("span.pill", {}, t("round", room)), board.phase !== "round" && next, cue(board)),
    h(
      "p.actions.small",
      {},
      !board.outcome && twoPresses("give_up", () => askAt(board, "/stop")),
      button(t("back"), act(leave), "", { key: "back" }),
    ),
  );
}
