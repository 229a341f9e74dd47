// Says what each message means: under the tiles, and to a screen reader.

import { speak, state, t } from "../core/index.js";
import { clueText, isDealt, summary } from "./board.js";

/** What a move came to, or "" if `message` is not of one. @param {Message} message */
function verdictOn(message) {
  if (message.event !== "moved") return t(`said_${message.event}`, message);
  const isTeacher = state.room?.class && message.number === state.room.members[0].number;
  return t(`moved_${message.result}`, { ...message, name: isTeacher ? t("teacher") : message.name });
}

/** Tells the player of `message`. @param {Message} message */
export function announce(message) {
  const { event, mask, misses_left: left, outcome } = message;
  const turn = message.turn
    ? message.turn === state.room?.you && t("your_turn")
    : message.turn_team && t("turn_of_team", { name: t(`team_${message.turn_team}`) });
  if (event === "team_changed" && message.team)
    return speak(`${t("your_team")} ${t(`team_${message.team}`)}`);
  if (event === "clock_held" || event === "clock_released") return speak(t(event));
  if (event === "finished") return speak(t("last_answer", { answer: message.solution }));
  if (event.endsWith("passed") && turn) return speak(turn);
  const verdict = verdictOn(message);
  if (!isDealt(message) || !(verdict || ["dealt", "started", "resumed"].includes(event))) return;
  Object.assign(state, { verdict, problem: "" });
  const next = outcome
    ? [t(outcome === "won" ? "solved" : "not_solved"), message.answer]
    : mask
      ? [summary(mask), left !== null && t("lives", { n: left }), turn]
      : [];
  speak([verdict || clueText(message), ...next].filter(Boolean).join(". "));
}
