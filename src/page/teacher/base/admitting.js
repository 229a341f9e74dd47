// Lets back the pupils who have been removed.

import { act, ask, button, t } from "../../core/index.js";

/** The button for so many pupils, if there are any. @param {number} n @param {() => Promise<unknown>} refresh */
export function admitButton(n, refresh) {
  const admit = act(() => ask("/admit").then(refresh));
  return n > 0 && button(t("admit", { n }), admit, "", { key: "admit" });
}
