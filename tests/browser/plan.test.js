// Planning a term, and a week of it: practice, the test, paper and the markbook.

import assert from "node:assert/strict";
import test from "node:test";
import {
  LAPTOP,
  botWith,
  call,
  cellsOf,
  check,
  deskWith,
  device,
  downloaded,
  eventually,
  giveVoices,
  keepLink,
  loadedBytes,
  open,
  press,
  printedPages,
  said,
  sees,
  serveKept,
  spell,
  spellAll,
  teacherBy,
  upload,
} from "./support.js";
import { workbook } from "./workbook.js";

const NAMES = Array.from(
  { length: 28 },
  (_, at) => `Child ${String.fromCharCode(65 + (at % 26))}${at < 26 ? "" : "x"}`,
);
const GROUPS = ["Snails", "Hares", "Eagles"];
const TODAY = new Date().toISOString().slice(0, 10);

/** A word that no other week, group or place has. */
const wordAt = (week, group, at) => `w${"abcdefghijkl"[week]}${"xyz"[group]}${"abcdefghij"[at]}ord`;
const wordsOf = (week, group) => Array.from({ length: 10 }, (_, at) => wordAt(week, group, at));

/** Starts to count what a person would press on `page`. Choosing from a menu or a folder, or pasting, takes three. */
async function countPresses(page) {
  let count = 0;
  await page.exposeFunction("pressed", (more) => (count += more));
  await page.evaluate(() => {
    addEventListener("pointerdown", () => window.pressed(1), true);
    const used = new WeakSet();
    const fill = ({ target }) => {
      if (!target.matches("[type=checkbox], [type=radio]") && !used.has(target)) window.pressed(3);
      used.add(target);
    };
    addEventListener("input", fill, true);
  });
  return () => count;
}

/** A class with these `names`, and a plan of `weeks` of lists whose first has opened. */
async function planned(server, names, weeks, speech = "off") {
  const desk = await deskWith(server, names);
  const now = Math.floor(Date.now() / 1000);
  const dated = weeks.map((lists, at) => ({
    id: at + 1,
    title: `Week ${at + 1}`,
    opens: now - 60 + at * 604_800,
    due: now + 400_000 + at * 604_800,
    is_skipped: false,
    lists,
  }));
  const first = new Date(Date.parse(TODAY) - new Date(TODAY).getUTCDay() * 86_400_000)
    .toISOString()
    .slice(0, 10);
  const plan = {
    zone: "UTC",
    calendar: { first, opens: 0, test: 6, off: [] },
    settings: { speech, accents: "strict", capitals: "auto" },
    weeks: dated,
  };
  await desk.ask("POST", "/pupils", {
    action: "group",
    names: GROUPS.map((name, at) => [at + 1, name]),
    members: desk.pupils.map(({ number }, at) => [number, (at % 3) + 1]),
  });
  await desk.ask("PUT", "/plan", { version: 0, plan });
  return desk;
}

/** `words` with a clue each. */
const clued = (words) => words.map((word, at) => [word, `Clue number ${at + 1}`]);

/** The lists of the three groups in `week`. */
const listsOf = (week) =>
  Object.fromEntries(GROUPS.map((_, group) => [group + 1, clued(wordsOf(week, group))]));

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

test("an ordinary week takes at most 12 presses, and the test's screen is safe to project", async (t) => {
  const server = await serveKept(t);
  const desk = await planned(server, NAMES, [listsOf(0), listsOf(1)], "en");
  const bots = await Promise.all(NAMES.map((name) => botWith(t, server, desk.cards[name])));
  const work = async (at, number, attempts) => (
    await bots[at].ask(`/work ${number}`),
    spellAll(bots[at], attempts)
  );
  await Promise.all(NAMES.slice(3).map((_, at) => work(at + 3, 1, wordsOf(0, at % 3))));
  const context = await giveVoices(await device(t), "en-GB");
  const bytes = loadedBytes(context);
  const child = await open(context, `${server.url}#card=${desk.cards["Child A"]}`);
  await child.getByRole("button", { name: "Week 1" }).click();
  await spell(child, wordAt(0, 0, 0));

  const teacher = await teacherBy(t, desk.link);
  const presses = await countPresses(teacher);
  await press(teacher, "This week: 3B");
  await sees(teacher, "Finished: 25 of 28");
  await sees(teacher, "Not started: Child B, Child C");
  await check(teacher, "week");
  const shared = await teacher
    .getByRole("link")
    .evaluateAll((links) => links.map(({ href }) => decodeURIComponent(href)));
  assert.deepEqual(shared, [
    `https://classroom.google.com/share?url=${server.url}&title=Week+1`,
    `https://teams.microsoft.com/share?href=${server.url}&msgText=Week+1`,
  ]);
  await press(teacher, "Open it, and I will read the words out");
  await sees(teacher, "The test is open");

  // The child's practice has closed under them.
  await press(child, "Next word");
  await child.getByRole("button", { name: "Test · Week 1" }).click();
  await sees(child, "Word 1 of 10");
  await check(child, "test-word");
  const spoken = await said(child);
  await spell(child, "wrong");
  await sees(child, "Word 2 of 10");
  await press(child, "I don’t know");
  await press(child, "Skip this word");
  for (let at = 2; at < 10; at++)
    await sees(child, `Word ${at + 1} of 10`).then(() => spell(child, wordAt(0, 0, at)));
  await sees(child, "when your teacher ends the test");
  await check(child, "test-waiting");
  assert.deepEqual(await said(child), spoken);
  await Promise.all(
    NAMES.slice(3).map((_, at) =>
      work(
        at + 3,
        2,
        wordsOf(0, at % 3)
          .map((word, place) => (place < at % 7 ? `${word}e` : word))
          .slice(0, at ? 10 : 4),
      ),
    ),
  );
  await teacher.getByRole("heading", { name: "Finished 25" }).waitFor();
  await teacher.getByRole("heading", { name: "Started 1", exact: true }).waitFor();
  assert.doesNotMatch(
    await teacher.locator("#app").evaluate((app) => app.innerHTML),
    /w[a-l][xyz][a-j]ord|Snails|Hares|Eagles| of 10/,
  );
  await check(teacher, "test");
  await press(teacher, "End the test");
  await press(teacher, "End it for everyone");
  await sees(child, "You spelt 8 of 10 right");
  await check(child, "test-marks");
  await press(teacher, "See the marks (not on the projector)");
  await sees(teacher, "What each pupil first typed · Eagles");
  console.log(`A week takes ${presses()} presses`);
  assert.ok(presses() <= 12);
  assert.deepEqual(
    (await cellsOf(teacher, ".grid >> nth=0 >>")).slice(1, 3).map((row) => row.slice(0, 5)),
    [
      ["Child A", "8 of 10", "✗ wrong", "✗", "✓"],
      ["Child D", "4 of 10 (not finished)", "✓", "✓", "✓"],
    ],
  );
  await check(teacher, "test-report");
  const total = await bytes();
  console.log(`A child's practice and test load ${total} bytes`);
  assert.ok(total < 40_000);

  await press(teacher, "Back");
  await press(teacher, "Markbook");
  await sees(teacher, "Week 1 · Test · absent");
  await teacher.getByLabel("Group").selectOption({ label: "Hares" });
  await eventually(async () =>
    assert.deepEqual((await cellsOf(teacher, ".markbook")).slice(1, 3), [
      ["Child B", "Not yet", "absent"],
      ["Child E", "●10 of 10", "●9 of 10"],
    ]),
  );
  const { rows } = await downloaded(teacher, "As plain CSV");
  assert.deepEqual(
    [rows.length, rows[1], rows[2]],
    [
      10,
      ["Child B", "", "Hares", "", "", "Not yet", "", "", "absent"],
      ["Child E", "", "Hares", "10", "10", "", "9", "10", ""],
    ],
  );
  await teacher.getByRole("button", { name: "9 of 10" }).first().click();
  await sees(teacher, `✗ ${wordAt(0, 1, 0)}e`);
  await check(teacher, "markbook-cell");
});

test("a week prints its sheets, and a class's marks from paper go in by keyboard", async (t) => {
  const server = await serveKept(t);
  const desk = await planned(server, NAMES, [listsOf(0)]);
  const teacher = await teacherBy(t, desk.link);
  await press(teacher, "This week: 3B");
  for (const [label, name] of [
    ["Look, cover, write, check sheets", "learning"],
    ["Numbered test sheets", "test"],
  ]) {
    await press(teacher, label);
    await check(teacher, `sheets-${name}`);
    assert.equal(await printedPages(teacher, `sheets-${name}`, "Letter"), 3);
    const sheets = (await teacher.locator(".paper").allInnerTexts()).join();
    assert.doesNotMatch(sheets, /Snails|Hares|Eagles/);
    assert.equal(sheets.includes(wordAt(0, 2, 9)), name === "learning");
    await teacher.getByLabel("One for each child").check();
    await sees(teacher, "Child Bx");
    assert.equal(await printedPages(teacher, `sheets-${name}-each`), 28);
    await teacher.getByLabel("One for each child").uncheck();
    await press(teacher, "Back");
  }
  await press(teacher, "The words to read out (not on the projector)");
  await sees(teacher, `${wordAt(0, 1, 1)} – Clue number 2`);
  await check(teacher, "reading");
  assert.ok((await printedPages(teacher, "reading")) <= 2);
  await press(teacher, "Back");

  await press(teacher, "Enter marks from paper (not on the projector)");
  await teacher.locator(".tick input:focus").waitFor();
  // Each pupil has two words wrong, but the second was absent, and the third has a slip that is taken back.
  const keys = NAMES.flatMap((_, at) => [
    ...(at === 1 ? ["Delete"] : at === 2 ? ["3", "3", "ArrowRight", "Space"] : ["1", "0"]),
    "Enter",
  ]);
  for (const key of keys) await teacher.keyboard.press(key);
  console.log(`A class's paper test is ${keys.length + 1} presses`);
  assert.ok(keys.length < 180);
  await teacher.locator("#save:focus").waitFor();
  await check(teacher, "paper");
  await teacher.keyboard.press("Enter");
  await sees(teacher, "Absent: Child Bx");
  const { pupils, columns } = await desk.ask("GET", "/markbook?work=2");
  const wrong = ({ number }) => columns[0].cells[number].tries.flatMap((own, at) => (own[2] ? [] : at + 1));
  assert.deepEqual(
    pupils.map(wrong),
    NAMES.map((name) => ({ "Child Bx": [], "Child D": [4] })[name] ?? [1, 10]),
  );
});

test("marks from paper are only those that were entered, and outlast a reload", async (t) => {
  const server = await serveKept(t);
  const words = [..."abcdefghijkl"].map((letter) => [`${letter}word`, "A clue"]);
  const desk = await planned(server, ["Ann", "Bo", "Cy", "Di"], [{ 0: words }]);
  const teacher = await teacherBy(t, desk.link);
  const enter = async (...keys) => {
    await teacher.goto(`${server.url}#/class/${desk.id}/paper/2`);
    await teacher.locator(".tick input:focus").waitFor();
    for (const key of keys) await teacher.keyboard.press(key);
  };
  const saved = async () => {
    await press(teacher, "Save the marks");
    await sees(teacher, "The test has ended");
    const [{ cells }] = (await desk.ask("GET", "/markbook?work=2")).columns;
    return Object.values(cells).map(
      ({ tries }) => tries.length && tries.flatMap(([id, , isRight]) => (isRight ? [] : id)),
    );
  };
  await enter(..."1103", "Enter", "Enter");
  await teacher.reload();
  await sees(teacher, "10 of 12");
  assert.deepEqual(await saved(), [[3, 11], [], 0, 0]);
  await enter("Enter", "Enter", "ArrowDown", "Enter");
  assert.deepEqual(await saved(), [[3, 11], [], 0, []]);
});

test("the teacher says whether a changed word is a correction, and an open test takes answers off a screen", async (t) => {
  const server = await serveKept(t);
  const desk = await planned(server, ["Ann"], [{ 0: ["becuase", "cat"].map((word) => [word, "A clue"]) }]);
  await spellAll(
    await botWith(t, server, desk.pupils[0].card).then(async (bot) => (await bot.ask("/work 1"), bot)),
    ["because", "cat"],
  );
  const teacher = await teacherBy(t, desk.link);
  await press(teacher, "This week: 3B");
  await press(teacher, "Change this week");
  await teacher.getByLabel("Everyone").fill("because - A clue\nhat - A clue");
  await teacher.keyboard.press("Tab");
  await press(teacher, "Save the plan");
  await sees(teacher, "First say whether");
  await teacher.getByText("A correction: mark").first().click();
  await teacher.getByText("Another word: the old").last().click();
  await check(teacher, "plan-correction");
  await press(teacher, "Save the plan");
  await sees(teacher, "1 pupil with a card");
  const [{ cells }] = (await desk.ask("GET", "/markbook?work=1")).columns;
  assert.deepEqual(
    Object.values(cells).map(({ tries }) => tries.map((own) => own.slice(1, 3))),
    [[["because", true]]],
  );

  const ann = await open(await device(t), `${server.url}#card=${desk.pupils[0].card}`);
  await ann.getByRole("button", { name: /Week 1/ }).click();
  await spell(ann, "hat");
  await sees(ann, "You got it!");
  await desk.ask("POST", "/homework/2/actions", { open: { is_read_out: false } });
  await sees(ann, "Hello, Ann!");
});

test("homework is set with a list for each group, and a word that is taken out can be put back", async (t) => {
  const server = await serveKept(t);
  const desk = await planned(server, ["Ann", "Bo"], []);
  const teacher = await teacherBy(t, desk.link);
  await press(teacher, "Set homework: 3B");
  await teacher.getByLabel("A list for each group").check();
  await teacher.getByLabel("Snails").fill("cat - A pet\nhen - It lays");
  await teacher.getByLabel("Hares").fill("yacht - A boat");
  await teacher.getByLabel("Kind").selectOption("test");
  await check(teacher, "homework-groups");
  await press(teacher, "Set the homework");
  await press(teacher, "Words and date");
  await press(teacher, "Remove line 1");
  await sees(teacher, "“cat” is taken out.");
  await press(teacher, "Undo");
  await teacher.locator(".entry").nth(2).waitFor();
  await teacher.locator("form [name=puzzle]").fill("queue");
  await teacher.getByLabel("Group").selectOption({ label: "Hares" });
  await press(teacher, "Add a word");
  await teacher.locator(".entry").nth(3).waitFor();
  await press(teacher, "Back to the homework");
  await press(teacher, "Run the test");
  await press(teacher, "Open the test");
  await sees(teacher, "The test is open");
  const [{ items }] = (await desk.ask("GET", "/markbook")).columns;
  assert.deepEqual(
    items.map(({ group, answer }) => `${group} ${answer}`),
    ["1 cat", "1 hen", "2 yacht", "2 queue"],
  );
});

test("a report of 30 pupils and 50 words keeps its headings in view, and prints as several tables", async (t) => {
  const server = await serveKept(t);
  const names = [...NAMES, "=Maximiliana Wolfeschlegelstein-Hausenberger", "Zoë"];
  const desk = await deskWith(server, names);
  const words = Array.from(
    { length: 50 },
    (_, at) => `${wordAt(at % 12, at % 3, Math.floor(at / 5))}${"ability".slice(0, at % 8)}`,
  );
  await desk.ask("POST", "/pupils", {
    action: "update",
    revision: desk.revision,
    leavers: [],
    pupils: [{ ...desk.pupils[0], id: "007" }],
  });
  await desk.set(
    "Fifty",
    words.map((word, at) => [word, at ? `Clue ${at}` : ""]),
  );
  await Promise.all(
    names.map(async (name, place) => {
      const bot = await botWith(t, server, desk.cards[name]);
      for (const line of ["/work 1", "/start", ...(place ? [] : ["/show"])]) await bot.ask(line);
      await spellAll(
        bot,
        words.map((word, at) => (at === 49 && place % 2 ? `${word}x` : word)),
      );
    }),
  );
  const teacher = await teacherBy(t, desk.link);
  await teacher.goto(`${server.url}#/class/${desk.id}/work/1/report`);
  await sees(teacher, "(shown first)");
  const [heads, first] = await cellsOf(teacher, ".grid");
  assert.deepEqual(
    [heads.slice(4), first.slice(2, 6)],
    [words, ["50 of 50", "50 of 50", "✓ (shown first)", "✓"]],
  );
  const offsets = await teacher.locator(".grid .scroll").evaluate((box) => {
    box.scrollTo(2000, 2000);
    const [own, head, name] = [
      box,
      box.querySelector("thead th:last-child"),
      box.querySelector("tr:last-child th[scope=row]"),
    ].map((part) => part.getBoundingClientRect());
    return [
      box.scrollTop > 100,
      box.scrollLeft > 100,
      Math.round(head.top - own.top),
      Math.round(name.left - own.left),
    ];
  });
  assert.deepEqual(offsets, [true, true, 2, 2]);

  for (const label of ["Download the report", "As plain CSV"]) {
    const { rows } = await downloaded(teacher, label);
    assert.deepEqual(
      [rows[0].slice(6), rows[1][6], rows[1].slice(-2)],
      [[...words, "Note", "ID", "Out of"], `✓ ${words[0]} (shown first)`, ["007", "50"]],
    );
    assert.deepEqual([rows[29][0].slice(0, 2), rows[30][0]], [label.includes("CSV") ? "'=" : "=M", "Zoë"]);
  }
  // The server's reader of workbooks is another's work.
  const { bytes } = await downloaded(teacher, "Download the report");
  const read = await fetch(`http://127.0.0.1:${server.web}/read?roster=true&name=a.xlsx`, {
    method: "POST",
    body: bytes,
  });
  assert.deepEqual((await read.json()).pupils[0], { name: "Child A", id: "007" });

  await teacher.emulateMedia({ media: "print" });
  // The width of Letter on its side, within its margins.
  await teacher.setViewportSize({ width: 980, height: 740 });
  const tables = await teacher.locator(".part table").evaluateAll((all) =>
    all.map((table) => ({
      heads: [...table.rows[0].cells].slice(4).map((cell) => cell.innerText),
      rows: table.rows.length,
      fits: table.getBoundingClientRect().right <= innerWidth,
      points: Math.min(
        ...[...table.querySelectorAll("*")].map((part) => parseFloat(getComputedStyle(part).fontSize) * 0.75),
      ),
    })),
  );
  assert.deepEqual(
    tables.flatMap(({ heads }) => heads),
    words,
  );
  assert.ok(
    tables.length > 1 && tables.every(({ rows, fits, points }) => rows === 31 && fits && points >= 7),
    JSON.stringify(tables),
  );
  assert.ok((await printedPages(teacher, "fifty")) <= tables.length + 2);
});
