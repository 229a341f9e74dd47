// Text to pass on, with a button that copies it.

import { button, h, speak } from "../core/dom.js";
import { t } from "../core/language.js";
import { changed } from "../core/state.js";

let copied = "";

/** A labelled box with `text` in it, and its button. @param {string} label @param {string} text */
export function copyable(label, text) {
  const copy = (/** @type {any} */ event) => {
    event.target.parentElement.querySelector("input").select();
    // The clipboard's own API is missing on plain HTTP, as in a classroom.
    if (!document.execCommand("copy")) return;
    copied = text;
    speak(t("copied"));
    changed();
  };
  return h(
    "div.answer",
    { key: text },
    h("label.field", {}, label, h("input", { readonly: true, value: text, dir: "auto" })),
    button(t(copied === text ? "copied" : "copy"), copy),
  );
}
