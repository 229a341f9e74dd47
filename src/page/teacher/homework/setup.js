// Setting homework: its words, its kind, its title and its date.

import { Refused, act, h, input, state, t } from "../../core/index.js";
import { go, route, workPath } from "../base/address.js";
import { call } from "../base/api.js";
import { callClass, className } from "../base/current.js";
import { ensureDesk, fetchClasses } from "../base/links.js";
import { newPlan, openList, readyList, teacher } from "../base/state.js";
import { withKey } from "../setup/key.js";
import {
  LONGEST_TITLE,
  chosenEntries,
  chosenName,
  fittedTitle,
  putAway,
  whenRead,
} from "../setup/sending.js";
import { ownPaceMenus, ownPaceSettings } from "../setup/settings.js";
import { setupFrame } from "../setup/setup.js";
import { dueInstant } from "./editor.js";

/** The name of the chosen list, unless that is only the time when it was made. */
function usualTitle() {
  const list = openList();
  return list && !list.name.trim() && !list.title ? t("untitled_homework") : chosenName();
}

/** Sets the homework, whole or not at all, for the class or else as a class of its own. */
async function send() {
  const { plan } = teacher();
  if (!state.about.keep_days) throw new Refused("needs_state");
  const [entries, due] = [chosenEntries(plan.spell === "on"), dueInstant(plan.due)];
  if (Date.parse(due) < Date.now()) throw new Refused("due_past");
  const homework = {
    settings: { ...ownPaceSettings(), due, title: fittedTitle(plan.title.trim() || usualTitle()) },
    ...(entries ? { words: entries.map(({ puzzle, clue }) => [puzzle, clue]) } : { list: readyList() }),
  };
  if (route().id) return show(await callClass("POST", "/homework", homework));
  await withKey(async (key) => {
    const set = await call("POST desk/homework", (await ensureDesk(key)).secret, { ...homework, key });
    await fetchClasses().catch(() => {});
    show(set);
  });
}

/** Goes to the homework that has been set. @param {{ id: string, number: number }} set */
function show({ id, number }) {
  putAway(teacher().plan.title.trim());
  teacher().plan = newPlan();
  go(workPath("", number, id), true);
}

/** The screen. */
export function setup() {
  const { plan } = teacher();
  const field = (/** @type {"title" | "due"} */ name, props = {}) => {
    const oninput = act((/** @type {any} */ event) => (plan[name] = event.target.value));
    return h("label.field", {}, t(`set_${name}`), input(name, { value: plan[name], oninput, ...props }));
  };
  const parts = {
    choose_play: ownPaceMenus(),
    choose_date: h(
      "div.fields",
      {},
      field("title", { placeholder: usualTitle(), maxlength: LONGEST_TITLE }),
      field("due", { type: "datetime-local", dir: null, maxlength: null }),
    ),
  };
  return setupFrame(
    route().id ? t("homework_for", { name: className() }) : t("set_homework"),
    parts,
    "open_class_homework",
    () => whenRead(send),
  );
}
