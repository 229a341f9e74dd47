// The order of the keys on screen.

import { aids, h, state } from "../core/index.js";

/** The rows of a keyboard, by the page's language. @type {Record<string, string>} */
const KEYBOARDS = {
  en: "qwertyuiop asdfghjklñ zxcvbnm",
  fr: "azertyuiop qsdfghjklm wxcvbn",
  de: "qwertzuiop asdfghjkl yxcvbnm",
};
const ARABIC_KEYBOARD = "دجحخهعغفقثصض طكمنتالبيسش ذظزوةىرؤءئ";

/** The `key` for each of `letters`, in the rows of a keyboard if the child has been given those. @param {string[]} letters @param {(letter: string) => Child} key @returns {Child} */
export function arranged(letters, key) {
  if (aids().keys !== "keyboard") return letters.map(key);
  const all = `${KEYBOARDS[state.language] ?? KEYBOARDS.en} ${ARABIC_KEYBOARD}`;
  const rows = all.split(" ").map((row) => [...row].filter((letter) => letters.includes(letter)));
  return [
    rows.map((row) => row.length > 0 && h("div.key-row", {}, row.map(key))),
    letters.filter((letter) => !rows.flat().includes(letter)).map(key),
  ];
}
