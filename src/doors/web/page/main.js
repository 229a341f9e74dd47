// Starts the page, and draws whichever screen the state calls for.

import { act, begin, leave } from "./core/session.js";
import { h, patch, speak } from "./core/dom.js";
import { chooseLanguage, t } from "./core/language.js";
import { isHost, onChange, state } from "./core/state.js";
import { frame, interruption } from "./screens/frame.js";

/** Screens are fetched when first needed, so that a pupil never loads the teacher's. */
const SCREENS = {
  start: () => import("./screens/start.js"),
  join: () => import("./screens/join.js"),
  solo: () => import("./screens/solo.js"),
  room: () => import("./screens/room.js"),
  teach: () => import("./teach/teach.js"),
};

/** @type {Map<string, (() => Child) | null>} */
const loaded = new Map();
const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {Element | null} */
let lastHeading = null;
/** @type {Element | null} */
let lastNext = null;
let lastScreen = "";

/** The screen that the player is on. @returns {Child} */
function screen() {
  const name = !state.room ? state.screen : state.room.class && isHost() ? "teach" : "room";
  // Going on from the start gives the browser's Back button somewhere to go.
  if (lastScreen === "start" && name !== "start" && !history.state) history.pushState(true, "");
  // What was last spoken stays in the page, and may be an answer of the game that was left.
  if (lastScreen !== "start" && name === "start") speak("");
  lastScreen = name;
  if (!loaded.has(name)) {
    loaded.set(name, null);
    SCREENS[name]()
      .then(
        (module) => loaded.set(name, module.draw),
        () => (state.stopped = "unloaded"),
      )
      .then(draw);
  }
  return loaded.get(name)?.() ?? h("p.quiet", {}, t("loading"));
}

/** Brings the page up to date. If that takes the focus away, it goes to what comes next. */
function draw() {
  const before = document.activeElement;
  patch(app, frame(interruption() ?? screen()));
  const heading = app.querySelector("h1");
  document.title = [heading?.dataset.title ?? heading?.textContent, t("title")].filter(Boolean).join(" · ");
  const next = app.querySelector("[data-next]");
  const isLost =
    document.activeElement === document.body && (before !== document.body || heading !== lastHeading);
  if (isLost || (next && next !== lastNext))
    /** @type {HTMLElement | null} */ (next ?? heading)?.focus({ preventScroll: true });
  lastNext = next;
  if (heading !== lastHeading) scrollTo(0, 0);
  lastHeading = heading;
}

await chooseLanguage();
onChange(draw);
addEventListener("hashchange", act(begin));
addEventListener(
  "popstate",
  act(() => location.hash || state.room || history.state || leave()),
);
// Countdowns are drawn from the time that has passed since the server last spoke.
setInterval(() => state.room?.counting && draw(), 250);
act(begin)();
