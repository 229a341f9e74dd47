// Spelling, alone and in a class.

import assert from "node:assert/strict";
import test from "node:test";
import {
  PROJECTOR,
  answer,
  check,
  codeOn,
  device,
  downloaded,
  giveVoices,
  joinAs,
  open,
  press,
  said,
  sees,
  serve,
  spell,
  toSetup,
} from "./support/index.js";

test("in a spelling lesson only the projector has the word, and the first attempt is the mark", async (t) => {
  const server = await serve(t);
  const teacher = await open(await giveVoices(await device(t, { viewport: PROJECTOR }), "fr-FR"), server.url);
  await toSetup(teacher);
  await teacher.getByText("Type or paste").click();
  await teacher.locator(".typed").fill("école");
  await teacher.getByRole("radio", { name: /^Spelling/ }).check();
  await teacher.getByLabel("Say the words in").selectOption("en");
  await sees(teacher, "This computer has no voice for that language.");
  await teacher.getByLabel("Say the words in").selectOption("off");
  await press(teacher, "Open the class");
  await sees(teacher, "Some words have no clue");
  await teacher.getByLabel("Say the words in").selectOption("fr-FR");
  await check(teacher, "spelling-setup");
  await press(teacher, "Open the class");

  const link = `${server.url}#join=${await codeOn(teacher)}`;
  const [phone, frames] = [await device(t), []];
  phone.on("page", (page) =>
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => frames.push(payload))),
  );
  const [ann, bo] = [await joinAs(phone, link, "Ann"), await joinAs(await device(t), link, "Bo")];
  await press(teacher, "Start");
  await press(teacher, "Hear it again");
  assert.deepEqual(await said(teacher), ["fr-FR: école", "fr-FR: école"]);
  const box = ann.locator("[name=attempt]:focus");
  for (const [name, value] of Object.entries({
    spellcheck: "false",
    autocorrect: "off",
    autocomplete: "off",
  }))
    assert.equal(await box.getAttribute(name), value);
  assert.ok(frames.length > 0 && !frames.join().includes("école"));
  await check(ann, "spelling-pupil");

  await spell(bo, "ecole");
  await sees(teacher, "1 of 2 have answered");
  assert.doesNotMatch(await teacher.locator("body").innerHTML(), /cole|class="tile/);
  await check(teacher, "spelling-projector");
  await answer(bo, "école");
  await sees(bo, "You found it");
  await spell(ann, "École");
  await sees(bo, "Spelt right by 1 of 2");
  assert.deepEqual(await bo.locator("del, ins").allInnerTexts(), ["e", "é"]);
  await check(bo, "spelling-results");
  await ann.locator(".podium .place0", { hasText: "(you)" }).waitFor();

  await press(teacher, "Report with real names");
  await sees(teacher, "What each pupil first typed");
  await check(teacher, "spelling-report");
  const { rows } = await downloaded(teacher, "Download the report");
  assert.deepEqual(
    rows
      .slice(1)
      .map((row) => [row[0], row[9]])
      .sort(),
    [
      ["Ann", "✓ École"],
      ["Bo", "✗ ecole"],
    ],
  );

  await press(teacher, "Back to the class");
  await press(teacher, "Words and settings");
  await teacher.getByRole("radio", { name: /^Everyone at once/ }).check();
  assert.equal(await teacher.getByLabel("Accents in your own words").inputValue(), "loose");
});

test("spelling alone says each word once, and a word such as help is an attempt", async (t) => {
  const server = await serve(t, { "animals.txt": "clue|word\nIt hoots|owl\n" });
  const page = await open(await giveVoices(await device(t), "de-DE", "en-US"), server.url);
  await page.getByRole("button", { name: /^Spelling/ }).click();
  await sees(page, "It hoots");
  await check(page, "spelling-alone");
  await spell(page, "help");
  await sees(page, "Not quite");
  await answer(page, "owl");
  await sees(page, "Played: 1 · Won: 0");
  await page.getByLabel("Say the words in").selectOption("de-DE");
  await press(page, "Next word");
  await spell(page, "OWL!");
  await sees(page, "Played: 2 · Won: 1");
  assert.deepEqual(await said(page), ["en-US: owl", "de-DE: owl"]);
});
