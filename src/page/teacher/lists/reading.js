// Has the server read a file or typed lines, and puts what it finds into a list.

import { Refused, act } from "../../core/session.js";
import { choose, teacher, openList, show } from "../base/state.js";
import { forgetLanguage, isFrom, merge, newList } from "../base/list.js";
import { discard, save } from "../base/shelf.js";

const LARGEST_FILE = 2 << 20;
const TYPING_PAUSE = 350;
/** The reader leaves rows out for these, which the page cannot see for itself. */
const READERS_FAULTS = ["too_long", "error_value", "control_characters"];

/** The request in flight for each source. @type {Record<string, AbortController>} */
const requests = {};
let typingTimer = 0;

/**
 * The server's preview of `body`, or null if a newer request for `source` has taken its place.
 * @param {string} source @param {BodyInit} body @param {Record<string, string>} choices
 * @returns {Promise<Preview | null>}
 */
async function fetchPreview(source, body, choices) {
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
      const isPagesToJudge = ["no_letters", "no_puzzle", "repeated"].includes(`${trouble}`);
      const note = left.has(row) ? "left_out" : (!isPagesToJudge && trouble) || undefined;
      // A title of a sheet need not be in the column of the words.
      const text = puzzle || (left.has(row) && cells.find(Boolean)) || "";
      return { puzzle: text, clue, from: `${origin} ${counts.get(origin)}`, line, isOff, note };
    });
}

/** The title that the reader found above the words, if any. @param {Preview} preview */
function titleIn({ above, warnings }) {
  const title = above.find(({ line }) => warnings.some((it) => it.kind === "title" && it.line === line));
  return title && (title.cells.filter(Boolean).join(" ") || title.puzzle).replace(/:$/, "");
}

/** Saves `text` as the typed lines of the open list, and reads it once the typing pauses. @param {string} text */
export function type(text) {
  const list = Object.assign(openList("typed") ?? newList(), { text, isUnread: true });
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
  Object.assign(list, { isUnread: false, title: titleIn(preview) ?? (list.file && list.title) });
  if (list.rows.length || list.name || text.trim()) save(list);
  else discard(list);
}

/** Reads a file that has been chosen or dropped. @param {File} file */
export async function chooseFile(file) {
  const last = teacher().upload;
  choose({ source: "file", upload: null });
  if (file.size > LARGEST_FILE || openList("file")?.file?.name !== file.name) show("file");
  if (file.size > LARGEST_FILE) throw new Refused("file_too_large");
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

/** Reads the chosen file again, with other `choices` if there are any. @param {Record<string, string>} [choices] */
export async function readFile(choices) {
  const { upload } = teacher();
  if (!upload) return;
  Object.assign(upload, { choices: choices ?? upload.choices, isUnread: true });
  const preview = await fetchPreview("file", upload.body, { ...upload.choices, name: upload.name });
  if (!preview || upload !== teacher().upload) return;
  // A corrected file may have lost the sheet or the column that was chosen.
  if (preview.refusal?.kind.startsWith("no_such") && Object.keys(upload.choices).length) return readFile({});
  const wordColumn = upload.preview?.puzzle;
  Object.assign(upload, { preview, isUnread: false });
  if (preview.refusal) return show("file");
  const rows = rowsOf(preview, "file");
  const list = listFor({ name: upload.name, sheet: preview.sheet }, rows);
  // Chosen columns say which way round the rows are.
  if (choices?.puzzle) list.rows.forEach((row) => delete row.isSwapped);
  if (choices?.puzzle && Number(choices.puzzle) !== wordColumn) forgetLanguage(list);
  merge(list, "file", rows);
  const sheet = preview.sheets.length > 1 ? ` – ${preview.sheet}` : "";
  list.title = upload.name.replace(/\.\w+$/, "") + sheet;
  save(list);
  show("file", list);
}

/**
 * The list that takes the `rows` of `file`: one that has them already, the open one if this is its
 * file again, or else a new one.
 * @param {NonNullable<WordList["file"]>} file @param {Row[]} rows
 */
function listFor(file, rows) {
  const open = openList("file");
  const origins = (/** @type {Row[]} */ own) =>
    `${own.filter((row) => isFrom(row, "file")).map((row) => row.from)}`;
  const isOfSheet = (/** @type {WordList} */ list) =>
    list.file?.name === file.name && list.file.sheet === file.sheet;
  const same = teacher().lists.find((list) => isOfSheet(list) && origins(list.rows) === origins(rows));
  const list = same ?? (open && isOfSheet(open) ? open : newList({ file }));
  // A sheet that was only looked at on the way to another is not worth keeping.
  if (open && open !== list && !open.isKept) discard(open);
  return list;
}

/** Waits until the open list has what was last typed or chosen, reading it again if need be. */
export async function settle() {
  clearTimeout(typingTimer);
  if (teacher().source === "file" && teacher().upload?.isUnread) await readFile();
  const list = openList();
  if (list) await readTyped(list);
  if (list?.isUnread || (teacher().source === "file" && teacher().upload?.isUnread))
    throw new Refused("unread");
}
