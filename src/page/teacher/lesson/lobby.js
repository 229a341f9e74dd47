// The way into a class, who has come, and their teams.

import { act, ask, button, h, state, t } from "../../core/index.js";
import { change, removal, sweepButton } from "../../play/hosting.js";
import { badge, teamName } from "../../play/teams.js";
import { invitation } from "../../ui/invite.js";
import { admitButton } from "../base/admitting.js";
import { teacher } from "../base/state.js";

/** Everyone in the room but the teacher. @param {Room} room */
export const pupilsOf = (room) => room.members.filter((member) => member.number !== room.you);

/** What `state.confirming` is while `pupil` is chosen, to be moved. @param {Member} pupil */
const moving = ({ number }) => `move ${number}`;

/** A list of `pupils`, whose names can be pressed if they `canMove`. @param {Member[]} pupils @param {boolean} canMove */
function chips(pupils, canMove) {
  const chip = (/** @type {Member} */ pupil) => {
    const [name, isChosen] = [h("bdi", {}, pupil.name), state.confirming === moving(pupil)];
    const onclick = act(() => (state.confirming = isChosen ? "" : moving(pupil)));
    return h(
      `li.chip.${pupil.away ? "away" : ""}`,
      { key: pupil.number },
      canMove ? h("button.pick", { "aria-pressed": `${isChosen}`, onclick }, name) : name,
      pupil.away && h("small", {}, t("away")),
      removal(pupil),
    );
  };
  return pupils.length > 0 && h("ul.chips", { "aria-label": t("players") }, pupils.map(chip));
}

/** The `pupils` under their `teams`. @param {Team[]} teams @param {Member[]} pupils @param {boolean} canMove */
function lineUp(teams, pupils, canMove) {
  const chosen = canMove && pupils.find((pupil) => state.confirming === moving(pupil));
  const moveButton = (/** @type {Member} */ pupil, /** @type {number} */ team) => {
    const move = () => {
      state.confirming = "";
      change(`/move #${pupil.number} ${team}`)();
    };
    const label = `${t("move_here")}: ${pupil.name}, ${teamName(team)}`;
    return h(
      "span.small",
      {},
      button(t("move_here"), move, "main", { "aria-label": label, "data-next": true }),
    );
  };
  const column = (/** @type {Team} */ { number }) =>
    h(
      "section.team",
      { key: number },
      h("h3", {}, badge(number)),
      chips(
        pupils.filter(({ team }) => team === number),
        canMove,
      ),
      chosen && chosen.team !== number && moveButton(chosen, number),
    );
  return h("div.line-up", {}, teams.map(column));
}

/** The whole of it. @param {Room} room @param {Board} board */
export function lobby(room, { teams, phase }) {
  const pupils = pupilsOf(room);
  const n = pupils.filter((pupil) => !pupil.absent).length;
  const canMove = Boolean(teams) && n > 0 && phase !== "round";
  return h(
    `section.lobby.${pupils.length > 18 ? "crowded" : ""}.${teams ? "in-teams" : ""}`,
    {},
    h("h1.unseen", {}, t("join_title")),
    invitation(room.needs_cards ? null : room.code, Boolean(room.needs_cards || teacher().current?.cards)),
    h(
      "h2",
      { "aria-live": "polite" },
      n ? t("pupils", { n }) : t("no_pupils"),
      room.settings.lock === "on" && h("span.pill.late", {}, t("locked")),
    ),
    h(
      "p.actions.small",
      {},
      canMove && [
        // New teams have no scores, so they are not offered in the middle of a match.
        phase !== "pause" &&
          button(t("deal_again"), change(`/set teams ${teams?.length}`), "", { key: "deal" }),
        h("span.quiet", {}, t("move_note")),
      ],
      sweepButton(room),
      admitButton(room.kicked, () => ask("/who")),
    ),
    teams && lineUp(teams, pupils, canMove),
    chips(
      pupils.filter(({ team }) => !team),
      false,
    ),
  );
}
