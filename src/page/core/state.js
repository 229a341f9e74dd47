// Everything that a screen is drawn from. Drawing reads it, and changes nothing.

import { recall } from "./storage.js";

/** @type {State} */
export const state = {
  language: "en",
  screen: "start",
  link: "open",
  stopped: "",
  place: null,
  offered: [],
  secret: null,
  work: null,
  aids: {},
  about: { keep_days: null, needs_key: false },
  game: null,
  lists: [],
  pages: [],
  page: "",
  board: null,
  boardTime: 0,
  room: null,
  code: "",
  sending: [],
  verdict: "",
  problem: "",
  confirming: "",
  challenge: "",
  copied: "",
  sound: recall("sound") ?? { projector: true, device: false },
  isReadingAnswer: false,
  voices: [],
  shownWord: null,
  results: null,
  teacher: null,
};

let draw = () => {};
let timer = 0;

/** Has `listener` called whenever the state has changed. @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** Has the page drawn again, once for all the messages that have come together. */
export function changed() {
  timer ||= setTimeout(() => {
    timer = 0;
    draw();
  });
}

/** Whether the player runs their room. */
export const isHost = () => Boolean(state.room?.code);

/** The homework that the player is in, if any. */
export const homework = () => state.board?.homework;

/** What the teacher has given the child whose card is in use. @returns {Aids} */
export const aids = () => (state.place?.isCard ? state.aids : {});

/** The line that takes a pupil on from `board` in homework: to learning, if they can and have yet to begin. @param {Board} board */
export const onwardLine = ({ homework: work, guesses }) =>
  work?.learn && !work.studied && !work.learned && work.left === work.words && !guesses ? "/learn" : "/start";

/** The name that the player is shown under in `room`. @param {Room} room */
export const ownName = ({ members, you }) => members.find((member) => member.number === you)?.name ?? "";

/** The seconds that are left, by the server's count and the time since. @param {Board} board */
export function secondsLeft({ seconds_left: left = null, counting }) {
  const passed = counting ? (performance.now() - state.boardTime) / 1000 : 0;
  return left === null || aids().no_clock ? null : Math.max(0, Math.ceil(left - passed));
}

/** The standings of a match that is over, once its last answer has been read. */
export const finalStandings = () =>
  state.board?.phase === "final" && !state.isReadingAnswer && state.room?.final_standings;

/** Which of the two switches for sound applies. */
export const soundSwitch = () => (state.room?.class && isHost() ? "projector" : "device");

/** Whether the address is that of a teacher's screen. */
export const isTeaching = () => location.hash.startsWith("#/");
