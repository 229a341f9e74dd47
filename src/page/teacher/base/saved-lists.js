// The lists that are on show, and their saving. A teacher's are on their desk if the server has a database,
// and any others stay in the browser. Each save has a version, so an old copy never overwrites a newer one.

import { PREFIX, changed, keep, recall, state } from "../../core/index.js";
import { route } from "./address.js";
import { call } from "./api.js";
import { browserLists, store, storedUnder } from "./browser-lists.js";
import { deskLink, ensureDesk, workingDesk } from "./links.js";
import { nameOf, newList } from "./list.js";
import { choose, isPractice, teacher } from "./state.js";
import { storedName } from "./names.js";

const TYPING_PAUSE = 600;
const RETRY_TIME = 5000;

/** The lists that the desk has yet to be sent, by id. @type {Map<string, WordList>} */
const unsent = new Map();
/** The ids of those that are the browser's. @type {Set<string>} */
const inBrowser = new Set();
/** One request for the desk's lists is made at a time. @type {Promise<unknown>} */
let queue = Promise.resolve();
let timer = 0;

/** Runs `request` once those before it have ended. @param {() => Promise<unknown>} request */
const inTurn = (request) => (queue = queue.catch(() => {}).then(request));

/** Whether new lists go to a desk. One is not made for a colleague who has only a class's link. */
export const usesDesk = () => Boolean(state.about.keep_days && (deskLink() || !route().id)) && !isPractice();

/** Puts `lists` on show, the newest first. One that has not changed stays the same object. @param {WordList[]} lists */
function showLists(lists) {
  const old = new Map(teacher().lists.map((list) => [list.id, list]));
  const same = (/** @type {WordList} */ list) =>
    [old.get(list.id)].find((other) => other?.version === list.version);
  const byId = new Map(lists.map((list) => [list.id, same(list) ?? list]));
  teacher().lists = [...byId.values()].sort((a, b) => b.made - a.made);
  changed();
}

/** Shows the browser's lists, beside these from the desk and any that are not saved. @param {WordList[]} others */
function showWithBrowsers(others) {
  const local = browserLists();
  local.forEach(({ id }) => inBrowser.add(id));
  const unsaved = teacher().lists.filter(({ id }) => inBrowser.has(id) && teacher().unsaved[id]);
  showLists([...others, ...local, ...unsaved, ...(usesDesk() ? unsent.values() : [])]);
}

/** Brings the lists up to date with what other tabs and computers have saved. */
export const refreshLists = () =>
  inTurn(async () => {
    for (const { desk, list } of usesDesk() ? storedUnder("unsent") : [])
      if ((!desk || desk === deskLink()?.id) && !unsent.has(list.id)) unsent.set(list.id, list);
    await send();
    const link = usesDesk() && workingDesk();
    // A desk that cannot be reached still has the lists that it had.
    const known = teacher().lists.filter(({ id }) => link && !inBrowser.has(id));
    showWithBrowsers(known);
    /** @type {{ version: number, list: WordList }[]} */
    const stored = link ? await call("GET desk/lists", link.secret) : [];
    if (link) showWithBrowsers(stored.map(({ version, list }) => ({ ...list, version })));
  });

/** Takes in each list of the browser's that another tab changes. */
export function watchOtherTabs() {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(`${PREFIX}list.`))
      showWithBrowsers(teacher().lists.filter(({ id }) => !inBrowser.has(id)));
  });
}

/** Adds `list` to those on show if it is new, and saves it. A new one `staysHere` or goes to the desk. @param {WordList} list */
export function save(list, staysHere = !usesDesk()) {
  const { lists, unsaved } = teacher();
  if (!lists.some(({ id }) => id === list.id)) {
    teacher().lists = [list, ...lists].sort((a, b) => b.made - a.made);
    if (staysHere) inBrowser.add(list.id);
  }
  if (!inBrowser.has(list.id)) {
    unsent.set(list.id, list);
    keep(`unsent.${list.id}`, { desk: workingDesk()?.id ?? null, list });
    return sendAfter(TYPING_PAUSE);
  }
  const stored = recall(`list.${list.id}`);
  if (stored && stored.version !== list.version) becomeCopy(list, stored);
  const version = (list.version ?? 0) + 1;
  if (!store({ ...list, version })) return void (unsaved[list.id] = "no_room");
  list.version = version;
  delete unsaved[list.id];
}

/** Makes a stale `list` a new one, so that both it and any `newer` one are kept. @param {WordList} list @param {WordList} [newer] */
function becomeCopy(list, newer) {
  const [old, { id, made }] = [list.id, newList()];
  Object.assign(list, {
    id,
    made,
    version: 0,
    name: storedName("copy_of", { name: nameOf(list) }),
  });
  if (inBrowser.has(old)) inBrowser.add(id);
  if (newer) teacher().lists.push(newer);
  const open = Object.entries(teacher().open).map(([source, openId]) => [
    source,
    openId === old ? id : openId,
  ]);
  choose({ open: Object.fromEntries(open), copied: list });
}

/** Has the lists that wait sent after this `time`. @param {number} time */
function sendAfter(time) {
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(send).then(changed), time);
}

/** Sends the desk each list that waits. The first makes the desk, unless that needs the teacher's key. */
async function send() {
  const key = recall("key") ?? "";
  if (!workingDesk() && state.about.needs_key && !key) return;
  for (const list of unsent.values()) {
    const { id } = list;
    const sent = JSON.stringify(list);
    try {
      const { version } = await put(list, (await ensureDesk(key)).secret);
      const hasChanged = JSON.stringify(list) !== sent;
      list.version = version;
      delete teacher().unsaved[id];
      if (hasChanged && unsent.has(id)) save(list);
      else forgetUnsent(id);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (message === "stale") {
        forgetUnsent(id);
        becomeCopy(list);
        save(list);
        refreshLists().catch(() => {});
      } else {
        teacher().unsaved[id] = message;
        if (["offline", "unreachable"].includes(message)) return sendAfter(RETRY_TIME);
      }
    }
  }
}

/** Saves `list` on the desk with this `secret`, over the version that it has. @param {WordList} list @param {string} secret */
const put = ({ version = 0, ...list }, secret) =>
  call(`PUT desk/lists/${list.id}?version=${version}`, secret, list);

/** Stops waiting to send the list with this `id`. @param {string} id */
function forgetUnsent(id) {
  unsent.delete(id);
  keep(`unsent.${id}`, null);
}

/** Deletes `list`. If the desk will not let it go, it comes back. @param {WordList} list */
export async function discard(list) {
  const { lists, unsaved } = teacher();
  teacher().lists = lists.filter(({ id }) => id !== list.id);
  delete unsaved[list.id];
  forgetUnsent(list.id);
  if (inBrowser.has(list.id)) {
    keep(`list.${list.id}`, null);
    // There may be room for them now.
    return teacher().lists.forEach((other) => unsaved[other.id] && save(other));
  }
  const remove = async () =>
    list.version && call(`DELETE desk/lists/${list.id}?version=${list.version}`, deskLink()?.secret);
  await inTurn(remove).catch((error) => {
    showLists([...teacher().lists, list]);
    refreshLists().catch(() => {});
    throw error;
  });
}

/** Puts the browser's lists on the desk with this `secret`. Each leaves the browser only once it is there. @param {string} secret */
export async function moveLists(secret) {
  for (const list of browserLists()) {
    const moved = { ...list, version: 0 };
    await put(moved, secret).catch((error) =>
      error.message === "stale" ? put({ ...moved, id: newList().id }, secret) : Promise.reject(error),
    );
    keep(`list.${list.id}`, null);
    inBrowser.delete(list.id);
    teacher().lists = teacher().lists.filter(({ id }) => id !== list.id);
  }
  await refreshLists();
}
