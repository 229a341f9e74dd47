// Screens are fetched when first needed, so that a pupil never loads the teacher's.

import { changed, state } from "../core/index.js";

/** @type {Record<ScreenName, () => Promise<PageScreen>>} */
const SCREENS = {
  start: () => import("./start.js"),
  join: () => import("../pupil/join.js"),
  solo: () => import("./solo.js"),
  room: () => import("../pupil/room.js"),
  homework: () => import("../pupil/homework.js"),
  friends: () => import("./friends.js"),
  card: () => import("../pupil/card.js"),
  classes: () => import("../teacher/desk/start-panel.js"),
  teacher: () => import("../teacher/main.js"),
  practice: () => import("../teacher/practice.js"),
};

/** Each screen that has been asked for. @type {Map<ScreenName, Promise<PageScreen | undefined>>} */
const asked = new Map();
/** Those that are ready. @type {Map<ScreenName, PageScreen>} */
const screens = new Map();

/** The screen called `name`, if it is ready. @param {ScreenName} name */
export const loaded = (name) => screens.get(name);

/** Fetches and prepares the screen called `name`. @param {ScreenName} name */
async function fetchScreen(name) {
  const screen = await SCREENS[name]().catch(() => void (state.stopped = "unloaded"));
  await screen?.prepare?.();
  if (screen) screens.set(name, screen);
  changed();
  return screen;
}

/** Has that done once, and gives the screen. @param {ScreenName} name */
export function load(name) {
  if (!asked.has(name)) asked.set(name, fetchScreen(name));
  return asked.get(name);
}
