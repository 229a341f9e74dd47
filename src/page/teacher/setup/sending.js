// What opening a class and setting homework share: the words that the teacher has chosen.

import { Refused, listName } from "../../core/index.js";
import { choose, isSpelling, teacher, openList, readyList } from "../base/state.js";
import { addLine, entriesOf, nameOf } from "../base/list.js";
import { settle } from "../lists/reading.js";
import { save } from "../base/saved-lists.js";
import { findRecorded, isRecorded } from "../voice/recordings.js";
import { chosenSpeech } from "./speech.js";

export const MAX_TITLE_LENGTH = 100;

/** Finds which of the chosen words have recordings, if no other voice says them. A lesson can go on without. */
async function findChosenRecordings() {
  const list = openList();
  const grouped = Object.values(teacher().plan.lists ?? {}).flat();
  const entries = [...(list ? entriesOf(list) : []), ...grouped.map(([puzzle, clue]) => ({ puzzle, clue }))];
  await findRecorded(isSpelling() && chosenSpeech() === "off" ? entries : []).catch(() => {});
}

/** Whether a pupil would have nothing to go on for `entry`. @param {Entry} entry */
export const hasNoCue = (entry) => chosenSpeech() === "off" && !entry.clue.trim() && !isRecorded(entry);

/** Runs `send` once the words have been read, unless it is running. @param {() => Promise<unknown>} send */
export async function whenRead(send) {
  if (teacher().isBusy) return;
  teacher().isBusy = true;
  await settle()
    .then(findChosenRecordings)
    .then(send)
    .finally(() => (teacher().isBusy = false));
}

/** The name of the words that are chosen, or "" if they are those that the class has. */
export function chosenName() {
  const list = openList();
  return list ? nameOf(list) : teacher().source === "ready" ? listName(readyList() ?? "") : "";
}

/** The teacher's own entries that are chosen, if any. They must be of use to those who may `spell` them. @param {boolean} spell */
export function chosenEntries(spell) {
  const [{ source }, list] = [teacher(), openList()];
  if (source === "ready" || source === "same") return null;
  const entries = list ? entriesOf(list) : [];
  if (!entries.length) throw new Refused("no_words");
  if (spell && entries.some(hasNoCue)) throw new Refused("no_cue");
  return entries;
}

/** The lines that put `entries`, or else the ready-made list, in place of any words. @param {Entry[] | null} [entries] */
export const wordLines = (entries) => ["/clear", ...(entries?.map(addLine) ?? [`/list ${readyList()}`])];

/** The lines that choose `settings`. @param {Record<string, string | number>} settings */
export const settingLines = (settings) =>
  Object.entries(settings).map(([name, value]) => `/set ${name} ${value}`);

/** As much of `title` as a class or homework takes. @param {string} title */
export const fittedTitle = (title) =>
  [...title.replace(/\p{C}/gu, (sign) => (/[\u200c\u200d]/.test(sign) ? sign : ""))]
    .slice(0, MAX_TITLE_LENGTH)
    .join("")
    .trim() || "off";

/** Leaves the list that has been sent only among the saved ones, since the page may now be on a projector. One with no name takes this `title`. */
export function putAway(title = "") {
  const [list, { speech }] = [openList(), teacher()];
  teacher().speech = null;
  if (!list) return;
  const name = list.name || list.title ? list.name : title;
  if (!list.isKept || name !== list.name || (speech && !list.speech))
    save(Object.assign(list, { name, isKept: true, speech: list.speech ?? speech ?? undefined }));
  const others = Object.entries(teacher().open).filter(([, id]) => id !== list.id);
  const upload = teacher().open.file === list.id ? null : teacher().upload;
  choose({ source: "saved", upload, open: { ...Object.fromEntries(others), saved: list.id } });
}
