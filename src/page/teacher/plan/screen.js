// The screen of a class's plan: its dates, how its words are given and marked, and its weeks.

import { act, button, h, input, locale, menu, t } from "../../core/index.js";
import { languageMenu } from "../../play/languages.js";
import { twoPresses } from "../../ui/frame.js";
import { classPath, go, goButton } from "../base/address.js";
import { checkbox } from "../base/checkbox.js";
import { className, current } from "../base/current.js";
import { addDays, ownZone, shortDate } from "../base/dates.js";
import { groups } from "../base/groups.js";
import { fetchClasses } from "../base/links.js";
import { teacher } from "../base/state.js";
import { learningChoices } from "../setup/learning.js";
import { openLists } from "../setup/opening.js";
import { adding } from "./adding.js";
import { schoolWeeks, weekOf } from "./calendar.js";
import { draft, fetchDraft, hasMarks, saveDraft, settledCount, startAgain } from "./draft.js";
import { startSource } from "./sources.js";
import { changing, weekList } from "./weeks.js";

/** A Sunday. */
const SOME_WEEK = "2023-01-01";

/** Fetches the plan, and opens the week with this `id`, if any. @param {string} id */
export async function openPlan(id) {
  openLists();
  await fetchDraft();
  if (id) draft().open = Number(id);
  if (!draft().plan.weeks.length) startSource({});
}

/** Saves the plan, and goes on to the groups if nobody is in one yet. */
async function save() {
  const isFirst = !current().has_weeks;
  await saveDraft();
  const children = current().pupils.filter(({ card }) => card);
  const needsGroups =
    isFirst && groups().length > 0 && children.length > 0 && children.every(({ group }) => !group);
  go(classPath(needsGroups ? "groups" : ""));
  await fetchClasses();
}

/** A box to tick for each week from the first that can still be moved, to the last. @param {Plan} plan */
function weeksOff({ calendar, weeks }) {
  const starts = schoolWeeks(calendar, weeks.length);
  const boxes = [];
  const first = settledCount() ? addDays(starts[settledCount() - 1], 7) : calendar.first;
  for (let week = first; week <= starts[starts.length - 1]; week = addDays(week, 7)) {
    const toggle = changing(
      (/** @type {boolean} */ isOff) =>
        (calendar.off = [...calendar.off.filter((other) => other !== week), ...(isOff ? [week] : [])]),
    );
    boxes.push(
      checkbox(shortDate(addDays(week, calendar.opens), "UTC"), calendar.off.includes(week), toggle),
    );
  }
  return boxes.length > 0 && h("fieldset.weeks-off", {}, h("legend", {}, t("weeks_off")), boxes);
}

/** The card with the dates of `plan`. @param {Plan} plan */
function dates(plan) {
  const { calendar } = plan;
  const days = [1, 2, 3, 4, 5, 6, 0].map((day) => [
    `${day}`,
    new Date(addDays(SOME_WEEK, day)).toLocaleDateString(locale(), { weekday: "long", timeZone: "UTC" }),
  ]);
  const dayMenu = (/** @type {"opens" | "test"} */ name) =>
    menu(
      t(`day_${name}`),
      days,
      calendar[name],
      changing((day) => (calendar[name] = Number(day))),
    );
  // A year that is being typed is 2, 20 and 202 on the way.
  const onchange = changing(
    (/** @type {any} */ { target }) =>
      /^2\d{3}-/.test(target.value) && (calendar.first = weekOf(target.value)),
  );
  const first = input("first", {
    type: "date",
    dir: null,
    maxlength: null,
    value: addDays(calendar.first, calendar.opens),
    disabled: plan.weeks.some(hasMarks),
    onchange,
  });
  const zones = [...new Set([plan.zone, ownZone(), ...Intl.supportedValuesOf("timeZone")])].map((zone) => [
    zone,
    zone.replaceAll("_", " "),
  ]);
  return h(
    "section.card.stack",
    { key: "dates" },
    h("h2", {}, t("plan_dates")),
    h(
      "div.fields",
      {},
      h("label.field", {}, t("first_week"), first),
      dayMenu("opens"),
      dayMenu("test"),
      menu(
        t("time_zone"),
        zones,
        plan.zone,
        changing((zone) => (plan.zone = zone)),
      ),
    ),
    weeksOff(plan),
  );
}

/** The card with the settings of `plan`. @param {Plan} plan */
function settings({ settings }) {
  const choose = (/** @type {string} */ name) =>
    changing((/** @type {string} */ value) => (settings[name] = value));
  const named = (/** @type {string} */ start, /** @type {string[]} */ values) =>
    values.map((value) => [value, t(`${start}_${value}`)]);
  return h(
    "section.card.stack",
    { key: "settings" },
    h("h2", {}, t("plan_settings")),
    h(
      "div.fields",
      {},
      languageMenu(settings.speech, choose("speech")),
      menu(
        t("set_spelling_accents"),
        named("spelling_accents", ["strict", "loose"]),
        settings.accents,
        choose("accents"),
      ),
      menu(
        t("set_capitals"),
        named("capitals", ["auto", "on", "off"]),
        settings.capitals,
        choose("capitals"),
      ),
    ),
    h("p.quiet", {}, t("voice_note")),
    learningChoices(settings, (name, value) => choose(name)(value)),
  );
}

/** The weeks of `plan`, with its dates and its settings. @param {Plan} plan */
function editing(plan) {
  const { isChanged } = draft();
  const isLastYears = !isChanged && !current().has_weeks;
  return [
    isLastYears &&
      h(
        "p.actions.caution",
        { key: "kept" },
        t("plan_was_kept"),
        button(t("next_year"), act(startAgain), "main"),
      ),
    dates(plan),
    settings(plan),
    h(
      "section.card.stack",
      { key: "weeks" },
      h("h2", {}, t("weeks", { n: plan.weeks.length })),
      h("p.quiet", {}, t("press_a_week")),
      weekList(),
      h(
        "p.actions.small",
        {},
        button(
          t("add_weeks"),
          act(() => startSource({})),
        ),
        !isChanged && !isLastYears && twoPresses("next_year", startAgain),
      ),
    ),
    h(
      "p.actions.finish",
      {},
      button(t("save_plan"), act(save), "main"),
      goButton("back", classPath()),
      isChanged && [
        h("span", { role: "status" }, t("not_saved_yet")),
        twoPresses("drop_changes", () => fetchDraft(true)),
      ],
    ),
  ];
}

/** The screen. */
export function planScreen() {
  const { plan, isChanged } = draft();
  const source = teacher().adding;
  const back = () => (plan.weeks.length || isChanged ? (teacher().adding = null) : go(classPath()));
  return h(
    "div.setup.wide",
    { key: source ? "adding" : "plan" },
    h("h1", {}, t("plan_of", { name: className() })),
    source ? adding(source, back) : editing(plan),
  );
}
