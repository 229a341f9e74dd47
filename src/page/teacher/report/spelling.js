// The report on spelling and on homework: what each pupil first typed, and the words most missed.

import { act, button, h, homework, state, t } from "../../core/index.js";
import { timeOf } from "../base/dates.js";
import { choose, teacher } from "../base/state.js";
import { newList } from "../base/list.js";
import { save } from "../base/shelf.js";
import { acceptable } from "./accepting.js";
import { firstTry, markedWords, wordHeading } from "./fetching.js";
import { flaggedName } from "./pupils.js";
import { table } from "./table.js";
import { storedName } from "../base/names.js";

/** The cell for the first try of `player` at `word`. A right one repeats its heading only if it differs. @param {Marked} player @param {ReportWord & { place: number }} word */
function cell(player, word) {
  const own = firstTry(player, word.place);
  if (!own) return null;
  const sign = h("span", { role: "img", "aria-label": t(own.isRight ? "right" : "wrong") }, own.sign);
  const isPlain = own.isRight && own.typed.toLowerCase() === word.puzzle.toLowerCase();
  const content = [sign, !isPlain && [" ", h("bdi", {}, own.typed)]];
  return own.isRight
    ? h("span.right", {}, content)
    : acceptable(h("span.wrong", {}, content), player, word, own.typed);
}

/** Pupils by words. @param {HostReport} report */
export function grid(report) {
  const [words, isHomework] = [markedWords(report), Boolean(homework())];
  const heads = ["name", ...(isHomework ? ["finished"] : []), "first_try", "learned"].map((head) =>
    t(`head_${head}`),
  );
  const row = (/** @type {Marked} */ player) => [
    flaggedName(player),
    ...(isHomework ? [player.finished ? timeOf(player.finished) : t("not_yet")] : []),
    // A child who has not started has no mark, which is not a mark of 0.
    ...[player.first_try, player.learned].map((count) => (player.started === null ? "–" : count)),
    ...words.map((word) => cell(player, word)),
  ];
  const columns = words.map((word) => h("bdi", {}, wordHeading(word, report)));
  const card = table(t("first_attempts"), [...heads, ...columns], report.players.map(row), "grid");
  if (isHomework && words.some(({ missed }) => missed)) card.append(h("p.quiet", {}, t("accept_note")));
  // So that the print fits a page.
  card.style.setProperty("--columns", `${words.length + 7}`);
  card.style.setProperty("--lines", `${report.players.length + 12}`);
  return card;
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
