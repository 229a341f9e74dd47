// The teacher's page: setting a lesson up, projecting it, and its report.

import { h } from "../core/dom.js";
import { addTexts } from "../core/language.js";
import { state } from "../core/state.js";
import { lesson } from "./lesson.js";
import { projector } from "./projector.js";
import { ending, report } from "./report.js";
import { setup } from "./setup.js";

const style = h("link", { rel: "stylesheet", href: "teach/teach.css" });
const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
document.head.append(style);
await Promise.all([styled, addTexts("teach/text")]);

/** Whichever of the teacher's screens is open. */
export function draw() {
  const { room } = state;
  if (!room) lesson.view = "projector";
  if (!room || lesson.view === "setup") return setup(room);
  if (lesson.view === "report" && lesson.report) return report(lesson.report);
  return lesson.view === "ending" ? ending() : projector(room);
}
