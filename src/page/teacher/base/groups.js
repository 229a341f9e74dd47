// A class's groups, and the boxes in which each gets its words.

import { act, h, t } from "../../core/index.js";
import { teacher } from "./state.js";

export const MAX_GROUPS = 8;

/** The class's groups, each a number and a name. */
export const groups = () => Object.entries(teacher().current?.groups ?? {});

/** What the teacher calls the list of `group`. @param {number | string} group */
export const listTitle = (group) =>
  Number(group) ? (teacher().current?.groups[group] ?? t("former_group")) : t("everyone");

/** The first number that no group has in `names`. @param {Record<string, string>} names */
export const freeGroup = (names) =>
  Array.from({ length: MAX_GROUPS }, (_, at) => at + 1).find((group) => !names[group]);

/** `entry` as a line of a box. @param {[string, string]} entry */
const lineOf = ([word, clue]) => (clue ? `${word} - ${clue}` : word);

/** The entries that are typed in `text`. A line that is one of the `old` stays as it was. @param {string} text @param {[string, string][]} old @returns {[string, string][]} */
function entriesIn(text, old) {
  return text.split("\n").flatMap((typed) => {
    const same = old.find((entry) => lineOf(entry) === typed);
    if (same) return [same];
    const [, words, clue = ""] =
      typed.trim().match(/^(?:\d+[.)]\s+|[-•*]\s+)?(.*?)(?:(?:\t| [-–—] )(.*))?$/s) ?? [];
    const all = clue ? [words] : words.split(/[,،]/);
    return all
      .filter((word) => /\p{L}/u.test(word))
      .map((word) => /** @type {[string, string]} */ ([word.trim(), clue.replace(/\s+/g, " ").trim()]));
  });
}

/** A box for each of these `numbers` of groups, which changes `lists` and then calls `changed`. @param {Lists} lists @param {string[]} numbers */
export function listBoxes(lists, numbers, changed = () => {}) {
  const box = (/** @type {string} */ group) => {
    const entries = lists[group] ?? [];
    const onchange = act((/** @type {any} */ event) => {
      lists[group] = entriesIn(event.target.value, entries);
      changed();
    });
    const props = { rows: 11, dir: "auto", spellcheck: "false", placeholder: t("type_example"), onchange };
    return h(
      "label.field",
      { key: group },
      h("bdi", {}, listTitle(group)),
      h("textarea", props, entries.map(lineOf).join("\n")),
    );
  };
  return [h("p.quiet", {}, t("type_label")), h("div.boxes", {}, numbers.map(box))];
}
