// Monday's questions: who has not done the work, who is slipping, and which words the class missed.

import { h, t } from "../../core/index.js";
import { inLine } from "../base/names.js";
import { firstTries, labelOf, pupilsIn, shareOf, titleOf } from "./marks.js";

/** A child is slipping if their last two marks are so many points in a hundred below their four before, of which they must have two. */
const SLIP = 15;
const MAX_WORDS = 12;

/** The mean of `numbers`. @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** The work of the latest week in `book` that is over or, before any is, of the one in hand. @param {Markbook} book */
function latestWork({ columns }) {
  const last = columns.filter(({ is_over }) => is_over).at(-1) ?? columns.at(-1);
  return columns.filter((column) => column === last || (column.week !== null && column.week === last?.week));
}

/** A card with a `title`, and `lines` or else what to say if there are `none`. @param {string} title @param {Child[]} lines @param {string} none */
const answer = (title, lines, none) =>
  h(
    "section.card.stack",
    { key: title },
    h("h2", {}, t(title)),
    lines.length ? lines : h("p.quiet", {}, t(none)),
  );

/** Who has not done each of `columns`. @param {Markbook} book @param {MarkColumn[]} columns */
function notDone(book, columns) {
  return columns.flatMap((column) => {
    const labels = {
      missed: column.kind === "test" ? "absent" : "not_done",
      waiting: "not_yet",
      unfinished: "not_finished",
    };
    return Object.entries(labels).flatMap(([state, label]) => {
      const names = pupilsIn(book, column, state)
        .filter(({ has_card }) => has_card)
        .map(labelOf);
      return names.length
        ? h(
            "p",
            {},
            h("b", {}, h("bdi", {}, titleOf(column)), ` · ${t(`kind_${column.kind}`)} · ${t(label)}`),
            h("br"),
            inLine(names),
          )
        : [];
    });
  });
}

/** Who is slipping: in tests if `book` has enough of them, or else in its other work. @param {Markbook} book */
function slipping({ pupils, columns }) {
  const tests = columns.filter(({ kind }) => kind === "test");
  const counted = tests.length >= 4 ? tests : columns.filter(({ kind }) => kind !== "test");
  return pupils.flatMap((pupil) => {
    const shares = counted.flatMap(({ cells }) =>
      [cells[pupil.number]].flatMap((cell) => (cell?.state === "finished" ? shareOf(cell) : [])),
    );
    const [before, now] = [mean(shares.slice(-6, -2)), mean(shares.slice(-2))].map((share) =>
      Math.round(share * 100),
    );
    const isSlipping = pupil.has_card && shares.length >= 4 && before - now >= SLIP;
    return isSlipping
      ? h("p", {}, h("b", { dir: "auto" }, pupil.name), " ", t("fell_from", { before, now }))
      : [];
  });
}

/** The words of `column` that most pupils missed. @param {Markbook} book @param {MarkColumn} column */
function missedWords({ pupils }, column) {
  /** @type {Map<string, { played: number, missed: number }>} */
  const counts = new Map();
  for (const cell of pupils.flatMap(({ number }) => column.cells[number] ?? []))
    for (const { answer, isRight } of firstTries(column, cell)) {
      const { played, missed } = counts.get(answer) ?? { played: 0, missed: 0 };
      counts.set(answer, { played: played + 1, missed: missed + Number(!isRight) });
    }
  const words = [...counts]
    .filter(([, { missed }]) => missed)
    .sort(([, a], [, b]) => b.missed - a.missed || a.played - b.played);
  const chips = words
    .slice(0, MAX_WORDS)
    .map(([word, { played, missed }]) =>
      h("li.chip", {}, h("bdi", {}, word), h("small", {}, t("part_of", { solved: missed, played }))),
    );
  return chips.length
    ? [
        h("p", {}, h("b", {}, h("bdi", {}, titleOf(column)), ` · ${t(`kind_${column.kind}`)}`)),
        h("ul.chips", {}, chips),
      ]
    : [];
}

/** The three answers for `book`. @param {Markbook} book */
export function questions(book) {
  const work = latestWork(book);
  const tried = work.filter((column) => pupilsIn(book, column, "finished", "unfinished").length).at(-1);
  return h(
    "div.questions.unprinted",
    {},
    answer("who_has_not", notDone(book, work), "all_have"),
    answer("who_is_slipping", slipping(book), "none_slipping"),
    answer("most_missed", tried ? missedWords(book, tried) : [], "none_missed"),
  );
}
