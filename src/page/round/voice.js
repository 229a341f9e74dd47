// Gives a word that is to be spelt: in the teacher's voice or the device's, or by its clue, or with none of those by
// showing it briefly.

import { Refused, act, askAt, button, changed, h, locale, speak, state, t } from "../core/index.js";
import { answerTiles } from "./board.js";
import { icon } from "./icons.js";

const SHOWING_TIME = 3000;
/** How fast a word is said when it is asked for more slowly. */
const SLOWLY = 0.7;
/** Some browsers list their voices late, and some never do. */
const WAIT_FOR_VOICES = 700;
/** Apple's joke voices, and its robotic Eloquence ones. A Mac lists some of them first. */
const NOVELTIES =
  /\b(Eloquence|Albert|(Bad|Good) ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Fred|Hysterical|Jester|Junior|Kathy|Organ|Princess|Ralph|Superstar|Trinoids|Whisper|Wobble|Zarvox|Eddy|Flo|Grand[mp]a|Jacques|Reed|Rocko|Sandy|Shelley)\b/i;

/** @type {SpeechSynthesis | undefined} */
const synthesis = window.speechSynthesis;
/** The step whose word has been given, and the timer that covers it. */
const given = { step: -1, timer: 0 };
/** The last recording to be fetched, and what plays it. */
const clip = { name: "", player: new Audio() };

/** Finds the device's voices. */
export function findVoices() {
  // An iPad only speaks, or plays, once it has been asked to in a tap.
  const wake = () => {
    if (!clip.name) clip.player.load();
    if (state.voices.length) synthesis?.speak(new SpeechSynthesisUtterance(""));
  };
  addEventListener("click", wake, { once: true });
  if (!synthesis) return;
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
  const parts = (/** @type {{ lang: string }} */ tag) =>
    tagOf(tag)
      .replace(/^zh-(HK|MO)/, "yue-$1")
      .split("-");
  const [language, region] = parts({ lang: tag ?? "off" });
  const merit = (/** @type {SpeechSynthesisVoice} */ voice) =>
    4 * Number(!NOVELTIES.test(`${voice.name} ${voice.voiceURI}`)) +
    2 * Number(parts(voice)[1] === region) +
    Number(voice.localService);
  return state.voices.filter((voice) => parts(voice)[0] === language).sort((a, b) => merit(b) - merit(a))[0];
}

/** Stops whatever is being said. */
function hush() {
  synthesis?.cancel();
  clip.player.pause();
}

/** Says `texts` in `voice`. If that fails, the voice is dropped, and the word in play is given another way. @param {string[]} texts @param {SpeechSynthesisVoice} voice */
export function say(texts, voice, pace = 1) {
  const onerror = (/** @type {SpeechSynthesisErrorEvent} */ { error }) => {
    if (["canceled", "interrupted", "not-allowed"].includes(error) || !state.voices.includes(voice)) return;
    state.voices = state.voices.filter((other) => other !== voice);
    if (state.board) give(state.board);
    changed();
  };
  hush();
  for (const text of texts)
    synthesis?.speak(
      Object.assign(new SpeechSynthesisUtterance(text), {
        voice,
        lang: voice.lang,
        rate: 0.85 * pace,
        onerror,
      }),
    );
}

/** The button that says an instruction, if the device has a voice for the page. @param {string} text */
export function instruction(text) {
  const voice = voiceFor(locale());
  const label = t("what_to_do");
  return (
    voice &&
    button(icon("help"), () => say([text], voice), "instruction", { "aria-label": label, title: label })
  );
}

/** A screen's `title`, with the button that says its instruction. @param {string} title @param {string} text */
export const task = (title, text, props = {}) => h("div.task", {}, h("h1", props, title), instruction(text));

/** What tells the word on `board` from others. One that is being learnt has several steps. @param {Board} board */
const clipName = ({ homework, step, clue }) =>
  `${state.place?.token} ${state.place?.work} ${homework?.activity ? [homework.position, clue] : step}`;

/** Fetches any recording of the word on `board` from `path`, for the holder of `secret`. @param {Board} board @param {string} path */
export async function fetchClip(board, path, secret = "") {
  const response = await fetch(path, { headers: { "hangman-secret": secret } }).catch(() => null);
  if (response?.status === 204) return;
  const sound = response?.ok && (await response.blob().catch(() => null));
  if (!sound) throw new Refused("no_sound");
  if (board.step !== state.board?.step) return;
  URL.revokeObjectURL(clip.player.src);
  clip.player.src = URL.createObjectURL(sound);
  clip.name = clipName(board);
}

/** Whether the word on `board` has been recorded. @param {Board} board */
const hasClip = (board) => board.recording || (board.say && clip.name === clipName(board));

/** Plays the recording of the word on `board`. @param {Board} board @param {number} playbackRate */
async function playClip(board, playbackRate) {
  if (clip.name !== clipName(board))
    await fetchClip(board, `recording?work=${state.place?.work ?? 0}&step=${board.step}`, state.place?.token);
  if (clip.name !== clipName(board) || board.step !== state.board?.step) return;
  hush();
  // A browser may refuse until there has been a press, and then the button plays it.
  Object.assign(clip.player, { currentTime: 0, playbackRate })
    .play()
    .catch(() => {});
}

/** The voice that can say the word on `board`, if one can. @param {Board} board */
const speaker = (board) => board.say && voiceFor(board.speech);

/** Whether the word on `board` may be shown, for want of a clue. That of a test never is. @param {Board} board */
const canShow = ({ clueless, homework }) => clueless && homework?.kind !== "test" && !homework?.activity;

/** Says the word on `board`, in its sentence if it has one, or shows it if there is nothing else to go on. */
const give = act(async (/** @type {Board} */ board, /** @type {number} */ pace = 1) => {
  const [voice, word] = [speaker(board), `${board.say}`];
  const dictate = () => voice && say(board.sentence ? [word, board.sentence, word] : [word], voice, pace);
  if (hasClip(board)) return playClip(board, pace).catch(voice ? dictate : null);
  if (voice) return dictate();
  if (!canShow(board)) return;
  clearTimeout(given.timer);
  state.shownWord = "";
  const shown = await askAt(board, "/show").finally(() => (state.shownWord = null));
  speak((state.shownWord = shown.word));
  given.timer = setTimeout(() => {
    state.shownWord = null;
    speak(t("spell_word"));
    changed();
  }, SHOWING_TIME);
});

/** Gives the word on `board` when it is first seen covered. @param {Board | null} board */
export function giveOnce(board) {
  if (!board?.say && !board?.clueless && !board?.recording) {
    if (given.step >= 0) hush();
    given.step = -1;
  } else if (!board.mask && board.step !== given.step) {
    given.step = board.step;
    give(board);
  }
}

/** The buttons that give the word on `board` again, or the word while it is being shown. @param {Board} board */
export function cue(board) {
  if (state.shownWord !== null && board.clueless) return state.shownWord && answerTiles(state.shownWord);
  const again = (/** @type {"hear" | "slow" | "look"} */ sign, /** @type {string} */ label, pace = 1) =>
    button([icon(sign), t(label)], () => give(board, pace));
  const buttons =
    hasClip(board) || speaker(board)
      ? [again("hear", "hear_again"), again("slow", "hear_slowly", SLOWLY)]
      : canShow(board) && again("look", "see_again");
  return buttons && h("p.actions.cue", {}, buttons);
}
