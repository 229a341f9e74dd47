// What is in front of a player during a round: the picture, the clue, the tiles and the keys.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/state.js";
import { balloons } from "./balloons.js";
import { answerTiles, clueText, confetti, directionOf, tiles } from "./board.js";
import { answerBox, keyboard, waitingOn } from "./guessing.js";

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
        h("span.pill", {}, left === null ? t("misses", { n: misses }) : t("lives", { n: left })),
        facts,
      ),
    ),
  );
}

/**
 * The whole table. Once the board is finished, `after` takes the place of the keys.
 * @param {Board} board
 * @param {Child} facts
 * @param {Child} after
 */
export function table(board, facts, after) {
  const isWon = board.outcome === "won";
  const waiting = waitingOn(board).join(" ");
  return h(
    "section.table",
    {},
    heading(board, facts),
    board.answer && !isWon
      ? answerTiles(board.answer, "lost")
      : tiles(board.mask ?? [], directionOf(board), isWon ? "won" : ""),
    board.outcome
      ? h("div.after", {}, isWon && confetti(), h("h2", {}, t(isWon ? "solved" : "not_solved")), after)
      : [
          h("p.verdict", {}, !state.problem && state.verdict, waiting && h("span.sending", {}, t("sending"))),
          keyboard(board),
          answerBox(board),
        ],
  );
}
