// The secrets that this browser has: a desk's link, and those of single classes. Each is remembered, or else
// goes with the tab.

import { keep, recall, state } from "../../core/index.js";
import { call, unless } from "./api.js";
import { teacher } from "./state.js";

/** What storage would not take. @type {{ desk: DeskLink | null, classes: Place[] }} */
const unstored = { desk: null, classes: [] };
/** @type {Promise<DeskLink> | null} */
let making = null;

/** The ids of the classes that this page has deleted. The server lists one until its next save. @type {Set<string>} */
export const deleted = new Set();

/** The desk's link. */
export const deskLink = () => unstored.desk ?? recall("tabDesk") ?? recall("desk");

/** Whether this computer remembers that link. */
export const remembersDesk = () => recall("desk")?.secret === deskLink()?.secret;

/** Keeps the desk's `link`, or forgets it. @param {DeskLink | null} link */
export function keepDesk(link, isRemembered = remembersDesk()) {
  const old = recall("desk");
  if (!isRemembered && old?.id === (link ?? deskLink())?.id) keep("desk", null);
  keep("tabDesk", null);
  unstored.desk = keep(isRemembered ? "desk" : "tabDesk", link) ? null : link;
}

/** The desk's link, unless it is known not to work. */
export const workingDesk = () => (state.about.keep_days && teacher().classes !== null ? deskLink() : null);

/** The desk's link. If there is none that works, a desk is made with the teacher's `key`. @param {string} key */
export async function ensureDesk(key) {
  const make = async () => {
    const { secret } = await call("POST desks", "", { key });
    return openDesk(secret, true, false);
  };
  return workingDesk() ?? (making ??= make().finally(() => (making = null)));
}

/**
 * Takes up the desk that has this `secret`.
 * @param {string} secret @param {boolean} isRemembered @param {boolean} isKept whether the teacher has its link
 */
export async function openDesk(secret, isRemembered, isKept) {
  const { id, classes } = await call("GET desk", secret);
  const link = { ...[recall("desk")].find((old) => old?.id === id), secret, id, isKept };
  keepDesk(link, isRemembered);
  teacher().classes = classes;
  return link;
}

/** Fetches the desk's classes. */
export async function fetchClasses() {
  const link = state.about.keep_days && deskLink();
  const desk = link && (await call("GET desk", link.secret).catch(unless("unknown_secret")));
  /** @type {ClassSummary[] | undefined} */
  const classes = desk?.classes;
  teacher().canBackUp = Boolean(desk?.can_back_up);
  teacher().classes = link ? (classes?.filter(({ id }) => !deleted.has(id)) ?? null) : undefined;
}

/** The classes that this browser remembers, the latest first. The one that version 1 kept joins them. */
export function rememberedClasses() {
  const [all, old] = [recall("classes") ?? [], recall("host")];
  if (old) all.unshift({ ...old, name: "", isTeacher: true, isListed: true });
  if (old && keep("classes", all)) keep("host", null);
  return all;
}

/** The link of the class with this `id`. @param {string} id */
export const classLink = (id) =>
  [...unstored.classes, ...(recall("tabClasses") ?? []), ...rememberedClasses()].find(
    (entry) => entry.id === id,
  );

/** Forgets the link of the class of `place`. @param {Pick<Place, "code">} place */
export function forgetClass({ code }) {
  const others = (/** @type {Place[] | null} */ places) =>
    places?.filter((place) => place.code !== code) ?? [];
  keep("classes", others(rememberedClasses()));
  keep("tabClasses", others(recall("tabClasses")));
  unstored.classes = others(unstored.classes);
}

/** Keeps the link of the class of `place`, in place of any older one. @param {Place} place */
export function keepClass(place) {
  forgetClass(place);
  const key = place.isListed ? "classes" : "tabClasses";
  if (!keep(key, [place, ...(recall(key) ?? [])])) unstored.classes.unshift(place);
}

/**
 * Asks which class the `token` of a link opens, keeps that link, and gives the class. One that is on the
 * desk needs no link.
 * @param {string} token @param {Partial<Place>} known
 * @returns {Promise<ClassSummary>}
 */
export async function openClassLink(token, known) {
  const [linked] = (await call("GET desk", token)).classes;
  const name = linked.name ?? known.name ?? "";
  const parts = { token, name, id: linked.id, code: linked.code, due: linked.due ?? undefined };
  if (isOnDesk(linked.id)) forgetClass(linked);
  else keepClass({ ...known, ...parts, saved: Date.now(), isTeacher: true, isGone: false });
  return linked;
}

/** Whether the class with this `id` is on the desk. @param {string} id */
export const isOnDesk = (id) => Boolean(teacher().classes?.some((entry) => entry.id === id));

/** The secret that opens the class with this `id`. @param {string} id */
export const secretFor = (id) => (!isOnDesk(id) && classLink(id)?.token) || deskLink()?.secret;
