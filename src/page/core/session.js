// The player's place on the server: taking it, keeping it, returning to it and giving it up.

import { bar, drop, forgetLastPlace, isCardStale, isRecent, lastPlace, save, savedPlaces } from "./places.js";
import { Offline, Socket } from "./socket.js";
import { changed, homework, isHost, isTeaching, state } from "./state.js";
import { keep, recall } from "./storage.js";

/** The error for a line that the server has refused. Its message is the code. */
export class Refused extends Error {}

/** Whether `code` is a card, which has 12 characters, or a card that has been mistyped. @param {string} code */
export const isLikeCard = (code) => Math.abs(code.length - 12) <= 2;

/** @type {Socket} */
let socket;

/** Sets the connection up, with `hear` for the messages about play. @param {(message: Message) => unknown} hear */
export function openSession(hear) {
  socket = new Socket({
    greeted,
    heard: (message) => {
      if (isAboutPlay(message)) hear(message);
      if (["hosting", "host_returned"].includes(message.event)) ask("/watch").catch(() => {});
      if (state.room || homework() || message.event === "resumed") save();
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
function isAboutPlay(message) {
  const { event, type, code, lists } = message;
  if (event === "goodbye" && code !== "shutdown" && code !== "cut_off") {
    // After those two the socket keeps trying, and with no place it will connect when it must.
    socket.close();
    if (state.place || code !== "idle") state.stopped = code;
  } else if (state.place?.isCard && ["removed", "closed", "lesson_ended"].includes(event)) {
    goHome();
  } else if (event === "removed" && type === "reply") {
    // Homework has no notices. Its reply does not say why the place has gone, but that to `/resume` does.
    resume();
  } else if (event === "removed" || event === "closed") {
    forget(type === "reply" ? "" : event === "removed" ? "kicked" : event);
    socket.close();
  } else if (event === "lesson_ended" && state.room?.class && !isHost()) {
    const { place } = state;
    letGo();
    Object.assign(state, { offered: place ? [place] : [], stopped: "lesson_ended" });
  } else if (lists) state.lists = lists;
  else if (event === "about") state.about = message;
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
  for (const line of ["/list", "/about"]) send(line).catch(() => {});
  if (!state.place) return;
  const { event, code, removed, name, alias } = await send(`/resume ${state.place.token}`);
  if (code === "unknown_token") return forget(goneReason(removed));
  // The server's clock or its release may be wrong, so nothing is forgotten.
  if (isShut(code)) {
    state.stopped = "expired";
    return socket.close();
  }
  if (["needs_card", "not_open", "test_open"].includes(code)) {
    letGo();
    return void (state.problem = code);
  }
  if (event !== "resumed") throw new Offline();
  if (state.place?.isCard) return reopen(Object.assign(state.place, { name }), send);
  // The server erases the name of one who is kicked before they have played.
  if (name === alias && state.place?.name && !state.place.isTeacher) await send(`/name ${state.place.name}`);
  // A room whose code was not kept is one for practice.
  Object.assign(state, {
    stopped: "",
    screen: !state.room ? "solo" : state.place?.code ? "start" : "practice",
  });
  if (needsToWatch()) await send("/watch");
}

/** Returns to any work that was open under a card's `place`. @param {Place} place @param {Socket["ask"]} send */
async function reopen(place, send) {
  const { code } = await send(`/work ${place.work ?? ""}`);
  if (code === "unreachable") throw new Offline();
  if (code && place.work !== undefined) return goHome();
  Object.assign(state, { stopped: "", screen: "card" });
}

/** Goes to the list of what is set for the child who has `token`, which is their card. */
export function goHome(token = state.place?.token ?? "", mark = state.place?.mark ?? Math.random()) {
  letGo();
  resume({ token, name: "", code: null, saved: 0, isCard: true, isListed: false, mark });
}

/** Whether an error's `code` is for what is still stored, but cannot be opened. @param {string} code */
const isShut = (code) => code === "expired" || code === "unreadable";

/** Why the place has gone, if it was `removed` or not. @param {string | null} [removed] */
function goneReason(removed) {
  const { isTeacher, isCard, due } = state.place ?? {};
  if (isCard) return "no_card";
  if (removed === "kicked") return removed;
  return due ? "no_homework" : isTeacher ? "no_class" : (removed ?? "ended");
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
  return (/** @type {A} */ ...args) => {
    state.problem = "";
    changed();
    return attempt(() => action(...args));
  };
}

/** Runs `action`, and shows what goes wrong. Any earlier problem stays on show. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refused || error instanceof Offline)) throw error;
    state.problem = state.stopped ? "" : error.message || "offline";
  } finally {
    changed();
  }
}

/**
 * Goes where the link leads, or back to this tab's place. Devices are shared, so another's is only
 * offered. If the link is a challenge or a list, what it holds is returned.
 * @returns {Promise<{ challenge?: string, list?: string } | void>}
 */
export async function begin() {
  const card = state.secret?.kind === "card" && state.secret.code;
  state.secret = null;
  if (card) return showCard(card);
  const [, kind, code] = location.hash.toUpperCase().match(/^#(JOIN|PLAY|LIST)=(\w+)/) ?? [];
  const [, list] = location.hash.match(/^#list=([\w-]+)/i) ?? [];
  const [, workCode, token] = location.hash.toUpperCase().match(/^#ME=(\w+)\.(\w+)/) ?? [];
  if (token) {
    letGo();
    const known = savedPlaces().find((saved) => saved.token === token);
    return resume(known ?? { token, code: workCode, name: "", saved: 0 });
  }
  const tabPlace = [recall("tab")].find(
    (place) => !place?.isTeacher && !(place?.isCard && isCardStale(place)),
  );
  // Next week, a tab that was left open may be another pupil's.
  const isDoubtful = tabPlace?.until && !isRecent(tabPlace);
  if (tabPlace && !isDoubtful && (!kind || tabPlace.code === code)) return resume(tabPlace);
  letGo();
  const last = kind ? null : isDoubtful ? tabPlace : lastPlace();
  Object.assign(state, { code: kind === "JOIN" ? code : "", offered: last ? [last] : [] });
  socket.connect();
  if (kind === "JOIN") return toJoin(code, isDoubtful || tabPlace?.isCard ? null : tabPlace);
  dropLink();
  return list ? { list } : { challenge: code };
}

/** Takes a card, or the secret of a teacher's link, out of the address if it is there. */
export function takeSecret() {
  const [, kind, code] = location.hash.toLowerCase().match(/^#(card|class|desk|open)=([\w-]+)/) ?? [];
  if (!kind) return;
  state.secret = { kind, code: plainCode(code) };
  setAddress(kind === "card" ? "" : "#/");
}

/** Changes the address to have this `hash`, with no new step for Back. */
const setAddress = (hash = "") =>
  history.replaceState(history.state, "", location.pathname + location.search + hash);

/** Takes any link out of the address, so that neither Back nor a reload follows it again. */
const dropLink = () => isTeaching() || setAddress();

/** Gives the device to the child who has `card`. Every other child's place in it is shut. @param {string} card */
function showCard(card) {
  const mark = Math.random();
  forgetLastPlace();
  keep("lastCard", mark);
  state.aids = {};
  goHome(card, mark);
}

/** A room's `code` as it is in a link. @param {string} code */
export const plainCode = (code) => code.replace(/[\s-]/g, "").toUpperCase();

/**
 * Goes to the name form for the room with `code`, and offers the places that this browser has there. The
 * code may be a card.
 * @param {string} code
 * @param {Place | null} [knownPlace] this tab's last place
 */
export async function toJoin(code, knownPlace) {
  if (isLikeCard(code)) return showCard(code);
  const last = knownPlace?.code && !knownPlace.isTeacher ? knownPlace : lastPlace();
  const others = savedPlaces().filter((saved) => saved.code === code && saved.token !== last?.token);
  Object.assign(state, { code, screen: "join", offered: [] });
  for (const place of last ? [last, ...others] : others) {
    // A room's code changes when someone is removed, so only the server knows.
    const { event, found, removed } = await socket.ask(`/check ${place.token} ${code}`);
    if (found && place === knownPlace) return resume({ ...place, code });
    if (found) state.offered.push({ ...place, code });
    else if (removed === "kicked") bar(place);
    else if (event === "checked" && place.code === code && state.about.keep_days) drop(place);
  }
}

/** Returns to `last`, or to the place that was lost. */
export function resume(last = state.place) {
  Object.assign(state, {
    place: last && { ...last, saved: 0 },
    offered: [],
    stopped: last ? "resuming" : "",
  });
  dropLink();
  socket.close();
  socket.connect();
}

/**
 * Has the server keep the player's place, unless it has given a `token` already.
 * @param {string | null} code that of the room, if there is one that others can join
 * @param {{ name?: string, token?: string | null }} entered
 */
export async function keepPlace(code, { name = "", token } = {}) {
  token ??= (await ask("/resume")).token ?? "";
  state.place = { token, name, code, saved: 0, counted: -1 };
  // A pupil with homework is asked whether the device is to remember them.
  if (!homework()) state.place.isListed = true;
  save();
  dropLink();
  if (needsToWatch()) await ask("/watch");
}

/** Gives up the place, and goes to the start. */
export function leave() {
  socket.close("/quit");
  forget("");
  setAddress();
}

/** Goes to the start as if the tab had been closed, so that the place is kept. */
export function letGo() {
  if (state.place) socket.close();
  state.place = null;
  forget("");
}

/** Drops a place that is gone, for `reason` if the player should be told. @param {string} reason */
function forget(reason) {
  // A pupil who has been kicked can be let back.
  if (state.place) (reason === "kicked" ? bar : drop)(state.place);
  keep("tab", null);
  Object.assign(state, {
    stopped: reason,
    screen: "start",
    link: "open",
    place: null,
    offered: [],
    board: null,
    room: null,
    results: null,
    work: null,
  });
}

/** Whether the page shows other people's progress. */
const needsToWatch = () => state.room && state.place?.code && (isHost() || !state.room.class);
