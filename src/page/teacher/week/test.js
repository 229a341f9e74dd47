// Running a test. Its screen has no word, mark, count of words or group, so it is safe to project.

import { act, attempt, button, h, t } from "../../core/index.js";
import { twoPresses } from "../../ui/frame.js";
import { invitation } from "../../ui/invite.js";
import { classPath, go, goButton, route, workPath } from "../base/address.js";
import { actOn, current, fetchClass, listing } from "../base/current.js";
import { teacher } from "../base/state.js";
import { fetchColumn, titleOf } from "../markbook/marks.js";

const REFRESH_TIME = 3000;

let timer = 0;

/** Whether `work` is a test that pupils can sit now. @param {Listing} work */
export const isOpen = ({ kind, opens, has_ended }) => kind === "test" && Boolean(opens) && !has_ended;

/** Fetches the test with this `number`, and again for as long as its screen is open. @param {string} number */
export async function followTest(number) {
  const address = location.hash;
  const refresh = () =>
    address === location.hash && attempt(() => Promise.all([fetchClass(), followTest(number)]));
  clearTimeout(timer);
  await fetchColumn(number).finally(() => (timer = setTimeout(refresh, REFRESH_TIME)));
}

/** Does `action` to `test`, and shows its screen. @param {Listing} test @param {object} action */
async function run({ number }, action) {
  await actOn(number, action);
  go(classPath(`test/${number}`), route().name === "class/test");
}

/** How `test` stands. @param {Listing} test */
export const testStatus = (test) =>
  t(test.has_ended ? "test_has_ended" : isOpen(test) ? "test_is_open" : "test_waits");

/** The buttons for `test`. @param {Listing} test */
export function testButtons(test) {
  const { number, has_ended } = test;
  const open = (/** @type {string} */ label, /** @type {boolean} */ is_read_out, kind = "") =>
    button(
      t(label),
      act(() => run(test, { open: { is_read_out } })),
      kind,
      { key: label },
    );
  const isFollowing = route().name === "class/test";
  return [
    h(
      "p.actions",
      { key: "run" },
      has_ended && goButton("see_marks", workPath("report", number), "main"),
      !isOpen(test) && [
        open(has_ended ? "open_again" : "open_test", false, has_ended ? "" : "main"),
        open(has_ended ? "read_out_again" : "read_out", true),
      ],
      isOpen(test) &&
        (isFollowing
          ? twoPresses("end_test", () => run(test, { end: {} }))
          : goButton("follow_test", classPath(`test/${number}`), "main")),
    ),
    h(
      "p.actions.small",
      { key: "paper" },
      goButton("words_to_read", classPath(`reading/${number}`)),
      goButton("test_sheets", classPath(`sheets/${number}`)),
      goButton("paper_marks", classPath(`paper/${number}`)),
    ),
  ];
}

/** The way from a screen of `work` back to its week, or else to it. @param {Listing | undefined} work */
export const backToWork = (work) =>
  goButton(
    "back",
    work?.week ? classPath(`week/${work.week}`) : work ? workPath("", work.number) : classPath(),
  );

/** The screen of the test with this `number`. @param {string} number */
export function testScreen(number) {
  const { book } = teacher();
  const [test, column] = [listing(number), book.columns[0]];
  if (!test || !column) return h("p.actions", {}, backToWork(test));
  // To finish before all the others would tell the class who has fewer words.
  const isEarly =
    !column.is_over && !Object.values(column.cells).some((cell) => cell?.state === "finished" && !cell.only);
  const stateOf = (/** @type {MarkCell | undefined} */ cell) =>
    isEarly && cell?.state === "finished" ? "unfinished" : `${cell?.state}`;
  const part = (/** @type {string} */ title, /** @type {string[]} */ ...states) => {
    const pupils = book.pupils.filter(({ number }) => states.includes(stateOf(column.cells[number])));
    return h(
      "section.card.stack",
      { key: states[0] },
      h("h2", {}, t(title), " ", h("span.pill", {}, pupils.length)),
      h(
        "ul.chips",
        {},
        pupils.map(({ number, name }) => h("li.chip", { key: number }, h("bdi", {}, name ?? `#${number}`))),
      ),
    );
  };
  return h(
    "div.setup.wide.following",
    { key: "test" },
    h("h1", { dir: "auto" }, titleOf(column)),
    h("p.status", { role: "status" }, testStatus(test)),
    isOpen(test) && column.items.some(({ clue }) => !clue) && h("p.quiet", {}, t("may_need_reading")),
    testButtons(test),
    isOpen(test) && current().cards > 0 && invitation(null),
    h(
      "div.questions",
      {},
      part("have_not_started", "waiting", "missed"),
      part("have_started", "unfinished"),
      part("have_finished", "finished"),
    ),
    h("p.actions", { key: "back" }, backToWork(test)),
  );
}
