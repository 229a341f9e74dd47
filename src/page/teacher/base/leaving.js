// The ways out of a class's screens, and what is kept once the teacher has gone.

import { button, h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { act, letGo } from "../../core/session.js";
import { state } from "../../core/state.js";
import { teacher, fitting, goTo } from "./state.js";

/** Goes to the start, and leaves the class as it is. */
export function toStart() {
  Object.assign(goTo("projector"), { isFromList: false, assigned: null });
  letGo();
}

/** The button that returns to where the teacher came from: the projector, or their list of classes. */
export function backButton(kind = "") {
  const { isFromList } = teacher();
  const back = act(() => (isFromList ? toStart() : goTo("projector")));
  return button(isFromList ? t("back") : fitting("back_to_class"), back, kind, { key: "back" });
}

/** What this server keeps about pupils, and for how long. */
export function keptNote() {
  const n = state.about.keep_days;
  if (state.board?.unsaved) return null;
  return n
    ? h("p.quiet", {}, fitting("kept_note", { days: t("days", { n }) }))
    : h("p.caution", {}, fitting("not_kept_note"));
}
