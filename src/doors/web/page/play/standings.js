// What every member of a room sees of it: the round, the time, the results and the podium.

import { h, speak } from "../core/dom.js";
import { t } from "../core/language.js";
import { listeners } from "../core/session.js";
import { changed, nameOf, state } from "../core/state.js";
import { balloons } from "./balloons.js";
import { answerTiles, confetti } from "./board.js";

/** The last answer of a match stays up this long before the podium. */
const READING_TIME = 4000;
let isReadingLastAnswer = false;

/** "Round 2 of 5". @param {Room} room */
function roundName({ round, settings }) {
  return round <= Number(settings.rounds)
    ? t("round_of", { round, rounds: settings.rounds })
    : t("round", { round });
}

/** The seconds that are left, by the server's count and the time since. @param {Room} room */
export function secondsLeft({ seconds_left: left, counting }) {
  return left === null
    ? null
    : Math.max(0, Math.ceil(left - (counting ? (performance.now() - state.roomTime) / 1000 : 0)));
}

/** The round, the time and whose turn it is. @param {Room} room */
export function roundFacts(room) {
  const [left, turn] = [secondsLeft(room), state.board?.turn];
  return [
    h("span.pill", { key: "round" }, roundName(room)),
    left !== null &&
      h(
        `span.pill.clock.${left <= 10 ? "late" : ""}`,
        { key: "clock", role: "timer", "aria-label": t("seconds", { n: left }) },
        `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`,
      ),
    turn &&
      h(
        `span.pill.${turn === room.you ? "yours" : ""}`,
        { key: "turn" },
        turn === room.you ? t("your_turn") : t("turn_of", { name: nameOf(turn) }),
      ),
  ];
}

/**
 * The standings as a list, with the line of `you` marked.
 * @param {Standing[]} standings
 * @param {number} you
 * @param {boolean} showsPoints
 */
function ranking(standings, you, showsPoints) {
  const line = (/** @type {Standing} */ { number, rank, name, points, score }) =>
    h(
      `li.${number === you ? "you" : ""}`,
      { key: number },
      h("span.rank", {}, (score && rank) || "–"),
      h("span.name", {}, h("bdi", {}, name), number === you && h("small", {}, ` ${t("you")}`)),
      showsPoints && points > 0 && h("span.gain", { dir: "ltr" }, `+${points}`),
      h("b", {}, t("points", { n: score })),
    );
  return standings.length > 0 && h("ol.ranking", { "aria-label": t("standings") }, standings.map(line));
}

/** The last round's answer and standings. @param {Room} room @param {Results} last */
function results(room, last) {
  const [left, own] = [secondsLeft(room), last.standings.find((line) => line.number === room.you)];
  const isWon = own ? state.board?.outcome === "won" : last.solved > 0;
  return h(
    "section.results",
    {},
    h(
      "div.reveal",
      {},
      h("h1", {}, t("answer_was")),
      answerTiles(last.solution, isWon ? "won" : ""),
      own && isWon && confetti(),
      h(
        "p.facts",
        {},
        room.settings.mode === "race" && h("span.pill", {}, t("solved_by", last)),
        left !== null && h("span.pill.clock", { role: "timer" }, t("next_in", { n: left })),
      ),
    ),
    ranking(last.standings, room.you, true),
  );
}

/** What is on show between rounds, if a round has been played. @param {Room} room */
export function outcome(room) {
  if (room.final_standings && !isReadingLastAnswer) return podium(room, room.final_standings);
  return room.results && results(room, room.results);
}

/** The end of a match. @param {Room} room @param {Standing[]} standings */
function podium(room, standings) {
  const best = standings
    .filter((line) => line.score > 0 && (line.rank ?? 4) <= 3 && room.settings.standings !== "none")
    .slice(0, 5);
  const step = (/** @type {Standing} */ { rank, name, score, number }, /** @type {number} */ place) =>
    h(
      `li.step.place${place}`,
      { vars: { rank: Math.min(rank ?? 3, 3) } },
      place === 0 && balloons(7, 7, "won"),
      h("bdi.name", {}, name),
      h("span", {}, t("points", { n: score }), number === room.you && ` ${t("you")}`),
      h("b.block", {}, rank),
    );
  return h(
    "section.finale",
    {},
    confetti(),
    h("h1", {}, t("well_played")),
    best.length > 0 && h("ol.podium", { "aria-label": t("standings") }, best.map(step)),
    ranking(
      standings.filter((line) => !best.includes(line)),
      room.you,
      false,
    ),
  );
}

listeners.push(({ event, solution }) => {
  if (event === "finished") {
    speak(t("last_answer", { answer: solution }));
    isReadingLastAnswer = true;
    setTimeout(() => {
      isReadingLastAnswer = false;
      changed();
    }, READING_TIME);
  }
  if (event === "turn_passed" && state.board?.turn === state.room?.you) speak(t("your_turn"));
});
