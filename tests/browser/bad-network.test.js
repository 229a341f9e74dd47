import assert from "node:assert/strict";
import test from "node:test";
import { network } from "./support/network.js";
import {
  answer,
  check,
  codeOn,
  device,
  doubleTap,
  downloaded,
  joinAs,
  open,
  press,
  sees,
  serve,
  showsBoard,
  teacherAt,
  upload,
} from "./support/index.js";
import { workbook } from "./support/workbook.js";

const WORDS = { "It hoots": "owl", "It barks": "dog", "It lays eggs": "hen", "It purrs": "cat" };
/** Letters that are in none of them. */
const WRONG = [..."zqxjkv"];
const LAG = 75;
const expected = /WebSocket/;

/** A pupil behind a link of their own, with the test's count of what they have done. */
async function pupilAt(t, server, code, name) {
  const link = await network(t, server, LAG);
  const page = await joinAs(await device(t, { expected }), `${link.url}#join=${code}`, name);
  const count = { misses: 0, solved: [] };
  return {
    name,
    link,
    page,
    count,
    /** Taps `n` wrong letters on a fresh board, and sees them charged. */
    async miss(n) {
      await sees(page, "7 lives");
      for (const letter of WRONG.slice(0, n)) await press(page, letter);
      await sees(page, `${7 - n} lives`);
      count.misses += n;
    },
    solve: (word) => (count.solved.push(word), answer(page, word)),
  };
}

test("a lesson from a workbook is fair on links that lag, stall and drop", async (t) => {
  const server = await serve(t);
  const teachersLink = await network(t, server, LAG);
  const teacher = await teacherAt(t, teachersLink.url, { expected });
  await teacher.getByLabel("From a file").check();
  await upload(teacher, "Farm.xlsx", workbook({ Animals: [["Clue", "Word"], ...Object.entries(WORDS)] }));
  await sees(teacher, "Ready to play: 4 words");
  await press(teacher, "Open the class");
  const code = await codeOn(teacher);
  const pupils = await Promise.all([1, 2, 3, 4, 5].map((n) => pupilAt(t, server, code, `Pupil ${n}`)));
  const [first, second, third] = pupils;
  const played = [];

  /** Waits until `present` have the next word, and gives it. */
  async function nextWord(present = pupils) {
    for (const { page } of [{ page: teacher }, ...present])
      await sees(page, `Word ${played.length + 1} of 4`);
    played.push(WORDS[await teacher.locator("h1").innerText()]);
    return played.at(-1);
  }

  await t.test("a double tap on Start does not go on to show the answer", async () => {
    await sees(teacher, "5 pupils have joined");
    await doubleTap(teacher, "Start");
    const word = await nextWord();
    await Promise.all(pupils.map((pupil, n) => pupil.miss(n % 3).then(() => pupil.solve(word))));
    await sees(teacher, "Solved by 5 of 5");
    await doubleTap(teacher, "Next word");
  });

  await t.test("taps that are stalled across the end of a word wait, and then cost nothing", async () => {
    const word = await nextWord();
    await first.miss(1);
    first.link.stall();
    for (const letter of WRONG.slice(1)) await press(first.page, letter);
    await first.page.getByRole("button", { name: "v: being sent" }).waitFor();
    await sees(first.page, "Sending…");
    await Promise.all(pupils.slice(1).map((pupil) => pupil.solve(word)));
    await sees(teacher, "Solved by 4 of 5");
    await press(teacher, "Show the answer");
    await press(teacher, "Next word");
    await nextWord(pupils.slice(1));
    first.link.release();
    await sees(first.page, "Word 3 of 4");
    await first.miss(2);
  });

  await t.test("Show the answer does nothing once the last pupil has solved it", async () => {
    teachersLink.stall();
    await Promise.all(pupils.map((pupil) => pupil.solve(played.at(-1))));
    await sees(first.page, "Solved by 5 of 5");
    await press(teacher, "Show the answer");
    teachersLink.release();
    await sees(teacher, "That came too late");
    await showsBoard(teacher, played.at(-1));
    await press(teacher, "Next word");
  });

  await t.test("a drop loses neither a win that arrived nor a life for a tap that did not", async () => {
    const word = await nextWord();
    second.link.stall(["down"]);
    await second.solve(word);
    await sees(teacher, "Solved by 1 of 5");
    second.link.drop();
    await sees(second.page, "You got it!");
    third.link.stall();
    await press(third.page, "v");
    third.link.drop();
    await third.page.getByRole("button", { name: "v", exact: true }).waitFor();
    await third.miss(1);
    await Promise.all(pupils.filter((pupil) => pupil !== second).map((pupil) => pupil.solve(word)));
    await press(teacher, "Go to the podium");
    await sees(teacher, "Well played!");
  });

  await t.test("the report agrees with the test's own count", async () => {
    await press(teacher, "Report with real names");
    const { name, rows } = await downloaded(teacher, "Download the report");
    assert.match(name, /^Report Farm \d{4}-\d\d-\d\d\.xlsx$/);
    assert.deepEqual(rows[0], [
      "Name",
      "Shown as",
      "Solved",
      "Played",
      "Misses",
      "Points",
      ...played,
      "Note",
      "ID",
    ]);
    assert.deepEqual(
      rows
        .slice(1)
        .map((row) => [row[0], ...[...row.slice(2, 5), ...row.slice(6, 10)].map(Number)])
        .sort(),
      pupils.map(({ name, count: { solved, misses } }) => [
        name,
        solved.length,
        4,
        misses,
        ...played.map((word) => Number(solved.includes(word))),
      ]),
    );
  });
});

test("a silent link is noticed, and so is a reconnection that is never answered", async (t) => {
  const link = await network(t, await serve(t, { "words.txt": "quit" }));
  const context = await device(t, { expected });
  await context.clock.install();
  const page = await open(context, link.url);
  await page.getByRole("button", { name: "Letterbox" }).click();
  await press(page, "q");
  await showsBoard(page, "q, blank, blank, blank");
  link.stall();
  const attempt = link.nextConnection();
  await context.clock.runFor(15_000);
  await sees(page, "Connection lost. Trying again…");
  await answer(page, "quit");
  await check(page, "offline");
  await attempt;
  link.forget();
  await context.clock.runFor(8_000);
  await page.getByText("Connection lost").waitFor({ state: "hidden" });
  assert.equal(await page.locator("#guess").inputValue(), "quit");
  await press(page, "u");
  await showsBoard(page, "q, u, blank, blank");
});

test("a win whose reply is lost counts once", async (t) => {
  const server = await serve(t, { "words.txt": "quit" });
  const link = await network(t, server);
  const page = await open(await device(t, { expected }), link.url);
  await page.getByRole("button", { name: "Daily puzzle" }).click();
  await sees(page, "7 lives");
  const reply = link.nextHeld();
  link.stall(["down"]);
  await answer(page, "quit");
  await reply;
  link.drop();
  await page.locator(".totals div", { hasText: /^Streak1$/ }).waitFor();
  await page.reload();
  await press(page, "Back");
  await sees(page, "Played: 1 · Won: 1");
  await sees(page, "Done for today");
});
