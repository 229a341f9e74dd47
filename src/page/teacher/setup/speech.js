// The voice that says the chosen words. It belongs to their list, and there is none until the teacher
// has said which language that is in.

import { act, button, h, state, t } from "../../core/index.js";
import { languageMenu } from "../../play/languages.js";
import { say, voiceFor } from "../../round/index.js";
import { choose, teacher, openList, readyList } from "../base/state.js";
import { entriesOf } from "../base/list.js";
import { save } from "../base/saved-lists.js";
import { caveats, reviewOf } from "../lists/review.js";

/** The language that the chosen words are said in, or "off". */
export function chosenSpeech() {
  const { source, speech, readySpeech } = teacher();
  if (source === "ready") return readySpeech[readyList()] ?? "off";
  return openList()?.speech ?? speech ?? (source === "same" ? state.room?.settings.speech : null) ?? "off";
}

/** Has the chosen words said in the language `speech`. @param {string} speech */
function pick(speech) {
  const list = openList();
  if (teacher().source === "ready")
    choose({ readySpeech: { ...teacher().readySpeech, [readyList()]: speech } });
  else if (list) save(Object.assign(list, { speech }));
  else teacher().speech = speech;
}

/** Some of the chosen words to say aloud, or else numbers, which every voice says in its own language. */
function sample() {
  const list = openList();
  const words = list ? entriesOf(list).slice(0, 3) : [];
  return words.map((entry) => reviewOf(entry)?.say ?? entry.puzzle).join(". ") || "1, 2, 3";
}

/** The choice of a voice, with its sample, and what could spoil a mark with that choice. */
export function speechChoice() {
  const speech = chosenSpeech();
  const voice = voiceFor(speech);
  const isMissing = !["off", "und"].includes(speech) && !voice;
  return [
    h(
      "div.fields",
      { key: "speech" },
      languageMenu(speech, act(pick)),
      voice &&
        button(
          t("hear_sample"),
          act(() => say([sample()], voice)),
        ),
    ),
    h(isMissing ? "p.caution" : "p.quiet", {}, isMissing && `${t("no_voice")} `, t("voice_note")),
    caveats(speech !== "off"),
  ];
}
