// A friends' room: the round, who is there, and the host's controls.

import { act, addTexts, ask, form, h, isHost, listName, menu, state, submit, t } from "../core/index.js";
import { announce, cue, findVoices, giveOnce, takeTyping } from "../round/index.js";
import { change, passButton, removal, roundButton, sweepButton } from "../play/hosting.js";
import { copyable } from "../ui/copyable.js";
import { invitation, joinLink, learnPages } from "../ui/invite.js";
import { nameField } from "../pupil/join.js";
import { draw as drawRoom } from "../pupil/room.js";

/** Tells the player of `message`. @param {Message} message */
export function heard(message) {
  announce(message);
  giveOnce(message);
}

/** Takes the keyboard, fetches its words, and finds where friends can reach the room. */
export function prepare() {
  takeTyping();
  findVoices();
  return Promise.all([addTexts("text/room", "text/hosting"), learnPages()]);
}

/** Who is there, and how far each has got. @param {Room} room */
function company({ members, you }) {
  const note = (/** @type {Member} */ { away, status, found, letters }) =>
    away ? t("away") : status === "solved" ? "✓" : found !== null && `${found}/${letters}`;
  const chip = (/** @type {Member} */ member) =>
    h(
      "li.chip",
      { key: member.number },
      h("bdi", {}, member.name),
      h("small", {}, note(member)),
      isHost() && member.number !== you && removal(member),
    );
  return h("ul.chips", { "aria-label": t("players") }, members.map(chip));
}

/** The host's controls for the room's phase. @param {Room} room @param {Board} board */
function controls(room, board) {
  if (board.phase === "round")
    return h(
      "p.actions.small",
      { key: "stop" },
      roundButton(board, "stop_round", "/stop"),
      passButton(board),
    );
  const games = ["hangman", "letterbox", "hidden"].map((game) => [game, t(`game_${game}`)]);
  const lists = state.lists.map((list) => [list, listName(list)]);
  return h(
    "section.card.stack",
    { key: "hosting" },
    roundButton(board, "start", "/start", "main"),
    invitation(room.code ?? ""),
    copyable(t("join_link"), joinLink(room.code ?? "")),
    h(
      "div.fields",
      {},
      menu(t("game"), games, room.game, (game) => change(`/game ${game}`)()),
      menu(t("word_list"), lists, room.list, (list) => change(`/list ${list}`)()),
    ),
    sweepButton(room),
  );
}

/** The form for someone whose name was in use when they came. */
function renaming() {
  const rename = act((/** @type {{ name: string }} */ { name }) =>
    ask(`/name ${name}`).then(() => ask("/who")),
  );
  return h(
    "section.card",
    { key: "rename" },
    h("h1", {}, t("error_name_taken")),
    form("stack", rename, nameField(), submit(t("join"))),
  );
}

/** The whole screen. */
export function draw() {
  const { room, board } = state;
  if (!room || !board) return null;
  return room.name_taken
    ? renaming()
    : drawRoom([isHost() && controls(room, board), company(room)], cue(board));
}
