// What the browser keeps. A tab's own place, links and open lists go with it. Storage may be blocked or full.

export const PREFIX = "hangman.1.";

/** The storage that `key` is in. @param {string} key */
const storageFor = (key) => (/^(tab|visit|open|draft)/.test(key) ? sessionStorage : localStorage);

/**
 * What is kept under `key`, if anything.
 * @template {keyof Kept} K
 * @param {K} key
 * @returns {Kept[K] | null}
 */
export function recall(key) {
  try {
    return JSON.parse(storageFor(key).getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Keeps `value`, or forgets the key. Returns whether it could.
 * @template {keyof Kept} K
 * @param {K} key
 * @param {Kept[K] | null} value
 */
export function keep(key, value) {
  try {
    if (value) storageFor(key).setItem(PREFIX + key, JSON.stringify(value));
    else storageFor(key).removeItem(PREFIX + key);
    return true;
  } catch {
    return false;
  }
}
