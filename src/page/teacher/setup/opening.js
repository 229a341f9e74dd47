// What the screens that take words do before they are first drawn.

import { ask, attempt } from "../../core/index.js";
import { findVoices } from "../../round/index.js";
import { go } from "../base/address.js";
import { refreshLists, watchOtherTabs } from "../base/saved-lists.js";
import { openList, prepareTeacher } from "../base/state.js";
import { readTyped } from "../lists/reading.js";
import { receive } from "../lists/sharing.js";

/** @type {Promise<void> | undefined} */
let opening;

/** Makes the teacher's state, finds the voices, and learns whether the server has a database. */
async function open() {
  findVoices();
  await Promise.all([prepareTeacher(), ask("/about").catch(() => {})]);
  watchOtherTabs();
}

/** Does that once. */
export const openWorkplace = () => (opening ??= open());

/** Fetches the lists, and reads any lines that were typed just before a reload. The desk's may be slow to come. */
export const openLists = () =>
  attempt(async () => {
    await refreshLists();
    const typed = openList("typed");
    if (typed) await readTyped(typed);
  });

/** Goes to the setup of a lesson, with the list that a link's `fragment` holds. @param {string} fragment */
export async function openSharedList(fragment) {
  await openWorkplace();
  await refreshLists().catch(() => {});
  receive(fragment);
  go("/lesson");
}
