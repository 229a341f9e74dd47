// The places that this browser can return to: the tab's own, a pupil's seats, and a teacher's classes.

import { isHost, state } from "./state.js";
import { keep, recall } from "./storage.js";

const HOUR = 60 * 60 * 1000;
/** A player's place is taken to be theirs for this long after it was last used. */
const OFFERED_FOR = HOUR;
/** A browser whose player was removed from a room is kept out of it for this long. */
const BARRED_FOR = 12 * HOUR;

/** Whether `place` was in use a short while ago. @param {Place | null} place */
export const isRecent = (place) => Date.now() - (place?.saved ?? 0) < OFFERED_FOR;

/** The place in a room that was last used, if a new tab may offer it. */
export function lastPlace() {
  if (!isRecent(recall("pupil"))) keep("pupil", null);
  return recall("pupil");
}

/** The seats that pupils have had in classes that are kept, the latest first. Old ones are forgotten. */
export function seats() {
  const kept = (recall("seats") ?? []).filter(({ until = 0 }) => Date.now() < until);
  keep("seats", kept.length ? kept : null);
  return kept;
}

/** The teacher's classes, the latest first. The one that version 1 kept joins them. */
export function classes() {
  const [all, old] = [recall("classes") ?? [], recall("host")];
  if (old) all.unshift({ ...old, name: "", isTeacher: true, isListed: true });
  if (old && keep("classes", all)) keep("host", null);
  return all;
}

/** Takes the class with `code` off the teacher's list, and puts any `place` there. @param {string | null} code @param {Place[]} place */
export function list(code, ...place) {
  keep("classes", [...place, ...classes().filter((own) => own.code !== code)]);
}

/** Writes the place down for a reload, and one in a room for later too. Unless it `isNew`, once a minute. */
export function save(isNew = false) {
  const { place, room, about } = state;
  if (!place || (!isNew && Date.now() - place.saved < 60_000)) return;
  place.saved = Date.now();
  if (room?.class && isHost()) {
    const { title } = room.settings;
    Object.assign(place, {
      code: room.code,
      name: title === "off" ? "" : title,
      isTeacher: true,
      isGone: false,
    });
    place.isListed ||= classes().some(({ code }) => code === room.code);
    if (place.isListed) list(room.code, place);
  } else if (place.code && !place.isTeacher) {
    keep("pupil", place);
    if (room?.class && about.keep_days) {
      place.until = place.saved + about.keep_days * 24 * HOUR;
      keep("seats", [place, ...seats().filter(({ token }) => token !== place.token)]);
    }
  }
  keep("tab", place);
}

/** Forgets a player's `place`, which leads nowhere. A class is only marked, in case the server errs. @param {Place} place */
export function drop({ token }) {
  if (recall("pupil")?.token === token) keep("pupil", null);
  keep(
    "seats",
    seats().filter((seat) => seat.token !== token),
  );
  keep(
    "classes",
    classes().map((own) => (own.token === token ? { ...own, isGone: true } : own)),
  );
}

/** The rooms that this browser is kept out of. */
export const barred = () => (recall("barred") ?? []).filter(({ time }) => Date.now() - time < BARRED_FOR);

/** Keeps this browser out of the room of `place`. @param {Place} place */
export const bar = ({ code }) => keep("barred", [...barred(), { code, time: Date.now() }]);
