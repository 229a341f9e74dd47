// The way into homework, to print or to paste, and the teacher's controls.

import { button, h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { act } from "../../core/session.js";
import { state } from "../../core/state.js";
import { copyable } from "../../ui/copyable.js";
import { invitation, joinLink } from "../../ui/invite.js";
import { timeOf } from "../base/dates.js";
import { teacher, goTo } from "../base/state.js";
import { keptNote, toStart } from "../base/leaving.js";
import { openReport } from "../report/fetching.js";
import { change } from "./editor.js";

/** Opens the screen for changing the homework, on which nothing has been saved yet. */
function edit() {
  state.verdict = "";
  goTo("editing");
}

/** The screen. It shows no word and no name. @param {Homework} work */
export function handout({ title, due, words, code }) {
  const isLocked = teacher().assigned?.settings.lock === "on";
  const tool = (/** @type {string} */ name, /** @type {() => unknown} */ action, kind = "") =>
    button(t(name), act(action), kind);
  return h(
    "div.setup",
    { key: "handout" },
    h(
      "section.card.handout",
      {},
      h("h1", { dir: "auto" }, title ?? t("untitled_homework")),
      h("p", {}, t("homework_due", { due: timeOf(due) }), " · ", t("words", { n: words })),
      invitation(`${code}`),
      isLocked && h("p.caution", {}, t("locked_note")),
      copyable(t("pupils_link"), joinLink(`${code}`)),
    ),
    h(
      "p.actions",
      {},
      tool("see_report", () => openReport(), "main"),
      tool("print", () => print()),
      tool("change_homework", edit),
      tool(isLocked ? "unlock" : "lock", () => change(`/set lock ${isLocked ? "off" : "on"}`)),
      tool("private_link", () => goTo("link")),
      tool("to_start", toStart),
    ),
    keptNote(),
    h(
      "p.actions.small",
      { key: "delete" },
      tool("delete_class_homework", () => goTo("deleting"), "danger"),
    ),
  );
}
