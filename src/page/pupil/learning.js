// What a pupil does with their words for no mark: looking at one, covering it, writing it and checking it, and the
// games. It is fetched only for homework that has them.

import { act, addTexts, askAt, button, h, save, state, t } from "../core/index.js";
import {
  answerTiles,
  attemptBox,
  clueText,
  confetti,
  correction,
  cue,
  icon,
  instruction,
  table,
  task,
} from "../round/index.js";

const STEPS = /** @type {const} */ (["look", "cover", "write", "tick"]);

/** How often the word in hand has been covered again after a wrong copy. */
let retries = 0;

/** Fetches the words of these screens. */
export const prepare = () => addTexts("text/learning");

/** The button that sends `line` from `board`. @param {Board} board @param {string} line @param {Parameters<typeof icon>[0]} sign @param {string} label */
const step = (board, line, sign, label, isMain = false) =>
  button(
    [icon(sign), t(label)],
    act(() => askAt(board, line)),
    isMain ? "main" : "",
    { key: `${label} ${board.step}`, "data-next": isMain },
  );

/** The button that covers the word on `board`, so that it can be written. @param {Board} board */
export function coverButton(board, isMain = true) {
  const activity = board.homework?.activity;
  const cover = () => {
    retries = activity === "write" ? retries + 1 : 0;
    if (state.place && activity !== "write") state.place.isLearning = activity === "look";
    save(true);
    return askAt(board, "/cover");
  };
  return button([icon("cover"), t("cover_it")], act(cover), isMain ? "main" : "", {
    key: board.step,
    "data-next": isMain,
  });
}

/** The button for what follows the word that has been written on `board`. @param {Homework} work @param {Board} board @param {boolean} isMain */
function onward({ learn, learned, position = 0, words }, board, isMain) {
  if (!learn || !(state.place?.isLearning ?? !learned))
    return step(board, "/start", "next", "next_word", isMain);
  return position < words
    ? step(board, `/learn ${position + 1}`, "next", "next_word", isMain)
    : step(board, "/start", "next", "now_practise", isMain);
}

/** One word that is being learnt. @param {Homework} work @param {Board} board */
function study(work, board) {
  const { word, position, words } = work;
  const stage = word ? "look" : !board.outcome ? "write" : board.spelt ? "right" : "wrong";
  // A child who presses only the main button must not go round for ever.
  const goesOn = Boolean(board.outcome && (board.spelt || retries > 0));
  const sign = board.outcome ? "tick" : stage;
  const clue = !board.clueless && h("p.clue", { dir: "auto" }, (word && board.sentence) || clueText(board));
  return h(
    "section.table.sitting",
    { key: board.step },
    h(
      "p.stages",
      {},
      STEPS.map((name) => h(`span.stage.${name === sign ? "now" : ""}`, {}, icon(name))),
      h("span.quiet", {}, t("word_of", { position, words })),
    ),
    task(t(`stage_${stage}`), t(goesOn && !board.spelt ? "do_next" : `do_${stage}`)),
    word
      ? [answerTiles(word), clue, cue(board), h("div.after", {}, coverButton(board))]
      : board.outcome
        ? [
            answerTiles(`${board.answer}`, board.spelt ? "won" : ""),
            h(
              "div.after",
              {},
              board.spelt ? confetti() : [correction(board, board.answer), coverButton(board, !goesOn)],
              onward(work, board, goesOn),
            ),
          ]
        : [clue, cue(board), attemptBox(board)],
  );
}

/** The choice of a game. @param {Board} board */
function games(board) {
  const choice = (/** @type {string} */ name, /** @type {Child} */ sign) =>
    h(
      "button.choice",
      { onclick: act(() => askAt(board, `/game ${name}`)) },
      h("i", { "aria-hidden": true }, sign),
      h("b", {}, t(`game_${name}`)),
    );
  return h(
    "section.card.home",
    { key: "games" },
    task(t("play_with_words"), t("do_choose_game")),
    choice("hangman", icon("game")),
    choice("letterbox", "a_"),
    choice("hidden", "??"),
  );
}

/** The screen for what the pupil is doing, unless they are being asked their words. @param {Homework} work @param {Board} board */
export function draw(work, board) {
  if (state.confirming === "games") return games(board);
  if (work.activity !== "game") return work.activity && study(work, board);
  const again = step(board, `/game ${board.game}`, "again", "another_word", true);
  return table(board, instruction(t(board.outcome ? "do_next" : "do_guess")), again);
}

/** The ways to what the pupil is not doing. A word that is being asked must be finished first. @param {Homework} work @param {Board} board */
export function otherWays({ activity, learn, left }, board) {
  const isChoosing = state.confirming === "games";
  const canLeave = activity || board.outcome || state.results;
  return (
    canLeave &&
    (learn || activity === "game" || state.results) &&
    h(
      "p.actions.small",
      { key: "ways" },
      learn &&
        (!activity || activity === "game" || isChoosing) &&
        step(board, "/learn 1", "look", "learn_words"),
      (activity || isChoosing) && step(board, "/start", "write", left ? "practise_words" : "see_results"),
      !isChoosing &&
        button(
          [icon("game"), t("games")],
          act(() => (state.confirming = "games")),
          "",
          { key: "games" },
        ),
    )
  );
}
