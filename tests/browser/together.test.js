import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { network } from "./support/network.js";
import {
  ROOT,
  answer,
  check,
  codeOn,
  deleteClass,
  device,
  doubleTap,
  downloaded,
  fits,
  joinAs,
  loadedBytes,
  open,
  press,
  sees,
  serve,
  showsBoard,
  teacherAt,
  terminal,
  upload,
} from "./support/index.js";

/** Opens a class on two of the rows of a file from an old Excel. */
async function openFromFile(teacher) {
  await check(teacher, "setup");
  await teacher.getByLabel("From a file").check();
  const rows = [
    "Week 3 words",
    "Il hulule la nuit;hibou",
    "La saison chaude;été",
    "Not wanted today;zut",
    `${"é".repeat(600)};long`,
  ];
  await upload(teacher, "week3.csv", Buffer.from(rows.join("\r\n"), "latin1"));
  await sees(teacher, "older encoding");
  await teacher.getByLabel("If letters look wrong").selectOption("windows-1252");
  await sees(teacher, "Ready to play: 3 words");
  await sees(teacher, "Some rows are too long");
  await teacher.getByLabel("Use line 4").uncheck();
  await teacher.locator(".scroll").scrollIntoViewIfNeeded();
  await check(teacher, "preview");
  await teacher.getByLabel("Time for a word").selectOption("180");
  await press(teacher, "Open the class");
}

/** Joins by typing `code` on the start page at `url`. */
async function joinByCode(shared, url, code) {
  const ben = await open(shared, url);
  await ben.getByLabel(/Game code|Code or card/).fill(code.toLowerCase());
  await press(ben, "Join");
  await ben.getByLabel("Your name").fill("Pupil <i>");
  await check(ben, "join");
  await press(ben, "Join");
  await sees(ben, "You are in.");
  await check(ben, "waiting");
  return ben;
}

/** Has a fourth pupil join by `link`, and `teacher` remove them. */
async function removePest(t, teacher, link) {
  const pest = await joinAs(await device(t), link, "Pupil rude");
  const alias = (await pest.locator("h1").innerText()).replace("You are ", "");
  await sees(teacher, "4 pupils have joined");
  await check(teacher, "lobby");
  await press(teacher, `Remove ${alias}`);
  await press(teacher, "Keep");
  await press(teacher, `Remove ${alias}`);
  await press(teacher, `Yes, remove ${alias}`);
  await sees(pest, "You were removed");
  await check(pest, "removed");
  await sees(teacher, "Locked");
}

/** Ends the lesson, and reads its report. */
async function readReport(teacher) {
  await press(teacher, "End the lesson");
  await sees(teacher, "This class will not last");
  await check(teacher, "ending");
  const { rows: report } = await downloaded(teacher, "Download the report");
  assert.match(report[1].join(), /^=Pupil É,\w+ \w+,2,2,2,2,1,1,,$/);
  await press(teacher, "See the report");
  await teacher.getByRole("rowheader", { name: "Pupil <i>" }).waitFor();
  await check(teacher, "report");
  await press(teacher, "Back to the class");
}

test("a whole lesson, with reloads, a cut network and a pupil on telnet", async (t) => {
  const server = await serve(t);
  const teacher = await teacherAt(t, server.url);
  await openFromFile(teacher);
  const code = await codeOn(teacher);
  assert.equal(
    await teacher.locator(".qr").getAttribute("src"),
    `qr?link=${encodeURIComponent(`${server.url}#join=${code}`)}`,
  );

  const wifi = await network(t, server);
  const shared = await device(t);
  const ada = await joinAs(
    await device(t, { expected: /WebSocket/ }),
    `${wifi.url}#join=${code}`,
    "=Pupil É",
  );
  let ben = await joinByCode(shared, server.url, code);
  const telnet = terminal(t, server);
  telnet.send(`/name Pupil T\r\n/join ${code}`);
  await telnet.until("You have joined");
  await removePest(t, teacher, `${server.url}#join=${code}`);

  await press(teacher, "Start");
  for (const round of [1, 2]) {
    await sees(teacher, `Word ${round} of 2`);
    const word = (await teacher.locator("h1").innerText()).includes("hulule") ? "hibou" : "été";
    await press(ada, "z");
    await sees(ada, "6 lives");
    telnet.send(word);
    if (round === 1) {
      await check(ada, "pupil-round");
      await teacher.reload();
      await sees(teacher, "Solved by 1 of 3");
      await check(teacher, "race");
      await fits(teacher, ".toolbar");
      wifi.drop();
      await sees(ada, "Connection lost");
      await ada.getByText("Connection lost").waitFor({ state: "hidden" });
    } else {
      await ada.reload();
      const first = ben;
      ben = await open(shared, server.url);
      await sees(ben, "Continue as Pupil <i>?");
      await check(ben, "offer");
      await press(ben, "Continue");
      await sees(first, "Your game is open somewhere else");
      await check(first, "replaced");
    }
    await ada.getByRole("button", { name: "z: not in the word" }).waitFor();
    await answer(ada, word);
    await sees(ada, "Waiting for the others");
    assert.doesNotMatch(await teacher.locator("body").innerHTML(), new RegExp(`Pupil|${word}`));
    await answer(ben, word);
    if (round === 1) {
      await showsBoard(teacher, word);
      await fits(teacher, ".toolbar");
      await sees(teacher, "Next in");
    }
  }
  await sees(teacher, "Well played!");
  await check(teacher, "podium");
  await fits(teacher, ".toolbar");
  await check(ada, "pupil-podium");
  assert.match(await telnet.until("The match is over"), /Final standings/);

  await readReport(teacher);
  await ada.goto("about:blank");
  await deleteClass(teacher);
  await sees(ben, "The game is over");
  await ada.goto(wifi.url);
  await sees(ada, "That game has ended");
  await press(teacher, "Teach a class");
  await teacher.getByLabel("My lists").check();
  await sees(teacher, "week3");
  assert.doesNotMatch(await teacher.locator("body").innerHTML(), /hibou|été/);
});

test("turns on the projector, with a masked word of the teacher's own", async (t) => {
  const server = await serve(t);
  const teacher = await teacherAt(t, server.url);
  await teacher.getByLabel("Type or paste").check();
  await teacher.getByLabel("One word on each line").fill("giraffe - It has the longest neck\ncat\ndog");
  for (const line of [2, 3]) await teacher.getByLabel(`Use line ${line}`).uncheck();
  await teacher.getByLabel("One word on each line").fill("dog\ngiraffe - It has the longest neck\ncat\n");
  await teacher.getByLabel("Use line 1").and(teacher.locator(":not(:checked)")).waitFor();
  await teacher.getByLabel("Take turns").check();
  await teacher.getByLabel("Length of a game").selectOption("off");
  await press(teacher, "Open the class");
  const pupil = await joinAs(await device(t), `${server.url}#join=${await codeOn(teacher)}`, "Pupil");
  await doubleTap(teacher, "Start");
  await sees(pupil, "Your turn");
  await press(pupil, "f");
  await sees(teacher, "found f");
  await press(teacher, "z");
  await sees(pupil, "The teacher tried z");
  await check(teacher, "turns");
  await fits(teacher, ".toolbar");
  await press(teacher, "Show the answer");
  await showsBoard(pupil, "giraffe");

  await press(teacher, "Words and settings");
  await teacher.getByLabel("My lists").check();
  await press(teacher, "Edit this list");
  await sees(teacher, "Ready to play: 1 word");
  const masking = (locator) => locator.evaluate((box) => getComputedStyle(box).webkitTextSecurity);
  assert.deepEqual(
    [await masking(teacher.locator("textarea")), await teacher.locator("table").count()],
    ["disc", 0],
  );
  await press(teacher, "Back");
  await press(teacher, "My own word");
  await teacher.locator("[name=word]:focus").waitFor();
  await teacher.keyboard.type("okapi");
  assert.equal(await masking(teacher.getByLabel("The word")), "disc");
  await check(teacher, "own-word");
  await press(teacher, "Play this word");
  await showsBoard(pupil, "blank, blank, blank, blank, blank");
});

test("a full class fits the projector, in Arabic too", async (t) => {
  const server = await serve(t);
  for (const locale of ["en", "ar"]) {
    const teacher = await teacherAt(t, server.url, { locale });
    await teacher.locator("[value=file]").check();
    await upload(teacher, "pets.xls", readFileSync(`${ROOT}src/words/import/tests/merged.xls`));
    await teacher.locator("[value=Monday]").waitFor();
    await check(teacher, `workbook-${locale}`);
    await teacher.locator("[value=typed]").check();
    await teacher
      .locator("textarea")
      .fill("word|clue\nphotosynthesis|How green plants make their food from light, water and air");
    await teacher.locator("select:has([value='20'])").selectOption("off");
    await teacher.locator(".finish .main").click();
    const code = await codeOn(teacher);
    const pupils = Array.from({ length: 32 }, () => terminal(t, server));
    pupils.forEach((pupil) => pupil.send(`/join ${code}`));
    await teacher.locator(".chip").nth(31).waitFor();
    const screen = (name) => check(teacher, `${name}-${locale}`).then(() => fits(teacher, ".toolbar"));
    await screen("full-lobby");
    await teacher.locator(".toolbar .main").click();
    await teacher.locator(".race").waitFor();
    pupils.forEach((pupil, n) =>
      pupil.send([..."zqx".slice(n % 4), ..."photsynei".slice(0, n)].join("\r\n")),
    );
    await teacher.locator(".marks .done").nth(22).waitFor();
    await screen("full-race");
    await teacher.locator(".toolbar .main").click();
    await teacher.locator(".ranking li").nth(4).waitFor();
    await screen("full-results");
  }
});

test("friends race, and a page on the server's own computer says that only it can connect", async (t) => {
  const server = await serve(t, { "a.txt": "clue|word\nBird|owl" });
  const host = await open(await device(t), `http://127.0.0.1:${server.web}/`);
  await press(host, "Race friends");
  await host.getByLabel("Your name").fill("Fox");
  await press(host, "Open the room");
  await sees(host, "Only this computer can connect");
  const friend = await joinAs(await device(t), await host.getByLabel("Link for friends").inputValue(), "Hen");
  await sees(host, "Hen");
  await check(host, "friends");
  await press(host, "Start");
  await press(friend, "o");
  await sees(host, "1/3");
  await answer(friend, "owl");
  await sees(friend, "You got it!");
  await answer(host, "owl");
  await sees(friend, "Solved by 2 of 2");
  await check(friend, "pupil-results");
  await press(host, "Leave");
  await press(host, "Leave and lose my score");
  await friend.getByRole("button", { name: "Start" }).waitFor();
});

test("a pupil's first load is under 40 KB, in any language", async (t) => {
  const server = await serve(t);
  const teacher = terminal(t, server);
  teacher.send("/class");
  const code = (await teacher.until("/join ")).slice(6);
  for (const locale of ["en", "es", "fr", "de", "ar"]) {
    const context = await device(t, { locale });
    const loaded = loadedBytes(context);
    const page = await open(context, `${server.url}#join=${code}`);
    await page.locator("[name=name]").fill("Pupil");
    await page.keyboard.press("Enter");
    await page.locator(".waiting").waitFor();
    const bytes = await loaded();
    t.diagnostic(`${locale}: ${bytes} bytes`);
    assert.ok(bytes > 10_000 && bytes < 40_000, `${bytes}`);
  }
});
