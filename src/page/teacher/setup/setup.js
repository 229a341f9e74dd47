// The screen that sets a lesson up, and the frame that it shares with those for homework and practice.

import { button, h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { act, leave } from "../../core/session.js";
import { state } from "../../core/state.js";
import { choose, teacher, isSpelling } from "../base/state.js";
import { forgetKeyButton } from "./key.js";
import { keptNote } from "../base/leaving.js";
import { apply, closeSetup } from "../lesson/lesson.js";
import { chooseFile } from "../lists/reading.js";
import { reminder } from "../lists/review.js";
import { options } from "./options.js";
import { settingMenu } from "./settings.js";
import { speechChoice } from "./speech.js";
import { words } from "./words.js";

/** The settings behind each way to play. @type {Record<string, Record<string, string>>} */
const WAYS = {
  race: { mode: "race", spell: "off" },
  spelling: { mode: "race", spell: "on" },
  turns: { mode: "turns", spell: "off" },
};
const SETTINGS = [
  "teams",
  "rounds",
  "order",
  "time",
  "pause",
  "misses",
  "standings",
  "ties",
  "accents",
  "capitals",
];

/** A numbered part of the screen. @param {[string, Child]} part its title's key and its content @param {number} place */
function part([title, content], place) {
  return h(
    "section.card.stack",
    { key: title },
    h("h2", {}, h("span.rank", { "aria-hidden": true }, place + 1), t(title)),
    content,
  );
}

/**
 * A screen that takes words, and then has further `parts`.
 * @param {string} title @param {Record<string, Child>} parts
 * @param {string} label the key of the main button's text @param {() => unknown} send
 */
export function setupFrame(title, parts, label, send) {
  const room = state.room?.class ? state.room : null;
  const ondrop = act((/** @type {DragEvent} */ event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    return chooseFile(file);
  });
  return h(
    "div.setup",
    { ondrop, ondragover: (/** @type {Event} */ event) => event.preventDefault() },
    h("h1", {}, title),
    Object.entries({ choose_words: words(room), ...parts }).map(part),
    state.screen !== "practice" && keptNote(),
    h(
      "p.actions.finish",
      {},
      button(t(teacher().isBusy ? "loading" : label), act(send), "main"),
      button(t("back"), act(room ? closeSetup : leave)),
      !room && forgetKeyButton(),
      reminder(),
    ),
  );
}

/** The setup, of an open `room` or of a class that is yet to be. @param {Room | null} room */
export function setup(room) {
  const { settings } = teacher();
  const ways = Object.keys(WAYS).map((way) => [way, t(`mode_${way}`), t(`mode_${way}_note`)]);
  const pick = (/** @type {string} */ way) => choose({ settings: { ...settings, ...WAYS[way] } });
  const play = [
    options(t("choose_play"), ways, isSpelling() ? "spelling" : settings.mode, pick),
    isSpelling() && speechChoice(),
    h(
      "div.fields",
      {},
      SETTINGS.map((name) => settingMenu(name, isSpelling())),
    ),
  ];
  return setupFrame(
    t(room ? "change_lesson" : "teach"),
    { choose_play: play },
    room ? "save" : "open_class",
    apply,
  );
}
