// Text to pass on, with a button that copies it.

import { button, changed, h, speak, state, t } from "../core/index.js";

/**
 * A labelled box with the whole of `text` in it, and its button.
 * @param {string} label @param {string} text @param {boolean} isNext whether it takes the focus as it appears
 */
export function copyable(label, text, isNext = false) {
  const copy = (/** @type {any} */ event) => {
    event.target.parentElement.querySelector("textarea").select();
    // The clipboard's own API is missing on plain HTTP, as in a classroom.
    if (!document.execCommand("copy")) return;
    state.copied = text;
    speak(t("copied"));
    changed();
  };
  const box = h("textarea", { readonly: true, dir: "auto", rows: Math.ceil(text.length / 22) }, text);
  return h(
    "div.answer",
    { key: text },
    h("label.field", {}, label, box),
    button(t(state.copied === text ? "copied" : "copy"), copy, "", { "data-next": isNext }),
  );
}
