// Planning a term.

import assert from "node:assert/strict";
import test from "node:test";
import { NAMES, GROUPS, wordAt, countPresses } from "./support/planning.js";
import {
  LAPTOP,
  call,
  check,
  deskWith,
  device,
  eventually,
  keepLink,
  open,
  press,
  sees,
  serveKept,
  teacherBy,
  upload,
} from "./support/index.js";
import { workbook } from "./support/workbook.js";

test("a term is planned from an empty desk, for 28 children in three groups, in at most 40 presses", async (t) => {
  const server = await serveKept(t);
  const teacher = await open(await device(t, { viewport: LAPTOP, timezoneId: "Europe/London" }), server.url);
  const presses = await countPresses(teacher);
  await teacher.getByRole("button", { name: "Make a class with cards" }).click();
  await teacher.locator("[name=name]").fill("3B");
  await teacher.locator("[type=submit]").click();
  await keepLink(teacher);
  await teacher.getByLabel("Type or paste the names").fill(NAMES.join("\n"));
  await sees(teacher, "Names read: 28");
  await press(teacher, "Save the names");
  await press(teacher, "Print");
  await press(teacher, "Plan a term");
  const sheet = (week) => [
    ["Autumn spellings"],
    GROUPS,
    ...Array.from({ length: 10 }, (_, at) => GROUPS.map((_, group) => wordAt(week, group, at))),
  ];
  await upload(
    teacher,
    "Autumn.xlsx",
    workbook(Object.fromEntries(Array.from({ length: 12 }, (_, week) => [`Week ${week + 1}`, sheet(week)]))),
  );
  await sees(teacher, "Weeks found: 12");
  await check(teacher, "plan-preview");
  await press(teacher, "Use these weeks");
  await teacher.getByLabel("First week").fill("2031-09-10");
  await teacher.getByLabel("27 Oct").check();
  await teacher.getByLabel("Say the words in").selectOption("en");
  await check(teacher, "plan");
  await press(teacher, "Save the plan");
  await sees(teacher, "Who is in which group");
  const planning = presses();
  for (const [at, name] of NAMES.entries())
    await teacher.getByLabel(`${name}: ${GROUPS[at % 3]}`, { exact: true }).check();
  await check(teacher, "groups");
  await press(teacher, "Done");
  console.log(`A term is planned in ${planning + 1} presses`);
  assert.ok(planning + 1 <= 40);

  const { secret } = await teacher.evaluate(() => JSON.parse(localStorage["hangman.1.desk"]));
  const path = `GET classes/${teacher.url().match(/class\/(\d+)/)[1]}`;
  await eventually(async () =>
    assert.deepEqual(
      (await call(server, path, secret)).pupils.map(({ group }) => group),
      NAMES.map((_, at) => (at % 3) + 1),
    ),
  );
  const practice = (await call(server, path, secret)).homework
    .filter(({ kind }) => kind === "practice")
    .reverse();
  // The clocks go back in the week off.
  assert.deepEqual(
    [0, 6, 7].map((at) => [practice[at].title, practice[at].words, practice[at].opens, practice[at].due]),
    [
      ["Week 1", 30, "2031-09-07T23:00:00Z", "2031-09-12T22:59:59Z"],
      ["Week 7", 30, "2031-10-19T23:00:00Z", "2031-10-24T22:59:59Z"],
      ["Week 8", 30, "2031-11-03T00:00:00Z", "2031-11-07T23:59:59Z"],
    ],
  );
  await check(teacher, "class-planned");
});

test("a week is put right, skipped and put back, and the plan is copied and used again", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann"]);
  const other = await call(server, "POST desk/classes", desk.secret, { name: "4C" });
  const teacher = await teacherBy(t, desk.link);
  const weeks = async (id) => (await call(server, `GET classes/${id}/plan`, desk.secret)).plan.weeks;
  const brief = ({ title, opens, is_skipped, lists }) => [
    title,
    new Date(opens * 1000).toISOString().slice(0, 10),
    is_skipped,
    lists[0].length,
  ];
  await teacher.goto(`${server.url}#/class/${desk.id}/plan`);
  await teacher.getByLabel("A long list").check();
  await teacher.getByLabel("Everyone").selectOption({ label: "England, Year 1" });
  await sees(teacher, "Weeks found: 5");
  await teacher.getByLabel("Cut into weeks").fill("12");
  await teacher.keyboard.press("Tab");
  await sees(teacher, "Weeks found: 4");
  await press(teacher, "Use these weeks");
  await teacher.getByLabel("First week").fill("2031-09-08");
  await teacher.getByRole("button", { name: /^Week 2/ }).click();
  await teacher.getByLabel("Everyone").fill("1. cat - It purrs\n\nhen, pig");
  await press(teacher, "Skip this week’s words");
  await check(teacher, "plan-week");
  await teacher.getByRole("button", { name: /^Week 3/ }).click();
  await press(teacher, "Put it back a week, with all that follow");
  await teacher.reload();
  await sees(teacher, "Not saved yet");
  await press(teacher, "Save the plan");
  await sees(teacher, "This week");
  const saved = await weeks(desk.id);
  assert.deepEqual(saved.map(brief), [
    ["Week 1", "2031-09-08", false, 12],
    ["Week 2", "2031-09-15", true, 3],
    ["Week 3", "2031-09-29", false, 12],
    ["Week 4", "2031-10-06", false, 9],
  ]);
  assert.deepEqual(
    [saved[0].lists[0][0], saved[1].lists[0]],
    [
      ["the", "Please shut the door."],
      [
        ["cat", "It purrs"],
        ["hen", ""],
        ["pig", ""],
      ],
    ],
  );

  await teacher.goto(`${server.url}#/class/${other.id}/plan`);
  await teacher.getByLabel("Another class’s plan").check();
  await teacher.getByLabel("Copy the plan of").selectOption({ label: "3B" });
  await sees(teacher, "Weeks found: 4");
  await press(teacher, "Use these weeks");
  await press(teacher, "Save the plan");
  await press(teacher, "The plan");
  assert.deepEqual(
    (await weeks(other.id)).map(({ opens, lists }) => [opens, lists]),
    saved.map(({ opens, lists }) => [opens, lists]),
  );
  await press(teacher, "Use this plan next year");
  await press(teacher, "Move every week to next year, and keep the marks");
  await press(teacher, "Save the plan");
  await sees(teacher, "This week");
  assert.deepEqual(
    (await weeks(other.id)).map((week) => brief(week)[1]),
    ["2032-09-06", "2032-09-13", "2032-09-27", "2032-10-04"],
  );
});
