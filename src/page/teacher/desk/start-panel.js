// What the start page shows a teacher: their latest classes, and the way to their desk.

import { ask, changed, h, state, t } from "../../core/index.js";
import { goButton } from "../base/address.js";
import { deskLink, fetchClasses } from "../base/links.js";
import { prepareTeacher, teacher } from "../base/state.js";
import { allClasses, classList } from "./classes.js";
import { offer } from "./offer.js";

/** With a desk, the rest are there. */
const MAX_SHOWN = 5;

/** Makes the teacher's state, and learns whether the server has a database. */
export const prepare = () => Promise.all([prepareTeacher(), ask("/about").catch(() => {})]);

/** Fetches the desk's classes. It leaves alone whatever the start page has to say. */
export const follow = () =>
  fetchClasses()
    .catch(() => {})
    .then(changed);

/** What leads a teacher whose own server is still empty to their backup. */
const wayToRestore = () =>
  teacher().canBackUp &&
  h(
    "p.actions.small.restore",
    { key: "restore" },
    h("span.quiet", {}, t("new_computer")),
    goButton("restore_backup", "/backup"),
  );

/** The card, if there is anything for it. */
export function draw() {
  const [classes, hasDesk] = [allClasses(), state.about.keep_days && deskLink()];
  if (!classes.length && !(hasDesk && (hasDesk.isKept || teacher().classes === null))) return wayToRestore();
  const way = hasDesk && h("p.actions", {}, goButton("your_desk", "/desk", "main"));
  return classList(hasDesk ? classes.slice(0, MAX_SHOWN) : classes, [offer(), way]);
}
