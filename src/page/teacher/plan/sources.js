// Where a plan's weeks come from: a file, pasted text, lists, or another class's plan.

import { Refused, act, h, listName, menu, t } from "../../core/index.js";
import { callClass, current } from "../base/current.js";
import { groups, listTitle } from "../base/groups.js";
import { isOnDesk } from "../base/links.js";
import { entriesOf, nameOf } from "../base/list.js";
import { readyLists, teacher } from "../base/state.js";
import { ENCODINGS } from "../lists/preview.js";
import { MAX_FILE_BYTES, fetchPreview } from "../lists/reading.js";
import { options } from "../setup/options.js";

const TYPING_PAUSE = 350;

let timer = 0;

/** The desk's other classes. */
const otherClasses = () =>
  (isOnDesk(current().id) && teacher().classes?.filter(({ id, due }) => id !== current().id && !due)) || [];

/** The weeks in the file or the text of `source`. @param {WeekSource} source @returns {Promise<FoundWeeks | undefined>} */
async function readWeeks({ file, text, choices }) {
  if (!file && !text.trim()) return;
  const names = groups().map(([, name]) => name);
  return fetchPreview("plan", file?.body ?? text, {
    ...choices,
    plan: "true",
    name: file?.name ?? "",
    groups: names.join("\n"),
  });
}

/** The lists that `source` has chosen for each group, as one long week. @param {WeekSource} source @returns {Promise<FoundWeeks | undefined>} */
async function takeLists({ choices }) {
  /** @type {FoundWeeks} */
  const found = { groups: [], weeks: [{ title: "", lists: {} }] };
  for (const [group, choice] of Object.entries(choices).filter(([, choice]) => choice)) {
    const chosen = teacher().lists.find(({ id }) => id === choice);
    const index = Number(group) && found.groups.push(listTitle(group));
    found.weeks[0].lists[index] = chosen
      ? entriesOf(chosen).map(({ puzzle, clue }) => [puzzle, clue])
      : await callClass("GET", `/lists/${encodeURIComponent(choice)}`);
    const speech = chosen ? chosen.speech : t(`built_in_${choice.replace(".txt", "")}`) && "en-GB";
    if (speech) found.settings = { speech };
  }
  return Object.keys(found.weeks[0].lists).length ? found : undefined;
}

/** The plan of the class that `source` has chosen. @param {WeekSource} source @returns {Promise<FoundWeeks | undefined>} */
async function copyPlan({ choices: { id } }) {
  if (!id) return;
  /** @type {[ClassView, { plan: Plan }]} */
  const [other, { plan }] = await Promise.all([
    callClass("GET", "", undefined, id),
    callClass("GET", "/plan", undefined, id),
  ]);
  if (!plan.weeks.length) throw new Refused("no_plan");
  const numbers = [...new Set(plan.weeks.flatMap(({ lists }) => Object.keys(lists)))].filter(Number).sort();
  const renumbered = (/** @type {Lists} */ lists) =>
    Object.fromEntries(Object.entries(lists).map(([group, words]) => [numbers.indexOf(group) + 1, words]));
  return {
    ...plan,
    groups: numbers.map((group) => other.groups[group] ?? `${t("head_group")} ${group}`),
    weeks: plan.weeks.map(({ title, lists }) => ({ title, lists: renumbered(lists) })),
  };
}

/** Starts afresh from these `parts` of a source, and finds its weeks after this `pause`. @param {Partial<WeekSource>} parts */
export function startSource(parts, pause = 0) {
  /** @type {WeekSource} */
  const source = (teacher().adding = { kind: "text", text: "", choices: {}, matches: {}, ...parts });
  const find = { text: readWeeks, lists: takeLists, plan: copyPlan }[source.kind];
  clearTimeout(timer);
  timer = setTimeout(
    act(async () => (source.found = await find?.(source))),
    pause,
  );
}

/** Starts from a `file` that has been chosen or dropped. @param {File} file */
export async function takeFile(file) {
  if (file.size > MAX_FILE_BYTES) throw new Refused("file_too_large");
  startSource({ file: { name: file.name, body: await file.arrayBuffer() } });
}

/** A menu for one of the choices of `source`. @param {WeekSource} source @param {string} label @param {string} name @param {string[][]} values */
function choiceMenu({ kind, text, file, choices }, label, name, values) {
  return menu(
    label,
    values,
    choices[name] ?? "",
    act((value) => startSource({ kind, text, file, choices: { ...choices, [name]: value } })),
  );
}

/** The box for text and the place for a file, with menus for whatever had to be guessed. @param {WeekSource} source */
function textAndFile(source) {
  const { text, file, found, choices } = source;
  const oninput = act((/** @type {any} */ event) => startSource({ text: event.target.value }, TYPING_PAUSE));
  const onchange = act(
    (/** @type {any} */ { target }) =>
      target.files[0] && takeFile(target.files[0]).finally(() => (target.value = "")),
  );
  const meanings = (/** @type {string[]} */ values) => [
    ["", t("as_read")],
    ...values.map((value) => [value, t(`are_${value}`)]),
  ];
  return [
    h(
      "div.boxes",
      {},
      h(
        "label.field",
        {},
        t("paste_weeks"),
        h(
          "textarea",
          { rows: 5, dir: "auto", spellcheck: "false", placeholder: t("weeks_example"), oninput },
          text,
        ),
      ),
      h(
        "label.drop",
        {},
        h("b", {}, t("drop_file")),
        h("small", {}, file?.name ?? t("weeks_file_note")),
        h("input.unseen", { type: "file", onchange }),
      ),
    ),
    h(
      "div.fields",
      {},
      (found?.has_sheets || choices.sheets) &&
        choiceMenu(source, t("sheets_are"), "sheets", meanings(["weeks", "groups"])),
      (found?.has_columns || choices.columns) &&
        choiceMenu(source, t("columns_are"), "columns", meanings(["groups", "clues", "words"])),
      (found?.refusal?.kind === "not_text" || choices.encoding) &&
        choiceMenu(
          source,
          t("encoding"),
          "encoding",
          ENCODINGS.map((encoding) => [encoding, encoding]),
        ),
    ),
  ];
}

/** A menu of lists for the class, and one for each group. @param {WeekSource} source */
function listMenus(source) {
  const lists = [
    ["", "–"],
    ...teacher().lists.map((list) => [list.id, nameOf(list)]),
    ...readyLists().map((name) => [name, listName(name)]),
  ];
  return h(
    "div.fields",
    {},
    ["0", ...groups().map(([group]) => group)].map((group) =>
      choiceMenu(source, listTitle(group), group, lists),
    ),
  );
}

/** The choice of a `source`, and what that needs. @param {WeekSource} source */
export function sourceChoice(source) {
  const classes = otherClasses().map(({ id, name }) => [id, name ?? t("untitled")]);
  const kinds = ["text", "lists", ...(classes.length ? ["plan"] : [])].map((kind) => [
    kind,
    t(`weeks_from_${kind}`),
  ]);
  return [
    h(
      "div.sources",
      {},
      options(t("add_weeks"), kinds, source.kind, (kind) => startSource({ kind })),
    ),
    source.kind === "text" && textAndFile(source),
    source.kind === "lists" && listMenus(source),
    source.kind === "plan" &&
      h("div.fields", {}, choiceMenu(source, t("copy_plan_of"), "id", [["", "–"], ...classes])),
  ];
}
