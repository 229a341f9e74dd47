// The entry to the teacher's half of the page. It follows the address to one of the `routes`, takes any place
// on the server that this needs, and draws it.

import { act, button, changed, h, letGo, state, t } from "../core/index.js";
import { announce, takeTyping } from "../round/index.js";
import { go, goButton, route } from "./base/address.js";
import { contact } from "./base/contact.js";
import { enter, fetchClass, isPlaceIn } from "./base/current.js";
import { fetchClasses } from "./base/links.js";
import { teacher } from "./base/state.js";
import { question, redeem } from "./desk/arriving.js";
import { linkScreen, mustKeepLink } from "./desk/link.js";
import { sendUnsent } from "./homework/editor.js";
import { fitStage } from "./lesson/fit.js";
import { forgetSameWords } from "./setup/lesson.js";
import { review } from "./lists/review.js";
import { ROUTES } from "./routes.js";
import { keyForm } from "./setup/key.js";
import { openWorkplace } from "./setup/opening.js";
import { dictate } from "./voice/recordings.js";

/** Makes the teacher's state, and takes the keyboard. */
export async function prepare() {
  await openWorkplace();
  await fetchClasses().catch(() => {});
  takeTyping();
  addEventListener("resize", fitStage);
}

/** Leaves what the last screen had. The teacher keeps their place while they stay in its class or homework. */
function leaveScreen() {
  const { id, work } = route();
  const staysInside = isPlaceIn(state.place, work);
  if (!staysInside && (state.place || state.stopped || state.offered.length)) letGo();
  if (!staysInside) Object.assign(teacher(), { assigned: null, unsent: {} });
  if (teacher().current?.id !== id)
    Object.assign(teacher(), { current: null, filter: { kind: "", group: "", from: "", to: "" } });
  Object.assign(teacher(), {
    reached: null,
    keyed: null,
    report: null,
    panel: "",
    pastDue: "",
    copied: null,
    isRevealed: false,
  });
  Object.assign(teacher(), {
    roster: { text: "", answers: {} },
    shapes: {},
    adding: null,
    removed: [],
    hasDownloaded: false,
  });
  Object.assign(state, { verdict: "", confirming: "" });
  forgetSameWords();
}

/** Goes to the screen that the address names. */
export async function follow() {
  if (state.secret) {
    letGo();
    return state.secret.kind === "open" && redeem(state.secret.code);
  }
  const [{ id, work, name, detail }, address] = [route(), location.hash];
  const screen = ROUTES[name];
  if (!screen) return go(state.about.keep_days ? "/desk" : "", true);
  leaveScreen();
  let hasFailed = true;
  try {
    if (screen.place) await enter(work);
    else if (id && !(screen.isInRoom && state.room)) await fetchClass();
    if (address === location.hash && (!screen.place || state.place)) await screen.load?.(detail);
    hasFailed = false;
  } finally {
    if (address === location.hash) teacher().reached = { address, hasFailed };
  }
}

/** Does what depends on what has just been drawn. */
export function drawn() {
  // Another computer has taken the lesson, which this screen does not need.
  if (state.stopped === "replaced" && !ROUTES[route().name]?.place) {
    letGo();
    act(follow)();
  }
  fitStage();
  review();
  ROUTES[route().name]?.drawn?.();
}

/** Tells of `message`. A new word takes the stage from any panel. @param {Message} message */
export function heard(message) {
  if (message.event === "resumed" && teacher().reached)
    act(teacher().reached?.hasFailed ? follow : sendUnsent)();
  if (!message.in_room) return;
  announce(message);
  if (message.event !== "started") return;
  teacher().panel = "";
  dictate(message).then(changed);
}

/** What takes the place of a screen that could not be loaded. */
function failure() {
  const isGone = ["no_class", "unknown_work", "expired"].includes(state.problem);
  return h(
    "section.card",
    { key: "failure" },
    h("h1", {}, isGone ? t(`stop_${state.problem}`) || t("stop_no_homework") : t("not_loaded")),
    isGone && h("p", {}, t(`advice_${state.problem}`)),
    contact(),
    h("p.actions", {}, button(t("try_again"), act(follow), "main"), goButton("to_start", "")),
  );
}

/** Whichever of the teacher's screens is open. */
export function draw() {
  const [{ name, detail }, { reached, keyed }] = [route(), teacher()];
  const screen = ROUTES[name];
  if (state.secret && state.secret.kind !== "open") return question(state.secret);
  if (!screen || reached?.address !== location.hash) return undefined;
  if (reached.hasFailed) return failure();
  if (keyed) return keyForm(keyed);
  if (mustKeepLink() && !screen.isSetup) return linkScreen();
  const warning =
    state.board?.unsaved && h("p.caution", { key: "unsaved", role: "alert" }, t("server_not_saving"));
  return [warning, screen.draw(detail)];
}
