// What is in front of a player during a round: the picture, the clue, the tiles and the keys.

import { h, state, t } from "../core/index.js";
import { balloons } from "./balloons.js";
import { answerTiles, clueText, confetti, directionOf, tiles } from "./board.js";
import { answerBox, keyboard, waitingOn } from "./guessing.js";
import { attemptBox, correction } from "./spelling.js";

/** The picture and the clue, with `facts` such as the time. @param {Board} board @param {Child} [facts] */
function heading(board, facts) {
  const { mask, misses, misses_left: left, outcome } = board;
  const found = mask ? mask.filter(Boolean).length / mask.length : 0;
  return h(
    "div.scene",
    {},
    left === null ? balloons(7, 1 + Math.floor(6 * found), outcome) : balloons(misses + left, left, outcome),
    h(
      "div.about",
      {},
      h("h1.clue", { dir: "auto", "data-title": t("clue") }, clueText(board)),
      h(
        "p.facts",
        {},
        mask &&
          !(outcome && !board.guesses.length) &&
          h("span.pill", {}, left === null ? t("misses", { n: misses }) : t("lives", { n: left })),
        facts,
      ),
    ),
  );
}

/** What is said of a finished `board`. A word that was spelt is only right if its attempt was. @param {Board} board */
function ending(board) {
  const isRight = board.spelt ?? board.outcome === "won";
  const title = isRight
    ? "solved"
    : board.outcome === "won"
      ? "rescued"
      : board.attempt
        ? "good_try"
        : "not_solved";
  return [isRight && confetti(), h("h2", {}, t(title)), correction(board, board.answer)];
}

/**
 * The whole table. Once the board is finished, `after` takes the place of the keys.
 * @param {Board} board
 * @param {Child} facts
 * @param {Child} after
 * @param {Child} [cue] what gives a word that is to be spelt
 */
export function table(board, facts, after, cue) {
  const { mask, answer, outcome } = board;
  const isWon = outcome === "won";
  const isWaiting = waitingOn(board).length > 0;
  return h(
    "section.table",
    {},
    heading(board, facts),
    answer && !isWon
      ? answerTiles(answer, "lost")
      : mask && tiles(mask, directionOf(board), isWon ? "won" : ""),
    outcome
      ? h("div.after", {}, ending(board), after)
      : [
          cue,
          h(
            "p.verdict",
            {},
            !state.problem && state.verdict,
            isWaiting && h("span.sending", {}, t("sending")),
          ),
          mask ? [keyboard(board), answerBox(board)] : state.shownWord === null && attemptBox(board),
        ],
  );
}
