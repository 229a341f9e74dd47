// Screens are fetched when first needed, so that a pupil never loads the teacher's.

import { changed, state } from "../core/state.js";

/** @type {Record<ScreenName, () => Promise<PageScreen>>} */
const SCREENS = {
  start: () => import("./start.js"),
  join: () => import("../pupil/join.js"),
  solo: () => import("./solo.js"),
  room: () => import("../pupil/room.js"),
  homework: () => import("../pupil/homework.js"),
  friends: () => import("./friends.js"),
  classes: () => import("../teacher/desk/classes.js"),
  teach: () => import("../teacher/main.js"),
  assign: () => import("../teacher/homework/assign.js"),
  practice: () => import("../teacher/practice.js"),
};

/** Each screen that has been asked for, once it is ready. @type {Map<ScreenName, PageScreen | undefined>} */
const screens = new Map();

/** The screen called `name`, if it is ready. @param {ScreenName} name */
export const loaded = (name) => screens.get(name);

/** Fetches and prepares the screen called `name`, once. @param {ScreenName} name */
export function load(name) {
  if (screens.has(name)) return;
  screens.set(name, undefined);
  SCREENS[name]()
    .then(
      async (screen) => {
        await screen.prepare?.();
        screens.set(name, screen);
      },
      () => (state.stopped = "unloaded"),
    )
    .then(changed);
}
