// The screen on which a teacher records a list: one press starts, and each after that goes on to the next word.

import { Refused, act, button, changed, h, recall, t } from "../../core/index.js";
import { icon } from "../../round/index.js";
import { ensureDesk } from "../base/links.js";
import { entriesOf } from "../base/list.js";
import { refreshLists } from "../base/saved-lists.js";
import { teacher } from "../base/state.js";
import { fetchColumn } from "../markbook/marks.js";
import { MAX_SECONDS, closeMicrophone, endTake, obstacle, openMicrophone, startTake } from "./microphone.js";
import { callRecording, findRecorded, isRecorded, keyOf } from "./recordings.js";

/** A microphone that has been left on for so long is turned off, so that it never records a classroom. */
const MAX_TAKE_LENGTH = 30_000;

const RETRY_TIME = 5000;

/** The takes that the server does not have yet, by their entries' keys. They outlast the screen. @type {Map<string, Take>} */
const unsent = new Map();
const player = new Audio();
/** Recordings are sent one at a time, so that the last take of a word is the one that stays. @type {Promise<unknown>} */
let queue = Promise.resolve();
let timer = 0;

const recorder = () => /** @type {Recorder} */ (teacher().recorder);

/** Opens the recorder on `all` these entries, at the first that has no recording. @param {Entry[]} all */
async function open(all) {
  const entries = [...new Map(all.map((entry) => [keyOf(entry), entry])).values()];
  await findRecorded(entries);
  const at = Math.max(
    0,
    entries.findIndex((entry) => !isRecorded(entry)),
  );
  teacher().recorder = { entries, at, isOn: false, isSingle: false };
  addEventListener("keydown", takeKey);
  addEventListener("hashchange", close);
  addEventListener("beforeunload", warn);
}

/** Opens it on the list with this `id`. @param {string} id */
export async function recordingList(id) {
  await ensureDesk(recall("key") ?? "");
  await refreshLists();
  await open(
    teacher()
      .lists.filter((list) => list.id === id)
      .flatMap(entriesOf),
  );
}

/** Opens it on the class's homework with this `number`. @param {string} number */
export async function recordingWork(number) {
  await fetchColumn(number);
  const items = teacher().book.columns.flatMap((column) => column.items);
  await open(items.map(({ answer, clue = "" }) => ({ puzzle: answer, clue })));
}

/** Leaves the screen. Recordings that are on their way still go. */
function close() {
  turnOff();
  player.pause();
  removeEventListener("keydown", takeKey);
  removeEventListener("hashchange", close);
}

/** Has the browser ask before it drops recordings that have not been saved. @param {Event} event */
function warn(event) {
  if ([...unsent.values()].some(({ sound }) => sound)) event.preventDefault();
}

/** Has the space bar go on, unless it is pressing something. @param {any} event */
function takeKey(event) {
  if (event.key !== " " || event.target.closest("button, select")) return;
  event.preventDefault();
  if (!event.repeat && !obstacle()) goOn();
}

/** Turns the microphone off, and drops the take. */
function turnOff() {
  clearTimeout(timer);
  closeMicrophone();
  recorder().isOn = false;
}

/** Starts to record the entry `at` this place, and only that if it `isSingle`. @param {number} at */
async function record(at, isSingle = false) {
  const address = location.hash;
  player.pause();
  await openMicrophone();
  if (address !== location.hash) return turnOff();
  startTake();
  Object.assign(recorder(), { at, isSingle, isOn: true });
  clearTimeout(timer);
  timer = setTimeout(
    act(() => {
      turnOff();
      throw new Refused("sound_too_long");
    }),
    MAX_TAKE_LENGTH,
  );
}

/** Starts recording, or else keeps the take and goes on to the next word. */
const goOn = act(() => {
  const { entries, at, isOn, isSingle } = recorder();
  if (!isOn) return record(at);
  send(entries[at], endTake());
  if (!isSingle && at + 1 < entries.length) return record(at + 1);
  turnOff();
  recorder().at = Math.max(
    0,
    entries.findIndex((entry) => !isRecorded(entry) && !unsent.has(keyOf(entry))),
  );
});

/** Saves the `take` of `entry`. If that fails, its row says why, and on a bad link it is tried again. @param {Entry} entry @param {Promise<Blob>} take */
function send(entry, take) {
  const key = keyOf(entry);
  /** @type {Take} */
  const pending = {};
  unsent.set(key, pending);
  const save = async (/** @type {Blob} */ sound) => {
    pending.sound = sound;
    await (queue = queue.catch(() => {}).then(() => callRecording("PUT", entry, sound)));
    teacher().recorded.add(key);
    if (unsent.get(key) === pending) unsent.delete(key);
  };
  const fail = (/** @type {Error} */ { message }) => {
    pending.problem = message;
    if (["offline", "unreachable"].includes(message))
      setTimeout(() => unsent.get(key) === pending && send(entry, take), RETRY_TIME);
  };
  take.then(save).catch(fail).then(changed);
}

/** Plays the recording of `entry`, as the server has it. @param {Entry} entry */
async function listen(entry) {
  const sound = await callRecording("GET", entry);
  URL.revokeObjectURL(player.src);
  player.src = URL.createObjectURL(sound);
  await player.play().catch(() => {});
}

/** Deletes the recording of `entry`. @param {Entry} entry */
async function remove(entry) {
  unsent.delete(keyOf(entry));
  await callRecording("DELETE", entry);
  teacher().recorded.delete(keyOf(entry));
}

/** The row of `entry`, which is `at` this place. @param {Entry} entry @param {number} at */
function row(entry, at) {
  const { isOn } = recorder();
  const waiting = unsent.get(keyOf(entry));
  const { sound, problem } = waiting ?? {};
  const action = (/** @type {string} */ label, /** @type {() => unknown} */ press) =>
    button(t(label), act(press), "", {
      key: label,
      disabled: isOn,
      "aria-label": `${t(label)}: ${entry.puzzle}`,
    });
  return h(
    `li.take.${at === recorder().at ? "in-hand" : ""}`,
    { key: at },
    h(
      "div",
      {},
      h("b", { dir: "auto" }, entry.puzzle),
      " ",
      waiting
        ? !problem && h("small", {}, t("sending"))
        : isRecorded(entry) && h("small.recorded", {}, icon("tick"), t("recorded")),
      problem &&
        h("p.note", { role: "alert" }, t("take_not_kept"), " ", t(`error_${problem}`) || t("error_other")),
    ),
    h(
      "p.actions.small",
      {},
      problem && sound && action("try_again", () => send(entry, Promise.resolve(sound))),
      isRecorded(entry) && action("listen", () => listen(entry)),
      !obstacle() && action(isRecorded(entry) ? "record_again" : "record_one", () => record(at, true)),
      isRecorded(entry) && action("delete_recording", () => remove(entry)),
    ),
  );
}

/** The word in hand, and the button that goes down the list. */
function stage() {
  const { entries, at, isOn, isSingle } = recorder();
  const isLast = isSingle || at === entries.length - 1;
  return h(
    `section.card.stack.on-air.${isOn ? "live" : ""}`,
    { key: "stage" },
    h(
      "p.status",
      { role: "status" },
      isOn ? t("say_it_now") : t("word_n_of", { n: at + 1, words: entries.length }),
    ),
    h("h2", { dir: "auto" }, entries[at].puzzle),
    h("p", { dir: "auto" }, entries[at].clue),
    h(
      "p.actions",
      {},
      button(t(!isOn ? "start_recording" : isLast ? "keep_take" : "keep_and_next"), goOn, "main", {
        "data-next": true,
      }),
      isOn && button(t("stop_recording"), act(turnOff), "", { key: "stop" }),
    ),
  );
}

/** The screen. */
export function recorderScreen() {
  const { entries } = recorder();
  return h(
    "div.setup",
    { key: "recorder" },
    h("h1", {}, t("record_words")),
    obstacle()
      ? h("p.caution", { role: "alert" }, t(`error_${obstacle()}`))
      : entries.length > 0 && [h("p", {}, t("recorder_note", { n: MAX_SECONDS })), stage()],
    h(
      "section.card.stack",
      { key: "takes" },
      h("h2", {}, t("recorded_of", { n: entries.filter(isRecorded).length, words: entries.length })),
      h("ul.takes", {}, entries.map(row)),
      h("p.quiet", {}, t("recordings_note")),
    ),
    h(
      "p.actions",
      { key: "back" },
      button(t("done"), () => history.back()),
    ),
  );
}
