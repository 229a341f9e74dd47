// The teacher's page: setting a lesson up, projecting it, and its report.

import { h } from "../core/dom.js";
import { addTexts } from "../core/language.js";
import { act } from "../core/session.js";
import { state } from "../core/state.js";
import { announce } from "../play/announce.js";
import { takeTyping } from "../play/typing.js";
import { learnPages } from "../screens/invite.js";
import { desk, openDesk, openList } from "./desk.js";
import { readTyped } from "./lists/reading.js";
import { watchOtherTabs } from "./lists/stored.js";
import { projector } from "./projector.js";
import { ending, report } from "./report.js";
import { setup } from "./setup.js";

/** Fetches the teacher's styles and words, and opens what this browser has kept. */
export async function prepare() {
  const style = h("link", { rel: "stylesheet", href: "teach/teach.css" });
  const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
  document.head.append(style);
  await Promise.all([styled, addTexts("teach/text"), learnPages()]);
  openDesk();
  const typed = openList("typed");
  if (typed) act(readTyped)(typed);
  watchOtherTabs();
  takeTyping();
}

/** Tells of `message`. A new word takes the stage from any panel. @param {Message} message */
export function heard(message) {
  if (message.event === "started") desk().panel = "";
  announce(message);
}

/** Whichever of the teacher's screens is open. */
export function draw() {
  const [{ room, board }, { view, report: fetched }] = [state, desk()];
  if (!room || !board || view === "setup") return setup(room);
  if (view === "report" && fetched) return report(fetched);
  return view === "ending" ? ending() : projector(room, board);
}
