// What every member of a room sees of it: the round, the time, the results and the podium.

import { finalStandings, h, isHost, secondsLeft, t } from "../core/index.js";
import { answerTiles, balloons, confetti, correction } from "../round/index.js";
import { badge, ranked, teamName, teamScores, teamShape } from "./teams.js";

/** More who are in the first three places go in the list, since their steps would not fit. */
const MAX_STEPS = 3;

/** The round, the time and whose turn it is. @param {Room} room @param {Board} board */
export function roundFacts({ round, rounds, settings, you }, board) {
  const [left, { turn, turn_team: team }] = [secondsLeft(board), board];
  // A single word in a room that plays matches has no number.
  const count = rounds
    ? t("round_of", { round, rounds })
    : settings.rounds === "off" && t("round", { round });
  return [
    count && h("span.pill", { key: "round" }, count),
    left !== null &&
      h(
        `span.pill.clock.${left <= 10 ? "late" : ""}`,
        { key: "clock", role: "timer", "aria-label": t("seconds", { n: left }) },
        `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`,
      ),
    board.held && h("span.pill", { key: "held" }, t("clock_held")),
    (turn || team) &&
      h(
        `span.pill.${turn === you ? "yours" : ""}`,
        { key: "turn" },
        team && teamShape(team),
        turn === you
          ? t("your_turn")
          : turn
            ? t("turn_of", { name: board.turn_name })
            : t("turn_of_team", { name: teamName(team ?? 0) }),
      ),
  ];
}

/**
 * The standings as a list, with the points that they are ranked by in bold.
 * @param {Room} room
 * @param {Standing[]} standings
 * @param {number} more how many are left out although they tie with the last
 * @param {boolean} isOfWord whether they are of one word, and not of the match
 */
function ranking({ you, settings }, standings, more, isOfWord) {
  const line = (/** @type {Standing} */ { number, rank, name, points, score }) =>
    h(
      `li.${number === you ? "you" : ""}`,
      { key: number },
      settings.standings !== "none" && h("span.rank", {}, (score && rank) || "–"),
      h("span.name", {}, h("bdi", {}, name), number === you && h("small", {}, ` ${t("you")}`)),
      isOfWord
        ? [h("b.gain", { dir: "ltr" }, `+${points}`), h("small", {}, t("total", { n: score }))]
        : h("b", {}, t("points", { n: score })),
    );
  return [
    standings.length > 0 && [
      isOfWord && h("h2.order", {}, t("this_word")),
      h(
        `ol.ranking.${standings.length > 8 ? "many" : ""}`,
        { "aria-label": t("standings") },
        standings.map(line),
      ),
    ],
    more > 0 && h("p.order", {}, t("and_more", { n: more })),
  ];
}

/** The `last` round's answer and standings. @param {Room} room @param {Board} board @param {Results} last */
function results(room, board, last) {
  const [left, mine] = [secondsLeft(board), last.standings.find((line) => line.number === room.you)];
  const isWon = mine ? (board.spelt ?? board.outcome === "won") : last.solved > 0;
  return h(
    "section.results",
    {},
    h(
      "div.reveal",
      {},
      h("h1", {}, t("answer_was")),
      answerTiles(last.solution, isWon ? "won" : ""),
      last.solution_meaning && h("p.meaning", { dir: "auto" }, last.solution_meaning),
      mine && correction(board, last.solution),
      mine && isWon && confetti(),
      h(
        "p.facts",
        {},
        room.settings.mode === "race" &&
          h("span.pill", {}, t(last.spelt_by === undefined ? "solved_by" : "spelt_by", last)),
        board.held
          ? h("span.pill", {}, t("clock_held"))
          : left !== null
            ? h("span.pill.clock", { role: "timer" }, t("next_in", { n: left }))
            : board.phase === "pause" && !isHost() && h("span.pill", {}, t("error_waiting")),
      ),
    ),
    teamScores(board),
    ranking(room, last.standings, last.more_tied, true),
    board.phase === "lobby" && room.settings.rounds !== "off" && h("p.order", {}, t("scores_afresh")),
  );
}

/** Those of `lines` who have a step of the podium. @param {Ranked[]} lines */
const winners = (lines) =>
  lines.filter(({ score, rank }) => score > 0 && (rank ?? 4) <= 3).slice(0, MAX_STEPS);

/** The end of a match. If there are teams, the podium is theirs. @param {Room} room @param {Board} board @param {Standing[]} standings */
function podium(room, board, standings) {
  // Teams that have been dealt since the match had no part in it.
  const teams = board.teams?.some(({ score }) => score) ? ranked(board.teams) : [];
  const best = winners(teams.length ? teams : room.settings.standings === "none" ? [] : standings);
  const isBelow = (/** @type {Ranked} */ line) => !best.includes(line);
  const step = (/** @type {Ranked} */ { rank, name, score, number }, /** @type {number} */ place) =>
    h(
      `li.step.place${place}`,
      { vars: { rank } },
      place === 0 && balloons(7, 7, "won"),
      h("bdi.name", {}, teams.length ? badge(number) : name),
      h(
        "span",
        {},
        t("points", { n: score }),
        number === (teams.length ? board.team : room.you) && ` ${t("you")}`,
      ),
      h("b.block", {}, rank),
    );
  return h(
    "section.finale",
    {},
    confetti(),
    h("h1", {}, t("well_played")),
    best.length > 0 && h("ol.podium", { "aria-label": t("standings") }, best.map(step)),
    teamScores(board, teams.filter(isBelow)),
    ranking(room, standings.filter(isBelow), room.final_more_tied ?? 0, false),
  );
}

/** What is on show between rounds, if a round has been played. @param {Room} room @param {Board} board */
export function outcome(room, board) {
  const standings = finalStandings();
  return standings ? podium(room, board, standings) : room.results && results(room, board, room.results);
}
