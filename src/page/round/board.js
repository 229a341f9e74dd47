// A board as tiles, and as one sentence for a screen reader.

import { h, isRightToLeft, listName, t } from "../core/index.js";

/** The letters of `text`, each with its marks. @param {string} text @returns {string[]} */
export const lettersOf = (text) => text.match(/\P{M}\p{M}*/gu) ?? [];

/** Which way a board is read. @param {Board} board */
export const directionOf = ({ mask, alphabet }) => (isRightToLeft(mask?.join("") + alphabet) ? "rtl" : "ltr");

/** Whether there is a board in `message`. @param {Board | null} message @returns {message is Board} */
export const isDealt = (message) => Boolean(message?.guesses);

/** The clue for people. The server gives a list's name for an entry that has none. @param {Board} board */
export function clueText({ clue, list, typed, mask }) {
  const none = t(mask ? "no_clue" : "spell_word");
  if (clue !== list) return clue ?? none;
  return clue && mask && !typed ? listName(clue) : none;
}

/** `mask` in words. @param {(string | null)[]} mask */
export function summary(mask) {
  if (!mask.includes(null)) return mask.join("");
  return mask.map((cell) => (cell === null ? t("blank") : cell === " " ? t("gap") : cell)).join(", ");
}

/** The tiles for `mask`, which may be "won" or "lost". @param {(string | null)[]} mask @param {string} dir */
export function tiles(mask, dir, result = "") {
  /** @type {(string | null)[][]} */
  const words = [[]];
  for (const cell of mask) {
    const word = words[words.length - 1];
    if (cell === " ") words.push([]);
    // A number keeps its own direction.
    else if (/^\d+$/.test(`${word.at(-1)}${cell}`)) word[word.length - 1] += `${cell}`;
    else word.push(cell);
  }
  let place = 0;
  const tile = (/** @type {string | null} */ cell) => {
    const kind = cell === null ? "blank" : /\p{L}/u.test(cell) ? "filled" : "sign";
    return h(`span.tile.${kind}`, { key: `${place} ${cell}`, vars: { place: place++ % 24 } }, cell);
  };
  const vars = { longest: Math.max(...words.map((word) => word.length)), length: mask.length };
  return h(
    `div.tiles.${result}`,
    { role: "img", "aria-label": summary(mask), dir, vars, translate: "no" },
    words.map((word) => h("span.word", {}, word.map(tile))),
  );
}

/** The tiles for a whole `answer`. @param {string} answer */
export function answerTiles(answer, result = "") {
  return tiles(lettersOf(answer), isRightToLeft(answer) ? "rtl" : "ltr", result);
}

/** A burst of colour. */
export function confetti() {
  return h(
    "div.confetti",
    { "aria-hidden": true },
    Array.from({ length: 30 }, (_, at) =>
      h(`i.hue${at % 5}`, { vars: { x: (at * 37) % 100, wait: (at * 7) % 11 } }),
    ),
  );
}
