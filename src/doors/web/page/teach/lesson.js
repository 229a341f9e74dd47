// What the teacher has chosen, and how it is sent to the server.

import { Refused, ask, keepPlace } from "../core/session.js";
import { state } from "../core/state.js";
import { keep, recall } from "../core/storage.js";

const LONGEST_LINE = 1024;
export const MOST_ENTRIES = 1000;
const MOST_LISTS_KEPT = 30;

export const lesson = {
  /** @type {"projector" | "setup" | "report" | "ending"} */
  view: "projector",
  /** Where the words come from: "same" (as the class has), "ready", "typed", "file" or "saved". */
  source: "ready",
  /** The name of the ready-made list, of the saved one, and the one to save new words under. */
  ready: "animals.txt",
  saved: "",
  name: "",
  /** @type {Preview | null} */
  preview: null,
  /** The keys of the rows that the teacher has left out. @type {Set<string>} */
  dropped: new Set(),
  /** @type {Record<string, string>} */
  settings: {
    mode: "race",
    rounds: "10",
    time: "90",
    misses: "7",
    standings: "top",
    ties: "shared",
    accents: "loose",
  },
  /** Whether words are on show although the class is open, and so the page may be on a projector. */
  isRevealed: false,
  isBusy: false,
  /** @type {HostReport | null} */
  report: null,
};

/** The line that adds `entry`. @param {Entry} entry */
function addLine({ puzzle, clue }) {
  const escaped = (/** @type {string} */ text) => text.replaceAll("|", "\\|");
  return `/add ${clue ? `${escaped(clue).replace(/\\$/, "\\ ")}|` : ""}${escaped(puzzle)}`;
}

/** Whether `entry` is more than a line can carry. @param {Entry} entry */
export function isTooLong(entry) {
  return new TextEncoder().encode(addLine(entry)).length > LONGEST_LINE;
}

/**
 * What tells `row` from the others, wherever it moves and whichever columns are chosen.
 * @param {PreviewRow} row
 */
export const rowKey = (row) => row.cells.join("\n") || row.puzzle;

/** The teacher's own entries, as they now stand. @returns {Entry[]} */
export function ownEntries() {
  if (lesson.source === "saved") return savedList()?.entries ?? [];
  const rows =
    lesson.preview?.rows.filter(
      (row) => !row.is_skipped && !isTooLong(row) && !lesson.dropped.has(rowKey(row)),
    ) ?? [];
  return rows.slice(0, MOST_ENTRIES).map(({ puzzle, clue }) => ({ puzzle, clue }));
}

/** The saved list that is chosen, or else the newest. */
export function savedList() {
  const lists = recall("lists") ?? [];
  return lists.find((list) => list.name === lesson.saved) ?? lists.at(0);
}

/**
 * Keeps `entries` in this browser under `name`, or with none forgets that list.
 * @param {string} name
 * @param {Entry[]} entries
 */
export function saveList(name, entries) {
  const others = (recall("lists") ?? []).filter((list) => list.name !== name);
  keep("lists", [...(entries.length ? [{ name, entries }] : []), ...others].slice(0, MOST_LISTS_KEPT));
}

/** Opens the class if it is not open, and gives it the words and the settings. @param {string} readyList */
export async function apply(readyList) {
  const { source, settings } = lesson;
  const isOwn = source !== "ready" && source !== "same";
  const entries = isOwn ? ownEntries() : [];
  if (isOwn && !entries.length) throw new Refused("no_words");
  if (isOwn && source !== "saved") saveList(lesson.name.trim() || new Date().toLocaleString(), entries);

  // The setup stays on show until all is sent, so that a failure can be tried again.
  if (!state.room) {
    const { code } = await ask("/class");
    lesson.view = "setup";
    await keepPlace(code);
  }
  const count = isOwn ? entries.length : (source === "same" && state.room?.entries) || Infinity;
  const rounds = settings.rounds === "off" ? "off" : Math.min(Number(settings.rounds), count);
  const words =
    source === "same" ? [] : ["/clear", ...(isOwn ? entries.map(addLine) : [`/list ${readyList}`])];
  const choices = Object.entries({ ...settings, rounds }).map(([name, value]) => `/set ${name} ${value}`);
  await Promise.all(["/game hangman", ...choices, ...words, "/who"].map(ask));
  // The page is on a projector from here on, so the words are left only in the saved list.
  keep("draft", null);
  Object.assign(lesson, { view: "projector", preview: null, saved: "", source: isOwn ? "saved" : source });
}

/** Goes to the setup of an open `room`, with its words hidden. @param {Room} room */
export function revise(room) {
  // A game that was cut to fit a short list is not the teacher's choice of length.
  const rounds = room.settings.rounds === `${room.entries}` ? lesson.settings.rounds : room.settings.rounds;
  for (const name in lesson.settings)
    lesson.settings[name] = name === "rounds" ? rounds : room.settings[name];
  Object.assign(lesson, { view: "setup", source: "same", isRevealed: false });
}
