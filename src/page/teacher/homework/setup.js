// Setting homework: its words, its kind, its title and its date.

import { h, input } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { save } from "../../core/places.js";
import { Refused, act, ask } from "../../core/session.js";
import { homework } from "../../core/state.js";
import { teacher, goTo, newPlan, openList } from "../base/state.js";
import {
  LONGEST_TITLE,
  chosenEntries,
  chosenName,
  open,
  putAway,
  sendTitle,
  settingLines,
  whenRead,
  wordLines,
} from "../setup/sending.js";
import { ownPaceMenus, ownPaceSettings } from "../setup/settings.js";
import { setupFrame } from "../setup/setup.js";
import { dueInstant, fetchAssigned } from "./editor.js";

const MOST_WORDS = 200;

/** The name of the chosen list, unless that is only the time when it was made. */
function usualTitle() {
  const list = openList();
  return list && !list.name.trim() && !list.title ? t("untitled_homework") : chosenName();
}

/** Sends the homework, unless it is being sent. */
export const apply = () => whenRead(send);

/** Opens the homework if it is not open, and gives it the words and the settings. */
async function send() {
  const { plan } = teacher();
  const [entries, due] = [chosenEntries(plan.spell === "on"), dueInstant(plan.due)];
  if (entries && entries.length > MOST_WORDS) throw new Refused("list_full");
  if (Date.parse(due) < Date.now()) throw new Refused("due_past");

  if (!homework() && !(await open("/homework"))) return;
  const choices = settingLines({ ...ownPaceSettings(), due });
  await Promise.all([...choices, ...wordLines(entries)].map(ask));
  await sendTitle(plan.title.trim() || usualTitle());
  await fetchAssigned();
  save(true);
  putAway();
  goTo("projector").plan = newPlan();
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
  return setupFrame(t("set_homework"), parts, "open_class_homework", apply);
}
