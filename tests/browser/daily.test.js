// The daily puzzle across tabs, restarts and changes of list, and challenges.

import assert from "node:assert/strict";
import test from "node:test";
import { answer, choose, device, freePort, open, press, sees, serve, showsBoard } from "./support/index.js";

const LISTS = { "puzzles.txt": "clue|word\nIn a hall|coat hook" };
const kept = (page, key) => page.evaluate((key) => JSON.parse(localStorage[`hangman.1.${key}`]), key);

/** A new tab of `context` at the daily puzzle. */
async function daily(context, url) {
  const page = await open(context, url);
  await choose(page, "Daily puzzle");
  await page.locator(".table").waitFor();
  return page;
}

test("another tab never takes the day's board back, and a lost day stays lost", async (t) => {
  const [context, { url }] = [await device(t), await serve(t, LISTS)];
  const [first, second] = [await daily(context, url), await daily(context, url)];
  assert.equal(await first.getByRole("button", { name: "Challenge" }).count(), 0);
  await first.keyboard.type("zxq");
  await sees(second, "4 lives");
  await second.reload();
  await sees(second, "4 lives");
  await second.keyboard.type("wvbd");
  await sees(first, "Not this time");
  await press(first, "Challenge");
  await sees(await daily(context, url), "Not this time");
  assert.deepEqual(await kept(first, "record"), { rounds: 1, wins: 0, streak: 0 });
});

test("a tab with yesterday's puzzle leaves today's alone", async (t) => {
  const [context, { url }] = [await device(t), await serve(t, LISTS)];
  // Two dates that are both today somewhere.
  const later = Date.now() + 13 * 3_600_000;
  await context.clock.setFixedTime(later - 86_400_000);
  const old = await daily(context, url);
  await context.clock.setFixedTime(later);
  const fresh = await daily(context, url);
  await fresh.keyboard.type("zx");
  await sees(fresh, "5 lives");
  await answer(old, "coat hook");
  await press(old, "Play today’s puzzle");
  await sees(old, "5 lives");
  await answer(old, "coat hook");
  await sees(fresh, "You got it!");
  assert.deepEqual((await kept(old, "dailyTotals")).misses, [1, 0, 1, 0, 0, 0, 0]);
});

test("a tab that hears of a finished board before its totals does not count it again", async (t) => {
  const [context, { url }] = [await device(t), await serve(t, LISTS)];
  const [first, second] = [await daily(context, url), await daily(context, url)];
  await first.evaluate(() => {
    const key = "hangman.1.dailyBoard";
    localStorage[key] = localStorage[key].replace("playing", "won");
  });
  await sees(second, "You got it!");
  assert.equal(await second.evaluate(() => localStorage.getItem("hangman.1.record")), null);
});

test("a daily puzzle reopens with its hints and misses, or clean if its word has changed", async (t) => {
  const port = await freePort();
  const [context, server] = [await device(t, { expected: /WebSocket/ }), await serve(t, LISTS, [], port)];
  const page = await daily(context, server.url);
  for (const left of [6, 5]) await (await press(page, "Hint"), sees(page, `${left} lives`));
  await answer(page, "boat hook");
  await sees(page, "4 lives");
  await press(page, "Back");
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  await choose(page, "Daily puzzle");
  await showsBoard(page, "c, o, blank, blank, next word, blank, o, o, blank");
  await sees(page, "4 lives");
  assert.deepEqual(
    sent.filter((line) => line.startsWith("/at")),
    [],
  );
  await page.close();

  await server.stop("SIGTERM");
  await serve(t, { "puzzles.txt": "clue|word\nA pet|cod" }, [], port);
  const again = await daily(context, server.url);
  await showsBoard(again, "blank, blank, blank");
  await sees(again, "7 lives");
});

test("a daily puzzle that an older page kept opens as it was left", async (t) => {
  const [context, { url }] = [await device(t), await serve(t, LISTS)];
  const page = await open(context, url);
  const left = { date: new Date().toISOString().slice(0, 10), guesses: ["o", "z"], misses: 3, ending: null };
  await page.evaluate((left) => (localStorage["hangman.1.dailyBoard"] = left), JSON.stringify(left));
  await choose(page, "Daily puzzle");
  await showsBoard(page, "blank, o, blank, blank, next word, blank, o, o, blank");
  await sees(page, "4 lives");
});

test("typing a phrase presses no button, and an accent that does not combine goes", async (t) => {
  const page = await open(await device(t), (await serve(t, LISTS)).url);
  await choose(page, "Hangman");
  await page.getByRole("button", { name: "Hint" }).focus();
  await page.keyboard.press("Enter");
  await sees(page, "6 lives");
  await page.locator("body:not(.held)").waitFor();
  await page.keyboard.type("k h\n");
  await sees(page, "Yes, h is there");
  await sees(page, "6 lives");

  await page.dispatchEvent("body", "keydown", { key: "Dead" });
  await page.keyboard.insertText("^");
  await page.keyboard.insertText("z");
  await sees(page, "No z this time");
  assert.equal(await page.locator("#guess").inputValue(), "");

  await page.keyboard.type("coat");
  await page.locator("[data-next]:focus").waitFor();
  await page.keyboard.type(" hook\n");
  await press(page, "Challenge");
  await page.getByLabel("Send this puzzle").waitFor();
  await sees(page, "You got it!");
});

test("a challenge from spelling is spelt", async (t) => {
  const { url } = await serve(t, LISTS);
  const page = await open(await device(t), url);
  await choose(page, /^Spelling/);
  await press(page, "Challenge");
  const friend = await open(await device(t), await page.getByLabel("Send this puzzle").inputValue());
  await friend.locator("[name=attempt]").waitFor();
  await sees(friend, "In a hall");
});
