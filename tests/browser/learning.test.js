// A child who learns their words, with the aids that their teacher has given them.

import assert from "node:assert/strict";
import test from "node:test";
import {
  botWith,
  cellsOf,
  check,
  deskWith,
  device,
  eventually,
  fits,
  folder,
  giveVoices,
  loadedBytes,
  open,
  press,
  said,
  sees,
  serve,
  serveKept,
  spell,
  spellAll,
  teacherBy,
} from "./support/index.js";

const WORDS = [
  ["said", "She said hello."],
  ["was", "The past of is"],
  ["they", "Here they come."],
];

/** Sets practice of those words for `desk`, with further `settings`. */
const set = (desk, settings) =>
  desk.ask("POST", "/homework", {
    settings: { title: "Week 1", speech: "en-GB", ...settings },
    words: WORDS,
  });

/** Presses the one main button of `page`. */
const goOn = (page) => page.locator("main .button.main").click();

/** Taps `word` on the keys of `page`, and has it checked. */
async function tap(page, word) {
  for (const letter of word) await press(page, letter);
  await goOn(page);
}

/** What `page` says when its instruction is pressed. */
async function instruction(page) {
  await press(page, "What do I do?");
  return (await said(page)).at(-1);
}

test("a child who cannot read gets from their card to the end by the main button, keys and sound", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann", "Bo"]);
  await set(desk, { learn: "on", rescue: "copy" });
  const teacher = await teacherBy(t, desk.link);
  await teacher.goto(`${server.url}#/class/${desk.id}/pupils`);
  await press(teacher, "Help with reading");
  await teacher.getByLabel("Keys for the whole class").selectOption("alphabet");
  await teacher.getByLabel("Ann: Tinted page").check();
  await teacher.getByLabel("Ann: Larger type").check();
  await teacher.getByLabel("Bo: Keys").selectOption("keyboard");
  await check(teacher, "aids");
  await eventually(async () =>
    assert.deepEqual(
      (await desk.ask("GET", "")).pupils.map(({ aids }) => aids),
      [{ large: true, tint: true, keys: "alphabet" }, { keys: "keyboard" }],
    ),
  );

  const context = await giveVoices(await device(t, { viewport: { width: 768, height: 1024 } }), "en-GB");
  const bytes = loadedBytes(context);
  const ann = await open(context, `${server.url}#card=${desk.cards.Ann}`);
  assert.equal(await instruction(ann), "en-GB: Hello, Ann! Press the big coloured button.");
  await check(ann, "learn-home");
  await ann.locator(".choice").click();
  await sees(ann, "Look at the word");
  assert.deepEqual((await said(ann)).slice(1), ["en-GB: said", "en-GB: She said hello.", "en-GB: said"]);
  assert.match(await instruction(ann), /Then press the blue button to cover it/);
  await check(ann, "learn-look");
  await goOn(ann);
  await sees(ann, "She ___ hello.");
  await check(ann, "learn-write");
  await tap(ann, "sed");
  await sees(ann, "Letters that you had right: 2");
  await check(ann, "learn-wrong");
  await goOn(ann);
  await press(ann, "x");
  await press(ann, "Rub out");
  await tap(ann, "said");
  await sees(ann, "That is right!");
  await check(ann, "learn-right");
  for (const word of ["was", "they"]) {
    await goOn(ann);
    await ann.getByRole("img", { name: word }).waitFor();
    await ann.reload();
    await goOn(ann);
    await tap(ann, word);
    await sees(ann, "That is right!");
  }
  await goOn(ann);
  await sees(ann, "Learned: 0 of 3");
  await tap(ann, "said");
  await sees(ann, "You got it!");
  await goOn(ann);
  await sees(ann, "The past of is");
  assert.deepEqual((await said(ann)).slice(-2), ["en-GB: said", "en-GB: was"]);
  await check(ann, "practice-keys");
  await tap(ann, "woz");
  await sees(ann, "Good try!");
  await check(ann, "practice-copy");
  await goOn(ann);
  for (const word of ["was", "they", "was"]) {
    await tap(ann, word);
    await ann.locator(".confetti").waitFor({ state: "attached" });
    await goOn(ann);
  }
  await sees(ann, "You can spell 3 words now.");
  await check(ann, "learn-ending");
  await press(ann, "Games");
  await check(ann, "learn-games");
  await press(ann, "Letterbox");
  await ann.locator("#guess").waitFor();
  await check(ann, "learn-game");
  assert.ok((await bytes()) > 0);

  await ann.goto(`${server.url}#card=${desk.cards.Bo}`);
  await sees(ann, "Hello, Bo!");
  assert.equal(await ann.evaluate(() => document.documentElement.dataset.aids), "keys");
  await ann.setViewportSize({ width: 360, height: 640 });
  await ann.locator(".choice").click();
  await press(ann, "Practise");
  await sees(ann, "Learned: 0 of 3");
  assert.equal((await ann.locator(".key-row").first().innerText()).replace(/\s/g, ""), "qwertyuiop");
  await check(ann, "practice-keyboard");

  await teacher.goto(`${server.url}#/class/${desk.id}/work/1/report`);
  await sees(teacher, "Used the learning step");
  assert.deepEqual(
    (await cellsOf(teacher, ".pupils")).slice(1).map((row) => [row[0], row[2]]),
    [
      ["Ann", "Yes"],
      ["Bo", "Yes"],
    ],
  );
  assert.equal((await desk.ask("GET", "/markbook")).columns[0].cells[1001].right, 2);
});

test("a child who learns their words loads under 40 KB, in any language", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann"]);
  await set(desk, { learn: "on" });
  for (const locale of ["es", "de", "ar"]) {
    const context = await device(t, { locale });
    const bytes = loadedBytes(context);
    const ann = await open(context, `${server.url}#card=${desk.cards.Ann}`);
    await ann.locator(".choice").click();
    await ann.locator(".stages").waitFor();
    t.diagnostic(`${locale}: ${await bytes()} bytes`);
    assert.ok((await bytes()) < 40_000);
    await check(ann, `learn-${locale}`);
  }
});

test("older homework gets a learning step when its teacher says so, and a child's page has their review", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann", "Bo"]);
  await set(desk, {});
  const bot = await botWith(t, server, desk.cards.Ann);
  await bot.ask("/work 1");
  await spellAll(bot, ["sed", "woz", "they"]);
  const teacher = await teacherBy(t, desk.link);
  await teacher.goto(`${server.url}#/class/${desk.id}/work/1/words`);
  await teacher.getByLabel("Let pupils learn the words first").check();
  await sees(teacher, "Saved");
  const bo = await open(await device(t), `${server.url}#card=${desk.cards.Bo}`);
  await bo.locator(".choice").click();
  await press(bo, "Cover it");
  await spell(bo, "said");
  await sees(bo, "That is right!");

  await teacher.goto(`${server.url}#/class/${desk.id}/pupil/1001`);
  await press(teacher, "Take said out of review");
  await check(teacher, "child-review");
  await press(teacher, "Take it out");
  await eventually(async () =>
    assert.deepEqual(await teacher.locator(".in-review b").allInnerTexts(), ["was"]),
  );
  await teacher.goto(`${server.url}#/class/${desk.id}`);
  await teacher.getByLabel("Bring missed words back").click();
  await eventually(async () => (await desk.ask("GET", "")).has_review === false);
});

test("a child with fewer words has a shorter paper, and a mark out of those", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann", "Bo"]);
  await desk.ask("POST", "/pupils", { action: "aid", aids: [[1001, { words: 2 }]] });
  await set(desk, { kind: "test" });
  const teacher = await teacherBy(t, desk.link);
  await teacher.goto(`${server.url}#/class/${desk.id}/paper/1`);
  await teacher.getByLabel("Ann: was").click();
  await teacher.getByLabel("Bo: was").click();
  assert.deepEqual(
    (await cellsOf(teacher, ".papers")).slice(1).map((row) => row.at(-1)),
    ["1 of 2", "2 of 3"],
  );
  await press(teacher, "Save the marks");
  await teacher.waitForURL(/report/);
  const { cells } = (await desk.ask("GET", "/markbook")).columns[0];
  assert.deepEqual(
    Object.values(cells).map(({ right, words }) => [right, words]),
    [
      [1, 2],
      [2, 3],
    ],
  );
});

test("a missed word is behind the child's card a week later", async (t) => {
  const flags = ["--state", `${folder()}/state`];
  const first = await serve(t, null, flags);
  const desk = await deskWith(first, ["Ann"]);
  await set(desk, { learn: "on" });
  const bot = await botWith(t, first, desk.cards.Ann);
  await bot.ask("/work 1");
  await spellAll(bot, ["sed", "was", "they", "said"]);
  await first.stop("SIGTERM");
  const server = await serve(t, null, flags, 0, {
    LD_PRELOAD: "/usr/$LIB/faketime/libfaketimeMT.so.1",
    FAKETIME: "+8d",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
  });
  const ann = await open(await giveVoices(await device(t), "en-GB"), `${server.url}#card=${desk.cards.Ann}`);
  await sees(ann, "Words to try again");
  await check(ann, "review-home");
  await ann.locator(".choice.first").click();
  await sees(ann, "She ___ hello.");
  await check(ann, "review-word");
  await spell(ann, "said");
  await press(ann, "See how I did");
  await sees(ann, "You can spell 1 word now.");
  await check(ann, "review-ending");
  await goOn(ann);
  await sees(ann, "Hello, Ann!");
  assert.deepEqual(await ann.locator(".choice b").allInnerTexts(), ["Week 1"]);
});

test("on a phone the keys fit and give capitals, and the main button never goes round for ever", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann"]);
  await desk.ask("POST", "/pupils", { action: "aid", aids: [[1001, { keys: "alphabet", large: true }]] });
  const words = [
    ["Monday", "We go swimming with the whole class on Monday."],
    ["said", "She said hello."],
  ];
  await desk.ask("POST", "/homework", { settings: { speech: "en-GB", learn: "on", rescue: "copy" }, words });
  const ann = await open(await giveVoices(await device(t), "en-GB"), `${server.url}#card=${desk.cards.Ann}`);
  await ann.locator(".choice").click();
  for (let round = 0; round < 2; round++) {
    await goOn(ann);
    await ann.locator(".keys").waitFor();
    await fits(ann, ".keys");
    await tap(ann, "mun");
    await sees(ann, "Good try!");
  }
  await goOn(ann);
  await sees(ann, "She said hello.");
  await press(ann, "Practise");
  await sees(ann, "Learned: 0 of 2");
  await fits(ann, ".keys");
  await check(ann, "phone-keys");
  await tap(ann, "mun");
  await press(ann, "Cover it");
  await sees(ann, "Write the word");
  await ann.reload();
  await press(ann, "Capital letter");
  await tap(ann, "Monday");
  await sees(ann, "That is right!");
  await goOn(ann);
  await sees(ann, "She ___ hello.");
  await sees(ann, "Learned: 0 of 2");
});

test("the letters that were right come before the rescue", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann"]);
  await set(desk, {});
  const ann = await open(await device(t), `${server.url}#card=${desk.cards.Ann}`);
  await ann.locator(".choice").click();
  await spell(ann, "sed");
  await sees(ann, "Letters that you had right: 2");
  assert.equal(await ann.locator(".so-far del").innerText(), "e");
  await check(ann, "rescue-praise");
});

test("the projector does not show who has fewer words by their finishing first", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, ["Ann", "Bo"]);
  await desk.ask("POST", "/pupils", { action: "aid", aids: [[1001, { words: 1 }]] });
  await set(desk, { kind: "test", opens: "now" });
  const sit = async (name, attempts) => {
    const bot = await botWith(t, server, desk.cards[name]);
    await bot.ask("/work 1");
    await spellAll(bot, attempts);
  };
  await sit("Ann", ["said"]);
  const teacher = await teacherBy(t, desk.link);
  await teacher.goto(`${server.url}#/class/${desk.id}/test/1`);
  const shows = (state, names) =>
    eventually(async () =>
      assert.deepEqual(await teacher.locator(`[data-key=${state}] .chip`).allInnerTexts(), names),
    );
  await shows("unfinished", ["Ann"]);
  await sit("Bo", ["said", "was", "they"]);
  await shows("finished", ["Ann", "Bo"]);
});
