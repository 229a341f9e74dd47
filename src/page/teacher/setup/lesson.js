// Gives the server the lesson that the teacher has chosen.

import { ask, recall, state } from "../../core/index.js";
import { classPath, go } from "../base/address.js";
import { call, unless } from "../base/api.js";
import { ensureDesk, fetchClasses, openClassLink, rememberedClasses } from "../base/links.js";
import { MAX_ENTRIES } from "../base/list.js";
import { teacher } from "../base/state.js";
import { withKey } from "./key.js";
import {
  chosenEntries,
  chosenName,
  fittedTitle,
  putAway,
  settingLines,
  whenRead,
  wordLines,
} from "./sending.js";
import { chosenSpeech } from "./speech.js";
import { isRecorded } from "../voice/recordings.js";
import { storedName } from "../base/names.js";

/** The name that a new class has unless it is given another. No other class has it. */
export function defaultName() {
  const others = [...(teacher().classes ?? []), ...rememberedClasses()].filter(({ due }) => !due);
  const name = (/** @type {number} */ n) => storedName("numbered_class", { n });
  let number = others.length + 1;
  while (others.some((other) => other.name === name(number))) number += 1;
  return name(number);
}

/** Makes a class on the desk with the teacher's `key`, and gives it. @param {string} key @returns {Promise<ClassView>} */
export async function makeClass(key) {
  const name = teacher().className.trim() || defaultName();
  const made = await call("POST desk/classes", (await ensureDesk(key)).secret, { name, key });
  teacher().className = "";
  await fetchClasses().catch(() => teacher().classes?.unshift(made));
  return made;
}

/** Opens a class with the teacher's `key`, and takes their place in it. With no database, the browser keeps its link. @param {string} key */
async function openClass(key) {
  const name = teacher().className.trim() || defaultName();
  const made = state.about.keep_days ? await makeClass(key) : null;
  const { code, token } = made ?? (await ask(`/class ${key}`));
  if (made) await ask(`/resume ${token}`);
  const { id } = made ?? (await openClassLink(`${token}`, { name, isListed: true }));
  teacher().className = "";
  state.place = { token: `${token}`, name, code, id, saved: 0, isTeacher: true };
  await ask("/watch");
}

/** Sends the lesson, unless it is being sent. */
export const apply = () =>
  whenRead(async () => {
    // Nothing is made for words that will not do.
    chosenEntries(teacher().settings.spell === "on");
    await (state.room ? send() : withKey((key) => (state.room ? send() : openClass(key).then(send))));
  });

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

/** Gives the class the words and the settings. */
async function send() {
  const { source, settings, spelling } = teacher();
  const isSpelling = settings.spell === "on";
  const [entries, title] = [chosenEntries(isSpelling)?.slice(0, MAX_ENTRIES), chosenName()];
  // A class with no speech would not tell the projector which recording to play.
  const speech = chosenSpeech() === "off" && entries?.some(isRecorded) ? "und" : chosenSpeech();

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
  if (title) await ask(`/set title ${fittedTitle(title)}`).catch(unless("bad_setting"));
  await ask("/who");
  putAway();
  closeSetup();
}

/** Whether `room` has never been given a lesson. @param {Room} room */
export const isFresh = (room) => room.settings.title === "off" && !room.entries && !room.lessons;

/** Has the setup start from what an open `room` has, unless that is fresh. @param {Room} room */
export function revise(room) {
  if (isFresh(room)) return;
  const { settings, spelling } = teacher();
  // A game that was cut to fit a short list is not the teacher's choice of length.
  const isCut = (/** @type {string} */ name) =>
    name === "rounds" && room.settings.rounds === `${room.entries}`;
  const overridden = room.settings.spell === "on" ? spelling : {};
  for (const name in overridden) overridden[name] = room.settings[name];
  for (const name in settings)
    if (!isCut(name) && !(name in overridden)) settings[name] = room.settings[name];
  Object.assign(teacher(), { source: "same", speech: null });
}

/** Goes from the setup to the projector. Back does not return to a setup that has made its class. */
export const closeSetup = () => go(classPath("lesson", state.place?.id), true);

/** Has any other setup start from the last source that had words. */
export function forgetSameWords() {
  if (teacher().source === "same") teacher().source = recall("lesson")?.source ?? "ready";
}
