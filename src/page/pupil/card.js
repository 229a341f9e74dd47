// What a child sees once they have shown their card: their name, and what is set for them.

import {
  act,
  addTexts,
  ask,
  button,
  changed,
  h,
  homework,
  isCardStale,
  leave,
  locale,
  onwardLine,
  save,
  state,
  t,
} from "../core/index.js";
import { findVoices, icon, task } from "../round/index.js";

/** The list is asked for this often, so that a lesson shows soon after the teacher has opened it. */
const REFRESH_TIME = 4000;

/** The round that the child was last seen in. A lesson that goes on counts as their being there. */
let round = 0;

/** Forgets the card if its child has gone. Otherwise notes that they `areThere`, if they are. */
function attend(areThere = false) {
  const { place } = state;
  if (!place?.isCard) return;
  if (isCardStale(place)) {
    leave();
    changed();
  } else if (areThere || !place.touched) {
    place.touched = Date.now();
    save(true);
  }
}

/** Starts to watch for the child's leaving, and to keep the list fresh. */
export function prepare() {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => attend(true), true);
  addEventListener("storage", () => attend());
  document.addEventListener("visibilitychange", () => attend());
  setInterval(() => {
    attend(round !== (round = state.room?.round ?? 0));
    if (state.place?.isCard && !state.room && !homework() && !state.stopped && !document.hidden) refresh();
  }, REFRESH_TIME);
  attend();
  findVoices();
  return addTexts("text/card");
}

/** Asks for the list, and finds out if the card no longer works. */
const refresh = () =>
  ask("/work").catch(
    ({ message }) => message === "unknown_token" && (leave(), (state.stopped = "no_card"), changed()),
  );

/** Opens `work` where the child left it. @param {Work} work */
async function open({ number, kind }) {
  const board = await ask(`/work ${number}`);
  if (state.place) state.place.work = number;
  save(true);
  if (kind !== "lesson" && !board.homework?.activity) await ask(onwardLine(board));
}

/** The button for `work`. The one `at` the top looks like the main button of every other screen. @param {Work} work @param {number} at */
function choice(work, at) {
  const { kind, title, due, left, ended } = work;
  const isLesson = kind === "lesson";
  const isTest = kind === "test";
  const isReview = kind === "review";
  const date = new Date(due ?? 0).toLocaleDateString(locale(), {
    weekday: "long",
    day: "numeric",
    month: "long",
  });
  return h(
    `button.choice.${isLesson || (isTest && left) ? "daily" : !left ? "done" : at ? "" : "first"}`,
    { key: work.number, onclick: act(() => open(work)) },
    h(
      "i",
      { "aria-hidden": true },
      left === 0 ? icon("tick") : isLesson || isTest ? "★" : icon(isReview ? "again" : "write"),
    ),
    h(
      "b",
      { dir: "auto" },
      isLesson
        ? t("todays_lesson")
        : isTest
          ? [t("my_test"), title && ` · ${title}`]
          : (title ?? t(isReview ? "my_review" : "my_homework")),
    ),
    !isLesson &&
      h(
        "span",
        {},
        left
          ? [t("words_left", { n: left }), !isTest && due && ` · ${date}`]
          : t(ended ? "my_marks" : "finished"),
      ),
  );
}

/** The whole screen. A test comes first, what is finished last, and what is overdue before that. */
export function draw() {
  const { place, work } = state;
  if (!place || !work) return h("p.quiet", {}, t("loading"));
  const rank = (/** @type {Work} */ { kind, left, due }) =>
    left === 0 ? 2 : kind === "test" ? -1 : Number(Date.parse(due ?? "") < Date.now());
  const set = work.filter(({ words }) => words !== 0).sort((a, b) => rank(a) - rank(b));
  const hello = t("hello_child", place);
  return h(
    "section.card.home",
    {},
    task(hello, `${hello} ${t(set.some(({ left }) => left !== 0) ? "do_choose" : "nothing_set")}`),
    h("p.actions", {}, button(t("not_me"), act(leave))),
    set.length ? set.map(choice) : h("p", {}, t("nothing_set")),
    h("p.actions", { key: "bye" }, button(t("goodbye"), act(leave))),
  );
}
