// The controls for running a friends' room. A teacher's page shares some.

import { button, h, menu } from "../core/dom.js";
import { listName, t } from "../core/language.js";
import { act, ask } from "../core/session.js";
import { state } from "../core/state.js";
import { copyable } from "./copyable.js";
import { invitation, joinLink } from "./invite.js";

/** The server's lists. */
export const lists = (await ask("/list")).lists;

/** A handler that sends `line`, and then shows what it has changed. @param {string} line */
export const command = (line) => act(() => ask(line).then(() => ask("/who")));

/** The button that removes `member`. @param {Member} member */
export function removal({ number, name }) {
  return (
    number !== state.room?.you &&
    h("button.remove", { "aria-label": t("remove", { name }), onclick: command(`/kick #${number}`) }, "×")
  );
}

/** The controls for the room's phase. @param {Room} room */
export function controls(room) {
  if (room.phase === "round")
    return h("p.actions.small", { key: "stop" }, button(t("stop_round"), command("/stop")));
  const games = ["hangman", "letterbox", "hidden"].map((game) => [game, t(`game_${game}`)]);
  return h(
    "section.card.stack",
    { key: "hosting" },
    button(t("start"), command("/start"), "main"),
    invitation(room.code ?? ""),
    copyable(t("join_link"), joinLink(room.code ?? "")),
    h(
      "div.fields",
      {},
      menu(t("game"), games, room.game, (game) => command(`/game ${game}`)()),
      menu(
        t("word_list"),
        lists.map((list) => [list, listName(list)]),
        room.list,
        (list) => command(`/list ${list}`)(),
      ),
    ),
  );
}
