// The choices of how pupils learn the words of practice.

import { act, h, menu, t } from "../../core/index.js";
import { checkbox } from "../base/checkbox.js";

/** The choices, as `settings` has them. @param {{ learn?: string, rescue?: string }} settings @param {(name: "learn" | "rescue", value: string) => unknown} choose */
export function learningChoices({ learn, rescue = "hangman" }, choose) {
  const rescues = ["hangman", "copy"].map((rescue) => [rescue, t(`rescue_${rescue}`)]);
  return h(
    "div.stack",
    { key: "learning" },
    checkbox(t("set_learn"), learn === "on", (isOn) => choose("learn", isOn ? "on" : "off")),
    h(
      "div.fields",
      {},
      menu(
        t("set_rescue"),
        rescues,
        rescue,
        act((value) => choose("rescue", value)),
      ),
    ),
  );
}
