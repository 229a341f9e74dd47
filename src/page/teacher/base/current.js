// The class that the address names: asking the server about it, and taking the teacher's place in it.

import { Refused, ask, changed, letGo, recall, resume, state, t } from "../../core/index.js";
import { route } from "./address.js";
import { call } from "./api.js";
import { classLink, keepClass, secretFor } from "./links.js";
import { teacher } from "./state.js";

/** The class, on a screen that has fetched it. */
export const current = () => /** @type {ClassView} */ (teacher().current);

/** What the class is called. With no database, only the browser knows. */
export const className = () =>
  teacher().current?.name || classLink(route().id)?.name || state.place?.name || t("untitled");

/** As `call`, for a `path` below the class. @param {string} method @param {string} path @param {unknown} [document] */
export function callClass(method, path, document, id = route().id) {
  return call(`${method} classes/${id}${path}`, secretFor(id), document);
}

/** Fetches the class. If the server does not have it, any link to it is marked, and kept in case the server errs. */
export async function fetchClass() {
  const { id } = route();
  const link = classLink(id);
  try {
    if (!secretFor(id)) throw new Refused("not_yours");
    const view = await callClass("GET", "");
    if (id === route().id) teacher().current = view;
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    if (message === "unknown_secret" && link) keepClass({ ...link, isGone: true });
    throw ["unknown_secret", "not_yours"].includes(message) ? new Refused("no_class") : error;
  }
}

/** Has the server carry out an `action` on the class's pupils. @param {string} action @param {object} [details] */
export async function editPupils(action, details) {
  const view = await callClass("POST", "/pupils", { action, ...details });
  if (view.id === route().id) teacher().current = view;
  state.confirming = "";
}

/** Changes that are shown at once are sent one at a time, so that quick presses are saved in their order. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Sends such an `edit` of the pupils. If it fails, they are fetched again after `undo`. @param {object} edit @param {() => unknown} undo */
export async function editInTurn(edit, undo) {
  const { id } = current();
  await (queue = queue.catch(() => {}).then(() => callClass("POST", "/pupils", edit, id))).catch((error) => {
    undo();
    fetchClass().then(changed, () => {});
    throw error;
  });
}

/** Has the server carry out an `action` on the class's homework with this `number`. @param {number} number @param {object} action */
export const actOn = (number, action) => callClass("POST", `/homework/${number}/actions`, action);

/** The class's homework with this `number`. @param {number | string | undefined} number */
export const listing = (number) => teacher().current?.homework.find((work) => work.number === Number(number));

/** Whether `place` is the teacher's in the class's room or, with a number, in that `work`. @param {Place | null} place @param {number} [work] */
export const isPlaceIn = (place, work) =>
  Boolean(place?.isTeacher && place.id === route().id && place.work === work);

/** The teacher's place in the class's room or, with a number, in that `work`. @param {number} [work] */
async function findPlace(work) {
  const tabs = [recall("tab")].find((place) => isPlaceIn(place, work));
  try {
    await fetchClass();
    const { token } = work === undefined ? current() : await callClass("POST", `/homework/${work}`);
    return {
      token,
      id: route().id,
      work,
      code: current().code,
      name: className(),
      saved: 0,
      isTeacher: true,
    };
  } catch (error) {
    // A lesson goes on while the database is in trouble.
    if (tabs) return tabs;
    throw error;
  }
}

/** Takes that place, unless the teacher has it. In the room, that puts out any other computer. @param {number} [work] */
export async function enter(work) {
  if (isPlaceIn(state.place, work)) return;
  const address = location.hash;
  const place = await findPlace(work);
  if (address !== location.hash) return;
  letGo();
  resume(place);
  // Its reply comes once the place has been resumed, or found to be gone.
  await ask("/ping");
}
