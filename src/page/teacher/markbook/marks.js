// Fetching a markbook, and what is said of its columns and cells.

import { h, t } from "../../core/index.js";
import { callClass } from "../base/current.js";
import { byName, storedName } from "../base/names.js";
import { teacher } from "../base/state.js";

/** The bands of marks, the highest first: the least share that is in each, and its sign. */
export const BANDS = [
  { name: "high", least: 0.8, sign: "●" },
  { name: "middle", least: 0.5, sign: "◐" },
  { name: "low", least: 0, sign: "○" },
];
/** The kinds of work, in their order on one day. */
const KINDS = ["lesson", "practice", "test"];

/** Orders columns by their dates. @param {MarkColumn} a @param {MarkColumn} b */
export const byDate = (a, b) =>
  a.date - b.date || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || a.number - b.number;

/** The markbook of the class with this `id`, or the part that `query` selects. @param {string} [id] @returns {Promise<Markbook>} */
export async function fetchBook(query = "", id = undefined) {
  /** @type {Map<number, MarkedPupil>} */
  const pupils = new Map();
  const columns = [];
  for (let from = "0"; from;) {
    const page = await callClass("GET", `/markbook?from=${from}&${query}`, undefined, id);
    for (const pupil of page.pupils) pupils.set(pupil.number, pupil);
    columns.push(...page.columns);
    from = page.next;
  }
  return { pupils: [...pupils.values()].sort(byName), columns: columns.sort(byDate) };
}

/** What `column` is called. @param {MarkColumn} column */
export const titleOf = ({ title, kind }) => title ?? t(`kind_${kind}`);

/** What `pupil` is called, and whether they are a guest or have left. @param {MarkedPupil} pupil */
export const labelOf = ({ name, number, is_guest, has_card }) =>
  `${name ?? `#${number}`}${has_card ? "" : ` (${t(is_guest ? "guest" : "has_left")})`}`;

/** The pupils of `book` whose cell in `column` is in one of these `states`. @param {Markbook} book @param {MarkColumn} column @param {string[]} states */
export const pupilsIn = ({ pupils }, { cells }, ...states) =>
  pupils.filter(({ number }) => states.includes(`${cells[number]?.state}`));

/** The share of its words that `cell` has right. @param {MarkCell} cell */
export const shareOf = ({ right, words }) => right / words;

/** The first attempt in `cell` at each word of `column`, with any later ones. @param {MarkColumn} column @param {MarkCell} cell */
export function firstTries({ items }, { tries }) {
  return items.flatMap(({ id, answer }) => {
    const [first, ...later] = tries.filter(([item]) => item === id);
    return first
      ? [{ answer, typed: first[1], isRight: first[2], wasShown: first[3], isOnPaper: first[4], later }]
      : [];
  });
}

/** What there is to say of `cell` in `column` beside its mark, or in its place. @param {MarkColumn} column @param {MarkCell} cell */
export function noteOf({ kind }, { state, is_late, tries }) {
  if (state === "waiting") return t("not_yet");
  if (state === "missed") return t(kind === "test" ? "absent" : "not_done");
  const notes = [
    state === "unfinished" && "not_finished",
    is_late && "late",
    tries.some((attempt) => attempt[3]) && "words_shown",
  ];
  return notes.flatMap((note) => (note ? storedName(note, {}) : [])).join(", ");
}

/** `cell` as "8 of 10" in its band, with any note. Only finished work has a band. @param {MarkColumn} column @param {MarkCell} cell */
export function markOf(column, cell) {
  const band = cell.state === "finished" ? BANDS.find(({ least }) => shareOf(cell) >= least) : undefined;
  const note = noteOf(column, cell);
  return h(
    `span.mark.${band?.name ?? cell.state}`,
    {},
    band && h("i", { "aria-hidden": true }, band.sign),
    cell.tries.length > 0 && h("b", {}, t("part_of", { solved: cell.right, played: cell.words })),
    note && h("small", {}, note),
  );
}

/** Fetches the homework with this `number`, as a markbook of one column. @param {string} number */
export async function fetchColumn(number) {
  const address = location.hash;
  const book = await fetchBook(`work=${Number(number)}`);
  if (address === location.hash) teacher().book = book;
}
