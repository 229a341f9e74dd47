// A teacher's desk: its one link, its lists, its addresses, and what a released page had kept.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import test from "node:test";
import {
  LAPTOP,
  call,
  check,
  codeOn,
  deskWith,
  device,
  downloaded,
  eventually,
  folder,
  keepLink,
  open,
  press,
  printedPages,
  sees,
  serve,
  serveKept,
  teacherAt,
  teacherBy,
  terminal,
  toSetup,
} from "./support/index.js";

const type = (page, text) => page.getByLabel("One word on each line").fill(text);
const storage = (page) => page.evaluate(() => JSON.stringify(localStorage));

/** Waits until the lists on the desk with this `secret` have the `expected` names and words. */
const holds = (server, secret, expected) =>
  eventually(async () => {
    const lists = (await call(server, "GET desk/lists", secret)).map(({ list }) => list);
    const words = lists.map(({ name, rows }) => [name, rows.map(({ puzzle }) => puzzle).join(" ")]);
    assert.deepEqual(Object.fromEntries(words), expected);
  });

test("the first class makes a desk, whose link must be kept, opens it anywhere and can be replaced", async (t) => {
  const server = await serveKept(t);
  const teacher = await teacherAt(t, server.url, { expected: /401/ });
  await teacher.getByLabel("Type or paste").check();
  await type(teacher, "owl\nhen");
  await teacher.getByLabel("Keep this list").fill("Birds");
  await sees(teacher, "Your lists are on your new desk");
  await press(teacher, "Open the class");
  await sees(teacher, "Keep the link to your desk");
  assert.ok(await teacher.getByRole("button", { name: "I have kept it" }).isDisabled());
  await check(teacher, "keep-link");
  await teacher.reload();
  await teacher.evaluate(() => (window.print = () => {}));
  await press(teacher, "Print");
  const link = await teacher.locator(".printed-link").textContent();
  assert.equal(await teacher.locator(".printed-link").isVisible(), false);
  assert.equal(await printedPages(teacher, "desk-link"), 1);
  await press(teacher, "I have kept it");
  await codeOn(teacher);

  const home = await teacherBy(t, link, { expected: /401/ });
  await sees(home, "Class 1");
  await check(home, "desk");
  assert.ok(!(await storage(home)).includes(link.split("=")[1]));
  await press(home, "My lists");
  await sees(home, "Birds");
  await check(home, "desk-lists");
  await press(home, "Back");
  await press(home, "Your desk’s link");
  await check(home, "desk-link");
  await press(home, "Replace the link");
  await press(home, "Yes, shut other computers out");
  const fresh = await keepLink(home);
  await sees(await open(teacher.context(), server.url), "no longer opens your desk");
  const old = await open(teacher.context(), link);
  await press(old, "Just this once");
  await sees(old, "That link opens no desk");
  await old.goto(fresh);
  await press(old, "Open and remember it");
  await sees(old, "Class 1");
});

test("Reload and Back keep to a teacher's screens, whose addresses have no secret", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann"]);
  await desk.set("Week 1", [["owl", "A bird"]]);
  const teacher = await teacherBy(t, desk.link, { expected: /403/ });
  const heading = (name) => teacher.getByRole("heading", { name, exact: true, level: 1 }).waitFor();
  const steps = [
    ["More: 3B", "3B"],
    ["Open: Week 1", "Week 1"],
    ["Words and date", "Words and date"],
    ["Back to the homework", "Week 1"],
    ["More", "3B"],
    ["Pupils and cards", "Pupils of 3B"],
    ["Ann", "Ann"],
    ["Print their card", "Cards for 3B"],
  ];
  for (const [button, name] of steps) {
    await press(teacher, button);
    await heading(name);
    await teacher.reload();
    await heading(name);
    assert.match(teacher.url(), /#[/a-z]+(\d+[/a-z]*)+$/);
  }
  for (const name of [
    ...steps
      .map(([, name]) => name)
      .reverse()
      .slice(1),
    "Your desk",
  ]) {
    await teacher.goBack();
    await heading(name);
  }
  await teacher.goto(`${server.url}#/class/1/pupils`);
  await heading("That class is not on this server");
});

test("a desk and a report open elsewhere while the projector stays in its lesson", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann"]);
  const projector = await teacherBy(t, `${server.url}#class=${desk.token}`);
  await press(projector, "Open the lesson");
  await press(projector, "Save");
  await sees(projector, "type the code on your card");
  await check(projector, "lobby-cards");
  const ann = terminal(t, server);
  ann.send(`/resume ${desk.cards.Ann}\r\n/work 0`);
  await sees(projector, "1 pupil has joined");
  await press(projector, "Start");
  await press(projector, "Show the answer");

  const laptop = await teacherBy(t, desk.link);
  await press(laptop, "See the report: 3B");
  await laptop.getByRole("rowheader", { name: "Ann" }).waitFor();
  assert.equal((await downloaded(laptop, "Download the report")).rows[1][0], "Ann");
  await press(projector, "End the lesson");
  await press(projector, "End it for everyone");
  await sees(projector, "Join a game");
  assert.equal(await projector.getByText("Your desk").count(), 0);
});

test("an old copy of a list never overwrites a newer one", async (t) => {
  const server = await serveKept(t);
  const { secret, link } = await deskWith(server, []);
  const list = { id: "1", made: 1, name: "Birds", text: "", rows: [{ puzzle: "owl", clue: "" }] };
  await call(server, "PUT desk/lists/1?version=0", secret, list);
  const pages = [];
  for (const path of ["lists", "lists", "lesson"]) {
    const page = await teacherBy(t, link, { expected: /409/ });
    await page.goto(`${server.url}#/${path}`);
    await page.getByLabel("My lists", { exact: true }).first().check();
    await press(page, "Edit this list");
    pages.push(page);
  }
  const [home, school, projector] = pages;
  await type(home, "hen");
  await holds(server, secret, { Birds: "owl hen" });
  await press(projector, "Open the class");
  await codeOn(projector);
  await holds(server, secret, { Birds: "owl hen" });
  await type(school, "jay");
  await sees(school, "Both are kept");
  await holds(server, secret, { Birds: "owl hen", "Copy of Birds": "owl jay" });
});

test("a list that is typed while the server is down reaches the desk later", async (t) => {
  const server = await serveKept(t);
  const { secret, link } = await deskWith(server, []);
  const teacher = await teacherBy(t, link, { expected: /ERR_FAILED/ });
  await press(teacher, "My lists");
  await teacher.route("**/desk/lists/*", (route) => route.abort());
  await type(teacher, "owl");
  await teacher.getByLabel("Keep this list").fill("Birds");
  await sees(teacher, "“Birds” is not on your desk yet");
  await check(teacher, "list-unsent");
  await teacher.unrouteAll();
  await teacher.reload();
  await holds(server, secret, { Birds: "owl" });
});

test("what a released page kept is offered to the desk, and stays until it is there", async (t) => {
  const server = await serveKept(t);
  const held = [];
  for (const [line, name, due] of [
    ["/class", "Birds"],
    ["/homework", "Week 3", "2099-01-01T09:00:00Z"],
  ]) {
    const host = terminal(t, server);
    host.send(`/json\r\n${line}`);
    const { token, code } = JSON.parse(await host.until("_opened"));
    held.push({ token, code, name, due, saved: Date.now(), isTeacher: true, isListed: true });
  }
  const list = { id: "1", made: 1, name: "Pets", text: "", rows: [{ puzzle: "cat", clue: "" }] };
  const teacher = await open(await device(t, { viewport: LAPTOP, expected: /ERR_FAILED/ }), server.url);
  await teacher.evaluate((kept) => Object.assign(localStorage, kept), {
    "hangman.1.classes": JSON.stringify(held),
    "hangman.1.list.1": JSON.stringify(list),
  });
  await teacher.reload();
  await sees(teacher, "Lists: 1. Classes and homework: 2.");
  await check(teacher, "offer");
  await teacher.route("**/desk/lists/*", (route) => route.abort(), { times: 1 });
  await press(teacher, "Put it on my desk");
  await sees(teacher, "That was not sent");
  assert.match(await storage(teacher), /Pets/);
  const link = await keepLink(teacher);
  await press(teacher, "Put it on my desk");
  await eventually(async () => assert.doesNotMatch(await storage(teacher), /Pets|Birds|Week 3/));
  await teacher.getByText("only in this browser").waitFor({ state: "detached" });

  await holds(server, link.split("=")[1], { Pets: "cat" });
  const elsewhere = await teacherBy(t, link);
  await elsewhere.getByRole("button", { name: "Open the lesson: Birds" }).waitFor();
  assert.equal(await elsewhere.locator(".classes li").count(), 2);
  await sees(await teacherBy(t, `${server.url}#class=${held[0].token}`), "Pupils and cards");
});

test("--open leads to the desk from an emptied browser, and its link works once", async (t) => {
  const state = `${folder()}/state`;
  const server = await serve(t, null, ["--state", state]);
  let count = 0;
  /** The link that `--open` would give the browser. */
  const ticketLink = () => {
    const ticket = "BCDFGHJKMNPQRSTV".repeat(2).slice(count++).slice(0, 16);
    writeFileSync(`${state}.ticket`, ticket);
    return `http://localhost:${server.web}/#open=${ticket}`;
  };
  const first = await open(await device(t, { viewport: LAPTOP }), ticketLink());
  await toSetup(first);
  await press(first, "Open the class");
  await keepLink(first);
  const link = ticketLink();
  const emptied = await open(await device(t, { viewport: LAPTOP }), link);
  await emptied.getByRole("button", { name: "Open the lesson: Class 1" }).waitFor();
  const late = await open(await device(t, { expected: /40[13]/ }), link);
  await sees(late, "Join a game");
  assert.equal(await late.locator(".classes").count(), 0);
});

test("classes on one list have names of their own, and a key that is not remembered is asked for again", async (t) => {
  const server = await serveKept(t, ["--teacher-key-file", `${folder({ key: "open sesame now" })}/key`]);
  const teacher = await teacherAt(t, server.url);
  for (const isFirst of [true, false]) {
    await press(teacher, "Open the class");
    await teacher.getByLabel("The teacher’s key").fill("open sesame now");
    await press(teacher, "Open the class");
    if (isFirst) await keepLink(teacher);
    await press(teacher, "Keep for later");
    await press(teacher, "Go to the start");
    if (isFirst) await toSetup(teacher);
  }
  await sees(teacher, "Class 2");
  assert.deepEqual((await teacher.locator(".classes h3").allInnerTexts()).sort(), ["Class 1", "Class 2"]);
  await check(teacher, "start-desk");
});
