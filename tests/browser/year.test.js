// A whole school year on a moved clock. The test keeps its own count, which every cell must agree with.

import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";
import test from "node:test";
import {
  LAPTOP,
  botWith,
  cellsOf,
  check,
  deskWith,
  downloaded,
  eventually,
  folder,
  freePort,
  press,
  printedPages,
  sees,
  serve,
  spellAll,
  teacherBy,
} from "./support/index.js";

const [HOUR, DAY] = [3_600_000, 86_400_000];
const GROUPS = ["Red", "Blue", "Green"];
const NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"];
const [WEEKS, WORDS] = [36, 4];
const FIRST = Date.parse("2031-09-08");
const OFF = { "2031-10-27": "27 Oct", "2031-12-22": "22 Dec", "2031-12-29": "29 Dec", "2032-04-05": "5 Apr" };
const MONDAYS = Array.from({ length: 40 }, (_, at) => FIRST + 7 * at * DAY).filter(
  (day) => !(iso(day) in OFF),
);

function iso(day) {
  return new Date(day).toISOString().slice(0, 10);
}

/** The instant at which `day` begins in London. */
const midnight = (day) => day - (iso(day) <= "2031-10-26" || iso(day) > "2032-03-28" ? HOUR : 0);

const letters = (number) => [...number.toString(4).padStart(3, "0")].map((digit) => "aeio"[digit]).join("");
const wordsOf = (week, group) =>
  Array.from({ length: WORDS }, (_, at) => `${"rbg"[group]}${letters(week)}${"stmn"[at]}`);

let seed = 2031;
/** Whether a thing with this `likelihood` happens. */
const happens = (likelihood) => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647 < likelihood;

/** A server whose clock the test sets, and which it can kill and start again. */
async function movedServer(t) {
  const place = folder();
  const env = {
    LD_PRELOAD: "/usr/$LIB/faketime/libfaketimeMT.so.1",
    FAKETIME_TIMESTAMP_FILE: `${place}/time`,
    FAKETIME_NO_CACHE: "1",
    DONT_FAKE_MONOTONIC: "1",
  };
  const moveTo = (instant) => {
    writeFileSync(`${place}/next`, `+${Math.round((instant - Date.now()) / 1000)}`);
    renameSync(`${place}/next`, `${place}/time`);
  };
  const start = (web) => serve(t, null, ["--state", `${place}/state`], web, env);
  moveTo(FIRST - 7 * DAY);
  const server = await start(await freePort());
  const restart = () =>
    server.stop("SIGKILL").then(async () => Object.assign(server, await start(server.web)));
  return Object.assign(server, { moveTo, restart });
}

/** The mark, what it is out of, and the note that a child's `part` in work of this `kind` should have. */
function expected(part, kind, accepted) {
  if (!part) return ["", "", ""];
  if (!part.typed.length) return ["", "", kind === "Test" ? "absent" : "not done"];
  const right = part.typed.filter(
    (typed, at) => typed === (part.corrected ?? part.words)[at] || accepted.has(`${kind} ${typed}`),
  ).length;
  return [
    `${right}`,
    `${WORDS}`,
    [!part.isFinished && "not finished", part.isLate && "late"].filter(Boolean).join(", "),
  ];
}

/** Has `bot` do the practice of `words` until they finish or `mayStop`. A word that comes back is spelt right. */
async function practise(bot, part, skill, mayStop) {
  for (;;) {
    const { event, clue } = await bot.ask("/start");
    if (event === "homework_done") return (part.isFinished = true);
    if (mayStop && happens(0.04)) return;
    const at = Number(clue.match(/\d+/)[0]);
    const typed = part.words[at] + (at < part.typed.length || happens(skill) ? "" : "x");
    part.typed[at] ??= typed;
    if ((await bot.ask(typed)).event === "wrong_spelling") await bot.ask("/stop");
  }
}

/** Has `bot` sit a test, up to the word with this `count`. */
async function sit(bot, part, skill, count) {
  const attempts = part.words
    .slice(part.typed.length, count)
    .map((word) => (happens(skill) ? word : happens(0.2) ? "/pass" : `${word}x`));
  await spellAll(bot, attempts);
  part.typed.push(...attempts);
  part.isFinished = part.typed.length === WORDS;
}

test("every cell of the markbook and its downloads agrees with a year's own count", async (t) => {
  const server = await movedServer(t);
  const desk = await deskWith(server, NAMES);
  // The teacher's computer is in another zone than the class.
  const teacher = await teacherBy(t, desk.link, {
    viewport: LAPTOP,
    timezoneId: "Asia/Tokyo",
    expected: /WebSocket|ERR_CONNECTION/,
  });
  const text = Array.from({ length: WEEKS }, (_, week) => [
    `Week ${week + 1}`,
    ...GROUPS.flatMap((name, group) => [
      `${name}:`,
      ...wordsOf(week, group).map((word, at) => `${word} - Clue number ${at}`),
    ]),
  ]);
  await teacher.goto(`${server.url}#/class/${desk.id}/plan`);
  await teacher.getByLabel("Type or paste the weeks").fill(text.flat().join("\n"));
  await sees(teacher, "Weeks found: 36");
  await press(teacher, "Use these weeks");
  await teacher.getByLabel("Time zone").selectOption("Europe/London");
  await teacher.getByLabel("First week").fill(iso(FIRST));
  for (const label of Object.values(OFF)) await teacher.getByLabel(label, { exact: true }).check();
  await press(teacher, "Save the plan");
  await sees(teacher, "Who is in which group");

  const children = desk.pupils.map((pupil, at) => ({
    ...pupil,
    group: at % 3,
    skill: 0.5 + at / 20,
    parts: [],
  }));
  const regroup = () =>
    desk.ask("POST", "/pupils", {
      action: "group",
      members: children.map(({ number, group }) => [number, group + 1]),
    });
  const update = async (pupils, leavers) =>
    desk.ask("POST", "/pupils", {
      action: "update",
      revision: (await desk.ask("GET", "")).revision,
      pupils,
      leavers,
    });
  const connect = () =>
    Promise.all(
      children
        .filter(({ card }) => card)
        .map(async (child) => (child.bot = await botWith(t, server, child.card))),
    );
  const accepted = new Set();
  await regroup();
  await connect();
  for (const [week, monday] of MONDAYS.entries()) {
    const [practice, exam] = [2 * week + 1, 2 * week + 2];
    const act = (action) => desk.ask("POST", `/homework/${exam}/actions`, action);
    const opens = async ({ bot }, number) => (await bot.ask(`/work ${number}`)).event === "joined";
    server.moveTo(midnight(monday) - 60_000);
    assert.equal(await opens(children[0], practice), false, `week ${week + 1} is open on Sunday`);
    if (week === 11) {
      const { pupils } = await update([{ name: "Joy" }], []);
      children.push({ ...pupils.at(-1), group: 1, skill: 0.9, parts: [] });
      await Promise.all([regroup(), connect()]);
    } else if (week === 20) {
      await update([], [children[4].number]);
      children[4].card = null;
    }
    const present = children.filter(({ card }) => card);
    server.moveTo(midnight(monday) + 5000);
    for (const child of present) {
      const part = (child.parts[practice] = { words: wordsOf(week, child.group), typed: [] });
      assert.ok(await opens(child, practice), `week ${week + 1} is not open on Monday`);
      part.hasBegun = happens(0.85);
      if (part.hasBegun) await practise(child.bot, part, child.skill, true);
    }

    server.moveTo(midnight(monday) + 2.5 * DAY);
    for (const child of present.filter(() => happens(0.08))) child.group = (child.group + 1) % 3;
    await regroup();
    if (happens(0.3)) {
      const { token } = await desk.ask("POST", `/homework/${practice}`);
      const slip = `${wordsOf(week, 0)[0]}x`;
      assert.equal(
        (await (await botWith(t, server, token)).ask(`/accept 1 ${slip}`)).event,
        "answer_accepted",
      );
      accepted.add(`Practice ${slip}`).add(`Test ${slip}`);
    }

    server.moveTo(midnight(monday) + 4.4 * DAY);
    for (const { parts, group } of present) {
      if (!parts[practice].hasBegun) parts[practice].words = wordsOf(week, group);
      parts[exam] = { words: parts[practice].words, typed: [] };
    }
    const sitters = present.filter(() => happens(0.88));
    if (week % 6 === 5) {
      const [{ items }] = (await desk.ask("GET", `/markbook?work=${exam}`)).columns;
      const paper = ({ number, parts: { [exam]: part }, skill }) => {
        Object.assign(part, {
          typed: part.words.map((word) => (happens(skill) ? word : "?")),
          isFinished: true,
        });
        return [
          number,
          Object.fromEntries(
            part.words.map((word, at) => [
              items.find(({ answer }) => answer === word).id,
              part.typed[at] === word,
            ]),
          ),
        ];
      };
      await act({ paper: Object.fromEntries(sitters.map(paper)) });
    } else {
      await act({ open: { is_read_out: false } });
      for (const child of sitters)
        await opens(child, exam).then(() =>
          sit(child.bot, child.parts[exam], child.skill, happens(0.07) ? 2 : WORDS),
        );
      if (week % 7 === 3) await server.restart().then(connect);
      await act({ end: {} });
    }
    if (happens(0.4)) {
      await act({ open: { is_read_out: true } });
      for (const child of present.filter(({ parts }) => !parts[exam].isFinished && happens(0.7)))
        await opens(child, exam).then(() => sit(child.bot, child.parts[exam], child.skill, WORDS));
      await act({ end: {} });
    }

    server.moveTo(midnight(monday) + 5 * DAY + 60_000);
    for (const { bot, parts, skill } of present.filter(
      ({ parts }) => !parts[practice].isFinished && happens(0.3),
    )) {
      await bot.ask(`/work ${practice}`);
      await practise(bot, Object.assign(parts[practice], { isLate: true }), skill, false);
    }

    // The usual slip in one word turns out to be its right spelling.
    if (week % 6 === 2) {
      const { version, plan } = await desk.ask("GET", "/plan");
      const old = wordsOf(week, 0)[1];
      plan.weeks[week].lists[1][1][0] = `${old}x`;
      plan.weeks[week].corrections = [{ group: 1, old, new: `${old}x` }];
      await desk.ask("PUT", "/plan", { version, plan });
      for (const part of present.flatMap(({ parts }) => [parts[practice], parts[exam]]))
        part.corrected = part.words.map((word) => (word === old ? `${old}x` : word));
    }
  }

  const numbers = Array.from({ length: 2 * WEEKS }, (_, at) => at + 1);
  const kindOf = (number) => (number % 2 ? "Practice" : "Test");
  // Nothing is expected any more of a child who has left.
  const marksOf = ({ parts, card }) =>
    numbers.map((number) =>
      expected(card || parts[number]?.typed.length ? parts[number] : null, kindOf(number), accepted),
    );
  const labelOf = ({ name, card }) => (card ? name : `${name} (left the class)`);
  const notes = children.flatMap(marksOf).map(([, , note]) => note);
  for (const note of ["absent", "not done", "not finished", "late"]) assert.ok(notes.includes(note), note);

  await teacher.goto(`${server.url}#/class/${desk.id}/markbook`);
  await teacher.reload();
  await sees(teacher, "Markbook of 3B");
  const onScreen = ([right, words, note]) =>
    `${right && `${note.includes("not finished") ? "" : "○○◐◐●"[right]}${right} of ${words}`} ${note}`.trim();
  assert.deepEqual(
    (await cellsOf(teacher, ".markbook")).slice(1),
    children.map((child) => [labelOf(child), ...marksOf(child).map(onScreen)]),
  );
  const heads = numbers.flatMap((number) => {
    const week = Math.ceil(number / 2);
    const head = `Week ${week}, ${kindOf(number)}, ${iso(MONDAYS[week - 1] + 4 * DAY)}`;
    return [head, `${head}: Out of`, `${head}: Note`];
  });
  const rows = [
    ["Name", "ID", "Group", ...heads],
    ...children.map((child) => [labelOf(child), "", GROUPS[child.group], ...marksOf(child).flat()]),
  ];
  for (const label of ["Download for Excel", "As plain CSV"])
    assert.deepEqual((await downloaded(teacher, label)).rows, rows);
  await check(teacher, "markbook");
  await printedPages(teacher, "markbook");

  await teacher.getByLabel("Show").selectOption("test");
  await teacher.getByLabel("From").fill("2031-11-01");
  await teacher.getByLabel("To", { exact: true }).fill("2031-11-14");
  await eventually(async () => (await cellsOf(teacher, ".markbook"))[0].length === 3);
  const twoTests = (row) => [...row.slice(0, 3), ...row.slice(48, 51), ...row.slice(54, 57)];
  assert.deepEqual((await downloaded(teacher, "As plain CSV")).rows, rows.map(twoTests));

  await press(teacher, "A page for each child");
  await teacher.locator(".child").first().waitFor();
  await check(teacher, "childrens-pages");
  assert.equal(await printedPages(teacher, "childrens-pages", "Letter"), 9);
  await teacher.goto(`${server.url}#/class/${desk.id}/pupil/${children[0].number}`);
  await sees(teacher, "Print their card");
  await check(teacher, "childs-page");
  assert.equal(await printedPages(teacher, "childs-page"), 1);
  assert.doesNotMatch(
    await teacher.locator(".child").innerText(),
    new RegExp(`\\b(${[...NAMES.slice(1), ...GROUPS].join("|")})\\b`),
  );

  await teacher.goto(`${server.url}#/class/${desk.id}/year`);
  const { sheets } = await downloaded(teacher, "Download everything");
  const firstTries = children.flatMap(({ parts }) => parts.flatMap(({ typed }) => typed)).length;
  assert.deepEqual(
    [sheets[0], sheets[1].filter((row) => row[5] === "1").length, sheets[2].length],
    [rows, firstTries, 1 + WEEKS * 3 * WORDS],
  );
  await check(teacher, "year");
  await press(teacher, "Erase the pupils");
  await press(teacher, "Erase them and their marks for good");
  await press(teacher, "Plan a term");
  await sees(teacher, "This is last year’s plan");
  await sees(teacher, "36 weeks");
  assert.deepEqual((await desk.ask("GET", "")).pupils, []);
});
