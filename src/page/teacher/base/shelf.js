// The lists in the browser's storage. Each has a key of its own, so that saving one never touches another.

import { changed, state } from "../../core/state.js";
import { PREFIX, keep, recall } from "../../core/storage.js";
import { newList } from "./list.js";

/** Stores `list`, and says whether there was room. @param {WordList} list */
const store = (list) => keep(`list.${list.id}`, list);

/** The keys of the stored lists. */
function listKeys() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}list.`));
    return /** @type {`list.${string}`[]} */ (keys.map((key) => key.slice(PREFIX.length)));
  } catch {
    return [];
  }
}

/**
 * Moves the lists of version 1, which shared the key `lists`, to keys of their own. If they do not
 * all fit, they stay as they were and are returned.
 */
function migrate() {
  const old = recall("lists");
  if (!old) return [];
  // The clock is read once, since a tick between two lists would upset their order.
  const newest = Date.now() - 1000;
  const lists = old.map(({ name, entries }, age) => newList({ name, rows: entries, made: newest - age }));
  keep("lists", null);
  if (lists.every(store)) return [];
  for (const { id } of lists) keep(`list.${id}`, null);
  keep("lists", old);
  return lists;
}

/** Makes a list of the words that version 1 kept for this tab, if there are any. */
export function takeOldDraft() {
  const text = recall("draft");
  const list = text ? newList({ text, isUnread: true }) : undefined;
  if (list && store(list)) keep("draft", null);
  return list;
}

/** Every stored list, the newest first. */
export function loadLists() {
  const lists = [...migrate(), ...listKeys().flatMap((key) => recall(key) ?? [])];
  return lists.sort((a, b) => b.made - a.made);
}

/** Adds `list` to the teacher's if it is new, and stores it. @param {WordList} list */
export function save(list) {
  const desk = /** @type {Teacher} */ (state.teacher);
  if (!desk.lists.some(({ id }) => id === list.id))
    desk.lists = [list, ...desk.lists].sort((a, b) => b.made - a.made);
  desk.unsaved = desk.unsaved.filter((id) => id !== list.id).concat(store(list) ? [] : list.id);
}

/** Takes `list` from the teacher's, and from storage. @param {WordList} list */
export function discard(list) {
  const desk = /** @type {Teacher} */ (state.teacher);
  desk.lists = desk.lists.filter(({ id }) => id !== list.id);
  desk.unsaved = desk.unsaved.filter((id) => id !== list.id);
  keep(`list.${list.id}`, null);
  // There may be room for them now.
  desk.lists.filter(({ id }) => desk.unsaved.includes(id)).forEach(save);
}

/** Takes in each list that another tab changes, so that this one never saves an older copy over it. */
export function watchOtherTabs() {
  addEventListener("storage", ({ key, newValue }) => {
    const { teacher: desk } = state;
    if (!desk || !key?.startsWith(`${PREFIX}list.`)) return;
    const others = desk.lists.filter(({ id }) => key !== `${PREFIX}list.${id}`);
    desk.lists = others.concat(newValue ? JSON.parse(newValue) : []).sort((a, b) => b.made - a.made);
    changed();
  });
}
