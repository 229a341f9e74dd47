// Dates as a teacher reads them: with the weekday, in this computer's time zone.

import { locale } from "../../core/index.js";

/** The day of `instant`. @param {number | string} instant */
export const dateOf = (instant) =>
  new Date(instant).toLocaleDateString(locale(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
  });

/** The day and the time of `instant`. @param {string} instant */
export const timeOf = (instant) =>
  new Date(instant).toLocaleString(locale(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** `instant` as a box for a date and a time has it. @param {Date | string} instant */
export const forBox = (instant) => new Date(instant).toLocaleString("sv").slice(0, 16).replace(" ", "T");
