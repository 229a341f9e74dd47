// What the class sees. Nothing here shows a secret word or a real name.

import { button, form, h, input } from "../core/dom.js";
import { t } from "../core/language.js";
import { act, ask } from "../core/session.js";
import { state } from "../core/state.js";
import { directionOf, tiles } from "../play/board.js";
import { outcome, roundFacts, secondsLeft } from "../play/standings.js";
import { clueText, table } from "../play/table.js";
import { command, removal } from "../screens/hosting.js";
import { address, invitation, spaced } from "../screens/invite.js";
import { lesson, revise } from "./lesson.js";
import { openReport } from "./report.js";

/** What is open over the stage: "pupils", "word" or nothing. */
let panel = "";

/** Everyone in the room but the teacher. @param {Room} room */
const pupilsOf = (room) => room.members.filter((member) => member.number !== room.you);

/** The way in, and who has come. @param {Room} room */
function lobby(room) {
  const pupils = pupilsOf(room);
  const chip = (/** @type {Member} */ pupil) =>
    h(
      `li.chip.${pupil.away ? "away" : ""}`,
      { key: pupil.number },
      h("bdi", {}, pupil.name),
      pupil.away && h("small", {}, t("away")),
      removal(pupil),
    );
  return h(
    "section.lobby",
    {},
    h("h1.unseen", {}, t("join_title")),
    invitation(room.code ?? ""),
    h(
      "h2",
      { "aria-live": "polite" },
      pupils.length ? t("pupils", { n: pupils.length }) : t("no_pupils"),
      room.settings.lock === "on" && h("span.pill.late", {}, t("locked")),
    ),
    h(`ul.chips.${pupils.length > 18 ? "many" : ""}`, { "aria-label": t("players") }, pupils.map(chip)),
  );
}

/**
 * The clue, the blank board, the time and the class's progress, which names nobody.
 * @param {Room} room
 * @param {Board} board
 */
function race(room, board) {
  const racers = pupilsOf(room).filter((pupil) => pupil.status !== "waiting");
  const share = (/** @type {Member} */ racer) =>
    racer.status === "solved" ? 1 : (racer.found ?? 0) / (racer.letters ?? 1);
  const shares = racers.map(share).sort((a, b) => b - a);
  const left = secondsLeft(room);
  return h(
    "section.race",
    {},
    h("p.facts", {}, roundFacts(room), left !== null && !room.counting && h("span.pill", {}, t("paused"))),
    h("h1.clue", { dir: "auto", "data-title": t("clue") }, clueText(board.clue)),
    tiles(board.mask ?? [], directionOf(board)),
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
        t("solved_by", { solved: shares.filter((part) => part === 1).length, played: racers.length }),
      ),
    ),
  );
}

/** The form for one word of the teacher's own, which is masked as it is typed. */
function ownWord() {
  const start = act(async (/** @type {{ word: string, clue: string }} */ { word, clue }) => {
    await ask(`/start ${clue.replaceAll("|", "/")}|${word}`);
    panel = "";
  });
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
      button(t("play_word"), () => {}, "main", { type: "submit" }),
    ),
  );
}

/** What the room's phase, or an open panel, calls for. @param {Room} room */
function stage(room) {
  const { board } = state;
  if (panel === "pupils") return lobby(room);
  if (room.phase === "round" && board?.mask)
    return room.settings.mode === "race" ? race(room, board) : table(board, roundFacts(room), null);
  if (panel === "word") return ownWord();
  return outcome(room) ?? lobby(room);
}

/** The teacher's buttons for the room's phase. @param {Room} room */
function toolbar(room) {
  const { phase, settings } = room;
  const [isBetween, isLocked] = [phase === "lobby" || phase === "final", settings.lock === "on"];
  const tool = (/** @type {string} */ name, /** @type {() => unknown} */ onclick, props = {}) =>
    button(t(name), onclick, "", { key: name, ...props });
  const toggle = (/** @type {string} */ name, /** @type {string} */ own) =>
    tool(
      name,
      act(() => (panel = panel === own ? "" : own)),
      { "aria-pressed": `${panel === own}` },
    );
  const [name, line] = {
    lobby: [room.round ? "next_word" : "start", "/start"],
    round: ["stop_round", "/stop"],
    pause: ["next_word", "/start"],
    final: ["play_again", "/start"],
  }[phase];
  const go = () => {
    panel = "";
    return command(line)();
  };
  return h(
    "div.toolbar",
    { role: "group", "aria-label": t("controls") },
    button(t(name), go, "main", { key: "main" }),
    phase === "pause" && tool("end_game", command("/stop")),
    isBetween && toggle("own_word", "word"),
    room.round > 0 && toggle("players", "pupils"),
    button(t(isLocked ? "unlock" : "lock"), command(`/set lock ${isLocked ? "off" : "on"}`), "", {
      key: "lock",
    }),
    isBetween &&
      tool(
        "change_lesson",
        act(() => revise(room)),
      ),
    isBetween && room.round > 0 && tool("report", act(openReport)),
    tool(
      "end_class",
      act(() => (lesson.view = "ending")),
    ),
    room.round > 0 &&
      !isLocked &&
      h("span.way-in", { dir: "ltr" }, address(), " ", h("b", {}, spaced(room.code ?? ""))),
  );
}

/** The whole screen. @param {Room} room */
export function projector(room) {
  return h("div.projector", {}, h("div.stage", {}, stage(room)), toolbar(room));
}
