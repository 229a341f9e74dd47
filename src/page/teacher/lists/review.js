// What the server says of the words: which can be played, what is accepted, and what could spoil a mark.

import { Refused, act, button, changed, h, t } from "../../core/index.js";
import { route } from "../base/address.js";
import { teacher, isSpelling, openList } from "../base/state.js";
import { checkedRows, correct, entriesOf, shortList } from "../base/list.js";
import { save } from "../base/saved-lists.js";

const RETRY_TIME = 5000;
const MAX_REVIEWED = 1500;
const CLUE_DOUBTS = ["clue_is_word", "telling_clue", "shared_clue"];

/** What was last reviewed, and the request that is under way. */
const last = {
  body: "",
  rows: /** @type {object[]} */ ([]),
  request: /** @type {Promise<boolean> | null} */ (null),
  failed: 0,
};

/** What the review of `entry` is kept under. @param {Entry | NumberedEntry} entry */
const keyOf = ({ puzzle, clue }) => `${puzzle}\n${clue ?? ""}`;

/** The review of `entry`, once it has come. @param {Entry | NumberedEntry} entry */
export const reviewOf = (entry) => teacher().reviews.get(keyOf(entry));

/** The reader's doubt about `row`, unless it is ticked after all, or its signs are a known notation. @param {Row} row */
export function noteOf(row) {
  const isNotation = row.note === "signs" && (reviewOf(row)?.answers.length ?? 0) > 1;
  return isNotation || (row.note === "left_out" && !row.isOff) ? undefined : row.note;
}

/** The rows or the entries that the teacher is working on, those in use first. @returns {(Row | NumberedEntry)[]} */
function entriesInHand() {
  if (route().name === "work/words") return teacher().assigned?.entries ?? [];
  const rows = openList()?.rows.filter((row) => !row.isRemoved) ?? [];
  return [...rows.filter((row) => !row.isOff), ...rows.filter((row) => row.isOff)].slice(0, MAX_REVIEWED);
}

/** Asks about those entries, unless they are as they were last reviewed. Says whether it could. */
async function fetchReviews() {
  const [rows, list] = [entriesInHand(), openList()];
  const entries = rows.map(({ puzzle, clue }) => ({ puzzle, clue: clue ?? "" }));
  const used = rows.filter((row) => !("isOff" in row && row.isOff)).length;
  const body = JSON.stringify(entries.map(({ puzzle, clue }) => [puzzle, clue]));
  const isSame = `${used}${body}` === last.body && rows.every((row, at) => row === last.rows[at]);
  if (isSame || !rows.length) return true;
  /** @type {Review[] | null} */
  const reviews = await fetch(`spellings?used=${used}`, { method: "POST", body })
    .then((response) => (response.status === 413 ? [] : response.json()))
    .catch(() => null);
  if (!reviews) return false;
  Object.assign(last, { body: `${used}${body}`, rows });
  const fit = entries.flatMap((entry, at) =>
    reviews[at]?.fault ? [] : [/** @type {const} */ ([keyOf(entry), reviews[at]])],
  );
  teacher().reviews = new Map(fit);
  if (list && route().name !== "work/words") takeReviews(list, /** @type {Row[]} */ (rows), reviews);
  changed();
  return true;
}

/** Has these `rows` of `list` follow their `reviews`. @param {WordList} list @param {Row[]} rows @param {Review[]} reviews */
function takeReviews(list, rows, reviews) {
  const faults = rows.map((_, at) => reviews[at]?.fault ?? undefined);
  if (rows.some((row, at) => row.fault !== faults[at]) && teacher().lists.includes(list)) {
    rows.forEach((row, at) => (row.fault = faults[at]));
    save(list);
  }
  // The teacher is asked once, so the answer holds for lines that are read later.
  if (list.hasSynonyms)
    useSemicolons(
      list,
      list.rows.filter((row) => !row.isEdited),
    );
}

/** Has that done, one request at a time. */
function request() {
  last.request ??= fetchReviews().then((isDone) => {
    last.request = null;
    if (!isDone) last.failed = setTimeout(() => ((last.failed = 0), changed()), RETRY_TIME);
    return isDone;
  });
  return last.request;
}

/** Keeps the reviews up to date, on a screen that shows words. */
export function review() {
  // Merely opening a colleague's link tells the server nothing.
  const isPrivate = teacher().source === "link" && !isSpelling();
  if (document.querySelector(".sources, .entries") && !isPrivate && !last.failed) request();
}

/** Waits until the open list has been reviewed as it is now. */
export async function reviewNow() {
  await last.request;
  if (!(await request())) throw new Refused("unread");
}

/** Puts semicolons between the synonyms in these `rows` of `list`. @param {WordList} list @param {Row[]} rows */
function useSemicolons(list, rows) {
  const doubtful = rows.filter((row) => reviewOf(row)?.synonyms);
  for (const row of doubtful) correct(row, "puzzle", `${reviewOf(row)?.synonyms}`);
  if (doubtful.length) save(list);
}

/** The question about the commas of `list`, until it has been answered. @param {WordList} list @param {boolean} isMasked */
export function commaQuestion(list, isMasked) {
  const first = entriesOf(list).find((entry) => reviewOf(entry)?.synonyms);
  if (!first || list.hasSynonyms !== undefined) return null;
  const answer = (/** @type {boolean} */ hasSynonyms) =>
    act(() => {
      save(Object.assign(list, { hasSynonyms, isKept: true }));
      if (hasSynonyms) useSemicolons(list, list.rows);
    });
  return h(
    "div.caution.stack",
    { key: "commas", role: "group", "aria-label": t("commas_question") },
    h("p", {}, t("commas_question"), " ", !isMasked && t("commas_example", { puzzle: first.puzzle })),
    h("p.actions.small", {}, button(t("commas_yes"), answer(true)), button(t("commas_no"), answer(false))),
  );
}

/** What goes under the word of `entry`: each spelling that is right, if there are several. @param {Entry | NumberedEntry} entry */
export function answersNote(entry) {
  const others = reviewOf(entry)?.answers.slice(1) ?? [];
  const listed = others.map((answer, at) => [at > 0 && " · ", h("bdi", {}, answer)]);
  return others.length > 0 && h("p.answers", {}, t("also_right"), " ", listed);
}

/** What goes under the clue of `entry`, if it is to be spelt: the clue as pupils get it, and any caveats. @param {Entry | NumberedEntry} entry */
export function clueNotes(entry) {
  const review = reviewOf(entry);
  if (!review || !isSpelling()) return null;
  // A list's missing clues and its commas are each told of once, and not in every row.
  const caveats = review.caveats.filter(
    (caveat) => "number" in entry || !["no_clue", "commas"].includes(caveat),
  );
  return [
    review.clue.includes("___") &&
      review.clue !== entry.clue &&
      h("p.answers", {}, t("pupils_see"), " ", h("bdi", {}, review.clue)),
    caveats.map((caveat) => h("p.note", {}, t(`caveat_${caveat}`))),
  ];
}

/** The lines of the open list that have any of these `kinds` of caveat. @param {string[]} kinds */
function linesWith(kinds) {
  const list = openList();
  const hasCaveat = (/** @type {Row} */ row) =>
    reviewOf(row)?.caveats.some((caveat) => kinds.includes(caveat));
  return (list ? checkedRows(list) : []).flatMap(({ row, fault }, at) =>
    !fault && !row.isOff && hasCaveat(row) ? at + 1 : [],
  );
}

/** The caveats about the open list, by line, for words that are said aloud or not. @param {boolean} isSpoken */
export function caveats(isSpoken) {
  const warning = (/** @type {string} */ caveat) => {
    const lines = linesWith([caveat]);
    const key = caveat === "no_clue" && isSpoken ? "caveats_only_spoken" : `caveats_${caveat}`;
    return lines.length > 0 && h("li", {}, t(key, { lines: shortList(lines) }));
  };
  const all = ["no_clue", ...CLUE_DOUBTS].map(warning);
  return all.some(Boolean) && h("ul.caution", { key: "caveats" }, all);
}

/** What goes beside the main button, which is on show even when those caveats are not. */
export function reminder() {
  const lines = isSpelling() ? linesWith(CLUE_DOUBTS) : [];
  return lines.length > 0 && h("span.note", {}, t("check_clues", { lines: shortList(lines) }));
}
