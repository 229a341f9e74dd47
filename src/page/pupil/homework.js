// A pupil's homework: who they are, one word after another, and what they have learned.

import {
  act,
  addTexts,
  ask,
  askAt,
  button,
  forgetLastPlace,
  goHome,
  h,
  homework,
  letGo,
  locale,
  save,
  state,
  t,
  toJoin,
} from "../core/index.js";
import {
  announce,
  attemptBox,
  balloons,
  clueText,
  confetti,
  cue,
  difference,
  findVoices,
  giveOnce,
  isDealt,
  table,
  takeTyping,
} from "../round/index.js";
import { copyable } from "../ui/copyable.js";
import { notMe, twoPresses } from "../ui/frame.js";

const WAITING_TIME = 4000;

/** Fetches the words of this screen, and finds a voice. */
export async function prepare() {
  takeTyping();
  setInterval(look, WAITING_TIME);
  await Promise.all([addTexts("text/homework"), findVoices()]);
  giveWord();
}

/** Homework has no notices, so this asks whether a test has ended, or has opened while answers are on show. */
function look() {
  const { board, place, results, stopped } = state;
  if (!homework() || stopped) return;
  if (results?.length === 0) ask("/start").catch(() => {});
  else if (place?.isCard && homework()?.kind === "practice" && (results || board?.outcome))
    ask("/who").catch(() => {});
}

/** Tells the pupil of `message`. @param {Message} message */
export function heard(message) {
  if (message.event === "attempt_taken") act(next)(message);
  if (state.place?.isCard && ["test_open", "not_open"].includes(message.code)) goHome();
  announce(message);
  giveWord();
}

/** Gives the word in play, unless the pupil is being asked something else. */
const giveWord = () => isAsking() || giveOnce(state.board);

/** Whether the pupil must say if the device is to remember them. */
const isAsking = () => state.place?.isListed === undefined || state.confirming === "pause";

/** Deals the word after `board`, or gets the ending. @param {Board} board */
const next = (board) => askAt(board, "/start");

/** Leaves the homework to whoever has the device next. */
function stop() {
  forgetLastPlace();
  letGo();
}

/** How many words have been learned, as a bar and in words. @param {Homework} work */
function progress({ words, learned, kind }) {
  if (kind === "test") return null;
  const text = t("learned_of", { learned, words });
  return h("p.learned", {}, h("progress", { max: words || 1, value: learned, "aria-label": text }), text);
}

/** The link that opens `place` on another device. @param {Place} place */
function ownLink({ code, token }) {
  const link = `${location.origin}${location.pathname}#me=${code}.${token}`;
  return h("details", {}, h("summary", {}, t("other_device")), copyable(t("own_link"), link));
}

/** The card that greets the pupil, or sees them off. @param {Homework} work @param {Board} board @param {Place} place */
function welcome(work, board, place) {
  const isLeaving = state.confirming === "pause";
  const goOn = (/** @type {boolean} */ isListed) =>
    act(() => {
      Object.assign(place, { isListed });
      save(true);
      state.confirming = "";
      if (isLeaving) return stop();
      return isDealt(board) ? giveWord() : next(board);
    });
  const change = act(() => {
    stop();
    return toJoin(`${place.code}`).then(
      () => (state.offered = state.offered.filter(({ token }) => token !== place.token)),
    );
  });
  const due = new Date(work.due).toLocaleString(locale(), { dateStyle: "full", timeStyle: "short" });
  return h(
    "section.card",
    { key: `${isLeaving}` },
    h("h1", { dir: "auto" }, work.title ?? t("homework")),
    h("p", {}, !isLeaving && t("hello", place), " ", t("due_on", { due })),
    progress(work),
    isAsking()
      ? [
          h("h2", {}, t("remember_me")),
          h(
            "p.actions",
            {},
            button(t("remember_yes"), goOn(true), "main"),
            button(t("remember_no"), goOn(false)),
          ),
          h("p.quiet", {}, t("remember_note")),
        ]
      : h("p.actions", {}, button(t("continue"), goOn(Boolean(place.isListed)), "main")),
    ownLink(place),
    h(
      "p.actions.small",
      {},
      isLeaving
        ? button(
            t("back"),
            act(() => (state.confirming = "")),
          )
        : button(t("someone_else"), change),
    ),
  );
}

/** The card for a child who is between words with no board, as when the teacher has changed one. @param {Homework} work @param {Board} board */
function resumption(work, board) {
  const goOn = button(
    t("continue"),
    act(() => next(board)),
    "main",
  );
  return h(
    "section.card",
    {},
    h("h1", { dir: "auto" }, work.title ?? t("homework")),
    progress(work),
    h("p.actions", {}, goOn, notMe()),
  );
}

/** What the pupil has learned, and what to practise. @param {Homework} work @param {Learning[]} results */
function ending(work, results) {
  const isTest = work.kind === "test";
  const word = (/** @type {Learning} */ { puzzle, attempt, first_try }) =>
    attempt && !first_try ? h("li", {}, difference(attempt, puzzle)) : h("li.chip", {}, h("bdi", {}, puzzle));
  const group = (/** @type {string} */ title, /** @type {(own: Learning) => boolean} */ isIn) =>
    results.some(isIn) && [h("h2", {}, t(title)), h("ul.chips", {}, results.filter(isIn).map(word))];
  return h(
    "section.card.waiting",
    {},
    confetti(),
    balloons(7, 7, "won"),
    h("h1", {}, isTest ? t("test_mark", { right: work.learned, words: work.words }) : t("homework_done")),
    progress(work),
    group(isTest ? "spelt_right" : "at_once", (own) => own.first_try),
    group("now_learned", (own) => own.learned && !own.first_try),
    group("to_practise", (own) => !own.learned),
  );
}

/** The word in play in a test, or the wait for its end. @param {Homework} work @param {Board} board */
function sitting({ position, words }, board) {
  if (state.results)
    return h(
      "section.card.waiting",
      { key: "waiting" },
      balloons(7, 7, "won"),
      h("h1", {}, t("homework_done")),
      h("p", {}, t("wait_for_marks")),
    );
  const voice = cue(board);
  return h(
    "section.table.sitting",
    {},
    h("h1", {}, t("word_of", { position, words })),
    h("p.clue", { dir: "auto" }, board.clueless && !voice ? t("listen_to_teacher") : clueText(board)),
    voice,
    attemptBox(board, "next_word"),
  );
}

/** The whole screen. */
export function draw() {
  const [{ board, place, results }, work] = [state, homework()];
  if (!board || !place || !work) return null;
  if (board.event === "attempt_taken" && !state.problem) return h("p.quiet", {}, t("loading"));
  if (place.isCard && !results && !isDealt(board)) return resumption(work, board);
  if (isAsking() || !(results || isDealt(board))) return welcome(work, board, place);
  const onward = button(
    t(work.left ? "next_word" : "see_results"),
    act(() => next(board)),
    "main",
    { "data-next": true },
  );
  const pause = act(() => (place.isCard ? goHome() : place.isListed ? stop() : (state.confirming = "pause")));
  return h(
    "div.play",
    {},
    results?.length
      ? ending(work, results)
      : work.kind === "test"
        ? sitting(work, board)
        : [progress(work), table(board, null, onward, cue(board))],
    h(
      "p.actions.small",
      {},
      place.isCard ? notMe() : h("bdi.quiet", {}, place.name),
      !results &&
        !board.outcome &&
        twoPresses(work.kind === "test" ? "pass_word" : "give_up", () => askAt(board, "/stop")),
      button(t(!results ? "stop_for_now" : place.isCard ? "back" : "to_start"), pause, "", { key: "pause" }),
    ),
  );
}
