// The page's words. Each language is fetched only when it is chosen.

import { state } from "./state.js";
import { keep, recall } from "./storage.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", es: "Español", fr: "Français", de: "Deutsch", ar: "العربية" };

/** @type {Texts} */
let texts = {};
const folders = ["text"];

/** Switches to `chosen`, or else to the last choice or the browser's. @param {string} [chosen] */
export async function chooseLanguage(chosen) {
  const wishes = [chosen, recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  const found = wishes.find((wish) => wish && wish in LANGUAGES) ?? "en";
  const packs = await Promise.all(folders.map((folder) => import(`../${folder}/${found}.js`)));
  texts = Object.assign({}, ...packs.map((pack) => pack.default));
  state.language = found;
  Object.assign(document.documentElement, { lang: found, dir: readsLeftward() ? "rtl" : "ltr" });
  if (chosen) keep("language", chosen);
}

/** Adds the words in `more` folders. @param {string[]} more */
export function addTexts(...more) {
  folders.push(...more);
  return chooseLanguage();
}

/**
 * The text for `key`, in the plural for `values.n`, or "" if there is none.
 * @param {string} key
 * @param {Record<string, any>} [values]
 */
export function t(key, values = {}) {
  const text = texts[key] ?? "";
  const form =
    typeof text === "string"
      ? text
      : (text[new Intl.PluralRules(state.language).select(values.n)] ?? text.other ?? "");
  // A name or a word in the other direction must not reorder the sentence around it.
  const isolate = (/** @type {any} */ value) =>
    readsLeftward() || isRightToLeft(`${value}`) ? `\u2068${value}\u2069` : value;
  return form.replace(/{(\w+)}/g, (_, name) => isolate(name === "n" ? numeral(values.n) : values[name]));
}

/** `number` with the decimal sign of the page's language. @param {number} number */
export const numeral = (number) =>
  number.toLocaleString(`${state.language}-u-nu-latn`, { useGrouping: false });

/** The page's language as the browser has it, with any region, which orders the parts of a date. */
export const locale = () =>
  navigator.languages.find((tag) => tag.startsWith(`${state.language}-`)) ?? state.language;

/** Whether the page's language is read from the right, as its own name is. */
const readsLeftward = () => isRightToLeft(LANGUAGES[state.language]);

/** Whether `text` starts in a script that is read from the right. @param {string} text */
export function isRightToLeft(text) {
  return /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u.test(text);
}

/** A list's name for people. @param {string} list */
export function listName(list) {
  const stem = list.replace(/\.\w+$/, "");
  return t(`built_in_${stem}`) || stem;
}
