// The places that this browser can return to: the tab's own, and those that pupils have saved.

import { homework, state } from "./state.js";
import { keep, recall } from "./storage.js";

const HOUR = 60 * 60 * 1000;
/** A player's place is taken to be theirs for this long after it was last used. */
const OFFERED_FOR = HOUR;
/** A card is forgotten once the device has not been touched for this long. */
const CARD_KEPT_FOR = HOUR / 6;
/** A saved place that does not have its `days` was kept for 60, and the server now keeps it for 400. */
const EXTENSION = 340 * 24 * HOUR;

/** Whether `place` was in use a short while ago. @param {Place | null} place */
export const isRecent = (place) => Date.now() - (place?.saved ?? 0) < OFFERED_FOR;

/**
 * Whether the child whose card is in `place` has left the device, or another child has shown theirs since.
 * @param {Place} place
 */
export const isCardStale = ({ touched = Date.now(), mark }) =>
  Date.now() - touched > CARD_KEPT_FOR || (recall("lastCard") ?? mark) !== mark;

/** The place in this tab's homework, or else the last in a room if a new tab may offer it. */
export function lastPlace() {
  if (!isRecent(recall("pupil"))) keep("pupil", null);
  return recall("visit") ?? recall("pupil");
}

/** Stops offering the last place, since someone else is playing. */
export function forgetLastPlace() {
  keep("pupil", null);
  keep("visit", null);
}

/** The places that pupils have had in homework and in classes that are kept, the latest first. Old ones are forgotten. */
export function savedPlaces() {
  const kept = (recall("seats") ?? []).filter(
    ({ until = 0, days }) => Date.now() < until + (days ? 0 : EXTENSION),
  );
  keep("seats", kept.length ? kept : null);
  return kept;
}

/** Writes the place down for a reload, and one in a room or in homework for later too. Unless it `isNew`, once a minute. */
export function save(isNew = false) {
  const [{ place, room }, work] = [state, homework()];
  if (!place || (!isNew && Date.now() - place.saved < 60_000)) return;
  place.saved = Date.now();
  place.due = work?.due;
  // A card is kept by its tab alone, and a teacher's page keeps its own links.
  if (place.isCard || place.isTeacher) return void keep("tab", place);
  if (work) {
    // It is not the tab's own, so that the page always asks who is playing.
    keep("tab", null);
    saveForPupil(place, place.isListed);
    return void keep("visit", place);
  }
  if (place.code) keep("pupil", place);
  if (room?.class) saveForPupil(place, true);
  keep("tab", place);
}

/** Keeps a pupil's `place` for as long as the server does, or not at all. @param {Place} place @param {boolean} [isKept] */
function saveForPupil(place, isKept) {
  const days = state.about.keep_days;
  if (!days) return;
  place.days = days;
  place.until = Math.max(place.saved, Date.parse(place.due ?? "") || 0) + days * 24 * HOUR;
  keep("seats", [...(isKept ? [place] : []), ...savedPlaces().filter(({ token }) => token !== place.token)]);
}

/** Forgets a player's `place`, which leads nowhere. @param {Place} place */
export function drop({ token }) {
  if (recall("pupil")?.token === token) keep("pupil", null);
  if (recall("visit")?.token === token) keep("visit", null);
  keep(
    "seats",
    savedPlaces().filter((saved) => saved.token !== token),
  );
}

/** The rooms that this browser is kept out of, each with the token that was removed. One with none lasts 12 hours. */
export const barred = () =>
  (recall("barred") ?? []).filter(({ token, time }) => token || Date.now() - time < 12 * HOUR);

/** Stops keeping this browser out for the sake of `token`. @param {string} token */
export const unbar = (token) =>
  keep(
    "barred",
    barred().filter((entry) => entry.token !== token),
  );

/** Keeps this browser out of the room of `place`, until the server says that it need not. @param {Place} place */
export function bar({ code, token }) {
  unbar(token);
  keep("barred", [...barred(), { code, token, time: Date.now() }]);
}
