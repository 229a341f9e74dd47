// The list of a teacher's classes and homework: the desk's, and those whose links this browser remembers.

import { Refused, act, button, h, state, t } from "../../core/index.js";
import { spaced } from "../../ui/invite.js";
import { classPath, go, workPath } from "../base/address.js";
import { contact } from "../base/contact.js";
import { dateOf, timeOf } from "../base/dates.js";
import { forgetClass, keepClass, openClassLink, rememberedClasses } from "../base/links.js";
import { teacher } from "../base/state.js";

/** Finds the id of the class that a remembered `place` is in. If the server has none, the place is marked. @param {Place} place */
async function idOf(place) {
  const found = await openClassLink(place.token, place).catch((error) => {
    if (error.message !== "unknown_secret") throw error;
    keepClass({ ...place, isGone: true });
    throw new Refused(place.due ? "no_homework" : "no_class");
  });
  return found.id;
}

/** One class or homework, and what can be done with it. @param {ClassSummary | Place} own */
function entry(own) {
  const place = "token" in own ? own : null;
  const kind = own.due ? "_homework" : "";
  const name = own.name || t(`untitled${kind}`);
  const action = (/** @type {string} */ label, /** @type {() => unknown} */ action, kind = "") =>
    button(t(label), act(action), kind, { key: label, "aria-label": `${t(label)}: ${name}` });
  const way = (/** @type {string} */ label, /** @type {string} */ screen, kind = "") =>
    action(
      label,
      async () => {
        const id = place ? await idOf(place) : own.id;
        go(own.due ? workPath(screen, 1, id) : classPath(screen, id));
      },
      kind,
    );
  const cards = "cards" in own ? own.cards : 0;
  const facts = [
    own.due ? t("homework_due", { due: timeOf(own.due) }) : place && dateOf(place.saved),
    cards ? t("on_roster", { n: cards }) : h("bdi", { translate: "no", dir: "ltr" }, spaced(own.code ?? "")),
  ].filter(Boolean);
  const hasWeeks = "has_weeks" in own && own.has_weeks;
  const main = place?.isGone || hasWeeks ? "" : "main";
  return h(
    "li",
    { key: own.code },
    h(
      "div",
      {},
      h("h3", { dir: "auto" }, name),
      h(
        "p.quiet",
        {},
        facts.map((fact, at) => [at > 0 && " · ", fact]),
      ),
    ),
    place?.isGone && h("p.caution", {}, t(`class_gone${kind}`)),
    h(
      "p.actions.small",
      {},
      hasWeeks && [way("this_week", "week", "main"), way("markbook", "markbook")],
      own.due ? way("open_homework", "", main) : way("open_lesson", "open", main),
      place?.isGone
        ? action("forget_class", () => forgetClass(own))
        : [
            !own.due && !hasWeeks && state.about.keep_days && way("set_homework", "homework"),
            !hasWeeks && way("see_report", "report"),
            !own.due && way("class_page", ""),
          ],
    ),
  );
}

/** Every class and homework, the classes first. */
export function allClasses() {
  const onDesk = teacher().classes ?? [];
  const others = rememberedClasses().filter(({ code }) => !onDesk.some((own) => own.code === code));
  return [...onDesk, ...others].sort((a, b) => Number(Boolean(a.due)) - Number(Boolean(b.due)));
}

/** The card that lists `classes`, with anything `more` below them. @param {(ClassSummary | Place)[]} classes @param {Child} more */
export function classList(classes, more) {
  return h(
    "section.card.classes",
    {},
    h("h2", {}, t(classes.some(({ due }) => due) ? "your_classes_homework" : "your_classes")),
    teacher().classes === null && [h("p.caution", {}, t("desk_gone")), contact()],
    classes.length > 0 && h("ul", {}, classes.map(entry)),
    more,
  );
}
