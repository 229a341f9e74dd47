// A teacher's list from the preview to the report: what is accepted, what is said, and what is shown.

import assert from "node:assert/strict";
import test from "node:test";
import {
  LAPTOP,
  check,
  device,
  downloaded,
  giveVoices,
  keepLink,
  open,
  press,
  said,
  sees,
  serveKept,
  spell,
  terminal,
  upload,
  skipLearning,
} from "./support/index.js";

/** A teacher at the setup of homework, whose computer has these `voices`. */
async function settingUp(t, server, ...voices) {
  const page = await open(await giveVoices(await device(t, { viewport: LAPTOP }), ...voices), server.url);
  await press(page, "Set homework");
  return page;
}

/** Has the teacher drop in a file with this `text`. */
async function drop(page, text, name = "week.csv") {
  await page.getByText("From a file").click();
  await upload(page, name, Buffer.from(text));
}

/** Sets the homework, and gives the pupils' link. */
async function set(page) {
  await skipLearning(page);
  await press(page, "Set the homework");
  await keepLink(page);
  return page.getByLabel("Link for pupils").inputValue();
}

/** A pupil who has joined by `link`, and is at their first word. */
async function pupil(t, link, name, ...voices) {
  const page = await open(await giveVoices(await device(t), ...voices), link);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
  await press(page, "Yes, remember me");
  return page;
}

/** Types each clue's attempt until all have had one, and gives up the rescues. */
async function work(page, attempts) {
  for (const left = new Set(Object.keys(attempts)); left.size;) {
    await page.locator("[name=attempt]").waitFor();
    const clue = await page.locator(".clue").innerText();
    assert.ok(clue in attempts, clue);
    left.delete(clue);
    await spell(page, attempts[clue]);
    await page.locator("#guess, .after").waitFor();
    if (await page.locator("#guess").count()) {
      await press(page, "Give up");
      await press(page, "Yes, show the answer");
    }
    if (left.size) await press(page, "Next word");
  }
}

/** Each pupil's marked attempts, sorted, from the report's download. */
async function marks(teacher) {
  await press(teacher, "See the report");
  const { rows } = await downloaded(teacher, "Download the report");
  return rows.slice(1).map((row) => row.filter((cell) => /^[✓✗] /.test(cell)).sort());
}

/** Sets `table` as homework, has one pupil type its right attempts and one its wrong ones, and checks the report. */
async function markBoth(t, teacher, table) {
  const link = await set(teacher);
  const pages = [await pupil(t, link, "Right"), await pupil(t, link, "Wrong")];
  const attempts = (side) => Object.fromEntries(table.map((row) => [row[0], row[side + 1]]));
  await Promise.all(pages.map((page, side) => work(page, attempts(side))));
  const expected = ["✓", "✗"].map((sign, side) => table.map((row) => `${sign} ${row[side + 1]}`).sort());
  assert.deepEqual(await marks(teacher), expected);
  return pages;
}

test("a French list with slashes, brackets and œ is marked as its teacher would", async (t) => {
  const teacher = await settingUp(t, await serveKept(t), "en-GB", "fr-FR");
  await drop(
    teacher,
    `Mot;Traduction
la sœur;sister
un/une acteur/trice;film star
heureux(-euse);happy
maison [f];house
le canapé, le divan;couch
ne … pas;not`,
  );
  await sees(teacher, "Also right: un acteur · une actrice");
  await sees(teacher, "Is each part a right answer by itself?");
  assert.equal(await teacher.getByLabel("Say the words in").inputValue(), "off");
  assert.equal(await teacher.getByText("unusual signs").count(), 0);
  await check(teacher, "marking-french");
  await press(teacher, "Yes, any part is right");
  await sees(teacher, "Also right: le canapé · le divan");
  await teacher.getByLabel("Say the words in").selectOption("fr-FR");
  await press(teacher, "Hear a sample");
  assert.deepEqual(await said(teacher), ["fr-FR: la sœur. un acteur. heureux"]);
  await markBoth(t, teacher, [
    ["sister", "la soeur", "la seur"],
    ["film star", "une actrice", "une acteur"],
    ["happy", "heureuse", "euse"],
    ["house", "maison", "f"],
    ["couch", "le divan", "le canape"],
    ["not", "ne pas", "pas"],
  ]);
  await check(teacher, "marking-french-report");

  await press(teacher, "Back to the homework");
  await press(teacher, "Words and date");
  await sees(teacher, "Also right: heureux · heureuse");
  await check(teacher, "marking-editor");
  await press(teacher, "Back to the homework");
  await press(teacher, "Go to the start");
  await press(teacher, "Set homework");
  assert.equal(await teacher.getByLabel("Say the words in").inputValue(), "fr-FR");
  await teacher.getByText("Type or paste").click();
  await teacher.locator(".typed").fill("der Hund - the dog");
  assert.equal(await teacher.getByLabel("Say the words in").inputValue(), "off");
});

test("an English list with sentences shows no word, and its capitals count", async (t) => {
  const teacher = await settingUp(t, await serveKept(t));
  await drop(
    teacher,
    `Word,Sentence,Remarks
friend,My friends are kind.,easy
to borrow,May I borrow a pen?,
necessary,Sleep is necessary.,
Wednesday,We swim on Wednesdays.,`,
  );
  await sees(teacher, "Pupils see: My ___s are kind.");
  await sees(teacher, 'These columns are not read: 3 "Remarks"');
  await check(teacher, "marking-english");
  const [, wrong] = await markBoth(t, teacher, [
    ["My ___s are kind.", "Friend", "freind"],
    ["May I ___ a pen?", "to borrow", "to borow"],
    ["Sleep is ___.", "necessary", "neccessary"],
    ["We swim on ___s.", "Wednesday", "wednesday"],
  ]);
  assert.deepEqual(await wrong.locator("del, ins").allInnerTexts(), ["w", "W"]);
  assert.equal(
    await wrong.locator("del").evaluate((element) => getComputedStyle(element).textDecorationLine),
    "none",
  );
  await check(wrong, "marking-capital");
});

test("the teacher is told of words that a pupil could not tell apart, and asked about commas once", async (t) => {
  const teacher = await settingUp(t, await serveKept(t), "en-GB");
  await teacher.getByText("Type or paste").click();
  const words = "big - groß\nlarge - groß\nthere\ntheir\nrain - It fell on the train\ngo, went, gone - gehen";
  await teacher.locator(".typed").fill(words);
  await sees(teacher, /same clue as another.*: 1, 2$/);
  await sees(teacher, "Check the clues in these lines: 1, 2, 5");
  await sees(teacher, /may give its spelling away: 5$/);
  await teacher.getByLabel("Say the words in").selectOption("en-GB");
  await sees(teacher, /Words that sound the same.*: 3, 4$/);
  await check(teacher, "marking-caveats");
  await press(teacher, "No, all of it is needed");
  await teacher.locator(".typed").fill(`${words}\nsee, saw, seen - sehen\ncolour/color - Farbe`);
  await sees(teacher, "Also right: colour · color");
  assert.equal(await teacher.getByText("Is each part").count(), 0);
  assert.equal(await teacher.getByLabel("Word in line 6").inputValue(), "go, went, gone");
});

test("a word with no clue and no voice is shown before it is asked, and its capital can be typed", async (t) => {
  const server = await serveKept(t);
  const teacher = terminal(t, server);
  ["/homework", "/add Égypte (f)", "/add Greek|οδός", "/ping"].forEach(teacher.send);
  const link = `${server.url}#join=${(await teacher.until("/join ")).slice(6)}`;
  await teacher.until("The server is here");
  const page = await pupil(t, link, "Kit");
  await page.getByRole("img", { name: "Égypte", exact: true }).waitFor();
  assert.equal(await page.locator("[name=attempt]").count(), 0);
  await press(page, "Capital letter");
  await press(page, "É");
  assert.equal(await page.locator(".tile").count(), 0);
  await page.getByRole("button", { name: "ς", exact: true }).waitFor();
  await check(page, "marking-keys");
  await page.keyboard.type("gypte\n");
  await sees(page, "You got it!");
});

test("the voice is a serious one of the right region, however its language is written", async (t) => {
  const voices = [
    { name: "Albert", lang: "en-US" },
    { name: "Eddy (English (US))", lang: "en-US" },
    { name: "Daniel", lang: "en-GB" },
    { name: "Samantha", lang: "en-US" },
    { name: "Tingting", lang: "zh-CN" },
    { name: "Sinji", lang: "yue-HK", localService: false },
    { name: "Samsung", lang: "deu-DE-f000" },
    { name: "Android", lang: "es_MX_#Latn" },
  ];
  const teacher = await settingUp(t, await serveKept(t), ...voices);
  for (const tag of ["en-US", "en-GB", "yue-HK", "zh-CN", "de-DE", "es"]) {
    await teacher.getByLabel("Say the words in").selectOption(tag);
    await press(teacher, "Hear a sample");
  }
  assert.deepEqual(
    (await said(teacher)).map((line) => line.split(":")[0]),
    ["Samantha", "Daniel", "Sinji", "Tingting", "Samsung", "Android"],
  );
  const name = (tag) => import("./round/index.js").then(({ voiceFor }) => voiceFor(tag).name);
  assert.equal(await teacher.evaluate(name, "zh-HK"), "Sinji");
});

test("the page loses no word in silence, and asks which column to read", async (t) => {
  const teacher = await settingUp(t, await serveKept(t));
  await teacher.getByText("Type or paste").click();
  await teacher.locator(".typed").fill("Week 1\ncat, hen, owl\n\nWeek 2\nfox, bee, ant, pig");
  await sees(teacher, "Ready to play: 7 words");
  await sees(teacher, "left out as headings: 4");
  await teacher.locator(".typed").fill("un - 1\ndeux - 2\ntrois - 3");
  await sees(teacher, "Ready to play: 3 words");
  assert.equal(await teacher.getByLabel("Clue in line 3").inputValue(), "3");

  await drop(teacher, "French,English,,French,English\nchat,cat,,chien,dog\nrat,rat,,poule,hen");
  await sees(teacher, "Which has the words to guess?");
  await check(teacher, "marking-columns");
  await teacher.getByLabel("Word to guess").selectOption("1");
  await sees(teacher, 'not read: 2 "English", 4 "French", 5 "English"');
  await drop(
    teacher,
    "username,firstname,lastname,email\nab,Al,Bo,ab@x.test\ncd,Cy,Di,cd@x.test",
    "users.csv",
  );
  await sees(teacher, "Which has the words to guess?");
  await drop(teacher, [0x89, ...Buffer.from("PNG\r\n\x1a\nIHDR")], "picture.png");
  await sees(teacher, "That file is no word list");
});
