// The teacher's part of the state, and what of it the browser remembers.

import { addTexts, h, keep, recall, state, t } from "../../core/index.js";
import { learnPages } from "../../ui/invite.js";
import { addDays, dayOf } from "./dates.js";
import { route } from "./address.js";
import { takeOldDraft } from "./browser-lists.js";

const FIRST_SETTINGS = {
  mode: "race",
  rounds: "10",
  time: "90",
  misses: "7",
  standings: "top",
  ties: "shared",
  accents: "loose",
  spell: "off",
  teams: "off",
  pause: "6",
  order: "random",
};
/** The games' own lists come after the themed ones, which are in order from easy to hard. */
const GAME_LISTS = ["puzzles.txt", "words.txt", "hiddenWords.txt"];

/** The teacher's state, once their page is prepared. */
export const teacher = () => /** @type {Teacher} */ (state.teacher);

/** @type {Promise<void> | undefined} */
let opening;

/** Fetches the teacher's styles and words, and makes their state, once. */
export function prepareTeacher() {
  if (opening) return opening;
  const style = h("link", { rel: "stylesheet", href: "teacher/teacher.css" });
  const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
  document.head.append(style);
  return (opening = Promise.all([
    styled,
    addTexts(
      "teacher/text",
      "teacher/text/desk",
      "teacher/text/roster",
      "teacher/text/plan",
      "teacher/text/marks",
      "teacher/text/learning",
      "text/room",
      "text/hosting",
    ),
    learnPages(),
  ]).then(makeState));
}

/** Makes the teacher's state, with the last lesson's choices and this tab's open lists. */
function makeState() {
  const [last, draft] = [recall("lesson"), takeOldDraft()];
  const open = recall("open") ?? { typed: draft?.id };
  state.teacher = {
    reached: null,
    current: null,
    roster: { text: "", answers: {} },
    draft: null,
    adding: null,
    book: { pupils: [], columns: [] },
    otherBooks: {},
    review: [],
    recorded: new Set(),
    recorder: null,
    filter: { kind: "", group: "", from: "", to: "" },
    papers: null,
    namesSheets: false,
    hasDownloaded: false,
    removed: [],
    shapes: {},
    className: "",
    hasTakenLink: false,
    unsent: {},
    pastDue: "",
    panel: "",
    source: draft ? "typed" : (last?.source ?? "ready"),
    ready: last?.ready ?? "animals.txt",
    settings: { ...FIRST_SETTINGS, ...last?.settings },
    spelling: { accents: last?.spelling?.accents ?? "strict", capitals: last?.spelling?.capitals ?? "auto" },
    speech: null,
    readySpeech: last?.readySpeech ?? {},
    plan: newPlan(),
    assigned: null,
    lists: [],
    open: { saved: last?.saved, ...open },
    unsaved: {},
    copied: null,
    forgotten: [],
    upload: null,
    readings: {},
    reviews: new Map(),
    firstRow: 0,
    isRevealed: false,
    isBusy: false,
    report: null,
    keyed: null,
    keepsKey: false,
  };
}

/** Spelling homework that is due in a week, in the morning. */
export function newPlan() {
  return {
    title: "",
    due: `${addDays(dayOf(Date.now()), 7)}T09:00`,
    spell: "on",
    kind: "practice",
    learn: "on",
    rescue: "hangman",
    lists: null,
  };
}

/** Whether the teacher is setting homework, or is in some. */
const isHomework = () => /^work\/|\/homework$/.test(route().name);

/** Whether the words in hand are a player's own, to practise. */
export const isPractice = () => !route().name && state.screen === "practice";

/** Whether the words in hand are to be spelt. */
export function isSpelling() {
  const { assigned, plan, settings } = teacher();
  if (route().name === "work/words") return assigned?.settings.spell === "on";
  if (isHomework() || isPractice()) return plan.spell === "on";
  return settings.spell === "on" && settings.mode === "race";
}

/** The server's lists. */
export const readyLists = () =>
  [...state.lists].sort((a, b) => GAME_LISTS.indexOf(a) - GAME_LISTS.indexOf(b));

/** The ready-made list that is chosen, or else the first. */
export const readyList = () => (state.lists.includes(teacher().ready) ? teacher().ready : readyLists()[0]);

/** The text for `key`, in its form for homework if that is in hand. @param {string} key @param {Record<string, any>} [values] */
export const fitting = (key, values) => t(isHomework() ? `${key}_homework` : key, values);

/** Changes the teacher's choices, and has the browser remember them. @param {Partial<Teacher>} choices */
export function choose(choices) {
  const { source, ready, settings, spelling, readySpeech, open } = Object.assign(teacher(), choices);
  keep("lesson", {
    source: source === "same" || source === "link" ? (recall("lesson")?.source ?? "ready") : source,
    ready,
    settings,
    spelling,
    readySpeech,
    saved: open.saved,
  });
  // A new tab starts with an empty box, so that this week's words are never typed over last week's.
  keep("open", { typed: open.typed, file: open.file });
}

/** The list that is open under `source`. Among the saved ones, it is the newest until another is chosen. */
export function openList(source = teacher().source) {
  const { lists, open } = teacher();
  return lists.find(({ id }) => id === open[source]) ?? (source === "saved" ? lists[0] : undefined);
}

/** Opens `list`, or none, under `source`. @param {Source} source @param {WordList} [list] */
export function show(source, list) {
  if (list?.id !== teacher().open[source]) teacher().firstRow = 0;
  choose({ open: { ...teacher().open, [source]: list?.id } });
}
