// The teacher's key, on a server that lets only teachers open classes.

import { button, form, h, input, submit } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { act } from "../../core/session.js";
import { keep, recall } from "../../core/storage.js";
import { teacher, fitting, goTo } from "../base/state.js";

/** The form, which tries to `apply` the setup again. @param {() => Promise<unknown>} apply */
export function keyForm(apply) {
  const send = async (/** @type {{ key: string }} */ { key }) => {
    teacher().key = key.trim();
    await apply();
    if (teacher().keepsKey) keep("key", teacher().key);
  };
  return h(
    "section.card",
    { key: "key" },
    h("h1", {}, fitting("key_title")),
    h("p", {}, t("key_note")),
    form(
      "stack",
      act(send),
      h(
        "label.field",
        {},
        t("key_label"),
        input("key", { type: "password", required: true, maxlength: 512, "data-next": true }),
      ),
      h(
        "label.use",
        {},
        h("input", {
          type: "checkbox",
          checked: teacher().keepsKey,
          onchange: act((/** @type {any} */ event) => (teacher().keepsKey = event.target.checked)),
        }),
        t("remember_key"),
      ),
      h(
        "p.actions",
        {},
        submit(fitting("open_class")),
        button(
          t("back"),
          act(() => goTo("setup")),
        ),
      ),
    ),
  );
}

/** The button that makes this browser forget the key, if it has one. */
export function forgetKeyButton() {
  const forget = () => keep("key", (teacher().key = ""));
  return recall("key") && button(t("forget_key"), act(forget), "", { key: "forget" });
}
