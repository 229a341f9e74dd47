// What the class sees. Nothing here shows a real name, or a word that can be given any other way.

import { act, askAt, button, form, h, input, state, submit, t } from "../../core/index.js";
import { clueText, cue, directionOf, isDealt, table, tiles } from "../../round/index.js";
import { change, passButton, roundButton } from "../../play/hosting.js";
import { outcome, roundFacts } from "../../play/standings.js";
import { teamScores } from "../../play/teams.js";
import { address, spaced } from "../../ui/invite.js";
import { classPath, go } from "../base/address.js";
import { teacher } from "../base/state.js";
import { lobby, pupilsOf } from "./lobby.js";

/**
 * The clue, the blank board, the time and the class's progress, which names nobody.
 * @param {Room} room
 * @param {Board} board
 */
function race(room, board) {
  const racers = pupilsOf(room).filter((pupil) => pupil.status !== "waiting" && !pupil.absent);
  const share = (/** @type {Member} */ racer) =>
    racer.status === "solved"
      ? 1
      : board.mask
        ? (racer.found ?? 0) / (racer.letters ?? 1)
        : Number(racer.status !== "spelling") / 2;
  const shares = racers.map(share).sort((a, b) => b - a);
  const isPaused = board.seconds_left !== null && !board.counting && !board.held;
  return h(
    "section.race",
    {},
    h("p.facts", {}, roundFacts(room, board), isPaused && h("span.pill", {}, t("paused"))),
    h("h1.clue", { dir: "auto", "data-title": t("clue") }, clueText(board)),
    board.mask ? tiles(board.mask, directionOf(board)) : cue(board),
    h(
      "div.progress",
      {},
      h(
        "div.marks",
        { "aria-hidden": true, vars: { count: shares.length } },
        shares.map((part, at) =>
          h(`i.hue${at % 5}.${part === 1 ? "done" : ""}`, { vars: { part } }, part === 1 && "✓"),
        ),
      ),
      h(
        "p",
        {},
        t(board.mask ? "solved_by" : "answered_by", {
          solved: shares.filter((part) => (board.mask ? part === 1 : part)).length,
          played: racers.length,
        }),
      ),
    ),
  );
}

/** The form for one word of the teacher's own, which is masked as it is typed. @param {Board} board */
function ownWord(board) {
  const start = act((/** @type {{ word: string, clue: string }} */ { word, clue }) =>
    askAt(board, `/start ${clue.replaceAll("|", "/")}|${word}`),
  );
  return h(
    "section.card",
    {},
    h("h1", {}, t("own_word")),
    form(
      "stack",
      start,
      h(
        "label.field",
        {},
        t("secret_word"),
        input("word", { class: "masked", required: true, "data-next": true }),
      ),
      h("label.field", {}, t("optional_clue"), input("clue")),
      submit(t("play_word")),
    ),
  );
}

/** What the room's phase, or an open panel, calls for. @param {Room} room @param {Board} board */
function stage(room, board) {
  if (teacher().panel === "pupils") return lobby(room, board);
  if (board.phase === "round" && isDealt(board))
    return [
      room.settings.mode === "race" ? race(room, board) : table(board, roundFacts(room, board), null),
      teamScores(board),
    ];
  if (teacher().panel === "word") return ownWord(board);
  return outcome(room, board) ?? lobby(room, board);
}

/** The button that moves the lesson on. @param {Room} room @param {Board} board */
function mainButton(room, board) {
  const main = (/** @type {string} */ label, line = "/start") => roundButton(board, label, line, "main");
  if (board.phase === "round") return main("stop_round", "/stop");
  if (board.phase === "pause") return main("next_word");
  if (board.phase !== "final")
    return main(room.round && room.settings.rounds === "off" ? "next_word" : "start");
  if (!state.isReadingAnswer) return main("play_again");
  return button(
    t("end_game"),
    act(() => (state.isReadingAnswer = false)),
    "main",
    { key: "main" },
  );
}

/** The button that holds the clock or lets it run, if there is one. @param {Board} board */
function holdButton(board) {
  if (board.held) return roundButton(board, "release_clock", "/hold off");
  return board.seconds_left !== null && roundButton(board, "hold_clock", "/hold");
}

/** The teacher's buttons for the room's phase. @param {Room} room @param {Board} board */
function toolbar(room, board) {
  const isBetween = board.phase === "lobby" || board.phase === "final";
  const isLocked = room.settings.lock === "on";
  const tool = (/** @type {string} */ name, /** @type {() => unknown} */ action, props = {}) =>
    button(t(name), act(action), "", { key: name, ...props });
  const toggle = (/** @type {string} */ name, /** @type {Teacher["panel"]} */ panel) => {
    const isOpen = teacher().panel === panel;
    return tool(name, () => (teacher().panel = isOpen ? "" : panel), { "aria-pressed": `${isOpen}` });
  };
  return h(
    "div.toolbar",
    { role: "group", "aria-label": t("controls") },
    mainButton(room, board),
    board.phase === "pause" && roundButton(board, "end_game", "/stop"),
    holdButton(board),
    passButton(board),
    isBetween && toggle("own_word", "word"),
    room.round > 0 && toggle("players", "pupils"),
    button(t(isLocked ? "unlock" : "lock"), change(`/set lock ${isLocked ? "off" : "on"}`), "", {
      key: "lock",
    }),
    isBetween && tool("change_lesson", () => go(classPath("setup"))),
    room.lessons > 0 && tool("report", () => go(classPath("report"))),
    !room.lesson && tool("class_page", () => go(classPath())),
    tool(room.lesson ? "end_class" : "keep_for_later", () => go(classPath("end"))),
    room.round > 0 &&
      !isLocked &&
      h(
        "span.way-in",
        { dir: "ltr" },
        address(),
        " ",
        !room.needs_cards && h("b", {}, spaced(room.code ?? "")),
      ),
  );
}

/** The whole screen. @param {Room} room @param {Board} board */
export function projector(room, board) {
  return h("div.projector", {}, h("div.stage", {}, stage(room, board)), toolbar(room, board));
}
