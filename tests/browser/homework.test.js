// Homework, as its teacher and its pupils use it.

import assert from "node:assert/strict";
import test from "node:test";
import {
  LAPTOP,
  answer,
  call,
  check,
  codeOn,
  device,
  downloaded,
  folder,
  giveVoices,
  keepLink,
  loadedBytes,
  open,
  press,
  printedPages,
  said,
  sees,
  serve,
  serveKept,
  setByTelnet,
  spell,
  startAs,
  terminal,
  skipLearning,
} from "./support/index.js";

/** A teacher who has typed `words` into the setup of homework. */
async function settingUp(t, server, words) {
  const page = await open(await giveVoices(await device(t, { viewport: LAPTOP }), "en-GB"), server.url);
  await press(page, "Set homework");
  await page.getByText("Type or paste").click();
  await page.locator(".typed").fill(words);
  await sees(page, "Ready to play");
  await skipLearning(page);
  return page;
}

test("homework is set on Monday, done at home, and read on Friday", async (t) => {
  const server = await serveKept(t);
  const teacher = await settingUp(
    t,
    server,
    "friend - A pal of yours\ncafé - A place for coffee\nexit - The way out of here",
  );
  await teacher.getByLabel("Title").fill("Week 3");
  await teacher.getByLabel("Say the words in").selectOption("en-GB");
  await press(teacher, "Hear a sample");
  assert.deepEqual(await said(teacher), ["en-GB: friend. café. exit"]);
  const days = (new Date(await teacher.getByLabel("Due").inputValue()) - Date.now()) / 86_400_000;
  assert.ok(days > 6 && days < 8, `${days}`);
  await teacher.getByLabel("Due").scrollIntoViewIfNeeded();
  await check(teacher, "homework-setup");
  await press(teacher, "Set the homework");
  await keepLink(teacher);
  const link = await teacher.getByLabel("Link for pupils").inputValue();
  assert.equal(link, `${server.url}#join=${await codeOn(teacher)}`);
  await check(teacher, "homework-handout");
  await press(teacher, "Go to the start");

  const kit = await open(await giveVoices(await device(t), "en-GB"), link);
  await kit.getByLabel("Your name").fill("Kit");
  await press(kit, "Join");
  await sees(kit, "Hello, Kit.");
  await check(kit, "homework-hello");
  await press(kit, "Yes, remember me");
  await sees(kit, "A pal of yours");
  await press(kit, "Hear it again");
  assert.deepEqual(await said(kit), ["en-GB: friend", "en-GB: friend"]);
  assert.doesNotMatch(await kit.locator("body").innerHTML(), /friend|class="tile/);
  await check(kit, "homework-word");
  await spell(kit, "freind");
  await sees(kit, "Not quite");
  await check(kit, "homework-rescue");
  await answer(kit, "friend");
  await sees(kit, "You found it");
  assert.deepEqual(await kit.locator("del, ins").allInnerTexts(), ["e", "e"]);
  await check(kit, "homework-correction");
  await press(kit, "Next word");
  await kit.locator("[name=attempt]").fill("caf");
  await press(kit, "é");
  await kit.keyboard.press("Enter");
  for (const [clue, word] of [
    ["The way out", "exit"],
    ["A pal", "Friend."],
  ]) {
    await sees(kit, "You got it!");
    await kit.keyboard.press("Enter");
    await sees(kit, clue);
    await kit.keyboard.type(`${word}\n`);
  }
  await press(kit, "See how I did");
  await sees(kit, "Learned: 3 of 3");
  await sees(kit, "Now learned");
  await check(kit, "homework-ending");

  const rude = await startAs(await device(t), link, "=1+1");
  await spell(rude, "=cmd|x");
  await sees(rude, "Not quite");

  await check(teacher, "homework-listed");
  await press(teacher, "See the report: Week 3");
  await sees(teacher, "Finished: 1 of 2");
  await check(teacher, "homework-report");
  const { rows } = await downloaded(teacher, "Download the report");
  assert.deepEqual(
    rows.map(([name, , , ...rest]) => [name, ...rest]),
    [
      ["Name", "Late", "Right at once", "Learned", "friend", "café", "exit", "Note", "ID", "Out of"],
      ["Kit", "0", "2", "3", "✗ freind", "✓ café", "✓ exit", "", "", "3"],
      ["=1+1", "0", "0", "0", "✗ =cmd|x", "", "", "", "", "3"],
    ],
  );
  const html = await teacher.content();
  await press(teacher, "Show the link: Kit");
  const token = (await teacher.getByLabel("Give this only to Kit").inputValue()).split(".").at(-1);
  assert.match(token, /^\w{16}$/);
  assert.ok(!html.includes(token) && !rows.join().includes(token));
  await teacher.emulateMedia({ media: "print" });
  assert.equal(await teacher.getByLabel("Give this only to Kit").isVisible(), false);
  await teacher.emulateMedia({ media: "screen" });

  await press(teacher, "Make a list of the missed words");
  await sees(teacher, "“Missed in Week 3” is now in My lists.");
  await press(teacher, "Back to the homework");
  await press(teacher, "Go to the start");
  await press(teacher, "Teach a class");
  await press(teacher, "Edit this list");
  assert.equal(await teacher.getByLabel("Clue in line 1").inputValue(), "A pal of yours");
  await sees(teacher, "Ready to play: 1 word");
});

test("a shared device always asks who is playing, and nothing gives a second first attempt", async (t) => {
  const server = await serveKept(t);
  const { teacher, link } = await setByTelnet(t, server, "/add A pal|friend", "/add Bird|owl");
  const tablet = await device(t);
  const ann = await startAs(tablet, link, "Ann");
  await spell(ann, "frend");
  await sees(ann, "Not quite");
  await ann.reload();
  await sees(ann, "Continue as Ann?");
  await press(ann, "Continue");
  await ann.locator("#guess").waitFor();

  await ann.goto(link);
  await press(ann, "I am someone else");
  await ann.getByLabel("Your name").fill("Bo");
  await press(ann, "Join");
  await press(ann, "No, others use it");
  await spell(ann, "friend");
  await press(ann, "Stop for now");
  await ann.getByText("Carry on later").first().click();
  const text = await ann.getByLabel("Your own link").inputValue();
  await check(ann, "homework-leaving");
  await press(ann, "No, others use it");
  await sees(ann, "Join a game");
  assert.doesNotMatch(await ann.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /"Bo\\"/);
  await sees(await open(tablet, link), "Continue as Ann?");

  const bo = await open(await device(t), text);
  await sees(bo, "Hello, Bo.");
  await sees(bo, "Learned: 1 of 2");
  assert.equal(bo.url(), server.url);
  await press(bo, "Yes, remember me");
  await sees(await startAs(await device(t), link, "Bo"), "Learned: 0 of 2");

  teacher.send("/close");
  await teacher.until("closed");
  await press(bo, "Next word");
  await sees(bo, "That homework, or your place in it, has gone");
});

test("a teacher corrects homework that has begun, locks it and deletes it", async (t) => {
  const server = await serveKept(t, ["--teacher-key-file", `${folder({ key: "open sesame now" })}/key`]);
  const teacher = await settingUp(t, server, "frend - A pal of yours\nowl - It hoots at night");
  await press(teacher, "Set the homework");
  await teacher.getByLabel("The teacher’s key").fill("open sesame now");
  await press(teacher, "Set the homework");
  await keepLink(teacher);
  const link = await teacher.getByLabel("Link for pupils").inputValue();
  for (let count = 0; count < 2; count++) {
    const pupil = await startAs(await device(t), link, "Kit");
    await spell(pupil, "friend");
    await sees(pupil, "Not quite");
  }

  await teacher.reload();
  await press(teacher, "Words and date");
  await teacher.getByLabel("Word in line 1").fill("friend");
  await teacher.keyboard.press("Enter");
  await sees(teacher, "Saved");
  await press(teacher, "Remove line 2");
  await teacher.getByLabel("Word to guess").fill("hen");
  await press(teacher, "Add a word");
  await teacher.locator("[value=hen]").waitFor();
  await teacher.getByLabel("Due").fill("2020-01-06T09:00");
  await teacher.keyboard.press("Enter");
  await press(teacher, "Use it anyway");
  await sees(teacher, "Saved");
  await check(teacher, "homework-editor");
  await press(teacher, "Back to the homework");
  await press(teacher, "Lock");
  await sees(teacher, "It is locked.");
  const late = await open(await device(t), link);
  await late.getByLabel("Your name").fill("Late");
  await press(late, "Join");
  await sees(late, "That game is locked.");

  await press(teacher, "See the report");
  const { rows } = await downloaded(teacher, "Download the report");
  assert.deepEqual(rows[0].slice(6, 9), ["friend", "hen", "Note"]);
  assert.deepEqual(rows[1].slice(6, 9), ["✓ friend", "", "late, name used twice"]);
  await press(teacher, "Back to the homework");
  await press(teacher, "Delete the homework");
  await press(teacher, "Delete it for good");
  await sees(teacher, "Join a game");
  assert.equal(await teacher.locator(".classes li").count(), 0);
});

test("with no voice and no clue, the word is shown and then covered", async (t) => {
  const server = await serveKept(t);
  const { link } = await setByTelnet(t, server, "/set speech fr", "/add chat");
  const pupil = await startAs(await giveVoices(await device(t), "en-GB"), link, "Kit");
  await pupil.getByRole("img", { name: "chat" }).waitFor();
  assert.equal(await pupil.locator("[name=attempt]").count(), 0);
  await pupil.locator("[name=attempt]:focus").waitFor();
  assert.doesNotMatch(await pupil.locator("body").innerHTML(), /chat/);
  await pupil.keyboard.type(" \n");
  await sees(pupil, "Type the word first.");
  await pupil.keyboard.type("chat\n");
  await sees(pupil, "You got it!");
  assert.deepEqual(await said(pupil), []);
});

test("the report on 30 pupils and 20 long words prints on two pages", async (t) => {
  const server = await serveKept(t);
  const words = [..."abcdefghijklmnopqrst"].map((letter) => `necess${letter}ry`);
  const { link, teachersLink } = await setByTelnet(t, server, ...words.map((word) => `/add ${word}`));
  for (let number = 0; number < 30; number++) {
    const pupil = terminal(t, server);
    const tries = words.flatMap((word, at) => ["/start", (at + number) % 4 ? word : "neccesary", "/stop"]);
    [`/name Alexandra ${number}`, `/join ${link.split("=")[1]}`, ...tries, "/quit"].forEach(pupil.send);
    await pupil.until("Goodbye");
  }
  const teacher = await open(await device(t, { viewport: LAPTOP, colorScheme: "dark" }), teachersLink);
  await press(teacher, "Just this once");
  await sees(teacher, "20 words");
  assert.equal(await printedPages(teacher, "homework-handout"), 1);
  await press(teacher, "See the report");
  await sees(teacher, "Alexandra 29");
  assert.equal(await printedPages(teacher, "homework-report"), 2);
  await check(teacher, "homework-report-large");
});

test("a pupil's first load for homework is under 40 KB, in any language", async (t) => {
  const server = await serveKept(t);
  const { link } = await setByTelnet(t, server, "/add A pal|friend");
  for (const locale of ["en", "es", "fr", "de", "ar"]) {
    const context = await device(t, { locale });
    const loaded = loadedBytes(context);
    const page = await open(context, link);
    await page.locator("[name=name]").fill("Pupil");
    await page.keyboard.press("Enter");
    await page.locator(".learned").waitFor();
    await check(page, `homework-hello-${locale}`);
    await page.locator(".main").click();
    await spell(page, "frend");
    await page.locator("#guess").waitFor();
    const bytes = await loaded();
    t.diagnostic(`${locale}: ${bytes} bytes`);
    assert.ok(bytes > 10_000 && bytes < 40_000, `${bytes}`);
  }
});

test("a list that is too long for homework makes nothing", async (t) => {
  const server = await serveKept(t);
  const word = (n) => [...`${n}`].map((digit) => "abcdefghij"[digit]).join("");
  const lines = Array.from({ length: 201 }, (_, n) => `w${word(n)} - Clue ${n}`).join("\n");
  const teacher = await open(await device(t, { viewport: LAPTOP, expected: /409/ }), server.url);
  await press(teacher, "Set homework");
  await teacher.getByText("Type or paste").click();
  await teacher
    .locator("textarea")
    .evaluate((box, value) => Object.assign(box, { value }).dispatchEvent(new Event("input")), lines);
  await press(teacher, "Set the homework");
  await sees(teacher, "Homework holds 200 words");
  const { secret } = await teacher.evaluate(() => JSON.parse(localStorage["hangman.1.desk"]));
  assert.deepEqual((await call(server, "GET desk", secret)).classes, []);
});

test("a due date is saved once, and a correction that cannot be sent is marked until it is", async (t) => {
  const flags = ["--state", `${folder()}/state`];
  const server = await serve(t, null, flags);
  const { teachersLink } = await setByTelnet(t, server, "/add A pal|frend");
  const [context, sent] = [await device(t, { viewport: LAPTOP, expected: /WebSocket|ERR_CONN/ }), []];
  context.on("page", (page) =>
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload))),
  );
  const teacher = await open(context, teachersLink);
  await press(teacher, "Just this once");
  await press(teacher, "Words and date");
  const year = new Date().getFullYear() + 1;
  for (const day of ["01", "15"]) await teacher.getByLabel("Due").fill(`${year}-01-${day}T09:00`);
  await teacher.keyboard.press("Enter");
  await sees(teacher, "Saved");
  await teacher.getByLabel("Due").fill("2020-01-06T09:00");
  await teacher.keyboard.press("Enter");
  await sees(teacher, "has passed, so it is not saved");
  await check(teacher, "homework-past-due");
  assert.deepEqual(
    sent.filter((line) => line.includes("due")),
    [`/set due ${year}-01-15T09:00:00Z`],
  );

  await server.stop("SIGTERM");
  await sees(teacher, "Connection lost");
  await teacher.getByLabel("Word in line 1").fill("friend");
  await teacher.keyboard.press("Enter");
  await sees(teacher, "Not saved yet");
  await check(teacher, "homework-unsaved");
  await serve(t, null, flags, server.web);
  await teacher.getByText("Not saved yet").waitFor({ state: "detached" });
  await teacher.reload();
  assert.equal(await teacher.getByLabel("Word in line 1").inputValue(), "friend");
});
