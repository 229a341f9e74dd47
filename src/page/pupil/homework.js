// A pupil's homework: one word after another, and what they have learned.

import {
  act,
  addTexts,
  ask,
  askAt,
  button,
  changed,
  goHome,
  h,
  homework,
  onwardLine,
  state,
  t,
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
  icon,
  instruction,
  isDealt,
  lettersOf,
  table,
  takeTyping,
  task,
} from "../round/index.js";
import { notMe, twoPresses } from "../ui/frame.js";

const WAITING_TIME = 4000;

/** The parts that only some pupils need, once they have been fetched. @type {typeof import("./learning.js") | undefined} */
let learning;
/** @type {typeof import("./guest.js") | undefined} */
let guest;
/** @type {Record<string, Promise<unknown>>} */
const fetching = {};

/** Fetches each of those when it is first of use. The games are offered at the end of any practice. */
function fetchParts() {
  const work = homework();
  if (!state.place?.isCard) fetching.guest ??= import("./guest.js").then((module) => (guest = module));
  if (work?.kind !== "test" && (work?.learn || work?.copy || work?.activity || state.results))
    fetching.learning ??= import("./learning.js").then((module) =>
      module.prepare().then(() => (learning = module)),
    );
  return Promise.all(Object.values(fetching))
    .catch(() => (state.stopped = "unloaded"))
    .then(changed);
}

/** Fetches the words of this screen, and finds a voice. */
export async function prepare() {
  takeTyping();
  setInterval(look, WAITING_TIME);
  await Promise.all([addTexts("text/homework"), findVoices(), fetchParts()]);
  giveWord();
}

/** Homework has no notices, so this asks whether a test has ended, or has opened while answers are on show. */
function look() {
  const { board, place, results, stopped } = state;
  if (!homework() || stopped) return;
  if (results?.length === 0) ask("/start").catch(() => {});
  else if (place?.isCard && homework()?.kind !== "test" && (results || board?.outcome || homework()?.word))
    ask("/who").catch(() => {});
}

/** Tells the pupil of `message`. @param {Message} message */
export function heard(message) {
  if (message.event === "attempt_taken") act(next)(message);
  if (state.place?.isCard && ["test_open", "not_open"].includes(message.code)) goHome();
  fetchParts();
  announce(message);
  giveWord();
}

/** Gives the word in play, unless the pupil is being asked something else. */
const giveWord = () => isAsking() || giveOnce(state.board);

/** Whether the pupil must say if the device is to remember them. */
const isAsking = () => state.place?.isListed === undefined || state.confirming === "pause";

/** Deals the word after `board`, or gets the ending. @param {Board} board */
const next = (board) => askAt(board, onwardLine(board));

/** How many words have been learned, as a bar and in words. @param {Homework} work */
function progress({ words, learned, kind }) {
  if (kind === "test") return null;
  const text = t(kind === "review" ? "right_of" : "learned_of", { learned, words });
  return h("p.learned", {}, h("progress", { max: words || 1, value: learned, "aria-label": text }), text);
}

/** The card for a child who is between words with no board, as when the teacher has changed one. @param {Homework} work @param {Board} board */
function resumption(work, board) {
  const goOn = button(
    [icon("next"), t("continue")],
    act(() => next(board)),
    "main",
  );
  return h(
    "section.card",
    {},
    task(work.title ?? t(work.kind === "review" ? "my_review" : "homework"), t("do_next"), { dir: "auto" }),
    progress(work),
    h("p.actions", {}, goOn, notMe()),
  );
}

/** What the pupil has learned, and what to practise. @param {Homework} work @param {Learning[]} results */
function ending(work, results) {
  const isTest = work.kind === "test";
  const title = isTest ? t("test_mark", { right: work.learned, words: work.words }) : t("homework_done");
  const learned = !isTest && work.learned ? t("can_spell", { n: work.learned }) : "";
  const word = (/** @type {Learning} */ { puzzle, attempt, first_try }) =>
    attempt && !first_try ? h("li", {}, difference(attempt, puzzle)) : h("li.chip", {}, h("bdi", {}, puzzle));
  const group = (/** @type {string} */ title, /** @type {(own: Learning) => boolean} */ isIn) =>
    results.some(isIn) && [h("h2", {}, t(title)), h("ul.chips", {}, results.filter(isIn).map(word))];
  return h(
    "section.card.waiting",
    {},
    confetti(),
    balloons(7, 7, "won"),
    task(title, [title, learned].filter(Boolean).join(" ")),
    learned && h("p.praise", {}, learned),
    progress(work),
    group(isTest ? "spelt_right" : "at_once", (word) => word.first_try),
    group("now_learned", (word) => word.learned && !word.first_try),
    group("to_practise", (word) => !word.learned),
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
    task(t("word_of", { position, words }), t("do_write")),
    h("p.clue", { dir: "auto" }, board.clueless && !voice ? t("listen_to_teacher") : clueText(board)),
    voice,
    attemptBox(board, "next_word"),
  );
}

/** A wrong attempt with the letters that were right, while the rest are being found. @param {Homework} work @param {Board} board */
function rightEnds({ right_ends: [start, end] = [0, 0] }, { attempt }) {
  const letters = lettersOf(attempt ?? "");
  const part = (/** @type {number} */ from, /** @type {number} */ to) => letters.slice(from, to).join("");
  const rest = letters.length - end;
  return (
    start + end > 0 &&
    h(
      "p.praise.so-far",
      {},
      t("letters_right", { n: start + end }),
      h(
        "bdi",
        { translate: "no" },
        part(0, start),
        h("del", {}, part(start, rest) || "_"),
        part(rest, Infinity),
      ),
    )
  );
}

/** The word that is being asked in practice. @param {Homework} work @param {Board} board */
function asking(work, board) {
  const cover =
    work.copy && board.outcome && !board.spelt && "spelt" in board && learning?.coverButton(board);
  const onward = button(
    [icon("next"), t(work.left ? "next_word" : "see_results")],
    act(() => next(board)),
    "main",
    { "data-next": true },
  );
  const toDo = cover ? "do_wrong" : board.outcome ? "do_next" : board.mask ? "do_guess" : "do_write";
  return [
    progress(work),
    table(board, instruction(t(toDo)), cover || onward, [cue(board), rightEnds(work, board)]),
  ];
}

/** The whole screen. */
export function draw() {
  const [{ board, place, results }, work] = [state, homework()];
  if (!board || !place || !work) return null;
  if (board.event === "attempt_taken" && !state.problem) return h("p.quiet", {}, t("loading"));
  if (place.isCard && !results && !isDealt(board)) return resumption(work, board);
  if (isAsking() || !(results || isDealt(board)))
    return guest?.welcome(work, place, progress(work), () => (isDealt(board) ? giveWord() : next(board)));
  if (work.activity && !learning) return h("p.quiet", {}, t("loading"));
  const unmarked = work.kind === "test" ? undefined : learning;
  const isDone = place.isCard && results && state.confirming !== "games";
  const pause = act(() =>
    place.isCard ? goHome() : place.isListed ? guest?.stop() : (state.confirming = "pause"),
  );
  return h(
    "div.play",
    {},
    unmarked?.draw(work, board) ||
      (results?.length
        ? ending(work, results)
        : work.kind === "test"
          ? sitting(work, board)
          : asking(work, board)),
    isDone && h("div.after", {}, button([icon("tick"), t("back")], pause, "main")),
    unmarked?.otherWays(work, board),
    h(
      "p.actions.small",
      {},
      place.isCard ? notMe() : h("bdi.quiet", {}, place.name),
      !results &&
        !board.outcome &&
        (!work.activity || work.activity === "game") &&
        twoPresses(work.kind === "test" ? "pass_word" : "give_up", () => askAt(board, "/stop")),
      !isDone &&
        button(t(!results ? "stop_for_now" : place.isCard ? "back" : "to_start"), pause, "", {
          key: "pause",
        }),
    ),
  );
}
