// Spelling: the box for the one attempt, and that attempt beside the right spelling.

import { Refused, act, form, h, input, submit, t } from "../core/index.js";
import { lettersOf } from "./board.js";
import { guessTyped } from "./guessing.js";

/** Letters that share another's key in Hangman, by a letter of the alphabets that have them. @type {Record<string, string>} */
const VARIANTS = { σ: "ς", ي: "ى", ğ: "ı" };

/** Puts `text` in place of the selection in the box whose key was pressed, or of `back` characters before it. @param {any} event @param {(before: string) => string} text */
function type(event, text, back = 0) {
  const box = event.target.form.attempt;
  const start = Math.max(0, box.selectionStart - back);
  box.setRangeText(text(box.value.slice(start, box.selectionEnd)), start, box.selectionEnd, "end");
  box.focus();
}

/** The box for the attempt at `board`, with keys for the letters that a keyboard may lack. @param {Board} board */
export function attemptBox(board, label = "check") {
  const send = act((/** @type {any} */ { attempt }, /** @type {HTMLFormElement} */ element) => {
    if (!/\p{L}/u.test(attempt)) throw new Refused("no_attempt");
    return guessTyped(board, element.attempt);
  });
  const key = (/** @type {string} */ letter) =>
    h(
      "button.key",
      { type: "button", onclick: (/** @type {Event} */ event) => type(event, () => letter) },
      letter,
    );
  const letters = lettersOf(board.alphabet.replace(/[a-z](?!\p{M})/gu, ""));
  const keys = letters.flatMap((letter) => [letter, VARIANTS[letter] ?? []].flat()).map(key);
  const enlarge = (/** @type {Event} */ event) => type(event, (last) => last.toUpperCase(), 1);
  if (/\p{Ll}/u.test(`${letters}`))
    keys.push(
      h(
        "button.key",
        { type: "button", "aria-label": t("capital"), title: t("capital"), onclick: enlarge },
        "⇧",
      ),
    );
  const box = input("attempt", {
    key: board.step,
    lang: board.speech,
    "aria-label": t("spell_label"),
    placeholder: t("spell_label"),
    autocapitalize: "none",
    writingsuggestions: "false",
    enterkeyhint: "send",
    maxlength: 300,
    "data-next": true,
  });
  return form(
    "attempt",
    send,
    h("div.answer", {}, box, submit(t(label))),
    keys.length > 0 &&
      h("div.keys", { role: "group", "aria-label": t("letters"), dir: "auto", translate: "no" }, keys),
  );
}

/** Which of `own` are in the longest run that it shares with `other`, and likewise. @param {string[]} own @param {string[]} other */
function shared(own, other) {
  // A missing capital is marked only if nothing else could have made the attempt wrong.
  const isCase = `${own}`.toLowerCase() === `${other}`.toLowerCase();
  const isSame = (/** @type {number} */ a, /** @type {number} */ b) =>
    own[a] === other[b] || own[a].toLowerCase() === (isCase ? other[b] : other[b].toLowerCase());
  const longest = Array.from({ length: own.length + 1 }, () => Array(other.length + 1).fill(0));
  for (let a = own.length; a--;)
    for (let b = other.length; b--;)
      longest[a][b] = isSame(a, b)
        ? longest[a + 1][b + 1] + 1
        : Math.max(longest[a + 1][b], longest[a][b + 1]);
  const places = [new Set(), new Set()];
  for (let a = 0, b = 0; a < own.length && b < other.length;)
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

/** The player's attempt at a finished `board` beside the `answer`, if it was wrong. @param {Board} board @param {string | null} answer */
export const correction = ({ attempt, spelt }, answer) =>
  attempt && answer && !spelt && difference(attempt, answer);
