// Spelling: the box for the one attempt, and that attempt beside the right spelling.

import { Refused, act, aids, changed, form, h, input, state, submit, t } from "../core/index.js";
import { lettersOf } from "./board.js";
import { guessTyped } from "./guessing.js";
import { icon } from "./icons.js";
import { arranged } from "./keys.js";

/** Letters that share another's key in Hangman, by a letter of the alphabets that have them. @type {Record<string, string>} */
const VARIANTS = { σ: "ς", ي: "ى", ğ: "ı" };

/** The step of the board on which ⇧ has been pressed for the next key. */
let shiftedAt = -1;

/** Puts `text` in place of the selection in the box whose key was pressed. With none, it rubs out. @param {any} event @param {string} text */
function type(event, text) {
  const box = event.currentTarget.form.attempt;
  const { selectionStart: start, selectionEnd: end } = box;
  box.setRangeText(text, text || start < end ? start : Math.max(0, start - 1), end, "end");
  box.focus();
  shiftedAt = -1;
  changed();
}

/** The keys for `board`: all that a child who has been given keys needs, or else the letters that a keyboard may lack. @param {Board} board */
function spellingKeys({ alphabet, step }) {
  const isShifted = shiftedAt === step;
  const key = (/** @type {string} */ text, label = "", /** @type {Child} */ sign = text, props = {}) =>
    h(
      "button.key",
      {
        type: "button",
        "aria-label": t(label) || null,
        onclick: (/** @type {Event} */ event) => type(event, text),
        ...props,
      },
      sign,
    );
  const shift = { "aria-pressed": `${isShifted}`, onclick: act(() => (shiftedAt = isShifted ? -1 : step)) };
  const shown = lettersOf(aids().keys ? alphabet : alphabet.replace(/[a-z](?!\p{M})/gu, ""));
  const letters = shown.flatMap((letter) => [letter, VARIANTS[letter] ?? []].flat());
  const others = [
    /\p{Ll}/u.test(`${letters}`) && key("⇧", "capital", "⇧", shift),
    aids().keys && [key("'"), key("-"), key(" ", "space", "␣"), key("", "rub_out", icon("rub"))],
  ];
  return (
    letters.length > 0 &&
    h(
      "div.keys",
      { role: "group", "aria-label": t("letters"), dir: "auto", translate: "no" },
      arranged(letters, (letter) => key(isShifted ? letter.toUpperCase() : letter)),
      others,
    )
  );
}

/** The box for the attempt at `board`, with its keys. @param {Board} board */
export function attemptBox(board, label = "check") {
  const send = act((/** @type {any} */ { attempt }, /** @type {HTMLFormElement} */ element) => {
    if (!/\p{L}/u.test(attempt)) throw new Refused("no_attempt");
    return guessTyped(board, element.attempt);
  });
  const box = input("attempt", {
    key: board.step,
    lang: board.speech,
    "aria-label": t("spell_label"),
    placeholder: t("spell_label"),
    autocapitalize: "none",
    writingsuggestions: "false",
    enterkeyhint: "send",
    // A tablet's own keyboard would cover the child's keys. A tap on the box brings it, for what they lack.
    inputmode: aids().keys && !board.scripts.length && state.confirming !== "typing" && "none",
    onclick: aids().keys && act(() => (state.confirming = "typing")),
    maxlength: 300,
    "data-next": true,
  });
  return form(
    "attempt",
    send,
    h("div.answer", {}, box, submit([icon("tick"), t(label)])),
    spellingKeys(board),
  );
}

/** Which of `first` are in the longest run that it shares with `other`, and likewise. @param {string[]} first @param {string[]} other */
function shared(first, other) {
  // A missing capital is marked only if nothing else could have made the attempt wrong.
  const isCase = `${first}`.toLowerCase() === `${other}`.toLowerCase();
  const isSame = (/** @type {number} */ a, /** @type {number} */ b) =>
    first[a] === other[b] || first[a].toLowerCase() === (isCase ? other[b] : other[b].toLowerCase());
  const longest = Array.from({ length: first.length + 1 }, () => Array(other.length + 1).fill(0));
  for (let a = first.length; a--;)
    for (let b = other.length; b--;)
      longest[a][b] = isSame(a, b)
        ? longest[a + 1][b + 1] + 1
        : Math.max(longest[a + 1][b], longest[a][b + 1]);
  const places = [new Set(), new Set()];
  for (let a = 0, b = 0; a < first.length && b < other.length;)
    if (isSame(a, b)) [a++, b++].forEach((place, side) => places[side].add(place));
    else if (longest[a + 1][b] >= longest[a][b + 1]) a++;
    else b++;
  return places;
}

/** A wrong `attempt` above the `answer`, with what differs marked. @param {string} attempt @param {string} answer */
export function difference(attempt, answer) {
  const sides = [attempt, answer].map((text) => lettersOf(text.normalize()));
  const same = shared(sides[0], sides[1]);
  const line = (/** @type {string[]} */ letters, /** @type {number} */ side) => [
    h("dt", {}, t(side ? "it_is_spelt" : "you_typed")),
    h(
      "dd",
      { translate: "no" },
      h(
        "bdi",
        { "aria-hidden": true },
        letters.map((letter, at) => (same[side].has(at) ? letter : h(side ? "ins" : "del", {}, letter))),
      ),
      h("span.unseen", {}, letters.join(", ")),
    ),
  ];
  return h("dl.difference", {}, sides.map(line));
}

/** The player's attempt at a finished `board` beside the `answer`, if it was wrong. What was right comes first. @param {Board} board @param {string | null} answer */
export function correction({ attempt, spelt }, answer) {
  if (!attempt || !answer || spelt) return null;
  const letters = lettersOf(answer);
  const right = [...shared(lettersOf(attempt), letters)[1]].filter((at) => /\p{L}/u.test(letters[at]));
  return [
    right.length > 0 && h("p.praise", {}, t("letters_right", { n: right.length })),
    difference(attempt, answer),
  ];
}
