import assert from "node:assert/strict";
import test from "node:test";
import {
  answer,
  check,
  classOf,
  device,
  doubleTap,
  downloaded,
  eventually,
  fits,
  joinAs,
  press,
  sees,
} from "./support/index.js";

const WORDS = "owl - Hoots\ncat - Purrs\nfox - Red";
const texts = async (page, selector) =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
/** Waits until what `selector` finds has the `expected` texts. */
const has = (page, selector, expected) =>
  eventually(async () => assert.deepEqual(await texts(page, selector), expected));
const sizes = (page) =>
  page.locator(".team").evaluateAll((teams) => teams.map((team) => team.querySelectorAll(".chip").length));

test("teams race for their mean, a pupil is moved, and the report has them", async (t) => {
  const { teacher, fill, link } = await classOf(t, WORDS, {
    Teams: "2",
    "Order of the words": "listed",
    "Pause between words": "off",
  });
  const pupil = await joinAs(await device(t), link, "Pupil");
  await sees(pupil, "Your team: Circles");
  const others = await fill(3);
  await eventually(async () => assert.deepEqual(await sizes(teacher), [2, 2]));
  const alias = (await pupil.locator("h1").innerText()).replace("You are ", "");
  await press(teacher, alias);
  await check(teacher, "teams-lobby");
  await press(teacher, `Move here: ${alias}, Triangles`);
  await sees(pupil, "Your team: Triangles");
  assert.equal(await pupil.locator("#spoken").textContent(), "Your team: Triangles");
  await check(pupil, "teams-waiting");

  await press(teacher, "Words and settings");
  await teacher.getByLabel("Lives").selectOption("10");
  await check(teacher, "teams-setup");
  await press(teacher, "Save");
  await eventually(async () => assert.deepEqual(await sizes(teacher), [1, 3], "saving deals nobody again"));

  await press(teacher, "Start");
  await sees(pupil, "Hoots");
  await check(pupil, "teams-race-pupil");
  await check(teacher, "teams-race");
  await answer(pupil, "owl");
  await sees(teacher, "Solved by 1 of 4");
  await press(teacher, "Show the answer");
  await sees(pupil, "Wait for the next word.");
  const [gain] = await texts(pupil, ".you .gain");
  const mean = Number((gain / 3).toFixed(2));
  assert.ok(!Number.isInteger(mean), `${gain}`);
  await has(teacher, ".teams .chip", ["Circles 0", `Triangles ${mean}`]);
  await has(pupil, ".teams .chip", ["Circles 0", `Triangles (you) ${mean}`]);
  await check(teacher, "teams-results");
  await fits(teacher, ".toolbar");

  await press(teacher, "Next word");
  await others[0].until("Purrs");
  await press(teacher, "Show the answer");
  await press(teacher, "Go to the podium");
  await has(teacher, ".step .name", ["Triangles"]);
  await check(teacher, "teams-podium");
  await has(pupil, ".step .name", ["Triangles"]);
  await pupil.getByLabel("Language").selectOption("de");
  await has(pupil, ".step .name", ["Dreiecke"]);
  await sees(pupil, `${mean} Punkte`.replace(".", ","));
  await check(pupil, "teams-podium-pupil");

  await press(teacher, "Report with real names");
  await has(teacher, "[aria-label=Teams] tbody tr", [`Triangles ${mean}`, "Circles 0"]);
  await check(teacher, "teams-report");
  const { rows } = await downloaded(teacher, "Download the report");
  assert.deepEqual(
    [rows[0], rows.find(([name]) => name === "Pupil")].map((row) => row.slice(-4, -2)),
    [
      ["Team", "Team’s points"],
      ["Triangles", `${mean}`],
    ],
  );
  await press(teacher, "Back to the class");
  await press(teacher, "Players");
  await press(teacher, "Deal the teams again");
  await eventually(async () => assert.deepEqual(await sizes(teacher), [2, 2]));
});

test("with no devices the teacher guesses for each team, and the projector keeps the score", async (t) => {
  const { teacher } = await classOf(t, "banana", { "Take turns": true, Teams: "3" });
  await press(teacher, "Start");
  await sees(teacher, "Next to guess: Circles");
  await press(teacher, "a");
  await sees(teacher, "Next to guess: Triangles");
  await doubleTap(teacher, "Pass the turn on");
  await has(teacher, ".teams [aria-current]", ["Squares 0"]);
  await press(teacher, "n");
  await has(teacher, ".teams .chip", ["Circles 3", "Triangles 0", "Squares 2"]);
  await check(teacher, "teams-blackboard");
  await fits(teacher, ".teams");
  await press(teacher, "b");
  await has(teacher, ".step .name", ["Circles", "Squares"]);
});

test("eight teams of a full class fit the projector, in Arabic too", async (t) => {
  const { teacher, fill } = await classOf(t, "owl", { Teams: "8" });
  const pupils = await fill(32);
  await eventually(async () => assert.deepEqual(await sizes(teacher), Array(8).fill(4)));
  await check(teacher, "teams-eight");
  await fits(teacher, ".line-up");
  await press(teacher, "Start");
  for (const pupil of pupils) await pupil.until("Round 1");
  await teacher.getByLabel("Language").selectOption("ar");
  for (const [at, pupil] of pupils.entries()) [..."abcd".slice(at % 5), "owl"].forEach(pupil.send);
  await teacher.locator(".results").waitFor();
  await check(teacher, "teams-eight-results");
  await teacher.locator(".podium").waitFor();
  await check(teacher, "teams-eight-podium");
  await fits(teacher, ".finale");
});

test("the teacher stops the clock, and a seeded match is played again in its order", async (t) => {
  const words = [..."abcdefghijkl"].map((letter) => `${letter}x - Clue ${letter}`).join("\n");
  const { teacher, link } = await classOf(t, words, {
    "Length of a game": "5",
    "Order of the words": { label: "Same shuffle every game" },
    "Pause between words": "30",
  });
  const pupil = await joinAs(await device(t), link, "Pupil");
  await press(teacher, "Start");
  await doubleTap(teacher, "Stop the clock");
  await sees(pupil, "The clock is stopped");
  await check(teacher, "clock-held");
  assert.equal(await teacher.getByText("Paused until").count(), 0);
  await press(teacher, "Start the clock");
  await pupil.getByText("The clock is stopped").waitFor({ state: "detached" });

  async function match() {
    const clues = [];
    for (let round = 1; round <= 5; round++) {
      await sees(pupil, `Word ${round} of 5`);
      clues.push(await pupil.locator(".clue").innerText());
      await answer(pupil, `${clues.at(-1).at(-1)}x`);
      await press(teacher, round < 5 ? "Next word" : "Play again");
    }
    return clues;
  }
  assert.deepEqual(await match(), await match());
});

/** Has each page of `context` note the tones that it starts. */
const listenIn = (context) =>
  context.addInitScript(() => {
    const { start } = window.OscillatorNode.prototype;
    window.tones = [];
    window.OscillatorNode.prototype.start = function (time) {
      window.tones.push(this.frequency.value);
      start.call(this, time);
    };
  });
const tones = (page) => page.evaluate(() => window.tones.splice(0));
/** Waits until `page` has played just the `expected` tones since it was last asked. */
async function plays(page, expected) {
  await page.waitForFunction((count) => window.tones.length >= count, expected.length);
  assert.deepEqual(await tones(page), expected);
}

test("sound is on at the projector and off on a device, and each switch is remembered", async (t) => {
  const { teacher, link } = await classOf(t, "owl", { "Take turns": true, "Time for a word": "30" });
  await listenIn(teacher.context());
  await teacher.reload();
  const context = await device(t);
  await listenIn(context);
  const pupil = await joinAs(context, link, "Pupil");
  const isOn = (page) => page.getByRole("button", { name: "Sound" }).getAttribute("aria-pressed");
  assert.deepEqual([await isOn(teacher), await isOn(pupil)], ["true", "false"]);

  await press(teacher, "Start");
  await press(pupil, "o");
  await plays(teacher, [659, 880]);
  assert.deepEqual(await tones(pupil), []);
  await press(pupil, "Sound");
  await press(pupil, "z");
  await plays(pupil, [247, 196]);
  await plays(teacher, [247, 196]);
  await teacher.getByRole("timer", { name: /^5 seconds/ }).waitFor({ timeout: 60_000 });
  await plays(teacher, [1175]);
  await answer(pupil, "owl");
  await teacher.locator(".podium").waitFor();
  assert.deepEqual((await tones(teacher)).slice(-6), [523, 659, 784, 1047, 784, 1047]);

  await press(teacher, "Sound");
  for (const page of [teacher, pupil]) await page.reload();
  assert.deepEqual([await isOn(teacher), await isOn(pupil)], ["false", "true"]);
  await press(teacher, "Play again");
  await press(teacher, "w");
  await sees(teacher, "Yes, w is there");
  assert.deepEqual(await tones(teacher), []);
});
