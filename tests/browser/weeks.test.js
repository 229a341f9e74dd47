import assert from "node:assert/strict";
import test from "node:test";
import {
  PROJECTOR,
  answer,
  check,
  codeOn,
  device,
  downloaded,
  folder,
  joinAs,
  keepLink,
  open,
  press,
  sees,
  serve,
  teacherAt,
  terminal,
  toSetup,
} from "./support/index.js";

const expected = /WebSocket|401/;
const stored = (...more) => ["--state", `${folder()}/state`, ...more];

/** Gives the setup that is on show a list called `name`, with one `word`. */
async function typeList(teacher, name, word) {
  await teacher.getByLabel("Type or paste").check();
  await teacher.getByLabel("One word on each line").fill(word);
  const reveal = teacher.getByRole("button", { name: /^Show the words/ });
  if (await reveal.count()) await reveal.click();
  await teacher.getByLabel("Keep this list").fill(name);
}

/** A teacher whose class "3B" is open, with the list "Birds". */
async function birds(t, server) {
  const teacher = await teacherAt(t, server.url, { expected });
  await typeList(teacher, "Birds", "owl");
  await teacher.getByLabel("Name of the class").fill("3B");
  await press(teacher, "Open the class");
  await keepLink(teacher);
  return { teacher, link: `${server.url}#join=${await codeOn(teacher)}` };
}

/** Plays one word, which `pupils` solve, and ends the lesson. */
async function lesson(teacher, pupils, word) {
  await press(teacher, "Start");
  for (const pupil of pupils) await answer(pupil, word);
  await sees(teacher, "Points for this word");
  await press(teacher, "End the lesson");
  await check(teacher, "ending-kept");
  await press(teacher, "End it for everyone");
  for (const pupil of pupils) await sees(pupil, "The lesson is over");
}

test("next week the same class plays a new list, and its report has both lessons", async (t) => {
  const flags = stored();
  const server = await serve(t, null, flags);
  const { teacher, link } = await birds(t, server);
  const [tablet, phone] = [await device(t, { expected }), await device(t, { expected })];
  const pupils = [await joinAs(tablet, link, "Kit"), await joinAs(phone, link, "Zoë")];
  await lesson(teacher, pupils, "owl");
  await check(pupils[0], "lesson-over");
  for (const pupil of pupils) await pupil.close();
  await server.stop("SIGTERM");
  await serve(t, null, flags, server.web);

  await teacher.reload();
  await sees(teacher, "Your classes");
  await check(teacher, "classes");
  await press(teacher, "Open the lesson: 3B");
  assert.ok(link.endsWith(await codeOn(teacher)));
  await press(teacher, "Words and settings");
  await typeList(teacher, "Pets", "cat");
  await press(teacher, "Save");
  const kit = await open(tablet, link);
  await sees(kit, "Continue as Kit?");
  await press(kit, "Continue");
  await sees(teacher, "1 pupil has joined");
  await check(teacher, "next-week");
  await lesson(teacher, [kit], "cat");

  await press(teacher, "See the report: 3B");
  const solved = async (name) => (await teacher.getByRole("row", { name }).innerText()).match(/\d of \d/)[0];
  assert.deepEqual([await solved(/Kit/), await solved(/Zoë/)], ["1 of 1", "0 of 0"]);
  await check(teacher, "lesson-report");
  await teacher.getByLabel("Lesson").selectOption({ index: 1 });
  await teacher.getByRole("rowheader", { name: "owl" }).waitFor();
  assert.match(
    (await downloaded(teacher, "Download the report")).name,
    /^Report Birds \d{4}-\d\d-\d\d\.xlsx$/,
  );
  await teacher.getByLabel("Lesson").selectOption("All lessons");
  await sees(teacher, "2 of 2");
  await press(teacher, "Erase Zoë");
  await check(teacher, "erasing");
  await press(teacher, "Erase Zoë from every lesson");
  await teacher.getByRole("row", { name: /Zoë/ }).waitFor({ state: "detached" });
  await (await open(phone, link)).getByLabel("Your name").waitFor();

  await press(teacher, "Back");
  await press(teacher, "Delete the class");
  await sees(teacher, "Delete “3B”?");
  await check(teacher, "deleting");
  await press(teacher, "Delete it for good");
  await sees(teacher, "Join a game");
  await sees(teacher, "Your desk");
  assert.equal(await teacher.locator(".classes li").count(), 0);
  await press(kit, "Continue as Kit");
  await sees(kit, "That game has ended");
});

test("pupils who share a device each return to their own place", async (t) => {
  const { link } = await birds(t, await serve(t, null, stored()));
  const page = await joinAs(await device(t), link, "Kit");
  const alias = await page.locator("h1").innerText();
  const comeBack = async () => {
    await press(page, "Leave");
    await press(page, "Leave for today");
    await page.goto(link);
  };
  await comeBack();
  await press(page, "I am someone else");
  await page.getByLabel("Your name").fill("Zoë");
  await press(page, "Join");
  await comeBack();
  await sees(page, "Who is playing?");
  await check(page, "who-is-playing");
  await press(page, "Continue as Kit");
  await sees(page, alias);
});

test("a private link opens the class elsewhere, is never on show unasked, and can be replaced", async (t) => {
  const server = await serve(t, null, stored());
  const { teacher, link } = await birds(t, server);
  await press(teacher, "More");
  await press(teacher, "Private link");
  const copied = async () => {
    await press(teacher, "Copy the link");
    await sees(teacher, "Copied");
    const pad = await open(teacher.context(), "data:text/html,<textarea autofocus></textarea>");
    await pad.locator("textarea").press("Control+v");
    return pad.locator("textarea").inputValue();
  };
  const first = await copied();
  assert.match(first, /\/#class=\w{16}$/);
  assert.ok(!(await teacher.content()).includes(first.slice(-16)));
  await check(teacher, "private-link");

  const school = await device(t, { viewport: PROJECTOR, expected });
  const projector = await open(school, first);
  await sees(projector, "Open your class on this computer");
  assert.equal(projector.url(), `${server.url}#/`);
  await check(projector, "open-here");
  await press(projector, "Just this once");
  await press(projector, "Open the lesson");
  assert.ok(link.endsWith(await codeOn(projector)));
  await projector.reload();
  await codeOn(projector);
  assert.ok(!(await projector.evaluate(() => JSON.stringify(localStorage))).includes(first.slice(-16)));

  await press(teacher, "Replace the link");
  await press(teacher, "Yes, shut other computers out");
  await sees(teacher, "The old one no longer works");
  await press(projector, "Play here instead");
  await sees(projector, "That class is not on this server");
  await projector.goto(await copied());
  await press(projector, "Open and remember it");
  await sees(projector, "Pupils and cards");
  await sees(await open(school, server.url), "3B");
});

test("the page asks for the teacher's key once, and can remember it", async (t) => {
  const server = await serve(t, null, ["--teacher-key-file", `${folder({ key: "open sesame" })}/key`]);
  const teacher = await teacherAt(t, server.url);
  await sees(teacher, "This class will not last");
  await press(teacher, "Open the class");
  await teacher.getByLabel("The teacher’s key").fill("open barley");
  await teacher.getByLabel("Remember it").check();
  await press(teacher, "Open the class");
  await sees(teacher, "That is not the key");
  await check(teacher, "key");
  await teacher.getByLabel("The teacher’s key").fill("open sesame");
  await press(teacher, "Open the class");
  await codeOn(teacher);
  const again = await open(teacher.context(), server.url);
  await toSetup(again);
  await press(again, "Open the class");
  await codeOn(again);
});

test("the class that version 1 of the page kept is on the list", async (t) => {
  const server = await serve(t, null, stored());
  const host = terminal(t, server);
  host.send("/json\r\n/class");
  const { token, code } = JSON.parse(await host.until("room_opened"));
  const page = await open(await device(t), server.url);
  const place = JSON.stringify({ token, name: "Brave Otter", code, saved: Date.now(), counted: false });
  await page.evaluate((place) => localStorage.setItem("hangman.1.host", place), place);
  await page.reload();
  await press(page, "Open the lesson: Class");
  await press(page, "Save");
  assert.equal(await codeOn(page), code);
});
