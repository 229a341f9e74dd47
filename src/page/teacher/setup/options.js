// A choice among large radio buttons.

import { act, h } from "../../core/index.js";

/**
 * A group of `choices`, each a value, a name and perhaps a note.
 * @param {string} legend @param {string[][]} choices @param {string | undefined} chosen @param {(value: any) => unknown} choose
 */
export function options(legend, choices, chosen, choose) {
  const option = (/** @type {string[]} */ [value, name, note]) =>
    h(
      `label.option.${value === chosen ? "chosen" : ""}`,
      { key: value },
      h("input", {
        type: "radio",
        name: legend,
        value,
        checked: value === chosen,
        onchange: act(() => choose(value)),
      }),
      h("span", {}, h("b", { dir: "auto" }, name), note && h("small", {}, note)),
    );
  return h("fieldset.options", { key: legend }, h("legend.unseen", {}, legend), choices.map(option));
}
