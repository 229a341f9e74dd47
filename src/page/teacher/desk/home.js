// The desk's own screens: all its classes, its lists, and making a class.

import { act, form, h, submit, t } from "../../core/index.js";
import { classPath, go, goButton } from "../base/address.js";
import { contact } from "../base/contact.js";
import { workingDesk } from "../base/links.js";
import { choose, teacher } from "../base/state.js";
import { makeClass } from "../setup/lesson.js";
import { chooseFile } from "../lists/reading.js";
import { withKey } from "../setup/key.js";
import { dropZone, nameField } from "../setup/setup.js";
import { words } from "../setup/words.js";
import { allClasses, classList } from "./classes.js";
import { offer } from "./offer.js";

/** The desk. */
export function home() {
  const more = h("p.actions", {}, goButton("new_class", "/new", "main"), goButton("quick_lesson", "/lesson"));
  return h(
    "div.setup",
    { key: "desk" },
    h("h1", {}, t("your_desk")),
    offer(),
    classList(allClasses(), more),
    h(
      "p.actions",
      {},
      goButton("source_saved", "/lists"),
      workingDesk() && goButton("desk_link", "/link"),
      teacher().canBackUp && goButton("backup", "/backup"),
      goButton("to_start", ""),
    ),
    teacher().classes !== null && contact(),
  );
}

/** Has the screen of lists open on the saved ones, or else on an empty box. */
export function openOwnLists() {
  if (teacher().source === "ready") choose({ source: teacher().lists.length ? "saved" : "typed" });
}

/** The teacher's own lists, with no lesson to set up. */
export function lists() {
  return h(
    "div.setup",
    { key: "lists", ...dropZone(chooseFile) },
    h("h1", {}, t("source_saved")),
    h("section.card.stack", {}, words(null, true)),
    h("p.actions.finish", {}, goButton("back", "/desk", "main")),
  );
}

/** The form that makes a class, and goes on to its roster. */
export function newClass() {
  const make = async () => {
    if (teacher().isBusy) return;
    teacher().isBusy = true;
    await withKey(async (key) => go(classPath("roster", (await makeClass(key)).id), true)).finally(
      () => (teacher().isBusy = false),
    );
  };
  return h(
    "section.card",
    { key: "new" },
    h("h1", {}, t("new_class")),
    form(
      "stack",
      act(make),
      nameField(),
      h("p.actions", {}, submit(t("make_class")), goButton("back", "/desk")),
    ),
  );
}
