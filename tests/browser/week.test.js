// A week of a plan: practice, the test, paper and the markbook.

import assert from "node:assert/strict";
import test from "node:test";
import { NAMES, wordAt, wordsOf, countPresses, planned, listsOf } from "./support/planning.js";
import {
  botWith,
  cellsOf,
  check,
  deskWith,
  device,
  downloaded,
  eventually,
  giveVoices,
  holdPolling,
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
} from "./support/index.js";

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
  const resumePolling = await holdPolling(context);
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

  // The child's practice has closed under them, and they press on before the page has noticed.
  await press(child, "Next word");
  await child.getByRole("button", { name: "Test · Week 1" }).click();
  await resumePolling(child);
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
  const wrong = ({ number }) =>
    columns[0].cells[number].tries.flatMap((attempt, at) => (attempt[2] ? [] : at + 1));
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
    Object.values(cells).map(({ tries }) => tries.map((attempt) => attempt.slice(1, 3))),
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
    const [cell, head, name] = [
      box,
      box.querySelector("thead th:last-child"),
      box.querySelector("tr:last-child th[scope=row]"),
    ].map((part) => part.getBoundingClientRect());
    return [
      box.scrollTop > 100,
      box.scrollLeft > 100,
      Math.round(head.top - cell.top),
      Math.round(name.left - cell.left),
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
