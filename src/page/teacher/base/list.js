// A teacher's list as a plain value. Its rows come from a file, from typed lines, or from the table,
// and what the teacher does to a row outlasts reading its source again.

import { state } from "../../core/state.js";

const LONGEST_LINE = 1024;
export const MOST_ENTRIES = 1000;

/** A name for a list or a row that no other has. */
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** A new list. @param {Partial<WordList>} [parts] @returns {WordList} */
export const newList = (parts) => ({ id: newId(), made: Date.now(), name: "", rows: [], text: "", ...parts });

/** The name of `list`: the teacher's, its title, or when it was made. No word of it, which a projector might show. @param {WordList} list */
export function nameOf({ name, title, made }) {
  return (
    name.trim() ||
    title ||
    new Date(made).toLocaleString(state.language, { dateStyle: "medium", timeStyle: "short" })
  );
}

/** `entry` as a command takes it. @param {Entry} entry */
export function entryText({ puzzle, clue }) {
  const escaped = (/** @type {string} */ text) => text.trim().replaceAll("|", "\\|");
  return `${clue.trim() && `${escaped(clue).replace(/\\$/, "\\ ")}|`}${escaped(puzzle)}`;
}

/** The line that gives `entry` to a class or to homework. @param {Entry} entry */
export const addLine = (entry) => `/add ${entryText(entry)}`;

/** Why `row` cannot be played, or "". @param {Row} row */
function faultOf(row) {
  if (!/\p{L}/u.test(row.puzzle)) return row.puzzle.trim() ? "no_letters" : "no_puzzle";
  if (/\p{Cc}/u.test(row.puzzle + row.clue)) return "control_characters";
  return row.puzzle.length >= 1000 || new TextEncoder().encode(addLine(row)).length > LONGEST_LINE
    ? "too_long"
    : "";
}

/** The rows of `list` that are on show, each with any reason why it cannot be played. @param {WordList} list */
export function checkedRows(list) {
  const seen = new Set();
  return list.rows
    .filter((row) => !row.isRemoved)
    .map((row) => {
      const key = addLine(row).toLowerCase();
      const fault = faultOf(row) || (seen.has(key) ? "repeated" : "");
      if (!fault && !row.isOff) seen.add(key);
      return { row, fault };
    });
}

/** The entries that `list` gives, however many. @param {WordList} list @returns {Entry[]} */
export const entriesOf = (list) =>
  checkedRows(list).flatMap(({ row, fault }) => (fault || row.isOff ? [] : row));

/** `row` with its word and its clue changed over, if it has both. @param {Row} row @returns {Row} */
const swapped = (row) => (row.clue ? { ...row, puzzle: row.clue, clue: row.puzzle, note: undefined } : row);

/** Forgets what the teacher has said of the words of `list`, now that they are those of another column. @param {WordList} list */
export function forgetLanguage(list) {
  delete list.speech;
  delete list.hasSynonyms;
}

/** The first few of `items`, for a warning. @param {unknown[]} items */
export const shortList = (items) => items.slice(0, 10).join(", ") + (items.length > 10 ? ", …" : "");

/** Changes the words and the clues over. Lines that are typed later are read as their label says. @param {WordList} list */
export function swap(list) {
  forgetLanguage(list);
  list.rows = list.rows.map((row) => (row.clue ? { ...swapped(row), isSwapped: !row.isSwapped } : row));
}

/** Whether `row` was read from the `source` "file" or "typed". @param {Row} row @param {string} source */
export const isFrom = (row, source) => row.from?.startsWith(source);

/**
 * Puts `fresh` rows in place of those that `list` has from `source`. One that it had already stays
 * as the teacher left it, and a new one is the same way round as the rest.
 * @param {WordList} list @param {string} source @param {Row[]} fresh
 */
export function merge(list, source, fresh) {
  const old = new Map(list.rows.filter((row) => isFrom(row, source)).map((row) => [row.from, row]));
  const isSwapped = [...old.values()].some((row) => row.isSwapped);
  const merged = fresh.map((read) => {
    const row = isSwapped && read.clue ? { ...swapped(read), isSwapped } : read;
    const { puzzle, clue, isEdited, isTicked, isOff, isRemoved } = old.get(row.from) ?? row;
    return {
      ...row,
      isRemoved,
      ...(isTicked && { isTicked, isOff }),
      ...(isEdited && { isEdited, puzzle, clue, note: undefined }),
    };
  });
  const others = list.rows.filter((row) => !isFrom(row, source));
  const place = list.rows.findIndex((row) => isFrom(row, source));
  others.splice(place < 0 ? others.length : place, 0, ...merged);
  list.rows = others;
}
