// Ending a lesson, which keeps the class, and deleting the class, which does not.

import { button, h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { list, save } from "../../core/places.js";
import { act, ask } from "../../core/session.js";
import { state } from "../../core/state.js";
import { fitting, goTo } from "../base/state.js";
import { backButton, keptNote, toStart } from "../base/leaving.js";
import { openReport } from "../report/fetching.js";
import { downloadReport } from "../report/spreadsheet.js";

/** Ends the lesson for everyone, and goes to the start. */
async function finish() {
  await ask("/finish");
  save(true);
  toStart();
}

/** Deletes the class or the homework on the server, and takes it off the list. */
async function remove() {
  const code = state.place?.code ?? null;
  await ask("/close");
  list(code);
  toStart();
}

/** What a teacher sees before leaving the `room`. @param {Room} room */
export function ending(room) {
  return h(
    "section.card",
    { key: "ending" },
    h("h1", {}, t(room.lesson ? "end_title" : "later_title")),
    keptNote(),
    state.about.keep_days && h("p", {}, t(state.place?.isListed ? "find_on_start" : "find_by_link")),
    room.lessons > 0 &&
      h(
        "p.actions",
        {},
        button(
          t("download"),
          act(() => downloadReport(null)),
        ),
        button(
          t("see_report"),
          act(() => openReport()),
        ),
      ),
    h(
      "p.actions",
      { key: "end" },
      button(t(room.lesson ? "end_for_all" : "to_start"), act(finish), "main"),
      backButton(),
    ),
    h(
      "p.actions.small",
      { key: "delete" },
      button(
        t("delete_class"),
        act(() => goTo("deleting")),
        "danger",
      ),
    ),
  );
}

/** The question before a class or homework is deleted. */
export function deleting() {
  return h(
    "section.card",
    { key: "deleting" },
    h("h1", {}, t("delete_title", { name: state.place?.name || fitting("untitled") })),
    h("p", {}, fitting("delete_note")),
    h("p.actions", {}, backButton("main"), button(t("delete_for_good"), act(remove), "danger")),
  );
}
