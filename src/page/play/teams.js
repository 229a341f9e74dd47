// Teams, each of which is told by its shape and its name as well as by its colour.

import { h, numeral, t } from "../core/index.js";

/** The outline of each team, in the order of their numbers. */
const SHAPES = [
  "M10 1a9 9 0 1 0 .01 0z",
  "M10 1l9 17H1z",
  "M2 2h16v16H2z",
  "M10 1l2.6 6.2 6.6.6-5 4.4L15.7 19 10 15.4 4.3 19l1.5-6.8-5-4.4 6.6-.6z",
  "M10 1l7 9-7 9-7-9z",
  "M10 18C-6 7 4-3 10 5c6-8 16 2 0 13z",
  "M12 1a9 9 0 1 0 6 14A8 8 0 0 1 12 1z",
  "M10 1l8 9h-5v9H7v-9H2z",
];

/** The name of the team with `number`. @param {number} number */
export const teamName = (number) => t(`team_${number}`);

/** The shape of the team with `number`. @param {number} number */
export function teamShape(number) {
  const outline = h("path", { d: SHAPES[number - 1] });
  return h(`svg.shape.hue${(number - 1) % 5}`, { viewBox: "0 0 20 20", "aria-hidden": true }, outline);
}

/** Its shape and its name. @param {number} number */
export const badge = (number) => [teamShape(number), teamName(number)];

/** The scores of `teams`, with the player's own and the one whose turn it is marked. @param {Board} board */
export function teamScores(board, teams = board.teams) {
  const chip = (/** @type {Team} */ { number, score }) =>
    h(
      "li.chip",
      { key: number, "aria-current": number === board.turn_team && "true" },
      badge(number),
      number === board.team && h("small", {}, t("you")),
      h("b", {}, numeral(score)),
    );
  return teams?.[0] && h("ul.teams.chips", { "aria-label": t("teams") }, teams.map(chip));
}

/** The `teams` as standings, the best first. @param {Team[]} teams */
export const ranked = (teams) =>
  teams
    .map((team) => ({ ...team, rank: 1 + teams.filter(({ score }) => score > team.score).length }))
    .sort((a, b) => a.rank - b.rank);
