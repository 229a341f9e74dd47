// Takes sound from the microphone, and makes of it the file that the server keeps.

import { Refused } from "../../core/index.js";

/** The server's format: so many 16-bit samples a second, for so many seconds at most. */
const RATE = 16_000;
export const MAX_SECONDS = 15;
/** The start has the click of the key in it. */
const CLICK = 0.15 * RATE;
/** What is kept on each side of the voice. */
const MARGIN = 0.25 * RATE;
/** A take with no sample above this has no voice. What is below this share of its loudest is silence. */
const QUIETEST_PEAK = 0.02;
const SILENCE = 0.06;
/** Why the microphone cannot be had, by the name of the browser's error. @type {Record<string, string>} */
const REASONS = { NotAllowedError: "denied", SecurityError: "denied", NotFoundError: "missing" };

/** @type {MediaStream | undefined} */
let stream;
/** @type {MediaRecorder | undefined} */
let take;

/** The code for why this page can have no microphone at all, if it cannot. */
export function obstacle() {
  if (!isSecureContext) return "microphone_insecure";
  return navigator.mediaDevices && window.MediaRecorder ? "" : "microphone_unsupported";
}

/** Turns the microphone on, unless it is. */
export async function openMicrophone() {
  stream ??= await navigator.mediaDevices
    .getUserMedia({ audio: { echoCancellation: false } })
    .catch(({ name }) => {
      throw new Refused(`microphone_${REASONS[name] ?? "busy"}`);
    });
}

/** Turns it off, and drops any take. */
export function closeMicrophone() {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = take = undefined;
}

/** Starts a take. */
export function startTake() {
  take = stream?.active ? new MediaRecorder(stream) : undefined;
  take?.start();
}

/** Ends the take, and gives it as a WAV file. */
export async function endTake() {
  const ended = take;
  if (ended?.state !== "recording") throw new Refused("microphone_missing");
  /** @type {Promise<BlobEvent>} */
  const recorded = new Promise((resolve) => (ended.ondataavailable = resolve));
  ended.stop();
  // Each browser records in a format of its own, which others may not play.
  const bytes = await (await recorded).data.arrayBuffer();
  const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(bytes).catch(() => null);
  return wavOf(voiceIn(sound?.getChannelData(0).subarray(CLICK) ?? new Float32Array()));
}

/** The part of `samples` that has a voice, made as loud as other recordings are. @param {Float32Array} samples */
function voiceIn(samples) {
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  if (peak < QUIETEST_PEAK) throw new Refused("silent");
  const isVoice = (/** @type {number} */ sample) => Math.abs(sample) > peak * SILENCE;
  const end = samples.length - samples.slice().reverse().findIndex(isVoice);
  const voice = samples.subarray(Math.max(0, samples.findIndex(isVoice) - MARGIN), end + MARGIN);
  if (voice.length > MAX_SECONDS * RATE) throw new Refused("sound_too_long");
  return Int16Array.from(voice, (sample) => (sample / peak) * 29_000);
}

/** A WAV file of one channel with these `samples`. @param {Int16Array<ArrayBuffer>} samples */
function wavOf(samples) {
  const size = samples.byteLength;
  const format = [
    Uint32Array.of(16),
    Uint16Array.of(1, 1),
    Uint32Array.of(RATE, 2 * RATE),
    Uint16Array.of(2, 16),
  ];
  return new Blob(
    ["RIFF", Uint32Array.of(36 + size), "WAVEfmt ", ...format, "data", Uint32Array.of(size), samples],
    {
      type: "audio/wav",
    },
  );
}
