// Has the server read a file or typed lines, and puts what it finds into a list.

import { Refused, act } from "../../core/index.js";
import { choose, teacher, openList, show } from "../base/state.js";
import { areOtherWords, forgetLanguage, isFrom, merge, newList, swapAdded } from "../base/list.js";
import { discard, refreshLists, save } from "../base/saved-lists.js";
import { reviewNow } from "./review.js";

export const MAX_FILE_BYTES = 2 << 20;
const TYPING_PAUSE = 350;
/** The reader leaves rows out for these, and they stay out until the teacher ticks them. */
const READERS_FAULTS = ["too_long", "error_value", "control_characters"];

/** The request in flight for each source. @type {Record<string, AbortController>} */
const requests = {};
let typingTimer = 0;

/**
 * The server's preview of `body`, or null if a newer request for `source` has taken its place.
 * @param {string} source @param {BodyInit} body @param {Record<string, string>} choices
 * @returns {Promise<any>}
 */
export async function fetchPreview(source, body, choices) {
  requests[source]?.abort();
  const { signal } = (requests[source] = new AbortController());
  const query = new URLSearchParams(Object.entries(choices).filter(([, value]) => value));
  const response = await fetch(`read?${query}`, { method: "POST", body, signal }).catch(() => null);
  const preview = response?.ok && (await response.json().catch(() => null));
  if (signal.aborted) return null;
  if (!preview) throw new Refused(response?.status === 413 ? "file_too_large" : "unread");
  return preview;
}

/**
 * The rows of `preview`. Titles, the header, and any other `lines` that the reader left out are
 * there too, unticked.
 * @param {Preview} preview @param {string} source @param {string[]} lines
 * @returns {Row[]}
 */
function rowsOf({ above, rows, total }, source, lines = []) {
  const read = new Set([...above, ...rows].map(({ line }) => line));
  const lost = lines
    .map((text, at) => ({ line: at + 1, cells: [], puzzle: text.trim(), clue: "", trouble: null }))
    .filter(({ line, puzzle }) => puzzle && !read.has(line) && total === rows.length);
  const left = new Set([...above, ...lost]);
  const counts = new Map();
  return [...left, ...rows]
    .sort((a, b) => a.line - b.line)
    .map((row) => {
      const { line, cells, puzzle, clue, trouble } = row;
      const origin = `${source} ${cells.length > 1 ? cells.join("\t") : puzzle}`;
      counts.set(origin, (counts.get(origin) ?? 0) + 1);
      const isOff = left.has(row) || READERS_FAULTS.includes(`${trouble}`) || undefined;
      const isFault = ["no_letters", "no_puzzle", "repeated"].includes(`${trouble}`);
      const note = left.has(row) ? "left_out" : (!isFault && trouble) || undefined;
      const fault = (isFault && trouble) || undefined;
      // A title of a sheet need not be in the column of the words.
      const text = puzzle || (left.has(row) && cells.find(Boolean)) || "";
      return { puzzle: text, clue, from: `${origin} ${counts.get(origin)}`, line, isOff, note, fault };
    });
}

/** The title that the reader found above the words, if any. @param {Preview} preview */
function titleIn({ above, warnings }) {
  const title = above.find(({ line }) => warnings.some((it) => it.kind === "title" && it.line === line));
  return title && (title.cells.filter(Boolean).join(" ") || title.puzzle).replace(/:$/, "");
}

/** Whether `text` would put other words in place of those of a `list` that the teacher would miss. @param {WordList} list @param {string} text */
function isPastedOver(list, text) {
  const [old, fresh] = [list.text, text].map((version) => version.split("\n").filter((line) => line.trim()));
  // A key at a time, a line is never the same as it was.
  const isKeyPress =
    Math.abs(list.text.length - text.length) === 1 &&
    (old.length < 2 || list.text.slice(0, -1).startsWith(text.slice(0, -1)));
  return Boolean(list.name || list.title || list.isKept) && !isKeyPress && areOtherWords(old, fresh);
}

/** Saves `text` as the typed lines of the open list, and reads it once the typing pauses. @param {string} text */
export function type(text) {
  const open = [openList("typed")].find((candidate) => candidate && !isPastedOver(candidate, text));
  if (!open && !text) return show("typed");
  const list = Object.assign(open ?? newList(), { text, isUnread: true });
  save(list);
  show("typed", list);
  clearTimeout(typingTimer);
  typingTimer = setTimeout(
    act(() => readTyped(list)),
    TYPING_PAUSE,
  );
}

/** Reads the typed lines of `list`, unless its rows are up to date with them. @param {WordList} list */
export async function readTyped(list) {
  const { text } = list;
  if (!list.isUnread) return;
  // The label promises that a dash sets a clue off from its word, even if only one line has one.
  const isDashed = /\S [-–—] /.test(text) && !/[\t|]/.test(text);
  let preview = await fetchPreview(list.id, text, isDashed ? { separator: " - ", puzzle_first: "true" } : {});
  // Cells pasted from a sheet have no menu of columns. The first two are read, and the others named.
  if (preview?.refusal?.kind === "many_columns" && /[\t|]/.test(text))
    preview = await fetchPreview(list.id, text, { puzzle_first: "true" });
  if (!preview || text !== list.text || !teacher().lists.includes(list)) return;
  teacher().readings[list.id] = preview;
  if (preview.refusal && !["empty", "no_entries"].includes(preview.refusal.kind)) return;
  merge(list, "typed", rowsOf(preview, "typed", text.split(/\r\n?|\n/)));
  // A title that came with a file or a link is not one of the typed lines.
  const hasOthers = list.rows.some((row) => !isFrom(row, "typed"));
  Object.assign(list, { isUnread: false, title: titleIn(preview) ?? (hasOthers ? list.title : undefined) });
  if (list.rows.length || list.name || text.trim()) save(list);
  else await discard(list);
}

/** Reads a file that has been chosen or dropped. @param {File} file */
export async function chooseFile(file) {
  const last = teacher().upload;
  choose({ source: "file", upload: null });
  if (file.size > MAX_FILE_BYTES || openList("file")?.file?.name !== file.name) show("file");
  if (file.size > MAX_FILE_BYTES) throw new Refused("file_too_large");
  // The bytes are kept, since a file that is changed afterwards can no longer be read.
  const body = await file.arrayBuffer().catch(() => Promise.reject(new Refused("unread")));
  teacher().upload = {
    name: file.name,
    body,
    choices: last?.name === file.name ? last.choices : {},
    preview: null,
  };
  await readFile();
}

/** Reads the chosen file again, with other `choices` if there are any. On a retry they are not the teacher's. @param {Record<string, string>} [choices] */
export async function readFile(choices, isRetry = false) {
  const { upload } = teacher();
  if (!upload) return;
  Object.assign(upload, { choices: choices ?? upload.choices, isUnread: true });
  const preview = await fetchPreview("file", upload.body, { ...upload.choices, name: upload.name });
  if (!preview || upload !== teacher().upload) return;
  // A corrected file may have lost the sheet or the column that was chosen.
  if (preview.refusal?.kind.startsWith("no_such") && Object.keys(upload.choices).length)
    return readFile({}, true);
  const before = upload.preview;
  Object.assign(upload, { preview, isUnread: false });
  if (preview.refusal) return show("file");
  const rows = rowsOf(preview, "file");
  const file = { name: upload.name, sheet: preview.sheet };
  const list = listFor(file, rows);
  const chosen = list.file?.choices;
  if (!upload.choices.puzzle && chosen?.puzzle && !isRetry)
    return readFile({ ...upload.choices, ...chosen }, true);
  const isChosen = choices?.puzzle && !isRetry;
  // Chosen columns say which way round the rows are.
  if (isChosen) list.rows.forEach((row) => delete row.isSwapped);
  if (isChosen && preview.puzzle !== before?.puzzle) forgetLanguage(list);
  if (isChosen && preview.puzzle === before?.clue && preview.clue === before?.puzzle) swapAdded(list);
  // A released page did not keep the choice of columns, so the same file leaves its list as it is.
  if (isChosen || chosen || originsOf(list.rows) !== originsOf(rows)) {
    merge(list, "file", rows);
    const { puzzle = "", clue = "" } = upload.choices;
    list.file = { ...file, choices: { puzzle, clue } };
  }
  const sheet = preview.sheets.length > 1 ? ` – ${preview.sheet}` : "";
  list.title = upload.name.replace(/\.\w+$/, "") + sheet;
  save(list);
  show("file", list);
}

/** What those of `rows` that came from a file were read from. @param {Row[]} rows */
const origins = (rows) => rows.filter((row) => isFrom(row, "file")).map((row) => `${row.from}`);
/** The same, to be compared. @param {Row[]} rows */
const originsOf = (rows) => `${origins(rows)}`;

/**
 * The list that takes the `rows` of `file`: one that has them already, the open one if this is its file
 * with some changes, or else a new one.
 * @param {NonNullable<WordList["file"]>} file @param {Row[]} rows
 */
function listFor(file, rows) {
  const ofSheet = teacher().lists.filter(
    (list) => list.file?.name === file.name && list.file.sheet === file.sheet,
  );
  // Another encoding changes the letters of every row.
  const isRecoded = Boolean(teacher().upload?.choices.encoding);
  const isRevision = (/** @type {WordList} */ list) =>
    list === openList("file") &&
    ((isRecoded && !list.isKept) || !areOtherWords(origins(list.rows), origins(rows)));
  return (
    ofSheet.find((list) => originsOf(list.rows) === originsOf(rows)) ??
    ofSheet.find(isRevision) ??
    newList({ file })
  );
}

/** Waits until the open list has what was last typed, chosen or saved elsewhere, and has been checked. */
export async function settle() {
  clearTimeout(typingTimer);
  if (teacher().source === "file" && teacher().upload?.isUnread) await readFile();
  // A lesson does not wait for a desk that cannot be reached.
  if (openList()) await refreshLists().catch(() => {});
  const list = openList();
  if (list) await readTyped(list);
  if (list?.isUnread || (teacher().source === "file" && teacher().upload?.isUnread))
    throw new Refused("unread");
  if (list) await reviewNow();
}
