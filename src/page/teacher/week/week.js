// One week of the plan: who has practised, its test, and what it prints.

import { h, state, t } from "../../core/index.js";
import { copyable } from "../../ui/copyable.js";
import { reachNote } from "../../ui/reach.js";
import { classPath, go, goButton, workPath } from "../base/address.js";
import { className, current, listing } from "../base/current.js";
import { weekdayOf } from "../base/dates.js";
import { groups } from "../base/groups.js";
import { inLine } from "../base/names.js";
import { shareLinks } from "../base/share.js";
import { teacher } from "../base/state.js";
import { fetchBook, labelOf, markOf, pupilsIn, titleOf } from "../markbook/marks.js";
import { recordWork } from "../voice/recordings.js";
import { isOpen, testButtons, testStatus } from "./test.js";

/** The practice of each week that is not skipped, the earliest first. */
const practices = () =>
  current()
    .homework.filter(({ week, kind, opens }) => week !== null && kind === "practice" && opens)
    .sort((a, b) => Date.parse(a.due) - Date.parse(b.due));

/** The test of `week`. @param {number | null} week */
const testOf = (week) => current().homework.find((work) => work.week === week && work.kind === "test");

/** Fetches the week with this `id` or else the one in hand, which is the first that is neither tested nor past. @param {string} id */
export async function openWeek(id) {
  const opened = practices().filter(({ opens }) => Date.parse(`${opens}`) <= Date.now());
  const inHand = opened.find(({ week, due }) => Date.parse(due) > Date.now() && !testOf(week)?.has_ended);
  const week = id || (inHand ?? opened.at(-1) ?? practices()[0])?.week;
  if (!week) return go(classPath("plan"), true);
  teacher().book = await fetchBook(`week=${Number(week)}`);
}

/** Who has done `column`, with their marks, and who has not. @param {MarkColumn} column */
function progress(column) {
  const { book } = teacher();
  const begun = pupilsIn(book, column, "finished", "unfinished");
  const others = pupilsIn(book, column, "waiting", "missed");
  const line = (/** @type {MarkedPupil} */ pupil) =>
    h(
      "li",
      {},
      h("bdi", {}, labelOf(pupil)),
      markOf(column, /** @type {MarkCell} */ (column.cells[pupil.number])),
    );
  return [
    h(
      "p.status",
      {},
      t("finished_by", {
        finished: pupilsIn(book, column, "finished").length,
        started: begun.length + others.length,
      }),
    ),
    others.length > 0 &&
      h(
        "p",
        {},
        h("b", {}, t(column.kind === "test" && column.is_over ? "were_absent" : "not_started")),
        " ",
        inLine(others.map(labelOf)),
      ),
    begun.length > 0 && h("ul.each-mark", {}, begun.map(line)),
  ];
}

/** What says which children have no group, or no words this week. @param {MarkColumn} column */
function gaps({ items }) {
  const lists = new Set(items.map(({ group = 0 }) => group));
  const children = current().pupils.filter(({ card }) => card);
  const unplaced = [...lists].some(Boolean) ? children.filter(({ group }) => !group) : [];
  const empty = groups().filter(([group]) => !lists.has(0) && !lists.has(Number(group)));
  return [
    !children.length &&
      h(
        "p.actions.small.caution",
        { key: "names" },
        t("no_roster"),
        goButton("load_names", classPath("roster")),
      ),
    unplaced.length > 0 &&
      h(
        "p.actions.small.caution",
        { key: "groups" },
        t("not_in_group", { n: unplaced.length }),
        goButton("groups", classPath("groups")),
      ),
    empty.length > 0 && h("p.caution", {}, t("no_words_for"), " ", inLine(empty.map(([, name]) => name))),
  ];
}

/** The screen. It has names and marks, so it is not for the projector. */
export function weekScreen() {
  const [practice, test] = ["practice", "test"].map((kind) =>
    teacher().book.columns.find((column) => column.kind === kind),
  );
  const [set, sat] = [listing(practice?.number), listing(test?.number)];
  if (!practice || !test || !set || !sat) return h("p.actions", {}, goButton("the_plan", classPath("plan")));
  const place = practices().indexOf(set);
  const step = (/** @type {string} */ label, /** @type {Listing | undefined} */ other) =>
    other && goButton(label, classPath(`week/${other.week}`));
  const hasOpened = Date.parse(`${set.opens}`) <= Date.now();
  const forgotten = current().homework.find((other) => other !== sat && isOpen(other));
  return h(
    "div.setup.wide",
    { key: practice.number },
    h("h1", { dir: "auto" }, titleOf(practice)),
    h(
      "p",
      {},
      h("bdi", {}, className()),
      " · ",
      set.opens ? t("week_dates", { opens: weekdayOf(set.opens), test: weekdayOf(set.due) }) : t("skipped"),
    ),
    h(
      "p.actions.small",
      {},
      step("earlier_week", practices()[place - 1]),
      step("later_week", practices()[place + 1]),
      goButton("change_week", classPath(`plan/${practice.week}`)),
      recordWork(practice.number),
      goButton("markbook", classPath("markbook")),
    ),
    forgotten &&
      h(
        "p.actions.small.caution",
        { key: "open" },
        t("test_still_open", { title: forgotten.title ?? t("kind_test") }),
        goButton("follow_test", classPath(`test/${forgotten.number}`)),
      ),
    gaps(practice),
    h(
      "div.questions",
      {},
      h(
        "section.card.stack",
        { key: "practice" },
        h("h2", {}, t("kind_practice")),
        hasOpened || set.started ? progress(practice) : h("p", {}, t("not_open_yet")),
        h(
          "p.actions.small",
          {},
          goButton("learning_sheets", classPath(`sheets/${practice.number}`)),
          set.started > 0 && goButton("see_report", workPath("report", practice.number)),
        ),
      ),
      h(
        "section.card.stack",
        { key: "test" },
        h("h2", {}, t("kind_test")),
        h("p", {}, testStatus(sat)),
        sat.has_ended && progress(test),
        testButtons(sat),
      ),
    ),
    !reachNote(state.page) &&
      h(
        "section.card.stack",
        { key: "link" },
        copyable(t("link_from_home"), state.page),
        shareLinks(state.page, titleOf(practice)),
      ),
    h("p.actions", { key: "back" }, goButton("back", classPath())),
  );
}
