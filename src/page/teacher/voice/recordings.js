// The desk's recordings. Each is of a word with its clue, so it goes wherever those do.

import { act, button, state, t } from "../../core/index.js";
import { fetchClip, giveOnce } from "../../round/index.js";
import { classPath, go, route } from "../base/address.js";
import { call } from "../base/api.js";
import { isOnDesk, workingDesk } from "../base/links.js";
import { entriesOf } from "../base/list.js";
import { usesDesk } from "../base/saved-lists.js";
import { teacher } from "../base/state.js";

/** What names `entry` in an address. @param {Entry} entry */
export const keyOf = ({ puzzle, clue }) => `${new URLSearchParams({ word: puzzle, clue })}`;

/** Whether `entry` had a recording when that was last asked. @param {Entry} entry */
export const isRecorded = (entry) => teacher().recorded.has(keyOf(entry));

/** Finds which of `entries` have recordings. @param {Entry[]} entries */
export async function findRecorded(entries) {
  const desk = usesDesk() && entries.length > 0 && workingDesk();
  const pairs = entries.map(({ puzzle, clue }) => [puzzle, clue]);
  const found = desk ? await call("POST desk/recordings", desk.secret, pairs) : [];
  teacher().recorded = new Set(entries.filter((_, at) => found[at]).map(keyOf));
}

/** Fetches, saves or deletes the recording of `entry`. @param {string} method @param {Entry} entry @param {Blob} [sound] */
export const callRecording = (method, entry, sound) =>
  call(`${method} desk/recording?${keyOf(entry)}`, workingDesk()?.secret, sound);

/** Gives the word on a lesson's `board`, in the teacher's voice if they have recorded it. @param {Board} board */
export async function dictate(board) {
  const desk = board.say && isOnDesk(route().id) && workingDesk();
  const entry = { puzzle: `${board.say}`, clue: board.clue === board.list ? "" : (board.clue ?? "") };
  if (desk) await fetchClip(board, `desk/recording/lesson?${keyOf(entry)}`, desk.secret).catch(() => {});
  if (board.step === state.board?.step) giveOnce(board);
}

/** The button that goes to the recorder at `path`. @param {string} path */
const recordButton = (path) =>
  button(
    t("record_words"),
    act(() => go(path)),
    "",
    { key: "record" },
  );

/** That for `list`, if it is a desk's. @param {WordList} list */
export const recordList = (list) =>
  usesDesk() && entriesOf(list).length > 0 && recordButton(`/record/${list.id}`);

/** That for the class's homework with this `number`, if the class is on this desk. @param {number | undefined} number */
export const recordWork = (number) => isOnDesk(route().id) && recordButton(classPath(`record/${number}`));
