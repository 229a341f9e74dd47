// Copies a secret without showing it, since the screen may be a projector.

import { Refused, h, speak, state, t } from "../../core/index.js";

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
