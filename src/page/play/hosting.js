// The controls that a teacher and the host of a friends' room share.

import { act, ask, askAt, button, h, state, t } from "../core/index.js";

/** A handler that sends `line`, and shows at once what it has changed in the room. @param {string} line */
export const change = (line) => act(() => Promise.all([ask(line), ask("/who")]));

/**
 * A button that sends `line`, unless the round has moved on since its label was drawn.
 * @param {Board} board @param {string} label the key of its text @param {string} line
 */
export function roundButton(board, label, line, kind = "") {
  return button(
    t(label),
    act(() => askAt(board, line)),
    kind,
    { key: kind || label },
  );
}

/** The button that passes the turn on, while a player or a team has it. @param {Board} board */
export const passButton = (board) =>
  (board.turn || board.turn_team) &&
  roundButton(board, "pass_turn", board.turn ? `/pass #${board.turn}` : "/pass");

/** A handler that opens the question or the link called `confirming`. @param {string} confirming */
export const confirm = (confirming) => act(() => (state.confirming = confirming));

/**
 * A × with this `label`. Once pressed it is the question called `key`, which opens on the safe answer.
 * @param {string} key @param {{label: string, no: string, yes: string}} texts @param {() => unknown} remove
 */
export function removeButton(key, { label, no, yes }, remove) {
  if (state.confirming !== key)
    return h("button.remove", { "aria-label": label, onclick: confirm(key) }, "×");
  return h(
    "span.actions.small",
    {},
    button(no, confirm(""), "", { "data-next": true }),
    button(yes, remove, "danger"),
  );
}

/** The button that removes `member`, and its question. @param {Member} member */
export function removal({ number, name }) {
  const texts = { label: t("remove", { name }), no: t("not_remove"), yes: t("really_remove", { name }) };
  return removeButton(`remove ${number}`, texts, change(`/kick #${number}`));
}

/** The button that removes those who went away without playing, if there are any. @param {Room} room */
export function sweepButton({ members }) {
  const n = members.filter((member) => member.no_show).length;
  return n > 0 && button(t("sweep", { n }), change("/sweep"), "", { key: "sweep" });
}
