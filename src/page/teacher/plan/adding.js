// Adding weeks to the plan, with a preview of them by groups.

import { Refused, act, button, h, input, menu, t } from "../../core/index.js";
import { current, editPupils } from "../base/current.js";
import { dayOf } from "../base/dates.js";
import { freeGroup, groups } from "../base/groups.js";
import { plainName, storedName } from "../base/names.js";
import { teacher } from "../base/state.js";
import { dropZone } from "../setup/setup.js";
import { schoolWeeks, yearLater } from "./calendar.js";
import { MAX_WEEKS, addWeeks, draft } from "./draft.js";
import { sourceChoice, takeFile } from "./sources.js";
import { listCells } from "./weeks.js";

/** A list with no weeks is cut into weeks of so many words, unless it is short. */
const USUAL_SIZE = 10;
const MAX_UNCUT_LENGTH = 20;

/** The length of the longest of `lists`. @param {Lists} lists */
const longest = (lists) => Math.max(0, ...Object.values(lists).map(({ length }) => length));

/** How many words the weeks of `source` are cut to, or 0. @param {WeekSource} source @param {FoundWeeks} found */
const sizeOf = ({ size }, { weeks }) =>
  size ?? (weeks.length === 1 && longest(weeks[0].lists) > MAX_UNCUT_LENGTH ? USUAL_SIZE : 0);

/** The weeks that have been `found`, cut to size, each with a title. @param {WeekSource} source @param {FoundWeeks} found */
function cutWeeks(source, found) {
  const size = sizeOf(source, found) || Infinity;
  const weeks = found.weeks.flatMap(({ title, lists }) => {
    const count = Math.min(Math.ceil(longest(lists) / size), MAX_WEEKS + 1);
    if (count < 2) return [{ title, lists: structuredClone(lists) }];
    const part = (/** @type {number} */ at) =>
      Object.entries(lists).map(([group, words]) => [group, words.slice(at * size, (at + 1) * size)]);
    return Array.from({ length: count }, (_, at) => ({ title: "", lists: Object.fromEntries(part(at)) }));
  });
  return weeks.map((week, at) => ({
    ...week,
    title: week.title || storedName("week_n", { n: draft().plan.weeks.length + at + 1 }),
  }));
}

/** Which of the class's groups the one at `index` in `source` is, or "" for a new one. @param {WeekSource} source @param {number} index */
function matchOf({ found, matches }, index) {
  const namesake = groups().find(([, name]) => plainName(name) === plainName(found?.groups[index] ?? ""));
  return matches[index] ?? namesake?.[0] ?? "";
}

/** Makes any new groups of `source`, and gives the class's number for each that was `found`. @param {WeekSource} source @param {FoundWeeks} found */
async function makeGroups(source, found) {
  const names = { ...current().groups };
  const numbers = found.groups.map((name, index) => {
    const group = matchOf(source, index) || freeGroup(names);
    if (!group) throw new Refused("too_many_groups");
    names[group] ??= name;
    return `${group}`;
  });
  if (new Set(numbers).size < numbers.length) throw new Refused("group_twice");
  if (Object.keys(names).length > groups().length)
    await editPupils("group", { names: Object.entries(names).map(([group, name]) => [Number(group), name]) });
  return ["0", ...numbers];
}

/** Adds the weeks that have been `found`. The first bring their settings, and a copy its dates. @param {WeekSource} source @param {FoundWeeks} found */
async function add(source, found) {
  const numbers = await makeGroups(source, found);
  const { plan } = draft();
  if (teacher().adding !== source) return;
  if (!plan.weeks.length) {
    Object.assign(plan.settings, found.settings);
    if (found.calendar) plan.calendar = found.calendar;
    const isOver = () =>
      schoolWeeks(plan.calendar, found.weeks.length + 1)[found.weeks.length] < dayOf(Date.now());
    while (isOver()) plan.calendar = yearLater(plan.calendar);
  }
  const renumbered = (/** @type {Lists} */ lists) =>
    Object.fromEntries(Object.entries(lists).map(([index, words]) => [numbers[Number(index)], words]));
  addWeeks(cutWeeks(source, found).map(({ title, lists }) => ({ title, lists: renumbered(lists) })));
  teacher().adding = null;
}

/** What has been `found`, and what the teacher can say of it. @param {WeekSource} source @param {FoundWeeks} found */
function preview(source, found) {
  const { kind = "" } = found.refusal ?? {};
  if (kind)
    return h(
      "p.caution",
      { role: "alert" },
      t(`error_${kind}`) || t(`refusal_${kind}`) || t("refusal_other"),
    );
  const weeks = cutWeeks(source, found);
  const names = [t("everyone"), ...found.groups];
  const numbers = [...new Set(weeks.flatMap(({ lists }) => Object.keys(lists)))].sort();
  const onchange = act(
    (/** @type {any} */ event) => (source.size = Math.max(0, Math.floor(event.target.value))),
  );
  const size = input("size", {
    type: "number",
    min: 1,
    max: 200,
    dir: null,
    maxlength: null,
    value: sizeOf(source, found) || null,
    onchange,
  });
  const match = (/** @type {string} */ name, /** @type {number} */ index) =>
    menu(
      t("group_is", { name }),
      [["", t("a_new_group")], ...groups()],
      matchOf(source, index),
      act((group) => (source.matches[index] = group)),
    );
  const areKnown = found.groups.every((_, index) => matchOf({ ...source, matches: {} }, index));
  const row = (/** @type {typeof weeks[0]} */ { title, lists }) =>
    h(
      "li.week",
      {},
      h("b", { dir: "auto" }, title),
      listCells(lists, numbers, (index) => names[Number(index)]),
    );
  return [
    h("p.status", { role: "status" }, t("weeks_read", { n: weeks.length })),
    found.left_out?.length
      ? h("p.caution", {}, t("left_out", { n: found.left_out_count, lines: found.left_out.join(" · ") }))
      : null,
    h(
      "div.fields",
      { key: "cut" },
      h("label.field", {}, t("words_a_week"), size),
      groups().length > 0 && !areKnown && found.groups.map(match),
    ),
    h(
      "div.scroll",
      { tabindex: 0, role: "group", "aria-label": t("preview") },
      h("ol.weeks", {}, weeks.map(row)),
    ),
    h("p.quiet", {}, t("put_right_later")),
  ];
}

/** The card that adds weeks from `source`, and its buttons. @param {WeekSource} source @param {() => unknown} back */
export function adding(source, back) {
  const { found } = source;
  const isReady = found && !found.refusal;
  return [
    h(
      "section.card.stack",
      { key: "adding", ...dropZone(takeFile) },
      h("h2", {}, t("add_weeks")),
      sourceChoice(source),
      found && preview(source, found),
    ),
    h(
      "p.actions.finish",
      { key: "add" },
      button(
        t("use_weeks"),
        act(() => found && add(source, found)),
        "main",
        { disabled: !isReady },
      ),
      button(t("back"), act(back)),
    ),
  ];
}
