// Makes what a pupil typed a right spelling in homework, and takes that back.

import { Refused, act, ask, button, h, state, t } from "../../core/index.js";
import { confirm } from "../../play/hosting.js";
import { openReport } from "./fetching.js";

/** A handler that sends `line`, and shows the marks as they then are. @param {string} line */
const markAgain = (line) =>
  act(async () => {
    await ask(line).catch((error) => {
      throw error.message === "list_full" ? new Refused("accepted_full") : error;
    });
    state.confirming = "";
    await openReport(null);
  });

/**
 * A wrong `mark` as a button. Once pressed it asks whether what was `typed` is right for `word`.
 * @param {Child} mark @param {Marked} player @param {ReportWord} word @param {string} typed
 */
export function acceptable(mark, player, { number, puzzle }, typed) {
  // The server shortens a long attempt, and the rest of it is not known.
  if (!number || !typed || typed.endsWith("…")) return mark;
  const key = `accept ${player.number} ${number}`;
  if (state.confirming !== key)
    return h("button.pick", { title: t("accept", { typed, puzzle }), onclick: confirm(key) }, mark);
  return [
    mark,
    h(
      "span.actions.small",
      {},
      button(t("not_accept"), confirm(""), "", { "data-next": true }),
      button(t("really_accept"), markAgain(`/accept ${number} ${typed}`), "main"),
    ),
  ];
}

/** The spellings that have been accepted, each with the button that takes it back. @param {HostReport} report */
export function accepted({ words }) {
  const chips = words.flatMap(({ number, puzzle, accepted = [] }) =>
    accepted.map((typed) => {
      const [label, onclick] = [t("reject", { typed, puzzle }), markAgain(`/reject ${number} ${typed}`)];
      return h(
        "li.chip",
        { key: `${number} ${typed}` },
        h("bdi", {}, typed),
        h("small", {}, h("bdi", {}, puzzle)),
        h("button.remove", { "aria-label": label, onclick }, "×"),
      );
    }),
  );
  return (
    chips.length > 0 &&
    h("section.card.stack", { key: "accepted" }, h("h2", {}, t("accepted")), h("ul.chips", {}, chips))
  );
}
