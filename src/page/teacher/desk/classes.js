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

/** One class or homework, and what can be done with it. @param {ClassSummary | Place} summary */
function entry(summary) {
  const place = "token" in summary ? summary : null;
  const kind = summary.due ? "_homework" : "";
  const name = summary.name || t(`untitled${kind}`);
  const action = (/** @type {string} */ label, /** @type {() => unknown} */ action, kind = "") =>
    button(t(label), act(action), kind, { key: label, "aria-label": `${t(label)}: ${name}` });
  const way = (/** @type {string} */ label, /** @type {string} */ screen, kind = "") =>
    action(
      label,
      async () => {
        const id = place ? await idOf(place) : summary.id;
        go(summary.due ? workPath(screen, 1, id) : classPath(screen, id));
      },
      kind,
    );
  const cards = "cards" in summary ? summary.cards : 0;
  const facts = [
    summary.due ? t("homework_due", { due: timeOf(summary.due) }) : place && dateOf(place.saved),
    cards
      ? t("on_roster", { n: cards })
      : h("bdi", { translate: "no", dir: "ltr" }, spaced(summary.code ?? "")),
  ].filter(Boolean);
  const hasWeeks = "has_weeks" in summary && summary.has_weeks;
  const main = place?.isGone || hasWeeks ? "" : "main";
  return h(
    "li",
    { key: summary.code },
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
      summary.due ? way("open_homework", "", main) : way("open_lesson", "open", main),
      place?.isGone
        ? action("forget_class", () => forgetClass(summary))
        : [
            !summary.due && !hasWeeks && state.about.keep_days && way("set_homework", "homework"),
            !hasWeeks && way("see_report", "report"),
            !summary.due && way("class_page", ""),
          ],
    ),
  );
}

/** Every class and homework, the classes first. */
export function allClasses() {
  const onDesk = teacher().classes ?? [];
  const others = rememberedClasses().filter(({ code }) => !onDesk.some((other) => other.code === code));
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
