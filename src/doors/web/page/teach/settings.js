// The menus for the settings of a lesson, of homework and of practice.

import { button, h, menu } from "../core/dom.js";
import { t } from "../core/language.js";
import { act } from "../core/session.js";
import { languageMenu } from "../play/languages.js";
import { say, voiceFor } from "../play/voice.js";
import { choose, desk, openList } from "./base/desk.js";
import { entriesOf } from "./base/list.js";
import { options } from "./options.js";

/** The values on offer for each setting, other than the way to play. @type {Record<string, string[]>} */
const VALUES = {
  rounds: ["5", "10", "20", "off"],
  time: ["30", "60", "90", "180", "off"],
  misses: ["5", "7", "10", "off"],
  standings: ["top", "all", "none"],
  ties: ["shared", "first"],
  accents: ["loose", "strict"],
  teams: ["off", "2", "3", "4", "5", "6", "7", "8"],
  pause: ["3", "6", "15", "30", "off"],
  order: ["random", "listed"],
};
/** The text for a number, by its setting. @type {Record<string, string>} */
const UNITS = { rounds: "words", time: "seconds", pause: "seconds", misses: "lives", order: "order_seeded" };
/** The seed on offer. It is never shown, since it would give a ready-made list's order away. */
const NEW_SEED = `${crypto.getRandomValues(new Uint32Array(1))[0]}`;

/** The menu for the setting called `name`, for words that are spelt or not. @param {string} name @param {boolean} isSpelling */
export function settingMenu(name, isSpelling) {
  const group = isSpelling && name in desk().spelling ? "spelling" : "settings";
  const chosen = desk()[group][name];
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
    act((value) => choose({ [group]: { ...desk()[group], [name]: value } })),
  );
}

/** Some of the chosen words to say aloud, or else numbers, which every voice says in its own language. */
function sample() {
  const list = openList();
  const words = list ? entriesOf(list).slice(0, 3) : [];
  return words.map(({ puzzle }) => puzzle).join(". ") || "1, 2, 3";
}

/** The choice of a voice for spelling, with its sample. */
export function speechChoice() {
  const { spelling } = desk();
  const voice = voiceFor(spelling.speech);
  const pick = act((/** @type {string} */ speech) => choose({ spelling: { ...spelling, speech } }));
  return [
    h(
      "div.fields",
      { key: "speech" },
      languageMenu(spelling.speech, pick, ["off", t("speech_off")]),
      voice &&
        button(
          t("hear_sample"),
          act(() => say(sample(), voice)),
        ),
    ),
    spelling.speech !== "off" &&
      h(voice ? "p.quiet" : "p.caution", {}, !voice && `${t("no_voice")} `, t("voice_note")),
  ];
}

/** The choices for words that are played at one's own pace. `notes` names their texts. */
export function ownPaceMenus(notes = ["mode_spelling_note", "hangman_note"]) {
  const { plan } = desk();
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
      ["misses", "accents"].map((name) => settingMenu(name, isSpelling)),
    ),
  ];
}

/** What has been chosen there. */
export function ownPaceSettings() {
  const {
    plan: { spell },
    settings: { misses, accents },
    spelling,
  } = desk();
  return { spell, misses, accents, speech: "off", ...(spell === "on" && spelling) };
}
