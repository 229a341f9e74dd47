// Gives the server the lesson that the teacher has chosen.

import { listName } from "../core/language.js";
import { save as savePlace } from "../core/places.js";
import { Refused, ask, keepPlace } from "../core/session.js";
import { state } from "../core/state.js";
import { keep, recall } from "../core/storage.js";
import { choose, desk, goTo, openList } from "./desk.js";
import { MOST_ENTRIES, addLine, entriesOf } from "./lists/list.js";
import { nameOf } from "./lists/preview.js";
import { settle } from "./lists/reading.js";
import { save } from "./lists/stored.js";

const LONGEST_TITLE = 100;
/** The games' own lists come after the themed ones, which are in order from easy to hard. */
const GAME_LISTS = ["puzzles.txt", "words.txt", "hiddenWords.txt"];

/** The server's lists. */
export const readyLists = () =>
  [...state.lists].sort((a, b) => GAME_LISTS.indexOf(a) - GAME_LISTS.indexOf(b));

/** The ready-made list that is chosen, or else the first. */
export const readyList = () => (state.lists.includes(desk().ready) ? desk().ready : readyLists()[0]);

/** Sends the lesson, unless it is being sent. */
export async function apply() {
  if (desk().isBusy) return;
  desk().isBusy = true;
  await settle()
    .then(send)
    .finally(() => (desk().isBusy = false));
}

/** Opens the class if it is not open, and gives it the words and the settings. */
async function send() {
  const [{ source, settings }, list] = [desk(), openList()];
  const isOwn = source !== "ready" && source !== "same";
  const entries = list ? entriesOf(list).slice(0, MOST_ENTRIES) : [];
  if (isOwn && !entries.length) throw new Refused("no_words");

  if (!state.room && !(await openClass())) return;
  const count = isOwn ? entries.length : (source === "same" && state.room?.entries) || Infinity;
  const rounds = settings.rounds === "off" ? "off" : Math.min(Number(settings.rounds), count);
  const title = list ? nameOf(list) : source === "ready" && listName(readyList());
  const words =
    source === "same" ? [] : ["/clear", ...(isOwn ? entries.map(addLine) : [`/list ${readyList()}`])];
  // If the server takes no more words, the class keeps those that it has.
  if (isOwn && state.room?.entries) await ask(words[1]).catch(unless("list_full"));
  const choices = Object.entries({ ...settings, rounds }).map(([name, value]) => `/set ${name} ${value}`);
  await Promise.all(["/game hangman", ...choices, ...words].map(ask));
  if (title)
    await ask(`/set title ${[...title].slice(0, LONGEST_TITLE).join("")}`).catch(unless("bad_setting"));
  await ask("/who");
  savePlace(true);
  if (list) putAway(list);
  closeSetup();
}

/** Passes on any error but the one with `code`. @param {string} code */
const unless = (code) => (/** @type {Error} */ error) =>
  error.message === code ? null : Promise.reject(error);

/** Opens a class, and says whether it could. If not, the teacher is asked for the key. */
async function openClass() {
  const { key, view } = desk();
  // The setup stays on show until all is sent, so that a failure can be tried again.
  if (view !== "key") goTo("setup");
  const opened = await ask(`/class ${key}`).catch(unless("needs_key"));
  if (!opened) {
    keep("key", (goTo("key").key = ""));
    if (key) throw new Refused("needs_key");
    return false;
  }
  goTo("setup").isFromList = false;
  await keepPlace(opened.code, opened);
  return true;
}

/** Leaves a `list` that is in play only among the saved ones, since the page is now on a projector. @param {WordList} list */
function putAway(list) {
  save(Object.assign(list, { isKept: true }));
  const others = Object.entries(desk().open).filter(([, id]) => id !== list.id);
  const upload = desk().open.file === list.id ? null : desk().upload;
  choose({
    source: "saved",
    upload,
    open: { ...Object.fromEntries(others), saved: list.id },
  });
}

/** Goes to the setup of an open `room`, with its words hidden. @param {Room} room */
export function revise(room) {
  const { settings } = desk();
  // A game that was cut to fit a short list is not the teacher's choice of length.
  const isCut = (/** @type {string} */ name) =>
    name === "rounds" && room.settings.rounds === `${room.entries}`;
  for (const name in settings) if (!isCut(name)) settings[name] = room.settings[name];
  Object.assign(desk(), { view: "setup", source: "same", isRevealed: false });
}

/** Goes from the setup to the projector. The next class starts from the last source that had words. */
export function closeSetup() {
  Object.assign(desk(), { view: "projector", panel: "", source: recall("lesson")?.source ?? "ready" });
}
