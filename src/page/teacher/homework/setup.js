// Setting homework: its words, its kind, its title and its date.

import { Refused, act, h, input, menu, state, t } from "../../core/index.js";
import { go, route, workPath } from "../base/address.js";
import { call } from "../base/api.js";
import { callClass, className } from "../base/current.js";
import { checkbox } from "../base/checkbox.js";
import { groups, listBoxes } from "../base/groups.js";
import { ensureDesk, fetchClasses } from "../base/links.js";
import { newPlan, openList, readyList, teacher } from "../base/state.js";
import { withKey } from "../setup/key.js";
import { learningChoices } from "../setup/learning.js";
import {
  MAX_TITLE_LENGTH,
  chosenEntries,
  chosenName,
  fittedTitle,
  hasNoCue,
  putAway,
  whenRead,
} from "../setup/sending.js";
import { ownPaceMenus, ownPaceSettings } from "../setup/settings.js";
import { setupFrame } from "../setup/setup.js";
import { words } from "../setup/words.js";
import { dueInstant } from "./editor.js";

/** The lists that have been typed for the class's groups, if that is how its words are chosen. */
const listsByGroup = () => (groups().length ? teacher().plan.lists : null);

/** Whether the homework is to be a test. */
const isTest = () => Boolean(route().id) && teacher().plan.kind === "test" && teacher().plan.spell === "on";

/** Whether it is practice in spelling, whose words can be learnt. */
const isLearnt = () => teacher().plan.spell === "on" && !isTest();

/** The chosen words, as the server takes them. */
function chosenWords() {
  const lists = listsByGroup();
  if (!lists) {
    // A test's words can be read out.
    const entries = chosenEntries(isLearnt());
    return entries ? { words: entries.map(({ puzzle, clue }) => [puzzle, clue]) } : { list: readyList() };
  }
  const entries = Object.values(lists).flat();
  if (!entries.length) throw new Refused("no_words");
  if (isLearnt() && entries.some(([puzzle, clue]) => hasNoCue({ puzzle, clue }))) throw new Refused("no_cue");
  return { lists };
}

/** The name of the chosen list, unless that is only the time when it was made. */
function usualTitle() {
  const list = openList();
  if (listsByGroup()) return t("untitled_homework");
  return list && !list.name.trim() && !list.title ? t("untitled_homework") : chosenName();
}

/** Sets the homework, whole or not at all, for the class or else as a class of its own. */
async function send() {
  const { plan } = teacher();
  if (!state.about.keep_days) throw new Refused("needs_state");
  const chosen = chosenWords();
  const timing = isTest() ? { kind: "test" } : { due: dueInstant(plan.due) };
  if (Date.parse(`${timing.due}`) < Date.now()) throw new Refused("due_past");
  const learning = isLearnt() && { learn: plan.learn, rescue: plan.rescue };
  const homework = {
    settings: {
      ...ownPaceSettings(),
      ...timing,
      ...learning,
      title: fittedTitle(plan.title.trim() || usualTitle()),
    },
    ...chosen,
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
  const lists = listsByGroup();
  const kinds = ["practice", "test"].map((kind) => [kind, t(`kind_${kind}`)]);
  const parts = {
    choose_words: [
      groups().length > 0 &&
        checkbox(t("list_each"), Boolean(lists), (isOn) => (plan.lists = isOn ? {} : null)),
      lists
        ? listBoxes(
            lists,
            groups().map(([group]) => group),
          )
        : words(null),
    ],
    choose_play: [ownPaceMenus(), isLearnt() && learningChoices(plan, (name, value) => (plan[name] = value))],
    choose_date: h(
      "div.fields",
      {},
      field("title", { placeholder: usualTitle(), maxlength: MAX_TITLE_LENGTH }),
      route().id &&
        plan.spell === "on" &&
        menu(
          t("head_kind"),
          kinds,
          plan.kind,
          act((kind) => (plan.kind = kind)),
        ),
      !isTest() && field("due", { type: "datetime-local", dir: null, maxlength: null }),
    ),
  };
  return setupFrame(
    route().id ? t("homework_for", { name: className() }) : t("set_homework"),
    parts,
    "open_class_homework",
    () => whenRead(send),
  );
}
