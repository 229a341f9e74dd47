// A box to tick, with its label.

import { act, h } from "../../core/index.js";

/** The box, which has `take` told of each change. @param {string} label @param {boolean} checked @param {(isOn: boolean) => unknown} take */
export function checkbox(label, checked, take) {
  const onchange = act((/** @type {any} */ event) => take(event.target.checked));
  return h("label.use", {}, h("input", { type: "checkbox", checked, onchange }), label);
}
