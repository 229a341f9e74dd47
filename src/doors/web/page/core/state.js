// Everything that a screen is drawn from.

export const state = {
  /** @type {"start" | "join" | "solo" | "teach"} Where the player is, outside a room. */
  screen: "start",
  /** @type {"open" | "retrying" | "blocked"} */
  link: "open",
  /** Why nothing goes on until the player chooses: a goodbye's code, or the page's own reason. */
  stopped: "",
  /** @type {Place | null} The place that the player is asked whether to return to. */
  offered: null,
  /** @type {Message | null} The last message, which has the board. */
  board: null,
  /** @type {Room | null} */
  room: null,
  /** When the room came, on the page's clock. */
  roomTime: 0,
  /** The code of the room being joined, or null for opening one. @type {string | null} */
  code: "",
  /** What the last move came to, and the code of the last error. */
  verdict: "",
  problem: "",
};

/** Draws the page again. */
export let changed = () => {};

/** Has `draw` called whenever the state changes. @param {() => void} draw */
export function onChange(draw) {
  changed = draw;
}

/** Whether the player runs their room. */
export function isHost() {
  return Boolean(state.room?.code);
}

/** The name that a member is shown under. @param {number | null | undefined} number */
export function nameOf(number) {
  return state.room?.members.find((member) => member.number === number)?.name ?? "";
}
