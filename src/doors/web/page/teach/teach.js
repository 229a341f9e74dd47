// The teacher's page: setting a lesson up, projecting it, and its report.

import { act } from "../core/session.js";
import { state } from "../core/state.js";
import { announce } from "../play/announce.js";
import { takeTyping } from "../play/typing.js";
import { desk, openDesk, openList } from "./desk.js";
import { deleting, ending } from "./ending.js";
import { keyForm } from "./key.js";
import { backButton } from "./leaving.js";
import { privateLink } from "./link.js";
import { readTyped } from "./lists/reading.js";
import { watchOtherTabs } from "./lists/stored.js";
import { projector } from "./projector.js";
import { report } from "./report.js";
import { setup } from "./setup.js";

/** Opens the desk, and the lists that this browser has kept. */
export async function prepare() {
  await openDesk();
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
  if (!room && view === "key") return keyForm();
  if (!room || !board || view === "setup") return setup(room);
  if (view === "report") return fetched ? report(fetched) : backButton();
  if (view === "link") return privateLink();
  if (view === "deleting") return deleting();
  return view === "ending" ? ending(room) : projector(room, board);
}
