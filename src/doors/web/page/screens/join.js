// Giving a name, to join a room or to open one for friends.

import { button, form, h, input } from "../core/dom.js";
import { t } from "../core/language.js";
import { act, ask, keepPlace, leave, plainCode } from "../core/session.js";
import { state } from "../core/state.js";

/**
 * Takes the name, and joins the room with `code` or opens one.
 * @param {{ name: string, code?: string }} fields
 */
async function enter({ name, code }) {
  await ask(`/name ${name}`);
  // The form was sent twice.
  if (state.room) return;
  const entered = await ask(code ? `/join ${code}` : "/room");
  await keepPlace(code ? plainCode(code) : entered.code, entered.name);
}

/** The form. */
export function draw() {
  const isJoining = state.code !== null;
  // The round is then drawn without a wait for its code.
  import("./room.js").catch(() => {});
  return h(
    "section.card",
    { key: "join" },
    h("h1", {}, t(isJoining ? "join_title" : "race_friends")),
    form(
      "stack",
      act(enter),
      isJoining &&
        h(
          "label.field",
          {},
          t("code"),
          input("code", {
            class: "code",
            value: state.code,
            required: true,
            dir: "ltr",
            autocapitalize: "characters",
            maxlength: 12,
          }),
        ),
      h(
        "label.field",
        {},
        t("your_name"),
        input("name", { required: true, pattern: ".*\\S.*", maxlength: 60, "data-next": true }),
      ),
      isJoining && h("p.quiet", {}, t("name_note")),
      h(
        "p.actions",
        {},
        button(t(isJoining ? "join" : "open_room"), () => {}, "main", { type: "submit" }),
        button(t("back"), act(leave)),
      ),
    ),
  );
}
