// Gives a word that is to be spelt: aloud, or by its clue, or with neither by showing it briefly.

import { act, askAt, button, changed, h, speak, state, t } from "../core/index.js";
import { answerTiles } from "./board.js";

const SHOWING_TIME = 3000;
/** Some browsers list their voices late, and some never do. */
const WAIT_FOR_VOICES = 700;
/** Apple's joke voices, and its robotic Eloquence ones. A Mac lists some of them first. */
const NOVELTIES =
  /\b(Eloquence|Albert|(Bad|Good) ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Fred|Hysterical|Jester|Junior|Kathy|Organ|Princess|Ralph|Superstar|Trinoids|Whisper|Wobble|Zarvox|Eddy|Flo|Grand[mp]a|Jacques|Reed|Rocko|Sandy|Shelley)\b/i;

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

/** A voice's language and region, from a tag such as `en_US`, `eng-US-f000` or `eng-USA`. @param {{ lang: string }} voice */
export function tagOf({ lang }) {
  const [, code = "und", region] =
    lang.match(/^([a-z]{2,3})(?![a-z])(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}|\d{3}))?/i) ?? [];
  const { language } = new Intl.Locale(code);
  return [language, region?.toUpperCase()].filter(Boolean).join("-");
}

/** The best voice for the language `tag`: a serious one, of its region, that sends the word to no server. @param {string | null} [tag] */
export function voiceFor(tag) {
  // Cantonese has two tags, and a Mandarin voice would say other words.
  const parts = (/** @type {{ lang: string }} */ own) =>
    tagOf(own)
      .replace(/^zh-(HK|MO)/, "yue-$1")
      .split("-");
  const [language, region] = parts({ lang: tag ?? "off" });
  const merit = (/** @type {SpeechSynthesisVoice} */ voice) =>
    4 * Number(!NOVELTIES.test(`${voice.name} ${voice.voiceURI}`)) +
    2 * Number(parts(voice)[1] === region) +
    Number(voice.localService);
  return state.voices.filter((voice) => parts(voice)[0] === language).sort((a, b) => merit(b) - merit(a))[0];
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

/** The voice that can say the word on `board`, if one can. @param {Board} board */
const speaker = (board) => board.say && voiceFor(board.speech);

/** Whether the word on `board` may be shown, for want of a clue. That of a test never is. @param {Board} board */
const canShow = (board) => board.clueless && board.homework?.kind !== "test";

/** Says the word on `board`, or shows it if there is nothing else to go on. */
const give = act(async (/** @type {Board} */ board) => {
  const voice = speaker(board);
  if (voice) return say(`${board.say}`, voice);
  if (!canShow(board)) return;
  clearTimeout(given.timer);
  state.shownWord = "";
  const { word } = await askAt(board, "/show").finally(() => (state.shownWord = null));
  speak((state.shownWord = word));
  given.timer = setTimeout(() => {
    state.shownWord = null;
    speak(t("spell_word"));
    changed();
  }, SHOWING_TIME);
});

/** Gives the word on `board` when it is first seen covered. @param {Board | null} board */
export function giveOnce(board) {
  if (!board?.say && !board?.clueless) given.step = -1;
  else if (!board.mask && board.step !== given.step) {
    given.step = board.step;
    give(board);
  }
}

/** The button that gives the word on `board` again, or the word while it is being shown. @param {Board} board */
export function cue(board) {
  if (state.shownWord !== null && board.clueless) return state.shownWord && answerTiles(state.shownWord);
  const label = speaker(board) ? "hear_again" : canShow(board) && "see_again";
  return (
    label &&
    h(
      "p.actions.cue",
      {},
      button(t(label), () => give(board)),
    )
  );
}
