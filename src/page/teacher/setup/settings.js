// The menus for the settings of a lesson, of homework and of practice.

import { act, h, menu, t } from "../../core/index.js";
import { choose, teacher } from "../base/state.js";
import { options } from "./options.js";
import { chosenSpeech, speechChoice } from "./speech.js";

/** The values on offer for each setting, other than the way to play. @type {Record<string, string[]>} */
const VALUES = {
  rounds: ["5", "10", "20", "off"],
  time: ["30", "60", "90", "180", "off"],
  misses: ["5", "7", "10", "off"],
  standings: ["top", "all", "none"],
  ties: ["shared", "first"],
  accents: ["loose", "strict"],
  capitals: ["auto", "on", "off"],
  teams: ["off", "2", "3", "4", "5", "6", "7", "8"],
  pause: ["3", "6", "15", "30", "off"],
  order: ["random", "listed"],
};
/** The text for a number, by its setting. @type {Record<string, string>} */
const UNITS = { rounds: "words", time: "seconds", pause: "seconds", misses: "lives", order: "order_seeded" };
/** The seed on offer. It is never shown, since it would give a ready-made list's order away. */
const NEW_SEED = `${crypto.getRandomValues(new Uint32Array(1))[0]}`;

/** The menu for the setting called `name`, if words that are spelt or not have it. @param {string} name @param {boolean} isSpelling */
export function settingMenu(name, isSpelling) {
  if (!isSpelling && !(name in teacher().settings)) return null;
  const group = isSpelling && name in teacher().spelling ? "spelling" : "settings";
  const chosen = teacher()[group][name];
  const values = [...VALUES[name], name === "order" && isNaN(Number(chosen)) ? NEW_SEED : chosen];
  const label = (/** @type {string} */ value) =>
    t(`${group}_${name}_${value}`) ||
    t(`${name}_${value}`) ||
    t(UNITS[name] ?? "", { n: Number(value) }) ||
    value;
  return menu(
    t(`set_${group}_${name}`) || t(`set_${name}`),
    [...new Set(values)].map((value) => [value, label(value)]),
    chosen,
    act((value) => choose({ [group]: { ...teacher()[group], [name]: value } })),
  );
}

/** The choices for words that are played at one's own pace. `notes` names their texts. */
export function ownPaceMenus(notes = ["mode_spelling_note", "hangman_note"]) {
  const { plan } = teacher();
  const isSpelling = plan.spell === "on";
  const kinds = [
    ["on", t("mode_spelling"), t(notes[0])],
    ["off", t("game_hangman"), t(notes[1])],
  ];
  return [
    options(t("choose_play"), kinds, plan.spell, (spell) => (plan.spell = spell)),
    isSpelling && speechChoice(),
    h(
      "div.fields",
      {},
      ["misses", "accents", "capitals"].map((name) => settingMenu(name, isSpelling)),
    ),
  ];
}

/** What has been chosen there. */
export function ownPaceSettings() {
  const {
    plan: { spell },
    settings: { misses, accents },
    spelling,
  } = teacher();
  return {
    spell,
    misses,
    accents,
    speech: "off",
    ...(spell === "on" && { ...spelling, speech: chosenSpeech() }),
  };
}
