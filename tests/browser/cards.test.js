// Rosters and cards, as a teacher and their pupils use them.

import assert from "node:assert/strict";
import test from "node:test";
import {
  LAPTOP,
  call,
  check,
  deskWith,
  device,
  downloaded,
  keepLink,
  loadedBytes,
  open,
  press,
  printedPages,
  sees,
  serveKept,
  spell,
  startAs,
  teacherBy,
  upload,
} from "./support/index.js";
import { workbook } from "./support/workbook.js";

const paste = (page, names) => page.getByLabel("Type or paste the names").fill(names.join("\n"));
const choice = (page, name) => page.getByRole("button", { name }).click();
const OWL = [
  ["owl", "A bird"],
  ["hen", "It clucks"],
];

/** A child who has typed `card` on the start page. */
async function childWith(context, server, card) {
  const page = await open(context, server.url);
  await page.getByLabel("Code or card").fill(card);
  await press(page, "Join");
  return page;
}

/** A teacher at a `screen` of the class of `desk`. */
async function teacherOn(t, server, desk, screen, options) {
  const page = await teacherBy(t, desk.link, options);
  await page.goto(`${server.url}#/class/${desk.id}/${screen}`);
  return page;
}

test("pasted names become cards, with which children do homework and a lesson", async (t) => {
  const server = await serveKept(t);
  const teacher = await open(await device(t, { viewport: LAPTOP }), server.url);
  await press(teacher, "Make a class with cards");
  await teacher.getByLabel("Name of the class").fill("3B");
  await check(teacher, "new-class");
  await press(teacher, "Make the class");
  await keepLink(teacher);
  await paste(teacher, ["Sam", "Zoë Müller", "", "sam"]);
  await sees(teacher, "Two pupils have this name");
  await press(teacher, "Save the names");
  await sees(teacher, "Two pupils would have the same name");
  await check(teacher, "roster-preview");
  await teacher.getByLabel("Name in line 3").fill("Sam B");
  await press(teacher, "Save the names");
  await sees(teacher, "Cards for 3B");
  await check(teacher, "cards");
  const [sam, , zoe] = await teacher.locator(".card-code").allInnerTexts();
  await press(teacher, "Back");
  await check(teacher, "pupils");
  await press(teacher, "Back");
  await press(teacher, "Set homework");
  await teacher.getByLabel("Type or paste").check();
  await teacher.getByLabel("One word on each line").fill("friend - A pal of yours");
  await teacher.getByLabel("Title").fill("Week 1");
  await press(teacher, "Set the homework");
  await sees(teacher, "type the code on your card");
  await check(teacher, "handout-cards");
  await press(teacher, "More");
  await check(teacher, "class");

  const child = await childWith(await device(t), server, zoe.toLowerCase().replaceAll(" ", "-"));
  await sees(child, "Hello, Zoë Müller!");
  await choice(child, /Week 1/);
  await press(child, "Practise");
  await spell(child, "friend");
  await sees(child, "You got it!");
  await check(child, "card-word");
  await press(child, "See how I did");
  await press(child, "Back");
  await sees(child, "Finished");

  await press(teacher, "Open the lesson");
  await teacher.getByLabel("Spelling").check();
  await press(teacher, "Save");
  await sees(child, "Today’s lesson");
  assert.deepEqual(await child.locator(".choice b").allInnerTexts(), ["Today’s lesson", "Week 1"]);
  await check(child, "card-home");
  await choice(child, /Today’s lesson/);
  await sees(child, "You are ");
  await press(teacher, "Start");
  await child.reload();
  await spell(child, "frend");
  await sees(child, "Not quite");
  await press(teacher, "Show the answer");
  assert.doesNotMatch(await teacher.locator("#app").innerText(), /Zoë/);
  await press(teacher, "End the lesson");
  await press(teacher, "End it for everyone");
  await sees(child, "Hello, Zoë Müller!");

  await press(teacher, "More: 3B");
  await press(teacher, "Pupils and cards");
  await press(teacher, "Zoë Müller");
  await sees(teacher, "Marks");
  assert.deepEqual(await teacher.locator("tbody td:last-child b").allInnerTexts(), ["1 of 1", "0 of 1"]);
  await check(teacher, "pupil");
  await sees(await childWith(await device(t), server, sam), "1 word to do");
});

test("thirty cards print on three pages of A4 or of Letter", async (t) => {
  const server = await serveKept(t);
  const names = [
    "Maria de los Ángeles Fernández-Villaverde y Wolfeschlegelste",
    "عبد الرحمن بن محمد",
    "王小明",
  ];
  const desk = await deskWith(server, [...names, ...Array.from({ length: 27 }, (_, n) => `Pupil ${n}`)]);
  const teacher = await teacherOn(t, server, desk, "cards");
  await teacher.locator(".pupil-card svg").nth(29).waitFor();
  const overflows = (cards) => cards.filter((card) => card.scrollHeight > card.clientHeight).length;
  assert.equal(await teacher.locator(".pupil-card").evaluateAll(overflows), 0);
  for (const format of ["A4", "Letter"])
    assert.equal(await printedPages(teacher, `cards-${format}`, format), 3);
});

test("a school's export is loaded again, which adds the new and asks about the missing", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, []);
  const teacher = await teacherOn(t, server, desk, "roster");
  const heads = ["UPN", "Surname", "Forename", "Date of birth"];
  const book = (...rows) =>
    workbook({ Export: [["Class list"], heads, ...rows.map((row) => [...row, "2019-04-01"])] });
  await upload(teacher, "3B.xlsx", book(["A1", "Lee", "Ann"], ["A2", "Day", "Bo"], ["A3", "Fox", "Cy"]));
  await sees(teacher, "Names read: 3");
  await press(teacher, "Save the names");
  await sees(teacher, "Cards for 3B");
  const before = (await desk.ask("GET", "")).pupils;

  await press(teacher, "Back");
  await press(teacher, "Add or update names");
  await upload(teacher, "3B.csv", Buffer.from("Ann,Lee,7\nBo,Day,8"));
  await sees(teacher, "nothing says which has the names");
  await upload(teacher, "3B.xlsx", book(["A1", "Lee-Hill", "Ann"], ["A4", "Orr", "Di"], ["A2", "Day", "Bo"]));
  assert.equal(await teacher.getByLabel("Who is in line 1").inputValue(), "Was Ann Lee");
  await teacher.getByLabel("Cy Fox").selectOption("Has left");
  await check(teacher, "roster-again");
  await press(teacher, "Save the names");
  await sees(teacher, "Cards for 3B");
  const { pupils } = await desk.ask("GET", "");
  assert.deepEqual(
    pupils.map(({ name, id, card }, at) => [name, id, card && card === before[at]?.card]),
    [
      ["Ann Lee-Hill", "A1", true],
      ["Bo Day", "A2", true],
      ["Cy Fox", "A3", null],
      ["Di Orr", "A4", false],
    ],
  );
});

test("a new child with an old child's name can be told from them", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Cy Fox"]);
  const teacher = await teacherOn(t, server, desk, "roster");
  await paste(teacher, ["Cy Fox"]);
  await teacher.getByLabel("Name in line 1").fill("Cy Fox B");
  await teacher.getByLabel("Who is in line 1").selectOption("Is a different child");
  await press(teacher, "Save the names");
  await sees(teacher, "Cards for 3B");
  assert.deepEqual(await teacher.locator(".who").allInnerTexts(), ["Cy Fox", "Cy Fox B"]);
  await sees(await childWith(await device(t), server, desk.cards["Cy Fox"].slice(1)), "Check its letters");
});

test("a colleague with a class's link sets homework, and gets no desk", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann"]);
  await desk.ask("POST", "/pupils", { action: "guests", admitted: true });
  const colleague = await teacherBy(t, `${server.url}#class=${desk.token}`);
  await press(colleague, "Set homework");
  await colleague.getByLabel("Type or paste").check();
  await colleague.getByLabel("One word on each line").fill("owl - A bird");
  await press(colleague, "Set the homework");
  await sees(colleague, "type the code on your card");
  await sees(colleague, "With no card, type");
  await check(colleague, "handout-guests");
  assert.equal(await colleague.evaluate(() => localStorage["hangman.1.desk"]), undefined);
});

test("a pupil is renamed, given a new card, moved with their marks, and erased", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann", "Bo"]);
  await desk.set("Week 1", OWL);
  await call(server, "POST desk/classes", desk.secret, { name: "4C" });
  const ann = await open(await device(t), `${server.url}#card=${desk.cards.Ann}`);
  await choice(ann, /Week 1/);
  await spell(ann, "owl");
  await press(ann, "Stop for now");

  const teacher = await teacherOn(t, server, desk, "pupils");
  await press(teacher, "Ann");
  await teacher.getByLabel("Name").fill("Anna");
  await press(teacher, "Rename");
  await sees(teacher, "Saved");
  await press(teacher, "Replace their card");
  await press(teacher, "Yes, stop the old card");
  const card = await teacher.locator(".card-code").innerText();
  await sees(ann, "That card does not work");
  await check(ann, "no-card");
  await press(teacher, "Back");
  await teacher.getByLabel("Move to another class").selectOption("4C");
  await teacher.evaluate(() => import("./core/index.js").then(({ changed }) => changed()));
  await press(teacher, "Move");
  await sees(teacher, "1 pupil with a card");
  const anna = await childWith(ann.context(), server, card);
  await sees(anna, "Hello, Anna!");

  await teacher.goto(`${server.url}#/desk`);
  await press(teacher, "More: 4C");
  await press(teacher, "Pupils and cards");
  await press(teacher, "Anna");
  await sees(teacher, "Week 1 (3B)");
  await press(teacher, "Erase this pupil");
  await press(teacher, "Erase their name and all their marks for good");
  await sees(teacher, "No cards yet");
  await sees(anna, "That card does not work");
});

test("guests come only once they are let in, and their marks can be given to a pupil", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann Lee", "Bo Day"]);
  const { number } = await desk.set("Week 1", OWL);
  const teacher = await teacherOn(t, server, desk, "pupils");
  const guest = await open(await device(t), `${server.url}#join=${desk.code}`);
  await guest.getByLabel("Your name").fill("ann");
  await press(guest, "Join");
  await sees(guest, "This class needs your card");
  await teacher.getByLabel("Let guests in").click();
  await teacher.locator("input:checked").waitFor();
  await teacher.goto(`${server.url}#/class/${desk.id}/work/${number}`);
  const ann = await startAs(guest.context(), await teacher.getByLabel("Link for guests").inputValue(), "ann");
  await spell(ann, "oul");
  await sees(ann, "Not quite");

  await teacher.goto(`${server.url}#/class/${desk.id}/pupils`);
  await choice(teacher, /^Merge: ann/);
  await check(teacher, "merging");
  await press(teacher, "Merge for good");
  await teacher.locator(".guests").waitFor({ state: "detached" });
  await teacher.goto(`${server.url}#/class/${desk.id}/work/${number}/report`);
  const { rows } = await downloaded(teacher, "Download the report");
  assert.deepEqual(
    rows.slice(1).map((row) => [row[0], row[rows[0].indexOf("owl")]]),
    [
      ["Ann Lee", "✗ oul"],
      ["Bo Day", ""],
    ],
  );
  await check(teacher, "report-roster");
});

test("a shared tablet never gives one child's work to the next", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann", "Bo"]);
  await desk.set("Week 1", OWL);
  const tablet = await device(t);
  await tablet.clock.install();
  const scan = async (name) => {
    const page = await open(tablet, `${server.url}#card=${desk.cards[name]}`);
    await sees(page, `Hello, ${name}!`);
    assert.equal(page.url(), server.url);
    await choice(page, /Week 1/);
    await sees(page, "A bird");
    return page;
  };
  const hasForgotten = async (page) => {
    await sees(page, "Join a game");
    const kept = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    assert.doesNotMatch(kept, new RegExp(Object.entries(desk.cards).flat().join("|")));
    await page.reload();
    await sees(page, "Join a game");
  };
  const ann = await scan("Ann");
  await ann.reload();
  await sees(ann, "A bird");
  await sees(await open(tablet, server.url), "Join a game");
  const bo = await scan("Bo");
  await hasForgotten(ann);
  await press(bo, "Not me");
  await hasForgotten(bo);
  const left = await scan("Ann");
  await tablet.clock.fastForward("11:00");
  await hasForgotten(left);
});

test("every screen is in every language, and a child's first load is under 40 KB", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["en", "es", "fr", "de", "ar"]);
  await desk.set("Week 1", OWL);
  for (const [locale, card] of Object.entries(desk.cards)) {
    const context = await device(t, { locale });
    const loaded = loadedBytes(context);
    const page = await open(context, server.url);
    await page.locator("[name=code]").fill(card);
    await page.keyboard.press("Enter");
    await page.locator(".home .choice").waitFor();
    await check(page, `card-home-${locale}`);
    await page.locator(".home .choice").click();
    await spell(page, "oul");
    await page.locator("#guess").waitFor();
    const bytes = await loaded();
    t.diagnostic(`${locale}: ${bytes} bytes`);
    assert.ok(bytes > 10_000 && bytes < 40_000, `${bytes}`);
  }
  for (const locale of ["de", "ar"]) {
    const teacher = await open(await device(t, { locale }), desk.link);
    await teacher.locator(".main").click();
    await teacher.locator(".classes").waitFor();
    const inClass = ["", "/pupils", "/roster", `/pupil/${desk.pupils[0].number}`, "/cards"];
    for (const [at, path] of [
      "link",
      "desk",
      ...inClass.map((part) => `class/${desk.id}${part}`),
    ].entries()) {
      await teacher.goto(`${server.url}#/${path}`);
      await teacher.reload();
      await teacher.locator("h1").waitFor();
      await check(teacher, `desk-${locale}-${at}`);
    }
  }
});
