import assert from "node:assert/strict";
import test from "node:test";
import {
  LAPTOP,
  PHONE,
  answer,
  check,
  choose,
  device,
  doubleTap,
  fits,
  open,
  press,
  sees,
  serve,
  showsBoard,
  spell,
} from "./support/index.js";

const LISTS = {
  "puzzles.txt": "clue|word\n<b>A drink</b>|Café noir",
  "words.txt": "quit",
  "hiddenWords.txt": "abstraction",
};

test("a round is played by touch, keyboard and input method, and outlasts a reload", async (t) => {
  const page = await open(await device(t), (await serve(t, LISTS)).url);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await sees(page, "Play on your own");
  await check(page, "start");
  await choose(page, "Hangman");
  await sees(page, "<b>A drink</b>");
  await press(page, "c");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("z");
  await page.getByRole("button", { name: "z: not in the word" }).waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "c: in the word");
  assert.match(await page.locator("#spoken").innerText(), /^No z this time\. C, blank, .* 6 lives$/);

  await page.dispatchEvent("body", "keydown", { key: "Dead" });
  const keys = await page.context().newCDPSession(page);
  await keys.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await keys.send("Input.insertText", { text: "é" });
  const board = "C, blank, blank, é, next word, blank, blank, blank, blank";
  await showsBoard(page, board);
  await page.reload();
  await showsBoard(page, board);
  await page.getByRole("button", { name: "e: in the word" }).waitFor();
  await fits(page, "form.answer");
  await check(page, "solo");

  await press(page, "Hint");
  await sees(page, "5 lives");
  // After the win, the last of these would mean "no, I want to leave".
  await page.keyboard.type("fnoirn");
  await sees(page, "Played: 1 · Won: 1 · In a row: 1");
  await check(page, "solo-won");
  // An Enter straight after a letter presses nothing, unless the button has been chosen since.
  for (const key of ["Tab", "Shift+Tab", "Enter"]) await page.keyboard.press(key);
  await press(page, "Give up");
  await press(page, "Yes, show the answer");
  await showsBoard(page, "Café noir");
  await sees(page, "Played: 2 · Won: 1 · In a row: 0");
  await check(page, "solo-lost");
});

test("each game and list can be played, and a challenge link deals its puzzle", async (t) => {
  const page = await open(await device(t, { viewport: LAPTOP }), (await serve(t, LISTS)).url);
  await sees(page, "Play on your own");
  await check(page, "start-laptop");
  await choose(page, "Hidden Word");
  await press(page, "a");
  await sees(page, "0 misses");
  await check(page, "solo-laptop");
  await page.getByLabel("Word list").selectOption("Easy words");
  await showsBoard(page, "blank, blank, blank, blank");
  await page.goBack();
  await choose(page, "Letterbox");
  await press(page, "Challenge");
  const friend = await open(await device(t), await page.getByLabel("Send this puzzle").inputValue());
  for (const [text, result] of [
    ["exit", "That is not the answer"],
    ["/x", "Type one letter"],
    ["quit", "You got it!"],
  ]) {
    await friend.getByLabel("A letter or the answer").fill(text);
    await press(friend, "Guess");
    await sees(friend, result);
  }
});

test("the daily puzzle follows the player's date, and its first result stands", async (t) => {
  // One whose date is not UTC's.
  const timezoneId = new Date().getUTCHours() < 10 ? "Pacific/Pago_Pago" : "Pacific/Kiritimati";
  const page = await open(await device(t, { timezoneId }), (await serve(t, LISTS)).url);
  const date = (daysAgo) =>
    new Date(Date.now() - daysAgo * 86_400_000).toLocaleDateString("sv", { timeZone: timezoneId });
  // Version 1 of what the browser keeps.
  await page.evaluate(
    (date) => localStorage.setItem("hangman.1.daily", `{"date":"${date}","won":true,"misses":0,"streak":4}`),
    date(1),
  );
  for (const keys of ["zcafenoir", ""]) {
    await choose(page, "Daily puzzle");
    await sees(page, keys ? "7 lives" : "You got it!");
    await page.keyboard.type(keys);
    await page.locator(".totals div", { hasText: /^Streak5$/ }).waitFor();
    assert.equal(
      await page.getByLabel("Share your result").inputValue(),
      `Daily puzzle ${date(0)} 🎈🎈🎈🎈🎈🎈☁️ 1 miss ${page.url()}`,
    );
    await page.getByRole("button", { name: /^Cop/ }).click();
    await sees(page, "Copied");
    await check(page, "daily");
    await press(page, "Back");
  }
});

test("a long phrase fits a small phone, and Arabic reads from the right in any language", async (t) => {
  const lists = {
    "puzzles.txt":
      "clue|word\nA saying|Supercalifragilisticexpialidocious is a very long word to have to spell",
    "words.txt": "مدرسة",
  };
  const server = await serve(t, lists);
  for (const [locale, hangman, letterbox] of [
    ["en", "Hangman", "Letterbox"],
    ["ar", "خمّن العبارة", "صندوق الحروف"],
  ]) {
    const page = await open(await device(t, { locale }), server.url);
    await choose(page, hangman);
    await page.getByRole("button", { name: "s", exact: true }).click();
    await page.locator(".key.hit").waitFor();
    await fits(page, ".keys");
    await check(page, `long-${locale}`);
    await page.locator(".actions.small button").last().click();
    await page.locator(".hero").waitFor();
    await check(page, `start-${locale}`);
    await choose(page, letterbox);
    await page.getByRole("button", { name: "م", exact: true }).click();
    const [first, last] = [
      await page.locator(".tile.filled").boundingBox(),
      await page.locator(".tile").last().boundingBox(),
    ];
    assert.ok(first.x > last.x);
    await page.dispatchEvent("body", "keydown", { key: "لا" });
    await page.locator(".key.miss").nth(1).waitFor();
    await check(page, `arabic-${locale}`);
  }
});

test("the page says why it cannot go on", async (t) => {
  const server = await serve(t, LISTS, ["--max-players", "1"]);
  const first = await open(await device(t), server.url);
  await choose(first, "Hangman");
  await sees(first, "7 lives");
  const second = await open(await device(t, { locale: "de" }), server.url);
  await sees(second, "Der Server ist voll");
  await check(second, "full");
  await second.getByLabel("Sprache").selectOption("Français");
  await sees(second, "Le serveur est plein");

  const filtered = await device(t, { expected: /WebSocket/ });
  await filtered.addInitScript(
    () =>
      (window.WebSocket = class extends WebSocket {
        constructor(url) {
          super(`${url}-blocked`);
        }
      }),
  );
  await sees(await open(filtered, server.url), "This network may block it");
});

test("no tap or key does what it was not meant for", async (t) => {
  const page = await open(await device(t), (await serve(t, LISTS)).url);
  await doubleTap(page, /^Hangman/);
  await sees(page, "7 lives");
  await press(page, "Hint");
  await sees(page, "6 lives");
  await page.keyboard.type(" z");
  await sees(page, "No z this time");
  await answer(page, "too long for this");
  await sees(page, "Type one letter");
  assert.equal(await page.locator("#guess").inputValue(), "too long for this");
  await sees(page, "5 lives");
  await page.getByLabel("Word list").selectOption("Easy words");
  await showsBoard(page, "blank, blank, blank, blank");
  await page.getByLabel("Word list").focus();
  await page.keyboard.type("pquit");
  await sees(page, "You got it!");
  await doubleTap(page, "Next word");
  await press(page, "q");
  await showsBoard(page, "q, blank, blank, blank");
  assert.equal(await page.locator(".key.hit, .key.miss").count(), 1);
  await press(page, "Back");
  await choose(page, "Hangman");
  await showsBoard(page, "blank, blank, blank, blank");
});

test("the daily puzzle is found as it was left, and counts for its own date", async (t) => {
  const context = await device(t);
  const page = await open(context, (await serve(t, LISTS)).url);
  await choose(page, "Daily puzzle");
  await press(page, "Hint");
  await page.keyboard.type("zqa");
  await sees(page, "Yes, a is there");
  await press(page, "Back");
  await choose(page, "Daily puzzle");
  await sees(page, "4 lives");
  await page.getByRole("button", { name: "z: not in the word" }).waitFor();
  const date = new Date().toISOString().slice(0, 10);
  await context.clock.setFixedTime(Date.now() + 86_400_000);
  await answer(page, "cafe noir");
  assert.match(await page.getByLabel("Share your result").inputValue(), new RegExp(`${date} .* 3 misses`));
});

test("the daily puzzle keeps totals, starting from an older page's streak, and counts down", async (t) => {
  const context = await device(t);
  // The server deals only dates that are today somewhere. UTC's yesterday is until 12:00, and its tomorrow from 10:00.
  const later = Date.now() + 13 * 3_600_000;
  const date = (days) => new Date(later + days * 86_400_000).toISOString().slice(0, 10);
  await context.clock.setFixedTime(`${date(-1)}T21:58:30Z`);
  const page = await open(context, (await serve(t, LISTS)).url);
  await page.evaluate(
    (date) => localStorage.setItem("hangman.1.daily", `{"date":"${date}","won":true,"misses":2,"streak":2}`),
    date(-2),
  );
  const figures = () => page.locator(".totals dd, .chart td").allInnerTexts();
  await choose(page, "Daily puzzle");
  await sees(page, "7 lives");
  await page.keyboard.type("zcafenoir");
  await sees(page, "Next puzzle in 2:01:30");
  assert.deepEqual(await figures(), ["3", "100%", "3", "3", "0", "1 (today)", "1", "0", "0", "0", "0"]);
  await check(page, "daily-totals");

  await context.clock.setFixedTime(`${date(0)}T00:00:01Z`);
  await press(page, "Play today’s puzzle");
  await press(page, "Give up");
  await press(page, "Yes, show the answer");
  await sees(page, "Next puzzle in 23:59:59");
  await page.reload();
  await sees(page, "Best streak");
  assert.deepEqual(await figures(), ["4", "75%", "0", "3", "0", "1", "1", "0", "0", "0", "0"]);
  await page.getByLabel("Language").selectOption("ar");
  await sees(page, "أطول سلسلة");
  await check(page, "daily-totals-arabic");
});

test("one's own words are played alone, as hangman or spelt, and outlast a reload", async (t) => {
  const page = await open(await device(t), (await serve(t, LISTS)).url);
  await sees(page, "Practise a list");
  await check(page, "start-alone");
  await choose(page, "My own words");
  await page.getByLabel("Type or paste").check();
  await page.getByLabel("One word on each line").fill("otter - It swims");
  await page.getByLabel("Guess it letter by letter").check();
  await check(page, "practice-setup");
  await press(page, "Start");
  await sees(page, "It swims");
  await press(page, "t");
  await showsBoard(page, "blank, t, t, blank, blank");
  await page.reload();
  await press(page, "z");
  await sees(page, "6 lives");
  await check(page, "practice");
  await answer(page, "otter");
  await sees(page, "You got it!");
  await press(page, "Next word");
  await sees(page, "Word 2");
  await press(page, "Give up");
  await press(page, "Yes, show the answer");
  await showsBoard(page, "otter");
  await page.reload();
  await showsBoard(page, "otter");
  await press(page, "Back");

  await choose(page, "My own words");
  await page.getByLabel("Type the whole word").check();
  await press(page, "Start");
  await spell(page, "oter");
  await sees(page, "Not quite");
  await answer(page, "otter");
  await sees(page, "You typed");
  await check(page, "practice-spelt");
  const other = await open(page.context(), page.url());
  await sees(other, "Play on your own");
});

test("a challenge link may end in a full stop, and Back leaves it", async (t) => {
  const server = await serve(t, LISTS, ["--game", "letterbox"]);
  const page = await open(await device(t), server.url);
  await page.locator(".choice.hangman").waitFor({ state: "detached" });
  await choose(page, "Letterbox");
  await press(page, "Challenge");
  const box = page.getByLabel("Send this puzzle");
  const link = await box.inputValue();
  const { y, height } = await box.boundingBox();
  assert.ok(y + height <= PHONE.height + 1);
  const friend = await open(await device(t), `${link}.`);
  await showsBoard(friend, "blank, blank, blank, blank");
  await friend.goBack();
  await sees(friend, "Play on your own");
});
