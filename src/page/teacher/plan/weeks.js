// The plan's weeks by groups. Any of them opens into boxes, where it can be put right.

import { act, button, h, input, t } from "../../core/index.js";
import { checkbox } from "../base/checkbox.js";
import { weekdayOf } from "../base/dates.js";
import { groups, listBoxes, listTitle } from "../base/groups.js";
import { inLine } from "../base/names.js";
import { MAX_TITLE_LENGTH, fittedTitle } from "../setup/sending.js";
import { options } from "../setup/options.js";
import { schoolWeeks } from "./calendar.js";
import { draft, hasMarks, isPast, isTooLong, noteChange, replacedWords, settledCount } from "./draft.js";

/** A handler that makes `change` to the draft. @template {any[]} A @param {(...args: A) => unknown} change */
export const changing = (change) =>
  act((/** @type {A} */ ...args) => {
    change(...args);
    noteChange();
  });

/** A cell for each of these `numbers` of `lists`, under its name. @param {Lists} lists @param {string[]} numbers @param {(group: string) => string} nameOf */
export function listCells(lists, numbers, nameOf) {
  const cell = (/** @type {string} */ group) => {
    const words = (lists[group] ?? []).map(([word]) => word);
    const clued = lists[group]?.find(([, clue]) => clue);
    const count = words.length ? ` · ${t("words", { n: words.length })}` : "";
    return h(
      "span.list",
      { key: group },
      h("small", {}, h("bdi", {}, nameOf(group)), count),
      h("span", { translate: "no" }, words.length ? inLine(words) : "–"),
      clued && h("small", {}, t("clue_to", { word: clued[0], clue: clued[1] })),
    );
  };
  return h("span.lists", {}, numbers.map(cell));
}

/** Whether `week` has a list for each group. @param {Week} week */
const isByGroup = ({ lists }) => Object.keys(lists).some(Number);

/** The groups that `week` has a list for, or could have. @param {Week} week */
function numbersIn(week) {
  const filled = Object.keys(week.lists).filter((group) => week.lists[group].length);
  return isByGroup(week) ? [...new Set([...filled, ...groups().map(([group]) => group)])].sort() : ["0"];
}

/** Gives `week` a list for each group, or else one for everyone, starting from its words. @param {Week} week @param {boolean} byGroup */
function regroup(week, byGroup) {
  const words = Object.values(week.lists).flat();
  const all = words.filter(([word], at) => words.findIndex(([other]) => other === word) === at);
  week.lists = Object.fromEntries(
    (byGroup ? groups().map(([group]) => group) : ["0"]).map((group) => [group, [...all]]),
  );
}

/** Asks whether a word that has been replaced was only put right. @param {ReturnType<typeof replacedWords>[0]} change */
function question(change) {
  const { corrects } = draft();
  const label = t("word_became", change);
  const answers = ["true", "false"].map((value) => [
    value,
    t(value === "true" ? "is_correction" : "is_new_word"),
  ]);
  const answer = changing((value) => (corrects[change.key] = value === "true"));
  return h(
    "div.stack",
    { key: change.key },
    h("b", {}, label),
    options(label, answers, `${corrects[change.key]}`, answer),
  );
}

/** The boxes and the buttons of `week`, which is `at` this place. @param {Week} week @param {number} at */
function editor(week, at) {
  const { calendar, weeks } = draft().plan;
  const onchange = changing(
    (/** @type {any} */ event) =>
      (week.title = event.target.value.trim() ? fittedTitle(event.target.value) : week.title),
  );
  const putBack = changing(() => calendar.off.push(schoolWeeks(calendar, at + 1)[at]));
  return h(
    "div.stack",
    { key: "editor" },
    h(
      "label.field",
      {},
      t("week_title"),
      input("title", { value: week.title, maxlength: MAX_TITLE_LENGTH, onchange, "data-next": true }),
    ),
    hasMarks(week)
      ? h("p.caution", {}, t("week_begun"))
      : groups().length > 0 &&
          checkbox(
            t("list_each"),
            isByGroup(week),
            changing((isOn) => regroup(week, isOn)),
          ),
    listBoxes(week.lists, numbersIn(week), noteChange),
    replacedWords(week).map(question),
    h(
      "p.actions.small",
      {},
      button(
        t("done"),
        act(() => delete draft().open),
        "main",
      ),
      !isPast(week) &&
        button(
          t(week.is_skipped ? "unskip_week" : "skip_week"),
          changing(() => (week.is_skipped = !week.is_skipped)),
          "",
          { key: "skip" },
        ),
      at >= settledCount() && button(t("put_back_week"), putBack, "", { key: "later" }),
      !weeks.slice(at).some(hasMarks) &&
        button(
          t("remove_week"),
          changing(() => weeks.splice(at, 1)),
          "danger",
          { key: "remove" },
        ),
    ),
  );
}

/** One `week`. @param {Week} week @param {number} at */
function row(week, at) {
  const { open, plan } = draft();
  const [opens, test] = [week.opens, week.due].map((date) => weekdayOf(date * 1000, plan.zone));
  const heading = h(
    "span.when",
    {},
    h("b", { dir: "auto" }, week.title),
    h("small", {}, week.is_skipped ? t("skipped") : t("week_dates", { opens, test })),
    isTooLong(week) && h("span.note", {}, t("error_week_too_long")),
  );
  if (open === week.id) return h("li.open", { key: week.id }, heading, editor(week, at));
  const onclick = act(() => (draft().open = week.id));
  return h(
    "li.shut",
    { key: week.id },
    h(
      `button.week.${week.is_skipped ? "skipped" : ""}`,
      { onclick },
      heading,
      listCells(week.lists, numbersIn(week), listTitle),
    ),
  );
}

/** All the weeks. */
export const weekList = () => h("ol.weeks", {}, draft().plan.weeks.map(row));
