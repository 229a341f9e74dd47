// Guessing: the keys on screen, and the box for a whole answer.

import { Refused, act, askAt, form, h, input, state, submit, t } from "../core/index.js";
import { directionOf, lettersOf } from "./board.js";
import { arranged } from "./keys.js";

/** `text` as a line that is not taken for a command, as "quit" would be. @param {Board} board @param {string} text */
function lineFor({ mask }, text) {
  if (!mask) return text.replace(/^[/\s]+/, "");
  return /^[/*?]/.test(text) ? `.${text}` : /^[a-z]{2}/i.test(text) ? `${text}.` : text;
}

/** Plays a letter, an answer or an attempt on `board`, and on no later one. @param {Board} board @param {string} text */
async function play(board, text) {
  if (board.expect === "wait" || board.outcome)
    throw new Refused(board.turn || board.turn_team ? "not_your_turn" : "waiting");
  const tap = { step: board.step, text };
  state.sending.push(tap);
  await askAt(board, lineFor(board, text))
    .catch((error) => {
      // Letters that were typed on after the last one that was needed are no fault.
      const isSpare = ["too_late", "waiting"].includes(error.message) && state.board?.outcome === "won";
      if (!isSpare) throw error;
    })
    .finally(() => (state.sending = state.sending.filter((other) => other !== tap)));
}

/** Guesses a letter on a board. */
export const guess = act(play);

/** Guesses what is in `box`, which keeps it until the server has taken it. */
export const guessTyped = act(async (/** @type {Board} */ board, /** @type {HTMLInputElement} */ box) => {
  const typed = box.value;
  if (!typed.trim() || state.sending.some(({ text }) => text === typed.trim())) return;
  await play(board, typed.trim());
  if (box.value.startsWith(typed)) box.value = box.value.slice(typed.length);
});

/** What has been guessed on `board`, and has yet to be answered. @param {Board} board */
export const waitingOn = (board) =>
  state.sending.filter(({ step }) => step === board.step).map(({ text }) => text);

/** The keys of `board`, each with its state. @param {Board} board */
export function keyboard(board) {
  const [letters, waiting] = [lettersOf(board.alphabet), waitingOn(board)];
  const key = (/** @type {string} */ letter) => {
    const unused = waiting.includes(letter) ? "sending" : "";
    const used = board.available.includes(letter) ? unused : board.missed.includes(letter) ? "miss" : "hit";
    return h(
      `button.key.${used}`,
      {
        key: letter,
        "aria-label": used ? t(`key_${used}`, { letter }) : letter,
        "aria-disabled": Boolean(used) || board.expect !== "guess",
        onclick: () => used || guess(board, letter),
      },
      letter,
    );
  };
  const others = board.missed.filter((letter) => !letters.includes(letter));
  return [
    letters.length > 0 &&
      h(
        "div.keys",
        {
          role: "group",
          "aria-label": t("letters"),
          dir: directionOf({ ...board, mask: [] }),
          translate: "no",
          vars: { narrow: Math.floor(6 + letters.length / 15), half: Math.ceil(letters.length / 2) },
        },
        arranged(letters, key),
      ),
    others.length > 0 && h("p.quiet", {}, t("key_miss", { letter: others.join(" ") })),
  ];
}

/** The box for a whole answer, or for a letter that has no key. Each board has its own. @param {Board} board */
export function answerBox(board) {
  return form(
    "answer",
    (_, element) => guessTyped(board, element.guess),
    input("guess", {
      id: "guess",
      key: board.step,
      placeholder: t("guess_label"),
      "aria-label": t("guess_label"),
      autocapitalize: "none",
      enterkeyhint: "send",
    }),
    submit(t("guess"), ""),
  );
}
