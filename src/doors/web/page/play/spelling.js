// Spelling: the box for the one attempt, and that attempt beside the right spelling.

import { form, h, input, submit } from "../core/dom.js";
import { t } from "../core/language.js";
import { Refused, act } from "../core/session.js";
import { lettersOf } from "./board.js";
import { guessTyped } from "./guessing.js";

/** Types `letter` in the box whose key was pressed. @param {string} letter */
const typeLetter = (letter) => (/** @type {any} */ event) => {
  const box = event.target.form.attempt;
  box.setRangeText(letter, box.selectionStart, box.selectionEnd, "end");
  box.focus();
};

/** The box for the attempt at `board`, with keys for the letters that a keyboard may lack. @param {Board} board */
export function attemptBox(board) {
  const send = act((/** @type {any} */ { attempt }, /** @type {HTMLFormElement} */ element) => {
    if (!/\p{L}/u.test(attempt)) throw new Refused("no_attempt");
    return guessTyped(board, element.attempt);
  });
  const key = (/** @type {string} */ letter) =>
    h("button.key", { type: "button", onclick: typeLetter(letter) }, letter);
  const keys = lettersOf(board.alphabet.replace(/[a-z](?!\p{M})/gu, "")).map(key);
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
    h("div.answer", {}, box, submit(t("check"))),
    keys.length > 0 &&
      h("div.keys", { role: "group", "aria-label": t("letters"), dir: "auto", translate: "no" }, keys),
  );
}

/** Which of `own` are in the longest run that it shares with `other`, and likewise. @param {string[]} own @param {string[]} other */
function shared(own, other) {
  const isSame = (/** @type {number} */ a, /** @type {number} */ b) =>
    own[a].toLowerCase() === other[b].toLowerCase();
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

/** A wrong `attempt` above the `answer`, with what differs struck out or underlined. @param {string} attempt @param {string} answer */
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
