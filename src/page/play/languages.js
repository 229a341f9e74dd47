// The menu of the languages that words can be said in.

import { LANGUAGES, menu, state, t } from "../core/index.js";
import { tagOf } from "../round/index.js";

/** The name of the language with `tag`, in the page's. @param {string} tag */
const nameOf = (tag) => new Intl.DisplayNames([state.language], { type: "language" }).of(tag) ?? tag;

/**
 * A menu of this device's languages and the page's, since a pupil's device may have other voices.
 * @param {string} chosen @param {(tag: string) => unknown} choose
 */
export function languageMenu(chosen, choose) {
  const tags = [...state.voices.map(tagOf), ...Object.keys(LANGUAGES), chosen];
  const named = [...new Set(tags)]
    .filter((tag) => !["off", "und"].includes(tag) && /^[a-z]{2,3}(-([A-Z]{2}|\d{3}))?$/.test(tag))
    .map((tag) => [tag, nameOf(tag)]);
  named.sort((a, b) => a[1].localeCompare(b[1], state.language));
  return menu(t("speech"), [["off", t("speech_off")], ...named], chosen, choose);
}
