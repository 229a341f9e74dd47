// Starts the page, and keeps it showing the screen that the state calls for.

import {
  act,
  aids,
  begin,
  changed,
  chooseLanguage,
  guardPresses,
  h,
  hear,
  hold,
  homework,
  isTeaching,
  leave,
  onChange,
  openSession,
  patch,
  recall,
  soundSwitch,
  speak,
  state,
  t,
  takeSecret,
} from "./core/index.js";
import { frame, interruption } from "./ui/frame.js";
import { load, loaded } from "./screens/load.js";

/** What was on show after the last drawing. */
const shown = {
  screen: "",
  heading: /** @type {Element | null} */ (null),
  next: /** @type {Element | undefined} */ (undefined),
};

/** It is fetched once it is switched on. @type {Promise<typeof import("./play/sound.js")> | undefined} */
let sound;

const aidsStyle = h("link", { rel: "stylesheet", href: "pupil/aids.css" });

/** The screen that the player is on. @returns {ScreenName} */
function screenName() {
  if (isTeaching()) return "teacher";
  if (homework()) return "homework";
  if (!state.room || state.screen === "practice") return state.screen;
  return state.room.class ? "room" : "friends";
}

/** Does what goes with a change of screen. @param {ScreenName} name */
function enter(name) {
  // Going on from the start gives the browser's Back button somewhere to go.
  if (shown.screen === "start" && !history.state && !isTeaching()) history.pushState(true, "");
  // What was last spoken stays in the page, and may be an answer of the game that was left.
  if (name === "start") speak("");
  shown.screen = name;
  if (name === "practice") load(name)?.then((screen) => screen?.follow?.());
  const isTeachers = recall("desk") || recall("tabDesk") || recall("classes")?.length || recall("host");
  if (name === "start" && isTeachers) load("classes")?.then((screen) => screen?.follow?.());
}

/** Has the page look as the aids of any child call for. */
function showAids() {
  const names = (document.documentElement.dataset.aids = Object.keys(aids()).join(" "));
  if (names && !aidsStyle.isConnected) document.head.append(aidsStyle);
}

/** Brings `app` up to date. If that takes the focus away, it goes to what comes next. @param {Element} app */
function show(app) {
  const [name, before] = [screenName(), document.activeElement];
  if (name !== shown.screen) enter(name);
  // A child whose card is being looked up never sees the start, and so need not fetch it.
  if (name !== "start" || state.stopped !== "resuming") load(name);
  if (state.place?.isCard) load("card");
  showAids();
  patch(app, frame(interruption() ?? loaded(name)?.draw() ?? h("p.quiet", {}, t("loading"))));
  const heading = app.querySelector("h1");
  document.title = [heading?.dataset.title ?? heading?.textContent, t("title")].filter(Boolean).join(" · ");
  const next = [...app.querySelectorAll("[data-next]")].at(-1);
  const [isNew, hasNewNext] = [heading !== shown.heading, next && next !== shown.next];
  if (hasNewNext || (document.activeElement === document.body && (before !== document.body || isNew)))
    /** @type {HTMLElement | null} */ (next ?? heading)?.focus({ preventScroll: true });
  if (isNew) scrollTo(0, 0);
  else if (hasNewNext) next?.scrollIntoView({ block: "nearest" });
  if (isNew && shown.heading) hold();
  Object.assign(shown, { heading, next });
  loaded(name)?.drawn?.();
  if (state.sound[soundSwitch()])
    (sound ??= import("./play/sound.js")).then(
      (player) => player.playMoment(),
      () => {},
    );
}

/** Takes `message` in, and passes it on to the screen that is open. @param {Message} message */
function heard(message) {
  const screen = hear(message) && loaded(screenName());
  if (!screen || !screen.heard) return;
  screen.heard(message);
  sound?.then(
    (player) => player.playCue(message),
    () => {},
  );
}

/** Starts everything. @param {Element} app */
async function start(app) {
  takeSecret();
  await chooseLanguage();
  onChange(() => show(app));
  guardPresses();
  openSession(heard);
  const follow = act(async () => {
    takeSecret();
    if (isTeaching()) return (await load("teacher"))?.follow?.();
    const { challenge, list } = (await begin()) ?? {};
    if (challenge) await (await import("./screens/solo.js")).accept(challenge);
    if (list) await (await import("./teacher/setup/opening.js")).openSharedList(list);
  });
  addEventListener("hashchange", follow);
  addEventListener(
    "popstate",
    act(() => location.hash || state.room || homework() || history.state || leave()),
  );
  // Countdowns are drawn from the time that has passed since the server last spoke.
  setInterval(() => state.board?.counting && changed(), 250);
  follow();
}

// A browser that is too old has been told so in its place.
const app = document.getElementById("app");
if (app) start(app);
