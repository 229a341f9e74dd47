// The player's place on the server: taking it, keeping it, returning to it and giving it up.

import { Offline, Socket } from "./socket.js";
import { changed, isHost, state } from "./state.js";
import { keep, recall } from "./storage.js";

/** A new tab offers a place for this long after it was last used. */
const OFFERED_FOR = 60 * 60 * 1000;
/** The places that a new tab can be offered. */
const SHARED_PLACES = /** @type {const} */ (["host", "pupil"]);
/** The room has changed at these notices, which a pupil's page does not pay to watch for. */
const TURNING_POINTS = [
  "started",
  "finished",
  "match_over",
  "moved",
  "turn_passed",
  "hosting",
  "host_returned",
];

/** The error for a line that the server has refused. Its message is the code. */
export class Refused extends Error {}

/** Those who hear every message, after the state has. @type {((message: Message) => void)[]} */
export const listeners = [];
/** @type {Place | null} */
let place = null;

const socket = new Socket({
  heard,
  greeted: async (send) => {
    if (!place) return;
    const { event } = await send(`/resume ${place.token}`);
    if (event !== "resumed") return forget("ended");
    if (needsToWatch()) await send("/watch");
    Object.assign(state, { stopped: "", screen: state.room ? "start" : "solo" });
  },
  linked: (link) => {
    state.link = link;
    if (link === "open" && state.problem === "offline") state.problem = "";
    changed();
  },
});

/** Sends `line`, and fails unless the server accepts it. @param {string} line */
export async function ask(line) {
  const reply = await socket.ask(line);
  if (reply.event === "error" || reply.event === "goodbye") throw new Refused(reply.code);
  return reply;
}

/**
 * `action` as a handler, which shows what goes wrong.
 * @template {any[]} A
 * @param {(...args: A) => unknown} action
 */
export function act(action) {
  return async (/** @type {A} */ ...args) => {
    state.problem = "";
    try {
      await action(...args);
    } catch (error) {
      if (!(error instanceof Refused || error instanceof Offline)) throw error;
      state.problem = state.stopped ? "" : error.message || "offline";
    } finally {
      changed();
    }
  };
}

/**
 * Goes where the link leads, or back to this tab's place. Devices are shared, so another's is only
 * offered.
 */
export async function begin() {
  const [, kind, code] = location.hash.toUpperCase().match(/^#(JOIN|PLAY)=(\w+)$/) ?? [];
  const own = recall("tab");
  if (own && (!kind || own.code === code)) return resume(own);
  if (place) leaveBehind();
  state.code = kind === "JOIN" ? code : "";
  state.screen = state.code ? "join" : "start";
  state.offered = kind === "PLAY" ? null : lastPlace(state.code);
  socket.connect();
  if (kind === "PLAY") await (await import("../screens/solo.js")).accept(code);
}

/** Lets go of the place without giving it up, as a closed tab would. */
function leaveBehind() {
  socket.close();
  place = null;
  forget("");
}

/** A room's `code` as it is in a link. @param {string} code */
export const plainCode = (code) => code.replace(/[\s-]/g, "").toUpperCase();

/** The place that this browser last had: in the room with `code`, or any. @param {string} code */
export function lastPlace(code) {
  for (const key of SHARED_PLACES) if (Date.now() - (recall(key)?.saved ?? 0) > OFFERED_FOR) keep(key, null);
  const places = code ? [recall("pupil")] : SHARED_PLACES.map((key) => recall(key));
  return places.find((last) => last && (!code || last.code === code)) ?? null;
}

/** Returns to `last`, or to the place that was lost. */
export function resume(last = place) {
  place = last;
  Object.assign(state, { offered: null, stopped: last ? "resuming" : "" });
  socket.close();
  socket.connect();
}

/**
 * Has the server keep the player's place, which is in the room with `code` if there is one.
 * @param {string | null} code
 */
export async function keepPlace(code, name = "") {
  place = { token: (await ask("/resume")).token ?? "", name, code, saved: 0 };
  save();
  history.replaceState(history.state, "", location.pathname + location.search);
  if (needsToWatch()) await ask("/watch");
}

/** Gives up the place, and goes to the start. */
export function leave() {
  socket.close("/quit");
  forget("");
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** Drops a place that is gone, for `reason` if the player should be told. @param {string} reason */
function forget(reason) {
  for (const key of SHARED_PLACES) if (recall(key)?.token === place?.token) keep(key, null);
  keep("tab", (place = null));
  Object.assign(state, {
    stopped: reason,
    screen: "start",
    link: "open",
    board: null,
    room: null,
    verdict: "",
  });
}

/** Writes the place down for a reload, and one in a room for a new tab too. */
function save() {
  if (!place || Date.now() - place.saved < 60_000) return;
  place.saved = Date.now();
  keep("tab", place);
  if (place.code) keep(state.room?.class && isHost() ? "host" : "pupil", place);
}

/** Whether the page shows other people's progress. */
function needsToWatch() {
  return state.room && (isHost() || !state.room.class);
}

/** Brings the state up to date with `message`. @param {Message} message */
function heard(message) {
  const { event, room } = message;
  if (event === "goodbye") {
    // After a shutdown the socket keeps trying, and with no place it will connect when it must.
    if (message.code !== "shutdown") socket.close();
    if (message.code !== "shutdown" && (place || message.code !== "idle")) state.stopped = message.code;
  } else if (event === "removed" || event === "closed") {
    forget(message.type === "notice" ? event : "");
    socket.close();
  } else if (message.in_room || !state.room) {
    // A new connection is greeted outside the room, which stays on show until the place is resumed.
    if (!(place && state.link !== "open" && event !== "resumed")) state.board = message;
    if (room) Object.assign(state, { room, roomTime: performance.now() });
    if (state.room || event === "resumed") save();
    if (state.room && TURNING_POINTS.includes(event)) turn(state.room, message);
    listeners.forEach((listener) => listener(message));
  }
  changed();
}

/**
 * Shows at once what `message` says of the `room`, and asks for the rest.
 * @param {Room} room
 * @param {Message} message
 */
function turn(room, message) {
  if (message.event === "started")
    Object.assign(room, { phase: "round", round: message.round, seconds_left: null });
  if (message.event === "finished")
    Object.assign(room, { phase: "lobby", results: message, seconds_left: null });
  socket.ask("/who").catch(() => {});
}
