// Gives a word that is to be spelt: aloud, or by its clue, or with neither by showing it briefly.

import { button, h, speak } from "../core/dom.js";
import { t } from "../core/language.js";
import { act } from "../core/session.js";
import { changed, state } from "../core/state.js";
import { answerTiles, hasClue } from "./board.js";

const SHOWING_TIME = 3000;
/** Some browsers list their voices late, and some never do. */
const WAIT_FOR_VOICES = 700;

/** @type {SpeechSynthesis | undefined} */
const synthesis = window.speechSynthesis;
/** The step whose word has been given, and the timer that covers it. */
const given = { step: -1, timer: 0 };

/** Finds the device's voices. */
export function findVoices() {
  if (!synthesis) return;
  // An iPad only speaks once it has been asked to in a tap.
  addEventListener("click", () => state.voices.length && synthesis.speak(new SpeechSynthesisUtterance("")), {
    once: true,
  });
  return new Promise((resolve) => {
    const list = () => {
      state.voices = synthesis.getVoices();
      if (state.voices.length) resolve(changed());
    };
    synthesis.onvoiceschanged = list;
    list();
    setTimeout(resolve, WAIT_FOR_VOICES);
  });
}

/** The language `tag` of a voice, which Android writes with an underscore. @param {SpeechSynthesisVoice} voice */
export const tagOf = (voice) => voice.lang.replaceAll("_", "-");

/** The best voice for the language `tag`. One that sends the word to no server comes first. @param {string | null} [tag] */
export function voiceFor(tag) {
  const parts = (/** @type {string} */ own) => own.toLowerCase().split("-");
  const [language, region] = parts(tag ?? "");
  const merit = (/** @type {SpeechSynthesisVoice} */ voice) =>
    2 * Number(voice.localService) + Number(parts(tagOf(voice))[1] === region);
  return state.voices
    .filter((voice) => parts(tagOf(voice))[0] === language)
    .sort((a, b) => merit(b) - merit(a))[0];
}

/** Says `text` in `voice`. If that fails, the voice is dropped, and the word in play is given another way. @param {string} text @param {SpeechSynthesisVoice} voice */
export function say(text, voice) {
  const onerror = (/** @type {SpeechSynthesisErrorEvent} */ { error }) => {
    if (["canceled", "interrupted", "not-allowed"].includes(error)) return;
    state.voices = state.voices.filter((other) => other !== voice);
    if (state.board) give(state.board);
    changed();
  };
  synthesis?.cancel();
  synthesis?.speak(
    Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.85, onerror }),
  );
}

/** Whether the word on `board` can only be given by showing it. @param {Board} board */
const mustBeShown = (board) => !board.mask && !hasClue(board) && !voiceFor(board.speech);

/** Says the word on `board`, or shows it if it must. @param {Board} board */
function give(board) {
  const voice = voiceFor(board.speech);
  if (!board.say || board.outcome) return;
  if (voice) return say(board.say, voice);
  if (!mustBeShown(board)) return;
  state.isShowingWord = true;
  speak(board.say);
  clearTimeout(given.timer);
  given.timer = setTimeout(() => {
    state.isShowingWord = false;
    speak(t("spell_word"));
    changed();
  }, SHOWING_TIME);
}

/** Gives the word on `board` when it is first seen covered. @param {Board | null} board */
export function giveOnce(board) {
  if (!board?.say) given.step = -1;
  else if (!board.mask && board.step !== given.step) {
    given.step = board.step;
    give(board);
  }
}

/** The button that gives the word on `board` again, or the word while it is being shown. @param {Board} board */
export function cue(board) {
  if (!board.say || board.outcome) return null;
  if (state.isShowingWord && !board.mask) return answerTiles(board.say);
  const label = voiceFor(board.speech) ? "hear_again" : mustBeShown(board) && "see_again";
  return (
    label &&
    h(
      "p.actions.cue",
      {},
      button(
        t(label),
        act(() => give(board)),
      ),
    )
  );
}
