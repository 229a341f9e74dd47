// The teacher's key, on a server that lets only teachers make desks and classes.

import { Refused, act, button, form, h, input, keep, recall, state, submit, t } from "../../core/index.js";
import { checkbox } from "../base/checkbox.js";
import { contact } from "../base/contact.js";
import { fitting, teacher } from "../base/state.js";

/**
 * Runs `make` with the key that the browser remembers. If that will not do, it waits for the teacher to give
 * one, which is used for this alone unless they have it remembered.
 * @param {(key: string) => Promise<unknown>} make
 */
export async function withKey(make) {
  const key = recall("key") ?? "";
  try {
    if (state.about.needs_key && !key) throw new Refused("needs_key");
    await make(key);
  } catch (error) {
    if (/** @type {Error} */ (error).message !== "needs_key") throw error;
    keep("key", null);
    teacher().keyed = make;
    if (key) throw error;
  }
}

/** The form, which tries to `make` it again. @param {(key: string) => Promise<unknown>} make */
export function keyForm(make) {
  const send = async (/** @type {{ key: string }} */ { key }) => {
    if (teacher().isBusy) return;
    teacher().isBusy = true;
    await make(key.trim()).finally(() => (teacher().isBusy = false));
    teacher().keyed = null;
    if (teacher().keepsKey) keep("key", key.trim());
  };
  return h(
    "section.card",
    { key: "key" },
    h("h1", {}, fitting("key_title")),
    h("p", {}, t("key_note")),
    contact(),
    form(
      "stack",
      act(send),
      h(
        "label.field",
        {},
        t("key_label"),
        input("key", { type: "password", required: true, maxlength: 512, "data-next": true }),
      ),
      checkbox(t("remember_key"), teacher().keepsKey, (isOn) => (teacher().keepsKey = isOn)),
      h(
        "p.actions",
        {},
        submit(/lesson|homework/.test(location.hash) ? fitting("open_class") : t("continue")),
        button(
          t("back"),
          act(() => (teacher().keyed = null)),
        ),
      ),
    ),
  );
}

/** The button that makes this browser forget the key, if it has one. */
export function forgetKeyButton() {
  const forget = () => keep("key", null);
  return recall("key") && button(t("forget_key"), act(forget), "", { key: "forget" });
}
