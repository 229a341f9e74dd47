// A teacher's list as a plain value. Its rows come from a file, from typed lines, or from the table,
// and what the teacher does to a row outlasts reading its source again.

import { state } from "../../core/index.js";

export const MAX_ENTRIES = 1000;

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

/** The rows of `list` that are on show, each with any reason why it cannot be played. @param {WordList} list */
export const checkedRows = (list) =>
  list.rows
    .filter((row) => !row.isRemoved)
    .map((row) => ({ row, fault: row.puzzle.trim() ? (row.fault ?? "") : "no_puzzle" }));

/** The entries that `list` gives, however many. @param {WordList} list @returns {Entry[]} */
export const entriesOf = (list) =>
  checkedRows(list).flatMap(({ row, fault }) => (fault || row.isOff ? [] : row));

/** `row` with its word and its clue changed over, if it has both. @param {Row} row @returns {Row} */
function swapped(row) {
  if (!row.clue) return row;
  const read = row.read && { puzzle: row.read.clue, clue: row.read.puzzle };
  return { ...row, puzzle: row.clue, clue: row.puzzle, read, note: undefined };
}

/**
 * Puts `text` in one `part` of `row`. That is remembered for the cell as it was read, so it follows the cell.
 * @param {Row} row @param {"puzzle" | "clue"} part @param {string} text
 */
export function correct(row, part, text) {
  const read = (row.read ??= { puzzle: row.puzzle, clue: row.clue });
  const others = row.fixes?.filter(([cell]) => cell !== read[part]) ?? [];
  Object.assign(row, {
    [part]: text,
    fixes: [...others, [read[part], text]],
    isEdited: true,
    note: undefined,
  });
}

/** Changes over the words and the clues of the rows that were not read from a file. @param {WordList} list */
export function swapAdded(list) {
  list.rows = list.rows.map((row) => (isFrom(row, "file") ? row : swapped(row)));
}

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
  const origins = new Set(fresh.map((row) => row.from));
  const orphans = [...old.values()].filter((row) => row.read && !origins.has(row.from));
  const merged = fresh.map((read) => {
    // A line that has been typed over is still the row that had one of its cells.
    const shares = (/** @type {Row} */ other) =>
      Object.values(other.read ?? {}).some((cell) => cell && [read.puzzle, read.clue].includes(cell));
    const before = old.get(read.from) ?? orphans.find(shares);
    const row = corrected(read, before);
    const turned =
      isSwapped && row.clue && (row.read || !row.isEdited) ? { ...swapped(row), isSwapped } : row;
    const { isTicked, isOff, isRemoved } = before ?? row;
    return { ...turned, isRemoved, ...(isTicked && { isTicked, isOff }) };
  });
  const others = list.rows.filter((row) => !isFrom(row, source));
  const place = list.rows.findIndex((row) => isFrom(row, source));
  others.splice(place < 0 ? others.length : place, 0, ...merged);
  list.rows = others;
}

/** The row that has been `read`, with the corrections that it had `before`. @param {Row} read @param {Row} [before] @returns {Row} */
function corrected(read, before) {
  if (!before?.isEdited) return read;
  const { fixes, puzzle, clue, isSwapped } = before;
  // A released page kept only the result.
  if (!fixes) return { ...read, puzzle, clue, isSwapped, isEdited: true, note: undefined, fault: undefined };
  const fixed = (/** @type {string} */ cell) => fixes.find(([wrong]) => wrong === cell)?.[1] ?? cell;
  const cells = { puzzle: read.puzzle, clue: read.clue };
  return {
    ...read,
    puzzle: fixed(cells.puzzle),
    clue: fixed(cells.clue),
    read: cells,
    fixes,
    isEdited: true,
    note: undefined,
    fault: undefined,
  };
}

/** Whether `fresh` has so little of `old` that it is other words, and no edit of them. @param {string[]} old @param {string[]} fresh */
export function areOtherWords(old, fresh) {
  const known = new Set(old);
  const kept = fresh.filter((line) => known.has(line)).length;
  return kept * 2 < old.length && kept * 2 < Math.max(fresh.length, 1);
}
