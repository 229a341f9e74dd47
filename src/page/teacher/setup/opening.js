// What the screens that take a teacher's words do before they are first drawn.

import { act } from "../../core/session.js";
import { findVoices } from "../../play/voice.js";
import { prepareTeacher, openList } from "../base/state.js";
import { readTyped } from "../lists/reading.js";
import { receive } from "../lists/sharing.js";
import { watchOtherTabs } from "../base/shelf.js";

/** @type {Promise<void> | undefined} */
let opening;

/** Opens the desk and the lists that this browser has kept, and finds the voices. */
async function open() {
  findVoices();
  await prepareTeacher();
  const typed = openList("typed");
  if (typed) act(readTyped)(typed);
  watchOtherTabs();
}

/** Does that once. */
export const openWorkplace = () => (opening ??= open());

/** Goes to the setup of a lesson, with the list that a link's `fragment` holds. @param {string} fragment */
export const openSharedList = (fragment) => openWorkplace().then(() => receive(fragment));
