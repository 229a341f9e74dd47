// A pupil's or a friend's screen in a room.

import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { act, leave } from "../core/session.js";
import { changed, isHost, nameOf, state } from "../core/state.js";
import { balloons } from "../play/balloons.js";
import { outcome, roundFacts } from "../play/standings.js";
import { table } from "../play/table.js";

/**
 * The controls of whoever runs a friends' room, once fetched.
 * @type {typeof import("./hosting.js") | undefined}
 */
let hosting;
let isLeaving = false;

/** The card for a member with nothing to play yet. @param {Room} room */
function waiting(room) {
  return h(
    "section.card.waiting",
    {},
    !isHost() && balloons(7, 7),
    h("h1", {}, t("you_are", { name: nameOf(room.you) })),
    !isHost() && h("p", {}, t(room.phase === "round" ? "wait_for_round" : "wait_for_start")),
    room.settings.names === "hidden" && h("p.quiet", {}, t("alias_note")),
  );
}

/** What the room's phase calls for. @param {Room} room */
function stage(room) {
  const { board } = state;
  if (room.phase === "round")
    return board?.mask ? table(board, roundFacts(room), h("p", {}, t("wait_for_others"))) : waiting(room);
  return outcome(room) ?? waiting(room);
}

/** Friends see who is there, and how far each has got. @param {Room} room */
function company(room) {
  const note = (/** @type {Member} */ { away, status, found, letters }) =>
    away ? t("away") : status === "solved" ? "✓" : found !== null && `${found}/${letters}`;
  return h(
    "ul.chips",
    { "aria-label": t("players") },
    room.members.map((member) =>
      h(
        "li.chip",
        { key: member.number },
        h("bdi", {}, member.name),
        h("small", {}, note(member)),
        isHost() && hosting?.removal(member),
      ),
    ),
  );
}

/** Leaving costs the score, so it takes a second press, on another button. */
function exit() {
  const toggle = act(() => (isLeaving = !isLeaving));
  const confirm = act(() => {
    isLeaving = false;
    leave();
  });
  return [
    button(t(isLeaving ? "stay" : "leave"), toggle, "", { key: "stay" }),
    isLeaving && button(t("really_leave"), confirm, "", { key: "go" }),
  ];
}

/** The whole screen. */
export function draw() {
  const room = /** @type {Room} */ (state.room);
  if (isHost() && !hosting)
    import("./hosting.js")
      .then(
        (module) => (hosting = module),
        () => (state.stopped = "unloaded"),
      )
      .then(changed);
  return h(
    "div.play",
    {},
    stage(room),
    isHost() && hosting?.controls(room),
    !room.class && company(room),
    h("p.actions.small", {}, h("bdi.quiet", {}, nameOf(room.you)), exit()),
  );
}
