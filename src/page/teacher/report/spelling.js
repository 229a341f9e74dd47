// The report on spelling and on homework: what each pupil first typed, and the words most missed.

import { act, button, h, homework, state, t } from "../../core/index.js";
import { timeOf } from "../base/dates.js";
import { listTitle } from "../base/groups.js";
import { choose, teacher } from "../base/state.js";
import { newList } from "../base/list.js";
import { save } from "../base/saved-lists.js";
import { acceptable } from "./accepting.js";
import { firstTry, markedWords, outOf, wordHeading } from "./fetching.js";
import { flaggedName } from "./pupils.js";
import { wideTable } from "./table.js";
import { storedName } from "../base/names.js";

/** On paper, a longer attempt goes on to another line. */
const MAX_PRINTED_LENGTH = 16;

/** The cell for the first try of `player` at `word`. A right one repeats its heading only if it differs. @param {Marked} player @param {ReportWord & { place: number }} word */
function cell(player, word) {
  const first = firstTry(player, word.place);
  if (!first) return null;
  const sign = h("span", { role: "img", "aria-label": t(first.isRight ? "right" : "wrong") }, first.sign);
  const isPlain = first.isRight && first.typed.toLowerCase() === word.puzzle.toLowerCase();
  const content = [
    sign,
    !isPlain && [" ", h("bdi", {}, first.typed)],
    first.wasShown && h("small", {}, ` (${t("was_shown")})`),
  ];
  return first.isRight
    ? h("span.right", {}, content)
    : acceptable(h("span.wrong", {}, content), player, word, first.typed);
}

/** About how many letters wide the column of `word` is on paper. @param {ReportWord & { place: number }} word @param {Marked[]} players */
function widthOf({ puzzle, place }, players) {
  const typed = players.map(({ attempts, shown }) =>
    Math.max((attempts?.[place]?.length ?? 0) + 2, shown?.[place] ? 9 : 0),
  );
  return Math.min(Math.max(puzzle.length, ...typed), MAX_PRINTED_LENGTH) + 2;
}

/** These `players` by these `words`, under `title`. @param {HostReport} report @param {string} title @param {Marked[]} players @param {ReturnType<typeof markedWords>} words */
function grid(report, title, players, words) {
  const work = homework();
  const isTest = work?.kind === "test";
  const heads = [
    "name",
    ...(work && !isTest ? ["finished"] : []),
    ...(isTest ? ["mark"] : ["first_try", "learned"]),
  ];
  const row = (/** @type {Marked} */ player) => {
    const played = outOf(player);
    const mark = (/** @type {number | null | undefined} */ solved) =>
      played ? t("part_of", { solved, played }) : isTest && work.ended ? t("absent") : "–";
    const counts = isTest
      ? [
          [
            mark(player.first_try),
            played !== null && !player.finished && h("small", {}, ` (${t("not_finished")})`),
          ],
        ]
      : [
          ...(work ? [player.finished ? timeOf(player.finished) : t("not_yet")] : []),
          mark(player.first_try),
          mark(player.learned),
        ];
    return [flaggedName(player), ...counts, ...words.map((word) => cell(player, word))];
  };
  const columns = words.map((word) => h("bdi", {}, wordHeading(word, report)));
  const shape = { fixed: heads.length, widths: words.map((word) => widthOf(word, players)), kind: "" };
  return wideTable(title, [...heads.map((head) => t(`head_${head}`)), ...columns], players.map(row), shape);
}

/** Pupils by words, for each list. @param {HostReport} report */
export function grids(report) {
  const words = markedWords(report);
  const lists = [...new Set(report.players.map(({ group = 0 }) => group))].sort();
  const ofList = (/** @type {number} */ list) => {
    const players = report.players.filter(({ group = 0 }) => group === list);
    const groupWords = words.filter(({ group }) => !group || group === list);
    return (
      groupWords.length > 0 &&
      grid(report, t("first_attempts") + (list ? ` · ${listTitle(list)}` : ""), players, groupWords)
    );
  };
  return [
    (lists.length ? lists : [0]).map(ofList),
    homework() && words.some(({ missed }) => missed) && h("p.quiet", { key: "accept" }, t("accept_note")),
  ];
}

/** `words`, with those that were spelt in several lessons added up. @param {ReportWord[]} words */
function overAllLessons(words) {
  /** @type {Map<string, ReportWord>} */
  const sums = new Map();
  for (const word of words) {
    const key = `${word.puzzle}\n${word.clue}`;
    const { missed = 0, played = 0 } = sums.get(key) ?? {};
    sums.set(key, { ...word, missed: missed + (word.missed ?? 0), played: played + word.played });
  }
  return [...sums.values()];
}

/** The words that anyone missed, with the button that makes a list of them. @param {HostReport} report @param {string} title */
export function mostMissed(report, title) {
  const words = overAllLessons(markedWords(report))
    .filter(({ missed }) => missed)
    .sort((a, b) => (b.missed ?? 0) - (a.missed ?? 0));
  const name = storedName("missed_from", { title });
  const rows = words.map(({ puzzle, clue }) => ({ puzzle, clue: clue ?? "" }));
  const isMade = teacher().lists.some(
    (list) => list.name === name && JSON.stringify(list.rows) === JSON.stringify(rows),
  );
  const make = () => {
    const list = newList({ name, rows, isKept: true });
    save(list);
    choose({ source: "saved", open: { ...teacher().open, saved: list.id } });
    if (teacher().unsaved[list.id]) state.problem = "not_saved";
  };
  const chip = (/** @type {typeof words[0]} */ { puzzle, missed, played }) =>
    h("li.chip", {}, h("bdi", {}, puzzle), h("small", {}, t("part_of", { solved: missed, played })));
  return h(
    "section.card.stack",
    { key: "missed" },
    h("h2", {}, t("most_missed")),
    words.length ? h("ul.chips", {}, words.map(chip)) : h("p", {}, t("none_missed")),
    words.length > 0 &&
      h(
        "p.actions",
        { role: "status" },
        isMade ? t("list_made", { name }) : button(t("list_missed"), act(make)),
      ),
  );
}
