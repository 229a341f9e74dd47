// Dates as a teacher reads them: with the weekday, in the class's time zone or else this computer's.

import { locale, state } from "../../core/index.js";

const DAY = 86_400_000;

/** This computer's time zone. */
export const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** `zone`, unless this browser does not know it. @param {string | null | undefined} zone */
function known(zone) {
  try {
    return Intl.DateTimeFormat("en", { timeZone: zone ?? undefined }).resolvedOptions().timeZone;
  } catch {
    return ownZone();
  }
}

/** A markbook has thousands of dates, and a format is slow to make. @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/** `instant` as `language` writes these `parts` of it in `zone`. @param {number | string} instant @param {string} language @param {Intl.DateTimeFormatOptions} parts */
function written(instant, language, parts, zone = state.teacher?.current?.zone) {
  const key = JSON.stringify([language, parts, zone]);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(language, { ...parts, timeZone: known(zone) });
  formats.set(key, format);
  return format.format(new Date(instant));
}

/** The day of `instant`. @param {number | string} instant */
export const dateOf = (instant) =>
  written(instant, locale(), { weekday: "short", day: "numeric", month: "short", year: "numeric" });

/** The same in few letters. @param {number | string} instant @param {string} [zone] */
export const shortDate = (instant, zone) =>
  written(instant, locale(), { day: "numeric", month: "short" }, zone);

/** The same with its weekday. @param {number | string} instant @param {string} [zone] */
export const weekdayOf = (instant, zone) =>
  written(instant, locale(), { weekday: "short", day: "numeric", month: "short" }, zone);

/** The day and the time of `instant`. @param {string} instant */
export const timeOf = (instant) =>
  written(instant, locale(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** `instant` as a box for a date and a time has it. @param {number | string} instant @param {string} [zone] */
export const forBox = (instant, zone) =>
  written(instant, "sv", { dateStyle: "short", timeStyle: "short" }, zone).replace(" ", "T");

/** The day of `instant`, as a box for a date has it. @param {number | string} instant @param {string} [zone] */
export const dayOf = (instant, zone) => forBox(instant, zone).slice(0, 10);

/** The day that is so many `days` after `day`. @param {string} day @param {number} days */
export const addDays = (day, days) => new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);

/**
 * The instant at which the clocks of `zone` first show `time`, which is as a box has it. If they skip that, it is
 * the instant that they would have shown it.
 * @param {string} time @param {string} [zone]
 */
export function instantAt(time, zone) {
  const shown = Date.parse(`${time.slice(0, 16)}Z`);
  const offsetAt = (/** @type {number} */ instant) => Date.parse(`${forBox(instant, zone)}Z`) - instant;
  const [before, after] = [shown - offsetAt(shown - DAY), shown - offsetAt(shown + DAY)];
  return after + offsetAt(after) === shown && before + offsetAt(before) !== shown ? after : before;
}
