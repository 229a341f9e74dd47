// The menus for the settings of a lesson, and of homework.

import { button, h, menu } from "../core/dom.js";
import { t } from "../core/language.js";
import { act } from "../core/session.js";
import { languageMenu } from "../play/languages.js";
import { say, voiceFor } from "../play/voice.js";
import { choose, desk, openList } from "./desk.js";
import { entriesOf } from "./lists/list.js";

/** The values on offer for each setting, other than the way to play. @type {Record<string, string[]>} */
const VALUES = {
  rounds: ["5", "10", "20", "off"],
  time: ["30", "60", "90", "180", "off"],
  misses: ["5", "7", "10", "off"],
  standings: ["top", "all", "none"],
  ties: ["shared", "first"],
  accents: ["loose", "strict"],
};

/** The menu for the setting called `name`, for words that are spelt or not. @param {string} name @param {boolean} isSpelling */
export function settingMenu(name, isSpelling) {
  const group = isSpelling && name in desk().spelling ? "spelling" : "settings";
  const chosen = desk()[group][name];
  const label = (/** @type {string} */ value) =>
    t(`${group}_${name}_${value}`) ||
    t(`${name}_${value}`) ||
    t({ rounds: "words", time: "seconds", misses: "lives" }[name] ?? "", { n: Number(value) }) ||
    value;
  return menu(
    t(`set_${group}_${name}`) || t(`set_${name}`),
    [...new Set([...VALUES[name], chosen])].map((value) => [value, label(value)]),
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
