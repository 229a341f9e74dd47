// Short cues, made of plain tones. Each only repeats what the screen shows.

import { finalStandings, secondsLeft, soundSwitch, state } from "../core/index.js";

/** The notes of each cue, in hertz. */
const CUES = { hit: [659, 880], miss: [247, 196], tick: [1175], podium: [523, 659, 784, 1047, 784, 1047] };
const NOTE_TIME = 0.12;
const LAST_SECONDS = 5;

/** @type {AudioContext | undefined} */
let audio;
/** The moment that the time last had a cue for, and when the speaker is next free. */
const played = { moment: "", until: 0 };

/** Readies the speaker if sound is on. A browser allows that only in a press. */
function wake() {
  if (state.sound[soundSwitch()] && window.AudioContext)
    (audio ??= new AudioContext()).resume().catch(() => {});
}

/** Plays the cue called `name`, unless one is playing, as when a class solves a word at once. @param {keyof typeof CUES} name */
function play(name) {
  if (!state.sound[soundSwitch()] || audio?.state !== "running") return;
  if (audio.currentTime < played.until && name !== "podium") return;
  played.until = audio.currentTime;
  for (const frequency of CUES[name]) {
    const [tone, volume] = [
      new OscillatorNode(audio, { frequency, type: "triangle" }),
      new GainNode(audio, { gain: 0 }),
    ];
    const start = played.until;
    volume.gain.setTargetAtTime(0.3, start, 0.004).setTargetAtTime(0, start + NOTE_TIME / 2, 0.03);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_TIME);
    played.until += NOTE_TIME;
  }
}

/** Plays the cue for `message`, if it has one. @param {Message} message */
export function playCue({ event, result = event }) {
  if (/^(hit|right_)/.test(result) || (event === "solved" && soundSwitch() === "projector")) play("hit");
  else if (/^(miss|wrong_)/.test(result)) play("miss");
}

/** Plays the cue for each of the last seconds, and for the podium, as it comes on show. */
export function playMoment() {
  const { board } = state;
  const left = board?.phase === "round" && board.counting && !board.outcome && secondsLeft(board);
  const cue = finalStandings() ? "podium" : left && left <= LAST_SECONDS && "tick";
  const moment = `${cue} ${left}`;
  if (cue && moment !== played.moment) play(cue);
  played.moment = moment;
}

wake();
for (const press of ["click", "keydown"]) addEventListener(press, wake);
