// The report's table of pupils, with what the teacher can do about each.

import { act, ask, button, h, homework, state, t } from "../../core/index.js";
import { confirm, removeButton } from "../../play/hosting.js";
import { badge } from "../../play/teams.js";
import { copyable } from "../../ui/copyable.js";
import { reachNote } from "../../ui/reach.js";
import { editPupils } from "../base/current.js";
import { timeOf } from "../base/dates.js";
import { teacher, fitting } from "../base/state.js";
import { openReport } from "./fetching.js";
import { table } from "./table.js";

/** What the teacher should know of `player`. @param {Marked} player */
export const flags = ({ left, late, name_used_twice }) =>
  [left && "has_left", late && "late", name_used_twice && "name_used_twice"].flatMap((flag) =>
    flag ? t(flag) : [],
  );

/** The name of `player`, with their flags. @param {Marked} player */
export const flaggedName = (player) => [
  player.name ?? player.alias ?? "–",
  flags(player).map((flag) => h("small", {}, ` (${flag})`)),
];

/** The button that erases `player`, and its question. @param {Marked} player */
function eraser({ number, name, alias, token, left }) {
  // A child with a card is erased from their class, and not from one homework.
  if (homework() ? !token && !left : !state.room && !state.about.keep_days) return null;
  const who = { name: name ?? alias ?? "–" };
  const texts = { label: t("erase", who), no: t("not_erase"), yes: fitting("really_erase", who) };
  const send = () => (state.place ? ask(`/erase #${number}`) : editPupils("erase", { pupil: number }));
  const erase = act(() => send().then(() => openReport(teacher().report?.lesson ?? null)));
  return removeButton(`erase ${number}`, texts, erase);
}

/** The button that shows the link with which `player` carries on. It is in the page only once asked for. @param {Marked} player */
function linkAgain({ number, name, token }) {
  const [label, key] = [t("link_of", { name: name ?? "–" }), `link ${number}`];
  if (!token) return null;
  return state.confirming === key
    ? [copyable(label, `${state.page}#me=${homework()?.code}.${token}`, true), reachNote(state.page)]
    : h(
        "span.small",
        {},
        button(t("give_link"), confirm(key), "", { "aria-label": `${t("give_link")}: ${name ?? "–"}` }),
      );
}

/** The table. @param {Marked[]} players */
export function pupils(players) {
  const hasTeams = players.some(({ team }) => team);
  const hasStudied = homework()?.learn || players.some(({ studied }) => studied);
  const heads = homework()
    ? ["name", "started", ...(hasStudied ? ["studied"] : []), "link", "erase"]
    : ["name", "alias", ...(hasTeams ? ["team"] : []), "solved", "misses", "score", "erase"];
  const cells = (/** @type {Marked} */ player) =>
    homework()
      ? [
          player.started ? timeOf(player.started) : t("not_yet"),
          ...(hasStudied ? [t(player.studied ? "did_study" : "did_not_study")] : []),
          linkAgain(player),
        ]
      : [
          player.alias,
          ...(hasTeams ? [player.team && badge(player.team)] : []),
          t("part_of", player),
          player.misses,
          player.score,
        ];
  return table(
    t("players"),
    heads.map((head) => t(`head_${head}`)),
    players.map((player) => [flaggedName({ ...player, alias: null }), ...cells(player), eraser(player)]),
    "pupils",
  );
}
