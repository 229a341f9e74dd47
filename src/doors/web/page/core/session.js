// The player's place on the server: taking it, keeping it, returning to it and giving it up.

import { Offline, Socket } from "./socket.js";
import { changed, isHost, state } from "./state.js";
import { keep, recall } from "./storage.js";

const HOUR = 60 * 60 * 1000;
/** A new tab offers a place for this long after it was last used. */
const OFFERED_FOR = HOUR;
/** A browser whose player was removed from a room is kept out of it for this long. */
const BARRED_FOR = 12 * HOUR;
/** The places that a new tab can be offered. */
const SHARED_PLACES = /** @type {const} */ (["host", "pupil"]);

/** The error for a line that the server has refused. Its message is the code. */
export class Refused extends Error {}

/** @type {Socket} */
let socket;

/** Sets the connection up, with `hear` for the messages about play. @param {(message: Message) => unknown} hear */
export function openSession(hear) {
  socket = new Socket({
    greeted,
    heard: (message) => {
      if (isAboutPlay(message)) hear(message);
      if (["hosting", "host_returned"].includes(message.event)) ask("/watch").catch(() => {});
      if (state.room || message.event === "resumed") save();
      changed();
    },
    linked: (link) => {
      state.link = link;
      if (link === "open" && state.problem === "offline") state.problem = "";
      changed();
    },
  });
}

/** Deals with a message about the connection or the place, and says if it is any other. @param {Message} message */
function isAboutPlay({ event, type, code, lists }) {
  if (event === "goodbye" && code !== "shutdown") {
    // After a shutdown the socket keeps trying, and with no place it will connect when it must.
    socket.close();
    if (state.place || code !== "idle") state.stopped = code;
  } else if (event === "removed" || event === "closed") {
    forget(type === "reply" ? "" : event === "removed" ? "kicked" : event);
    socket.close();
  } else if (lists) state.lists = lists;
  else return event !== "goodbye" && code !== "unknown_token";
  return false;
}

/**
 * Returns to the place on a new connection. If that fails, the socket tries again.
 * @param {Message} greeting
 * @param {Socket["ask"]} send
 */
async function greeted(greeting, send) {
  state.game = greeting.game;
  send("/list").catch(() => {});
  if (!state.place) return;
  const { event, code, removed } = await send(`/resume ${state.place.token}`);
  if (code === "unknown_token") return forget(removed ?? "ended");
  if (event !== "resumed") throw new Offline();
  Object.assign(state, { stopped: "", screen: state.room ? "start" : "solo" });
  if (needsToWatch()) await send("/watch");
}

/** Sends `line`, and fails unless the server accepts it. @param {string} line */
export async function ask(line) {
  const reply = await socket.ask(line);
  if (reply.event === "error" || reply.event === "goodbye") throw new Refused(reply.code);
  return reply;
}

/** As `ask`, for a line that must do nothing once `board` has passed. @param {Board} board @param {string} line */
export const askAt = (board, line) => ask(`/at ${board.step} ${line}`);

/**
 * `action` as a handler, which shows what goes wrong.
 * @template {any[]} A
 * @param {(...args: A) => unknown} action
 */
export function act(action) {
  return async (/** @type {A} */ ...args) => {
    state.problem = "";
    changed();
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
 * offered. If the link is a challenge, its code is returned.
 */
export async function begin() {
  const [, kind, code] = location.hash.toUpperCase().match(/^#(JOIN|PLAY)=(\w+)/) ?? [];
  const own = recall("tab");
  if (own && (!kind || own.code === code)) return resume(own);
  // The place is let go as a closed tab would, and not given up.
  if (state.place) socket.close();
  state.place = null;
  forget("");
  Object.assign(state, { code: kind === "JOIN" ? code : "", offered: kind ? null : lastPlace() });
  socket.connect();
  if (kind === "JOIN") return toJoin(code, own);
  dropLink();
  return code;
}

/** Takes the link out of the address, so that neither Back nor a reload follows it again. */
const dropLink = () => history.replaceState(history.state, "", location.pathname + location.search);

/** A room's `code` as it is in a link. @param {string} code */
export const plainCode = (code) => code.replace(/[\s-]/g, "").toUpperCase();

/** The place that this browser last had, under one of `keys`. @param {readonly ("host" | "pupil")[]} keys */
function lastPlace(keys = SHARED_PLACES) {
  for (const key of keys) if (Date.now() - (recall(key)?.saved ?? 0) > OFFERED_FOR) keep(key, null);
  return keys.map((key) => recall(key)).find(Boolean) ?? null;
}

/**
 * Goes to the name form for the room with `code`, or to the place that this browser has there.
 * @param {string} code
 * @param {Place | null} [own] this tab's last place
 */
export async function toJoin(code, own) {
  const last = own?.code ? own : lastPlace(["pupil"]);
  Object.assign(state, { code, screen: "join", offered: null });
  if (!last) return;
  // A room's code changes when someone is removed, so only the server knows.
  const { found, removed } = await ask(`/check ${last.token} ${code}`);
  if (removed === "kicked") bar(last);
  if (found && last === own) resume({ ...last, code });
  else if (found) state.offered = { ...last, code };
}

/** The rooms that this browser is kept out of. */
export const barred = () => (recall("barred") ?? []).filter(({ time }) => Date.now() - time < BARRED_FOR);

/** Keeps this browser out of the room of `place`. @param {Place} place */
const bar = ({ code }) => keep("barred", [...barred(), { code, time: Date.now() }]);

/** Returns to `last`, or to the place that was lost. */
export function resume(last = state.place) {
  Object.assign(state, {
    place: last && { ...last, saved: 0 },
    offered: null,
    stopped: last ? "resuming" : "",
  });
  dropLink();
  socket.close();
  socket.connect();
}

/**
 * Has the server keep the player's place, unless it has given a `token` already.
 * @param {string | null} code that of the room, if there is one
 * @param {{ name?: string, token?: string | null }} entered
 */
export async function keepPlace(code, { name = "", token } = {}) {
  token ??= (await ask("/resume")).token ?? "";
  state.place = { token, name, code, saved: 0, counted: -1 };
  save();
  dropLink();
  if (needsToWatch()) await ask("/watch");
}

/** Gives up the place, and goes to the start. */
export function leave() {
  socket.close("/quit");
  forget("");
  dropLink();
}

/** Drops a place that is gone, for `reason` if the player should be told. @param {string} reason */
function forget(reason) {
  if (reason === "kicked" && state.place) bar(state.place);
  for (const key of SHARED_PLACES) if (recall(key)?.token === state.place?.token) keep(key, null);
  keep("tab", null);
  Object.assign(state, {
    stopped: reason,
    screen: "start",
    link: "open",
    place: null,
    board: null,
    room: null,
  });
}

/** Writes the place down for a reload, and one in a room for a new tab too. */
function save() {
  const { place } = state;
  if (!place || Date.now() - place.saved < 60_000) return;
  place.saved = Date.now();
  keep("tab", place);
  if (place.code) keep(state.room?.class && isHost() ? "host" : "pupil", place);
}

/** Whether the page shows other people's progress. */
const needsToWatch = () => state.room && (isHost() || !state.room.class);
