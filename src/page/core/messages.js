// Brings the state up to date with what the server says. The page never has to ask what has changed.

import { hold } from "./presses.js";
import { changed, homework, state } from "./state.js";

/** The last answer of a match stays up this long before the podium. */
const READING_TIME = 4000;

/** Takes `message` in, and says whether it is about the player's own place. @param {Message} message */
export function hear(message) {
  const { event, room } = message;
  // A new connection starts outside the room or the homework, which stays on show until the place is resumed.
  if ((state.room && !message.in_room) || (homework() && !message.homework)) return false;
  // Its board would count as a new one, which closes whatever is open.
  if (event === "pong" && !state.board) return false;
  if (message.step !== state.board?.step) {
    Object.assign(state, { verdict: "", problem: "", confirming: "", challenge: "", shownWord: null });
    if (state.board) hold();
  }
  if (message.expect === "guess" && state.problem === "not_your_turn") state.problem = "";
  const wasHeld = state.board?.held;
  Object.assign(state, { board: message, boardTime: performance.now() });
  if (room) state.room = room;
  if (message.items) state.work = message.items;
  if (message.items || (event === "resumed" && !message.in_room)) state.aids = message.aids ?? {};
  if (["homework_done", "dealt", "look"].includes(event)) state.results = message.results ?? null;
  if (event === "resumed" && state.place && message.homework) state.place.name = message.name ?? "";
  if (event === "started") state.isReadingAnswer = false;
  if (event === "finished" && message.phase !== "pause") readAnswer(wasHeld);
  if (state.room) Object.assign(state.room, news(message));
  return true;
}

/** What `message` tells of the room. @param {Message} message @returns {Partial<Room> | undefined} */
function news(message) {
  const { event, round, rounds, settings, standings, more_tied } = message;
  if (event === "started") return { round, rounds, settings, final_standings: null };
  if (event === "finished") return { results: message };
  if (event === "match_over") return { final_standings: standings, final_more_tied: more_tied };
}

/** Keeps the answer on show for a while, or until a teacher who sets the pace goes on. @param {boolean} [wasHeld] */
function readAnswer(wasHeld) {
  const { board, room } = state;
  state.isReadingAnswer = true;
  if (room?.class && room.code && (wasHeld || room.settings.pause === "off")) return;
  setTimeout(() => {
    if (state.room?.results?.round === board?.round) state.isReadingAnswer = false;
    changed();
  }, READING_TIME);
}
