// The teacher's page: setting a lesson up, projecting it, and its report.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/state.js";
import { announce } from "../play/announce.js";
import { takeTyping } from "../play/typing.js";
import { giveOnce } from "../play/voice.js";
import { teacher } from "./base/state.js";
import { ending } from "./lesson/ending.js";
import { fitStage } from "./lesson/fit.js";
import { keyForm } from "./setup/key.js";
import { apply } from "./lesson/lesson.js";
import { review } from "./lists/review.js";
import { openWorkplace } from "./setup/opening.js";
import { sideView } from "./side-views.js";
import { projector } from "./lesson/projector.js";
import { setup } from "./setup/setup.js";

/** Opens the desk, and takes the keyboard. */
export async function prepare() {
  await openWorkplace();
  takeTyping();
  addEventListener("resize", fitStage);
}

/** Does what depends on what has just been drawn. */
export function drawn() {
  fitStage();
  review();
}

/** Tells of `message`. A new word takes the stage from any panel. @param {Message} message */
export function heard(message) {
  announce(message);
  if (message.event !== "started") return;
  teacher().panel = "";
  giveOnce(message);
}

/** Whichever of the teacher's screens is open. */
export function draw() {
  const [{ room, board }, { view }] = [state, teacher()];
  if (!room && view === "key") return keyForm(apply);
  if (!room || !board || view === "setup") return setup(room);
  const screen = sideView() ?? (view === "ending" ? ending(room) : projector(room, board));
  return [board.unsaved && h("p.caution", { key: "unsaved", role: "alert" }, t("server_not_saving")), screen];
}
