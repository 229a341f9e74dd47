// Gives the server the lesson that the teacher has chosen.

import { listName } from "../core/language.js";
import { Refused, ask, keepPlace } from "../core/session.js";
import { state } from "../core/state.js";
import { recall } from "../core/storage.js";
import { choose, desk, openList } from "./desk.js";
import { MOST_ENTRIES, addLine, entriesOf } from "./lists/list.js";
import { nameOf } from "./lists/preview.js";
import { settle } from "./lists/reading.js";
import { save } from "./lists/stored.js";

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

  // The setup stays on show until all is sent, so that a failure can be tried again.
  desk().view = "setup";
  if (!state.room) {
    const opened = await ask("/class");
    await keepPlace(opened.code, opened);
  }
  const count = isOwn ? entries.length : (source === "same" && state.room?.entries) || Infinity;
  const rounds = settings.rounds === "off" ? "off" : Math.min(Number(settings.rounds), count);
  const words =
    source === "same" ? [] : ["/clear", ...(isOwn ? entries.map(addLine) : [`/list ${readyList()}`])];
  const choices = Object.entries({ ...settings, rounds }).map(([name, value]) => `/set ${name} ${value}`);
  await Promise.all(["/game hangman", ...choices, ...words, "/who"].map(ask));
  if (list) putAway(list);
  else if (source === "ready") choose({ title: listName(readyList()) });
  closeSetup();
}

/** Leaves a `list` that is in play only among the saved ones, since the page is now on a projector. @param {WordList} list */
function putAway(list) {
  save(Object.assign(list, { isKept: true }));
  const others = Object.entries(desk().open).filter(([, id]) => id !== list.id);
  const upload = desk().open.file === list.id ? null : desk().upload;
  choose({
    source: "saved",
    title: nameOf(list),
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
