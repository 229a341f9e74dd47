// The server's routes for a teacher. Each request is a whole document, and has the secret in a header.

import { Refused } from "../../core/index.js";

const PATIENCE = 30_000;
/** Those of a recording and of a backup. */
const FILE_TYPES = ["audio/wav", "application/vnd.sqlite3"];

/**
 * The document that answers a request, such as "GET desk". Either document may be a file.
 * @param {string} request @param {string} [secret] @param {unknown} [document]
 * @returns {Promise<any>}
 */
export async function call(request, secret = "", document = undefined) {
  const [method, path] = request.split(" ");
  const headers = { "hangman-secret": secret, "content-type": "application/json" };
  const timer = new AbortController();
  setTimeout(() => timer.abort(), PATIENCE);
  const body = document instanceof Blob ? document : JSON.stringify(document);
  const response = await fetch(path, { method, headers, body, signal: timer.signal }).catch(() => null);
  const isFile = FILE_TYPES.includes(`${response?.headers.get("content-type")}`);
  const answer = await (isFile ? response?.blob() : response?.json())?.catch(() => undefined);
  if (response?.ok && answer !== undefined) return answer;
  throw new Refused(answer?.code ?? (response?.status === 413 ? "too_large" : "offline"));
}

/** Passes on any error but those with these `codes`. @param {string[]} codes */
export const unless =
  (...codes) =>
  (/** @type {Error} */ error) =>
    codes.includes(error.message) ? null : Promise.reject(error);
