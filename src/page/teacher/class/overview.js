// A class's own screen: its weeks, its lesson, its other homework, and the ways to the rest. It shows no pupil's name.

import { act, button, h, input, state, t } from "../../core/index.js";
import { spaced } from "../../ui/invite.js";
import { classPath, go, goButton, workPath } from "../base/address.js";
import { checkbox } from "../base/checkbox.js";
import { callClass, className, current, editPupils } from "../base/current.js";
import { timeOf } from "../base/dates.js";
import { keptNote } from "../base/leaving.js";
import { classLink, fetchClasses, isOnDesk, keepClass } from "../base/links.js";

/** Gives the class another `name`. With no database, only this browser has it. @param {string} name */
async function rename(name) {
  const [shown, link] = [current(), classLink(current().id)];
  if (state.about.keep_days) await callClass("PUT", "/name", { name });
  shown.name = name;
  if (link) keepClass({ ...link, name });
  await fetchClasses();
}

/** One homework of the class. @param {Listing} work */
function homeworkEntry({ number, title, kind, due, words, started }) {
  const name = title ?? t("untitled_homework");
  const way = (/** @type {string} */ label, /** @type {string} */ screen) =>
    button(
      t(label),
      act(() => go(workPath(screen, number))),
      "",
      { key: label, "aria-label": `${t(label)}: ${name}` },
    );
  const facts = [
    kind === "test" ? t("kind_test") : t("homework_due", { due: timeOf(due) }),
    t("words", { n: words }),
    t("started_by", { n: started }),
  ];
  return h(
    "li",
    { key: number },
    h("div", {}, h("h3", { dir: "auto" }, name), h("p.quiet", {}, facts.join(" · "))),
    h("p.actions.small", {}, way("see_report", "report"), way("open_homework", "")),
  );
}

/** The screen. */
export function overview() {
  const { id, code, cards, has_lessons, has_weeks, pupils, guests } = current();
  const homework = current().homework.filter(({ week }) => week === null);
  const isStored = Boolean(state.about.keep_days);
  const onchange = act((/** @type {any} */ event) => rename(event.target.value.trim()));
  return h(
    "div.setup",
    { key: "class" },
    h("h1", { dir: "auto" }, className()),
    h(
      "p.quiet",
      {},
      cards
        ? t("on_roster", { n: cards })
        : [t("code"), ": ", h("bdi", { translate: "no", dir: "ltr" }, spaced(code ?? ""))],
    ),
    isStored &&
      h(
        "p.actions",
        { key: "term" },
        has_weeks && goButton("this_week", classPath("week"), "main"),
        goButton(has_weeks ? "the_plan" : "plan_term", classPath("plan"), has_weeks ? "" : "main"),
        goButton("markbook", classPath("markbook")),
        goButton("groups", classPath("groups")),
        goButton("pupils_and_cards", classPath("pupils")),
      ),
    h(
      "p.actions",
      {},
      goButton("open_lesson", classPath("open"), isStored ? "" : "main"),
      isStored && goButton("set_homework", classPath("homework")),
      has_lessons && goButton("lessons_report", classPath("report")),
    ),
    homework.length > 0 &&
      h(
        "section.card.classes",
        {},
        h("h2", {}, t("untitled_homework")),
        h("ul", {}, homework.map(homeworkEntry)),
      ),
    h(
      "section.card.stack",
      { key: "settings" },
      h(
        "label.field",
        {},
        t("class_name"),
        input("name", { value: className(), maxlength: 100, required: true, onchange }),
      ),
      cards > 0 &&
        checkbox(t("set_review"), current().has_review, (is_on) => editPupils("review", { is_on })),
      h(
        "p.actions.small",
        {},
        goButton("private_link", classPath("link")),
        pupils.length + guests.length > 0 && goButton("end_year", classPath("year")),
        goButton("delete_class", classPath("delete"), "danger"),
      ),
    ),
    keptNote(),
    h("p.actions", { key: "back" }, isOnDesk(id) ? goButton("your_desk", "/desk") : goButton("to_start", "")),
  );
}
