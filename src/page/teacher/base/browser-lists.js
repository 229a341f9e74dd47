// The lists in the browser's storage: a player's own, a teacher's if there is no database, and those on their
// way to a desk. Each has a key of its own, so that saving one never touches another.

import { PREFIX, keep, recall } from "../../core/index.js";
import { newList } from "./list.js";

/** Stores `list`, and says whether there was room. @param {WordList} list */
export const store = (list) => keep(`list.${list.id}`, list);

/**
 * What is stored under each key that has this `start`.
 * @template {"list" | "unsent"} S
 * @param {S} start
 */
export function storedUnder(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}${start}.`));
    return keys.flatMap((key) => recall(/** @type {`${S}.${string}`} */ (key.slice(PREFIX.length))) ?? []);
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

/** Every list that is this browser's own. @returns {WordList[]} */
export const browserLists = () => [...migrate(), ...storedUnder("list")];
