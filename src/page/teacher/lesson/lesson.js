// Gives the server the lesson that the teacher has chosen.

import { save } from "../../core/places.js";
import { ask } from "../../core/session.js";
import { state } from "../../core/state.js";
import { recall } from "../../core/storage.js";
import { teacher } from "../base/state.js";
import { MOST_ENTRIES } from "../base/list.js";
import {
  chosenEntries,
  chosenName,
  open,
  putAway,
  sendTitle,
  settingLines,
  unless,
  whenRead,
  wordLines,
} from "../setup/sending.js";
import { chosenSpeech } from "../setup/speech.js";

/** Sends the lesson, unless it is being sent. */
export const apply = () => whenRead(send);

/**
 * The lines that give the class its game and `settings`. What it has already is left out, since that
 * would deal the teams again and start the order afresh.
 * @param {Record<string, string | number>} settings
 */
async function changes(settings) {
  const { room } = await ask("/who");
  const fresh = Object.entries(settings).filter(([name, value]) => room?.settings[name] !== `${value}`);
  return [...(room?.game === "hangman" ? [] : ["/game hangman"]), ...settingLines(Object.fromEntries(fresh))];
}

/** Opens the class if it is not open, and gives it the words and the settings. */
async function send() {
  const { source, settings, spelling } = teacher();
  const [isSpelling, speech] = [settings.spell === "on", chosenSpeech()];
  const [entries, title] = [chosenEntries(isSpelling)?.slice(0, MOST_ENTRIES), chosenName()];

  if (!state.room && !(await open("/class"))) return;
  const count = entries?.length || (source === "same" && state.room?.entries) || Infinity;
  const rounds = settings.rounds === "off" ? "off" : Math.min(Number(settings.rounds), count);
  const words = source === "same" ? [] : wordLines(entries);
  // If the server takes no more words, the class keeps those that it has.
  if (entries && state.room?.entries) await ask(words[1]).catch(unless("list_full"));
  await Promise.all(
    [...(await changes({ ...settings, rounds, ...(isSpelling && { ...spelling, speech }) })), ...words].map(
      ask,
    ),
  );
  if (title) await sendTitle(title);
  await ask("/who");
  save(true);
  putAway();
  closeSetup();
}

/** Goes to the setup of an open `room`, with its words hidden. @param {Room} room */
export function revise(room) {
  const { settings, spelling } = teacher();
  // A game that was cut to fit a short list is not the teacher's choice of length.
  const isCut = (/** @type {string} */ name) =>
    name === "rounds" && room.settings.rounds === `${room.entries}`;
  const overridden = room.settings.spell === "on" ? spelling : {};
  for (const name in overridden) overridden[name] = room.settings[name];
  for (const name in settings)
    if (!isCut(name) && !(name in overridden)) settings[name] = room.settings[name];
  Object.assign(teacher(), { view: "setup", source: "same", speech: null, isRevealed: false });
}

/** Goes from the setup to the projector. The next class starts from the last source that had words. */
export function closeSetup() {
  Object.assign(teacher(), { view: "projector", panel: "", source: recall("lesson")?.source ?? "ready" });
}
