// What a lesson's screens wait for, and what they tell of turns, teams and links.

import assert from "node:assert/strict";
import test from "node:test";
import { PROJECTOR, answer, check, classOf, device, fits, joinAs, press, sees } from "./support/index.js";

test("until the teacher goes on, the last word stays on the projector", async (t) => {
  const { teacher, link } = await classOf(t, "owl - It hoots", { "Pause between words": "off" });
  const pupil = await joinAs(await device(t), link, "Ann");
  await press(teacher, "Start");
  await answer(pupil, "owl");
  await sees(teacher, "The answer");
  // A pupil's page goes on by itself, after the time that the projector would have waited.
  await sees(pupil, "Well played!");
  await pupil.waitForTimeout(500);
  await press(teacher, "Go to the podium");
  await sees(teacher, "Well played!");
});

test("the teacher guesses for a team with no phone, and a pupil sees their turn and their new team", async (t) => {
  const { teacher, link } = await classOf(t, "owl - It hoots", { "Take turns": true, Teams: "2" });
  const pupil = await joinAs(await device(t), link, "Ann");
  await press(teacher, "Start");
  await press(pupil, "o");
  await sees(teacher, "Next to guess: Triangles");
  await sees(pupil, "Next to guess: Triangles");
  await pupil.keyboard.type("w");
  await sees(pupil, "Wait for your turn");
  await press(teacher, "Pass the turn on");
  await sees(pupil, "Your turn");
  assert.equal(await pupil.getByText("Wait for your turn").count(), 0);
  await press(pupil, "z");
  await sees(teacher, "Next to guess: Triangles");
  await teacher.keyboard.type("w");
  await teacher.locator(".teams .chip", { hasText: /Triangles1/ }).waitFor();
  await answer(pupil, "owl");
  await sees(pupil, "Well played!");

  await press(teacher, "Players");
  await press(teacher, "Deal the teams again");
  await teacher.locator(".pick").click();
  await teacher.getByRole("button", { name: /^Move here/ }).click();
  await sees(pupil, "Your team: Triangles");
  await check(pupil, "new-team");
});

test("six teams and a long clue fit a small projector", async (t) => {
  const clue =
    "A long and winding clue that a teacher has copied from a dictionary, with all of its detail, ".repeat(2);
  const settings = { Teams: "6", "Pause between words": "off" };
  const { teacher, fill } = await classOf(
    t,
    `photosynthesis - ${clue}\nphotosynthesis - ${clue}again`,
    settings,
  );
  const pupils = await fill(24);
  await press(teacher, "Start");
  await teacher.locator(".race").waitFor();
  await check(teacher, "six-teams-round");
  const top = () => teacher.locator(".toolbar").evaluate((element) => element.getBoundingClientRect().top);
  const bottom = () =>
    teacher.locator(".stage").evaluate((element) => element.getBoundingClientRect().bottom + scrollY);
  assert.ok((await bottom()) <= (await top()), `${await bottom()} ${await top()}`);
  for (const pupil of pupils) pupil.send("photosynthesis");
  await sees(teacher, "The answer");
  await check(teacher, "six-teams-results");
  await teacher.setViewportSize(PROJECTOR);
  await fits(teacher, ".stage");
  assert.ok((await bottom()) <= (await top()), `${await bottom()} ${await top()}`);
});

test("the page says where a link works, unless that is everywhere", async (t) => {
  const { teacher } = await classOf(t, "owl");
  const note = (link) => import("./ui/reach.js").then(({ reachNote }) => reachNote(link).textContent ?? "");
  for (const [hosts, expected] of [
    ["localhost 127.0.0.1 [::1]", /^Only this computer/],
    ["192.168.1.9 10.0.0.2 172.20.1.1 [fd00::1] laptop pc.local", /only on this network/],
    ["words.school.example 172.32.0.1 10.example.org [2001:db8::1]", /^$/],
  ])
    for (const host of hosts.split(" "))
      assert.match(await teacher.evaluate(note, `http://${host}:8323/`), expected, host);
  await teacher.evaluate(async () => {
    const { state, changed } = await import("./core/index.js");
    changed(Object.assign(state, { page: "http://192.168.1.9:8323/" }));
  });
  await sees(teacher, "only on this network");
  await check(teacher, "lobby-network");
  await press(teacher, "More");
  await press(teacher, "Private link");
  await sees(teacher, "only on this network");
});
