// A pupil's screen in a class. A friends' room adds to it.

import { addTexts, goHome, h, isHost, leave, letGo, ownName, state, t } from "../core/index.js";
import { balloons, isDealt, table, takeTyping } from "../round/index.js";
import { outcome, roundFacts } from "../play/standings.js";
import { badge, teamScores } from "../play/teams.js";
import { notMe, twoPresses } from "../ui/frame.js";

export { announce as heard } from "../round/index.js";

/** Takes the keyboard, and fetches the words of this screen. */
export function prepare() {
  takeTyping();
  return addTexts("text/room");
}

/** The member's team, if they have one. @param {Board} board */
const ownTeam = ({ team }) => team && h("h2.own-team", {}, t("your_team"), " ", badge(team));

/** The card for a member with nothing to play yet. @param {Room} room @param {Board} board */
function waiting(room, board) {
  return h(
    "section.card.waiting",
    {},
    !isHost() && balloons(7, 7),
    h("h1", {}, t("you_are", { name: ownName(room) })),
    ownTeam(board),
    !isHost() && h("p", {}, t(board.phase === "round" ? "wait_for_round" : "wait_for_start")),
    room.settings.names === "hidden" && h("p.quiet", {}, t("alias_note")),
  );
}

/** What the room's phase calls for. @param {Room} room @param {Board} board @param {Child} cue */
function stage(room, board, cue) {
  if (board.phase !== "round") {
    const results = outcome(room, board);
    return results && [board.phase !== "pause" && ownTeam(board), results];
  }
  const after = h("p", {}, t("wait_for_others"));
  return isDealt(board) ? [table(board, roundFacts(room, board), after, cue), teamScores(board)] : null;
}

/** The whole screen, with anything `more` below the round, and any `cue` for its word. @param {Child} [more] @param {Child} [cue] */
export function draw(more, cue) {
  const { room, board } = state;
  if (!room || !board) return null;
  return h(
    "div.play",
    {},
    stage(room, board, cue) ?? waiting(room, board),
    more,
    h(
      "p.actions.small",
      {},
      state.place?.isCard ? notMe() : h("bdi.quiet", {}, ownName(room)),
      state.place?.isCard
        ? twoPresses("go", goHome)
        : state.place?.until
          ? twoPresses("go", letGo)
          : twoPresses("leave", leave),
    ),
  );
}
