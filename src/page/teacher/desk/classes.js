// The teacher's classes and homework on the start page, and the question that a private link asks.

import { button, h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { classes, list } from "../../core/places.js";
import { act, ask, resume } from "../../core/session.js";
import { state } from "../../core/state.js";
import { spaced } from "../../ui/invite.js";
import { dateOf, timeOf } from "../base/dates.js";
import { teacher, goTo } from "../base/state.js";
import { openReport } from "../report/fetching.js";

export { prepareTeacher as prepare } from "../base/state.js";

/** Goes into the class of `place`, at the screen `view`. @param {Place} place @param {Teacher["view"]} view */
async function enter(place, view) {
  goTo(view);
  teacher().isFromList = view !== "projector";
  state.privateToken = "";
  resume(place);
  if (view !== "report") return;
  // Its reply comes once the place has been resumed, or found to be gone.
  await ask("/ping");
  if (state.place) await openReport();
}

/** One class, and what can be done with it. @param {Place} place */
function entry(place) {
  const kind = place.due ? "_homework" : "";
  const name = place.name || t(`untitled${kind}`);
  const date = place.due ? t("homework_due", { due: timeOf(place.due) }) : dateOf(place.saved);
  const action = (/** @type {string} */ label, /** @type {() => unknown} */ action, kind = "") =>
    button(t(label), act(action), kind, { key: label, "aria-label": `${t(label)}: ${name}` });
  const code = h("bdi", { translate: "no", dir: "ltr" }, spaced(place.code ?? ""));
  return h(
    "li",
    { key: place.code },
    h("div", {}, h("h3", { dir: "auto" }, name), h("p.quiet", {}, date, " · ", code)),
    place.isGone && h("p.caution", {}, t(`class_gone${kind}`)),
    h(
      "p.actions.small",
      {},
      action(
        place.due ? "open_homework" : "continue",
        () => enter(place, "projector"),
        place.isGone ? "" : "main",
      ),
      place.isGone
        ? action("forget_class", () => list(place.code))
        : [
            action("see_report", () => enter(place, "report")),
            action("private_link", () => enter(place, "link")),
            action(`delete_class${kind}`, () => enter(place, "deleting"), "danger"),
          ],
    ),
  );
}

/** Asks whether this computer is to remember the class of a private link's `token`. @param {string} token */
function question(token) {
  const open = (/** @type {boolean} */ isListed) =>
    act(() => enter({ token, name: "", code: null, saved: 0, isTeacher: true, isListed }, "projector"));
  return h(
    "section.card",
    { key: "link" },
    h("h1", {}, t("open_here")),
    h("p", {}, t("open_here_note")),
    h("p.actions", {}, button(t("just_once"), open(false), "main"), button(t("remember_class"), open(true))),
  );
}

/** The question, while a private link waits, and otherwise the list. */
export function draw() {
  if (state.privateToken) return question(state.privateToken);
  const all = classes();
  return (
    all.length > 0 &&
    h(
      "section.card.classes",
      {},
      h("h2", {}, t(all.some(({ due }) => due) ? "your_classes_homework" : "your_classes")),
      h("ul", {}, all.map(entry)),
    )
  );
}
