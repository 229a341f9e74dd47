// The way into homework, to print or to paste, and the teacher's controls.

import { act, button, h, state, t } from "../../core/index.js";
import { copyable } from "../../ui/copyable.js";
import { invitation, joinLink } from "../../ui/invite.js";
import { classPath, goButton, route, workPath } from "../base/address.js";
import { timeOf } from "../base/dates.js";
import { keptNote } from "../base/leaving.js";
import { shareLinks } from "../base/share.js";
import { teacher } from "../base/state.js";
import { recordWork } from "../voice/recordings.js";
import { change } from "./editor.js";

/** The screen. It shows no word and no name. @param {Homework} work */
export function handout({ title, kind, due, words, code }) {
  const isLocked = teacher().assigned?.settings.lock === "on";
  const owner = teacher().current?.token ? teacher().current : null;
  const needsCards = owner && owner.cards > 0 && !owner.admits_guests;
  const lock = act(() => change(`/set lock ${isLocked ? "off" : "on"}`));
  return h(
    "div.setup",
    { key: "handout" },
    h(
      "section.card.handout",
      {},
      h("h1", { dir: "auto" }, title ?? t("untitled_homework")),
      h(
        "p",
        {},
        owner && [h("bdi", {}, owner.name), " · "],
        kind === "test" ? t("kind_test") : t("homework_due", { due: timeOf(due) }),
        " · ",
        t("words", { n: words }),
      ),
      invitation(needsCards ? null : code, Boolean(owner?.cards)),
      isLocked && h("p.caution", {}, t("locked_note")),
      !needsCards && copyable(t(owner?.cards ? "guests_link" : "pupils_link"), joinLink(`${code}`)),
      shareLinks(owner?.cards ? state.page : joinLink(`${code}`), title ?? t("untitled_homework")),
    ),
    Object.keys(teacher().unsent).length > 0 && h("p.caution", { role: "alert" }, t("has_unsaved")),
    h(
      "p.actions",
      {},
      kind === "test" && goButton("run_test", classPath(`test/${route().work}`), "main"),
      goButton("see_report", workPath("report"), kind === "test" ? "" : "main"),
      kind !== "test" && goButton("learning_sheets", classPath(`sheets/${route().work}`)),
      button(t("print"), () => print()),
      teacher().assigned?.settings.spell === "on" && recordWork(route().work),
      goButton("change_homework", workPath("words")),
      !needsCards && button(t(isLocked ? "unlock" : "lock"), lock),
      owner
        ? goButton("class_page", classPath())
        : [goButton("private_link", workPath("link")), goButton("to_start", "")],
    ),
    keptNote(),
    h("p.actions.small", { key: "delete" }, goButton("delete_class_homework", workPath("delete"), "danger")),
  );
}
