// The ways out of a class's screens, and what is kept once the teacher has gone.

import { h, state, t } from "../../core/index.js";
import { classPath, goButton, route, workPath } from "./address.js";
import { listing } from "./current.js";
import { fitting } from "./state.js";

/** The button that returns to the week or the homework, to the lesson if that is open, or else to the class. */
export function backButton(kind = "") {
  const week = listing(route().work)?.week;
  if (week) return goButton("back", classPath(`week/${week}`), kind);
  if (route().work !== undefined) return goButton("back_to_class_homework", workPath(), kind);
  return state.room
    ? goButton("back_to_class", classPath("lesson"), kind)
    : goButton("back", classPath(), kind);
}

/** What this server keeps about pupils, and for how long. */
export function keptNote() {
  const n = state.about.keep_days;
  if (state.board?.unsaved) return null;
  return n
    ? h("p.quiet", {}, fitting("kept_note", { days: t("days", { n }) }))
    : h("p.caution", {}, fitting("not_kept_note"));
}
