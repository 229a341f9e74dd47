// The plan as it is being changed. Nothing reaches the pupils until it is saved, and a reload keeps the changes.

import { Refused, keep, recall } from "../../core/index.js";
import { callClass, current, fetchClass } from "../base/current.js";
import { dayOf, ownZone } from "../base/dates.js";
import { teacher } from "../base/state.js";
import { giveDates, newCalendar, schoolWeeks, weekOf, yearLater } from "./calendar.js";

export const MAX_WEEKS = 60;
const MAX_WORDS = 200;

/** The draft, on a screen that has fetched it. */
export const draft = () => /** @type {PlanDraft} */ (teacher().draft);

/** Fetches the plan. Any changes to it that this tab has not saved are kept, unless they are to be dropped. */
export async function fetchDraft(dropsChanges = false) {
  const { id } = current();
  const { version, plan } = await callClass("GET", "/plan");
  const zone = ownZone();
  const blank = {
    zone,
    calendar: newCalendar(zone),
    settings: { speech: "off", accents: "strict", capitals: "auto", learn: "on", rescue: "hangman" },
    weeks: [],
  };
  const kept = [recall("draftPlan")].find((stored) => stored?.id === id && !dropsChanges);
  if (dropsChanges) keep("draftPlan", null);
  /** @type {Week[]} */
  const weeks = structuredClone(plan.weeks);
  const marked = Object.fromEntries(weeks.filter(hasMarks).map((week) => [week.id, week.lists]));
  const fresh = { id, version, plan: weeks.length ? plan : blank, isChanged: false, corrects: {} };
  teacher().draft = { ...(kept ?? fresh), marked };
}

/** Each word of `week` that has taken the place of one with marks. It may be a correction. @param {Week} week */
export function replacedWords({ id, lists }) {
  return Object.entries(draft().marked[id] ?? {}).flatMap(([group, saved]) => {
    const [before, after] = [saved, lists[group] ?? []].map((entries) => entries.map(([word]) => word));
    const gone = before.filter((word) => !after.includes(word));
    const come = after.filter((word) => !before.includes(word));
    return gone.flatMap((old, at) => {
      const word = gone.length === come.length ? come[at] : after[before.indexOf(old)];
      return come.includes(word)
        ? { group: Number(group), old, new: word, key: [id, group, old, word].join("\n") }
        : [];
    });
  });
}

/** The practice and the test of `week`, as far as they have been set. @param {Week} week */
const workOf = ({ id }) => current().homework.filter(({ week }) => week === id);

/** Whether any pupil has worked on `week`. @param {Week} week */
export const hasMarks = (week) => workOf(week).some(({ started }) => started);

/** Whether `week` has had its test, and so keeps its dates. @param {Week} week */
export const isPast = (week) => workOf(week).some(({ kind, started }) => kind === "test" && started);

/** How many weeks, from the first, can no longer be moved. */
export const settledCount = () => draft().plan.weeks.map(isPast).lastIndexOf(true) + 1;

/** Whether `week` has more words than it may. @param {Week} week */
export const isTooLong = ({ lists }) => Object.values(lists).flat().length > MAX_WORDS;

/** Notes that the draft has changed, and gives its weeks their dates. */
export function noteChange() {
  const edited = draft();
  edited.isChanged = true;
  giveDates(edited.plan, isPast);
  keep("draftPlan", edited);
}

/** Adds `weeks` after those that the plan has. If that has run out, they start this week. @param {FoundWeeks["weeks"]} weeks */
export function addWeeks(weeks) {
  const { plan } = draft();
  if (plan.weeks.length + weeks.length > MAX_WEEKS) throw new Refused("too_many_weeks");
  const nextWeek = () => schoolWeeks(plan.calendar, plan.weeks.length + 1)[plan.weeks.length];
  while (current().has_weeks && nextWeek() < weekOf(dayOf(Date.now(), plan.zone)))
    plan.calendar.off.push(nextWeek());
  // An id is never used again, or a new week would take an old one's marks.
  const ids = crypto.getRandomValues(new Uint32Array(weeks.length));
  plan.weeks.push(
    ...weeks.map(({ title, lists }, at) => ({
      id: ids[at],
      title,
      lists,
      opens: 0,
      due: 0,
      is_skipped: false,
    })),
  );
  noteChange();
}

/** Makes the plan that of next year. The marks of its weeks stay in the markbook. */
export function startAgain() {
  const { plan } = draft();
  const weeks = plan.weeks.splice(0);
  plan.calendar = yearLater(plan.calendar);
  const { off } = structuredClone(plan.calendar);
  addWeeks(weeks);
  plan.calendar.off = off;
  noteChange();
}

/** Saves the draft, which sets its weeks. */
export async function saveDraft() {
  const { version, plan, corrects } = draft();
  const long = plan.weeks.find(isTooLong);
  if (long) {
    draft().open = long.id;
    throw new Refused("week_too_long");
  }
  const unanswered = plan.weeks.find((week) => replacedWords(week).some(({ key }) => !(key in corrects)));
  if (unanswered) {
    draft().open = unanswered.id;
    throw new Refused("is_it_correction");
  }
  const weeks = plan.weeks.map((week) => ({
    ...week,
    corrections: replacedWords(week).filter(({ key }) => corrects[key]),
  }));
  await callClass("PUT", "/plan", { version, plan: { ...plan, weeks } }).catch((error) => {
    throw ["stale", "bad_puzzle"].includes(error.message) ? new Refused(`plan_${error.message}`) : error;
  });
  await Promise.all([fetchClass(), fetchDraft(true)]);
}
