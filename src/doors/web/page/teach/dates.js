// Dates as a teacher reads them: with the weekday, in this computer's time zone.

import { state } from "../core/state.js";

/** The day of `instant`. @param {number | string} instant */
export const dateOf = (instant) =>
  new Date(instant).toLocaleDateString(state.language, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
  });
