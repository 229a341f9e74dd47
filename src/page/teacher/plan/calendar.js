// Works out a plan's dates from its first week, its two days and its weeks off. Days are counted on the calendar
// and only then turned into instants, so they hold across daylight saving.

import { addDays, dayOf, instantAt } from "../base/dates.js";

/** The Sunday that starts the week of `day`. @param {string} day */
export const weekOf = (day) => addDays(day, -new Date(day).getUTCDay());

/** A calendar that starts on the next Monday in `zone`, or today if that is one. @param {string} zone @returns {Calendar} */
export const newCalendar = (zone) => ({
  first: weekOf(addDays(dayOf(Date.now(), zone), 5)),
  opens: 1,
  test: 5,
  off: [],
});

/** The first `count` weeks of `calendar` that are not off. @param {Calendar} calendar @param {number} count */
export function schoolWeeks({ first, off }, count) {
  const weeks = [];
  for (let week = first; weeks.length < count; week = addDays(week, 7))
    if (!off.includes(week)) weeks.push(week);
  return weeks;
}

/**
 * Gives the weeks of `plan` their dates, but for those that `isPast` says keep theirs. A test that is not after
 * the day on which its practice opens is in the next week.
 * @param {Plan} plan @param {(week: Week) => boolean} isPast
 */
export function giveDates({ calendar, zone, weeks }, isPast) {
  const starts = schoolWeeks(calendar, weeks.length + 1);
  const midnight = (/** @type {string} */ week, /** @type {number} */ days) =>
    instantAt(`${addDays(week, days)}T00:00`, zone) / 1000;
  weeks.forEach((week, at) => {
    if (isPast(week)) return;
    week.opens = midnight(starts[at], calendar.opens);
    week.due = midnight(starts[calendar.test > calendar.opens ? at : at + 1], calendar.test + 1) - 1;
  });
}

/** `calendar` a year later, on the same days of the week. @param {Calendar} calendar @returns {Calendar} */
export function yearLater(calendar) {
  const later = (/** @type {string} */ day) => addDays(day, 52 * 7);
  return { ...calendar, first: later(calendar.first), off: calendar.off.map(later) };
}
