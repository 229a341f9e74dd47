// The teacher's page for homework: setting it, handing it out, changing it, and its report.

import { act } from "../../core/session.js";
import { homework } from "../../core/state.js";
import { teacher } from "../base/state.js";
import { keyForm } from "../setup/key.js";
import { openWorkplace } from "../setup/opening.js";
import { sideView } from "../side-views.js";
import { editor, fetchAssigned } from "./editor.js";
import { handout } from "./handout.js";
import { apply, setup } from "./setup.js";

export { review as drawn } from "../lists/review.js";

/** Opens the desk, and any homework that a reload has come back to. */
export async function prepare() {
  await openWorkplace();
  if (homework()) act(fetchAssigned)();
}

/** Fetches the homework that `message` says has been opened again. @param {Message} message */
export const heard = ({ event }) => event === "resumed" && act(fetchAssigned)();

/** Whichever of the screens is open. */
export function draw() {
  const [work, { view }] = [homework(), teacher()];
  if (!work && view === "key") return keyForm(apply);
  if (!work || view === "setup") return setup();
  return sideView() ?? (view === "editing" ? editor(work) : handout(work));
}
