import assert from "node:assert/strict";
import test from "node:test";
import {
  answer,
  check,
  classOf,
  deleteClass,
  device,
  doubleTap,
  downloaded,
  fits,
  joinAs,
  open,
  press,
  sees,
  terminal,
} from "./support/index.js";

test("in turns a pupil's page asks for nothing, and the teacher can pass a turn on", async (t) => {
  const { teacher, fill, link } = await classOf(t, "giraffe - Tall", {
    "Take turns": true,
    "Time for a word": "off",
  });
  const [first] = await fill(2);
  const [context, sent] = [await device(t), []];
  context.on("page", (page) =>
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload))),
  );
  const pupil = await joinAs(context, link, "Pupil");
  await press(teacher, "Start");
  await sees(pupil, "’s turn");
  sent.length = 0;
  first.send("g");
  await sees(pupil, "found g");
  await answer(pupil, "giraffe");
  await sees(pupil, "Wait for your turn.");
  assert.equal(await pupil.locator("#guess").inputValue(), "giraffe");
  await doubleTap(teacher, "Pass the turn on");
  await sees(pupil, "Your turn");
  assert.deepEqual(
    sent.filter((line) => line !== "/ping"),
    [],
  );
  await pupil.reload();
  await sees(pupil, "Your turn");
  await answer(pupil, "giraffe");
  await pupil.locator(".meaning").getByText("Tall").waitFor();
});

test("a removed pupil's browser stays out, and no-shows go in one press", async (t) => {
  const { teacher, fill, link } = await classOf(t, "owl");
  const context = await device(t);
  const pest = await joinAs(context, link, "Pest");
  const alias = (await pest.locator("h1").innerText()).replace("You are ", "");
  await pest.close();
  for (const ghost of (await fill(4)).slice(1)) ghost.drop();
  await sees(teacher, "Remove 4 who left without playing");
  await doubleTap(teacher, `Remove ${alias}`);
  await check(teacher, "remove-question");
  await press(teacher, `Yes, remove ${alias}`);
  await press(teacher, "Unlock");
  await press(teacher, "Remove 3 who left without playing");
  await teacher.locator(".chip").nth(1).waitFor({ state: "detached" });
  assert.deepEqual(
    [await teacher.locator(".chip").count(), await teacher.getByText("Locked").count()],
    [1, 0],
  );

  const again = await open(context, link);
  await again.getByLabel("Your name").fill("Someone else");
  await press(again, "Join");
  await sees(again, "Only your teacher can let you back");
  await joinAs(await device(t), link, "Late");
});

test("thirty pupils' standings fit a small projector, and a tie is told whole", async (t) => {
  const viewport = { width: 1024, height: 768 };
  const { teacher, fill } = await classOf(t, "owl - It hoots", { "Standings show": "all" }, { viewport });
  const pupils = await fill(30);
  async function play(name) {
    await teacher.locator(".race").waitFor();
    pupils.forEach((pupil, n) => pupil.send([..."zqx".slice(0, n / 9), "owl"].join("\r\n")));
    await sees(teacher, "Points for this word");
    await fits(teacher, ".toolbar");
    await check(teacher, `${name}-results`);
    await sees(teacher, "Well played!");
    await fits(teacher, ".toolbar");
    await check(teacher, `${name}-podium`);
  }
  await press(teacher, "Start");
  await play("everyone");
  assert.equal(await teacher.locator(".finale li").count(), 30);
  await press(teacher, "Words and settings");
  await teacher.getByLabel("Standings show").selectOption("top");
  await press(teacher, "Save");
  await sees(teacher, "and 4 more with as many points");
});

test("the report downloads in the page's language, and marks who left", async (t) => {
  const { teacher, fill } = await classOf(t, "Week 5 words\n\nowl\nhen\njay");
  const [pupil] = await fill(2);
  await press(teacher, "Start");
  await teacher.locator(".race").waitFor();
  pupil.send("/name Pupil\r\nz\r\n/quit");
  await pupil.until("Goodbye");
  await press(teacher, "Show the answer");
  await press(teacher, "Report with real names");
  await sees(teacher, "Pupil (left the class)");
  await teacher.getByLabel("Language").selectOption("Deutsch");
  const { name, rows } = await downloaded(teacher, "Bericht herunterladen");
  assert.match(name, /^Bericht Week 5 words /);
  assert.deepEqual(rows[0].slice(2, 4), ["Gelöst", "Gespielt"]);
});

test("a new link works in a tab whose game is over", async (t) => {
  const { server, teacher, link } = await classOf(t, "owl");
  const pupil = await joinAs(await device(t), link, "Pupil");
  await deleteClass(teacher);
  await sees(pupil, "The game is over");
  const host = terminal(t, server);
  host.send("/name Fox\r\n/room");
  await pupil.goto(`${server.url}#join=${(await host.until("/join ")).slice(6)}`);
  for (const [name, next] of [
    ["Fox", "Someone has that name"],
    ["Hen", "You are Hen"],
  ]) {
    await pupil.getByLabel("Your name").fill(name);
    await press(pupil, "Join");
    await sees(pupil, next);
  }
});
