// Copies a secret without showing it, since the screen may be a projector.

import { h, speak } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { Refused } from "../../core/session.js";
import { state } from "../../core/state.js";

/** Copies `text`, or fails. @param {string} text */
export function copy(text) {
  // The clipboard's own API is missing on plain HTTP, as in a classroom, and Safari copies only a selection.
  const box = /** @type {HTMLTextAreaElement} */ (h("textarea.unseen.clipboard", { readonly: true }, text));
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  document.body.append(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  box.remove();
  focused?.focus();
  if (!isCopied) throw new Refused("not_copied");
  state.copied = text;
  speak(t("copied"));
}
