// The screen that sets a lesson up: its words, and its settings.

import { button, h, menu } from "../core/dom.js";
import { t } from "../core/language.js";
import { act, leave } from "../core/session.js";
import { choose, desk } from "./desk.js";
import { forgetKeyButton } from "./key.js";
import { keptNote } from "./leaving.js";
import { apply, closeSetup } from "./lesson.js";
import { chooseFile } from "./lists/reading.js";
import { options } from "./options.js";
import { words } from "./words.js";

/** The values on offer for each setting, other than the way to play. */
const SETTINGS = {
  rounds: ["5", "10", "20", "off"],
  time: ["30", "60", "90", "180", "off"],
  misses: ["5", "7", "10", "off"],
  standings: ["top", "all", "none"],
  ties: ["shared", "first"],
  accents: ["loose", "strict"],
};

/** Chooses a setting. @param {string} name @param {string} value */
const set = (name, value) => choose({ settings: { ...desk().settings, [name]: value } });

/** The menu for one setting. @param {[string, string[]]} setting its name and its usual values */
function settingMenu([name, values]) {
  const chosen = desk().settings[name];
  const label = (/** @type {string} */ value) =>
    t(`${name}_${value}`) ||
    t({ rounds: "words", time: "seconds", misses: "lives" }[name] ?? "", { n: Number(value) }) ||
    value;
  return menu(
    t(`set_${name}`),
    [...new Set([...values, chosen])].map((value) => [value, label(value)]),
    chosen,
    act((value) => set(name, value)),
  );
}

/** A numbered part of the screen. @param {number} number @param {string} title @param {Child[]} content */
function part(number, title, ...content) {
  return h(
    "section.card.stack",
    { key: title },
    h("h2", {}, h("span.rank", { "aria-hidden": true }, number), t(title)),
    content,
  );
}

/** The setup, of an open `room` or of a class that is yet to be. @param {Room | null} room */
export function setup(room) {
  const ondrop = act((/** @type {DragEvent} */ event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    return chooseFile(file);
  });
  const modes = ["race", "turns"].map((mode) => [mode, t(`mode_${mode}`), t(`about_${mode}`)]);
  return h(
    "div.setup",
    { ondrop, ondragover: (/** @type {Event} */ event) => event.preventDefault() },
    h("h1", {}, t(room ? "change_lesson" : "teach")),
    part(1, "choose_words", words(room)),
    part(
      2,
      "choose_play",
      options(t("choose_play"), modes, desk().settings.mode, (mode) => set("mode", mode)),
      h("div.fields", {}, Object.entries(SETTINGS).map(settingMenu)),
    ),
    keptNote(),
    h(
      "p.actions.finish",
      {},
      button(t(desk().isBusy ? "loading" : room ? "save" : "open_class"), act(apply), "main"),
      button(t("back"), act(room ? closeSetup : leave)),
      !room && forgetKeyButton(),
    ),
  );
}
