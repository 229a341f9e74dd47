// Giving a name, to join a room or to open one for friends.

import {
  isLikeCard,
  Refused,
  act,
  ask,
  barred,
  button,
  form,
  h,
  homework,
  input,
  keepPlace,
  leave,
  plainCode,
  state,
  submit,
  t,
  toJoin,
  unbar,
} from "../core/index.js";

/** Fails if a player on this browser was removed from the room with `code`, and has not been let back. @param {string} code */
async function requireWelcome(code) {
  for (const { token } of barred().filter((room) => room.code === code)) {
    if (!token || (await ask(`/check ${token} ${code}`)).removed === "kicked") throw new Refused("kicked");
    unbar(token);
  }
}

/**
 * Takes the name, and joins the room with `code` or opens one.
 * @param {{ name: string, code?: string }} fields
 */
async function enter({ name, code }) {
  if (code && isLikeCard(plainCode(code))) return toJoin(plainCode(code));
  if (code) await requireWelcome(plainCode(code));
  const named = await ask(`/name ${name}`);
  // The form was sent twice.
  if (named.in_room || homework()) return;
  const entered = await ask(code ? `/join ${code}` : "/room").catch((error) => {
    // The start page has the box for a card.
    if (error.message === "needs_card") leave();
    if (error.message !== "in_room") throw error;
  });
  if (entered) await keepPlace(code ? plainCode(code) : entered.code, entered);
}

/** Starts to fetch what a round is drawn with, while the name is being typed. */
export const prepare = () => void import("../round/index.js").catch(() => {});

/** The box for the player's name. */
export function nameField() {
  const box = input("name", { required: true, pattern: ".*\\S.*", maxlength: 60, "data-next": true });
  return h("label.field", {}, t("your_name"), box);
}

/** The form. */
export function draw() {
  const isJoining = state.code !== null;
  const code = input("code", {
    class: "code",
    key: state.code,
    value: state.code,
    required: true,
    dir: "ltr",
    autocapitalize: "characters",
    maxlength: 20,
  });
  return h(
    "section.card",
    { key: "join" },
    h("h1", {}, t(isJoining ? "join_title" : "race_friends")),
    form(
      "stack",
      act(enter),
      isJoining && h("label.field", {}, t("code"), code),
      nameField(),
      isJoining && h("p.quiet", {}, t("name_note")),
      h("p.actions", {}, submit(t(isJoining ? "join" : "open_room")), button(t("back"), act(leave))),
    ),
  );
}
