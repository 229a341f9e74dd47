// Ending a lesson, which keeps the class.

import { act, ask, button, h, state, t } from "../../core/index.js";
import { classPath, go, goButton, route } from "../base/address.js";
import { backButton, keptNote } from "../base/leaving.js";
import { classLink, isOnDesk } from "../base/links.js";
import { reportFile } from "../report/spreadsheet.js";
import { downloadButtons } from "../report/table.js";

/** Ends the lesson for everyone, and goes to the start. */
async function finish() {
  await ask("/finish");
  go("", true);
}

/** What a teacher sees before leaving the `room`. @param {Room} room */
export function ending(room) {
  const isListed = isOnDesk(route().id) || classLink(route().id)?.isListed;
  return h(
    "section.card",
    { key: "ending" },
    h("h1", {}, t(room.lesson ? "end_title" : "later_title")),
    keptNote(),
    state.about.keep_days && h("p", {}, t(isListed ? "find_on_start" : "find_by_link")),
    room.lessons > 0 &&
      h(
        "p.actions",
        {},
        downloadButtons("download", () => reportFile(null), ""),
        goButton("see_report", classPath("report")),
      ),
    h(
      "p.actions",
      { key: "end" },
      button(t(room.lesson ? "end_for_all" : "to_start"), act(finish), "main"),
      backButton(),
    ),
    h("p.actions.small", { key: "delete" }, goButton("delete_class", classPath("delete"), "danger")),
  );
}
