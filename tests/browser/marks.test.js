// Marks over a year: accepting a spelling, letting a pupil back, each game's teams, and a server in trouble.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import {
  check,
  codeOn,
  device,
  downloaded,
  folder,
  freePort,
  joinAs,
  open,
  press,
  sees,
  serve,
  serveKept,
  setByTelnet,
  spell,
  startAs,
  teacherBy,
  terminal,
} from "./support/index.js";

const DAY = 86_400_000;

/** Opens a class over TCP with further `lines`. */
async function classByTelnet(t, server, ...lines) {
  const teacher = terminal(t, server);
  ["/json", "/class", ...lines, "/ping"].forEach(teacher.send);
  const { code, token } = JSON.parse(await teacher.until("room_opened"));
  await teacher.until("pong");
  return { teacher, code, link: `${server.url}#join=${code}`, teachersLink: `${server.url}#class=${token}` };
}

/** A server on a state file, which can be changed by SQL, and started again at the same address. */
async function school(t) {
  const [state, port] = [`${folder()}/state`, await freePort()];
  const start = () => serve(t, null, ["--state", state], port);
  const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  const alter = (sql) => execFileSync("python3", ["-c", script, state, sql]);
  let server = await start();
  async function restart(sql = "") {
    await server.stop("SIGTERM");
    alter(sql);
    server = await start();
  }
  return { server, alter, restart };
}

test("a wrong cell can be accepted for everyone, and that can be taken back", async (t) => {
  const server = await serveKept(t);
  const { link, teachersLink } = await setByTelnet(t, server, "/add Like ash|grey", "/add A pal|friend");
  for (const [name, typed] of Object.entries({ Ann: "gray", Bob: "gray", Cy: "grai" })) {
    const pupil = await startAs(await device(t), link, name);
    await spell(pupil, typed);
    await sees(pupil, "Not quite");
  }
  const teacher = await teacherBy(t, teachersLink);
  await teacher.getByRole("button", { name: /report/i }).click();
  const marks = () => teacher.locator(".grid :is(.right, .wrong)").allInnerTexts();
  await teacher.getByRole("button", { name: "gray" }).first().click();
  await check(teacher, "accept-question");
  await press(teacher, "Keep it wrong");
  assert.deepEqual(await marks(), ["✗ gray", "✗ gray", "✗ grai"]);
  await teacher.getByRole("button", { name: "gray" }).first().click();
  await press(teacher, "Accept it from everyone");
  await sees(teacher, "Also accepted");
  assert.deepEqual(await marks(), ["✓ gray", "✓ gray", "✗ grai"]);
  await check(teacher, "accepted");
  await press(teacher, "Stop accepting gray for grey");
  await teacher.getByText("Also accepted").waitFor({ state: "detached" });
  assert.deepEqual(await marks(), ["✗ gray", "✗ gray", "✗ grai"]);
});

test("a removed pupil stays out across a restart and a week, until they are let back", async (t) => {
  const { server, restart } = await school(t);
  const { teacher: telnet, link, teachersLink } = await classByTelnet(t, server, "/set title Birds");
  const context = await device(t);
  await (await joinAs(context, link, "Kit")).close();
  ["/kick #2", "/set lock off"].forEach(telnet.send);
  await telnet.until('"settings"');
  await restart();
  for (const days of [0, 7]) {
    await context.clock.setSystemTime(Date.now() + days * DAY);
    const page = await open(context, link);
    await page.getByLabel("Your name").fill("Someone else");
    await press(page, "Join");
    await sees(page, "Only your teacher can let you back");
    await page.close();
  }
  const teacher = await teacherBy(t, teachersLink);
  await press(teacher, "Open the lesson");
  await sees(teacher, "Let back 1 removed pupil");
  await check(teacher, "let-back");
  await press(teacher, "Let back 1 removed pupil");
  await teacher.locator(".chip").waitFor();
  const page = await open(context, link);
  await sees(page, "Continue as Kit?");
  await press(page, "Continue");
  await sees(page, "You are ");
  await press(teacher, "Start");
  await press(teacher, "Report with real names");
  await teacher.locator(".pupils").waitFor();
  assert.deepEqual(await teacher.locator(".pupils tbody th").allInnerTexts(), ["Kit"]);
});

test("a wrong clock on the server makes a browser forget nothing", async (t) => {
  const { server, restart } = await school(t);
  const { link } = await setByTelnet(t, server, "/add A pal|friend");
  const pupil = await startAs(await device(t, { expected: /WebSocket/ }), link, "Kit");
  await sees(pupil, "A pal");
  const kept = () =>
    pupil.evaluate(() => JSON.parse(localStorage["hangman.1.seats"]).map(({ token }) => token));
  const before = await kept();
  await restart("UPDATE holders SET used_at = used_at - 500 * 86400");
  await sees(pupil, "That has expired");
  await check(pupil, "expired");
  await press(pupil, "Go to the start");
  await pupil.goto(link);
  await pupil.getByLabel("Your name").fill("Kit");
  await press(pupil, "Join");
  await sees(pupil, "That has expired");
  assert.deepEqual(await kept(), before);
  await restart("UPDATE holders SET used_at = used_at + 500 * 86400");
  await pupil.reload();
  await sees(pupil, "Continue as Kit?");
});

test("a seat lasts as long as its class, even one that was saved for 60 days", async (t) => {
  const { link } = await classByTelnet(t, await serveKept(t));
  const context = await device(t);
  const page = await joinAs(context, link, "Kit");
  await page.evaluate(() => {
    const [{ token, name, code, saved }] = JSON.parse(localStorage["hangman.1.seats"]);
    const until = saved + 60 * 86_400_000;
    localStorage["hangman.1.seats"] = JSON.stringify([{ token, name, code, saved, until }]);
  });
  await page.close();
  for (const days of [399, 798]) {
    await context.clock.setSystemTime(Date.now() + days * DAY);
    const later = await open(context, link);
    await sees(later, "Continue as Kit?");
    await press(later, "Continue");
    await sees(later, "You are ");
    await later.close();
  }
  await context.clock.setSystemTime(Date.now() + 1199 * DAY);
  const last = await open(context, link);
  await last.getByLabel("Your name").waitFor();
  assert.equal(await last.evaluate(() => localStorage["hangman.1.seats"]), undefined);
});

test("each game's teams are in the report and its download, even with no pupils", async (t) => {
  const lines = ["/add owl", "/set mode turns", "/set rounds 1"];
  const games = [3, 2].flatMap((teams) => [`/set teams ${teams}`, "/start", "owl"]);
  const { teachersLink } = await classByTelnet(t, await serveKept(t), ...lines, ...games);
  const teacher = await teacherBy(t, teachersLink);
  await press(teacher, "Report on the lessons");
  await sees(teacher, "Each game’s teams");
  await check(teacher, "report-matches");
  const { rows } = await downloaded(teacher, "Download the report");
  assert.deepEqual(
    rows.map((row) => row.slice(-6, -2)),
    [
      ["Game 1: Team", "Game 1: Team’s points", "Game 2: Team", "Game 2: Team’s points"],
      ["Circles", "3", "Circles", "3"],
      ["Triangles", "0", "Triangles", "0"],
      ["Squares", "0", "", ""],
    ],
  );
});

test("a teacher is told while the server cannot save", async (t) => {
  const { server, alter } = await school(t);
  const { teachersLink } = await classByTelnet(t, server, "/set mode turns", "/add owl");
  const teacher = await teacherBy(t, teachersLink);
  await press(teacher, "Open the lesson");
  await codeOn(teacher);
  const refuse = (action) =>
    `CREATE TRIGGER no_${action} BEFORE ${action} ON records BEGIN SELECT RAISE(FAIL, 'full'); END;`;
  alter(refuse("INSERT") + refuse("UPDATE"));
  await press(teacher, "Start");
  await sees(teacher, "The server cannot save just now");
  await check(teacher, "not-saving");
  alter("DROP TRIGGER no_INSERT; DROP TRIGGER no_UPDATE");
  await teacher.getByText("The server cannot save").waitFor({ state: "detached" });
});
