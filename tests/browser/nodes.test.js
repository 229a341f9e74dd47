// Pages behind a round-robin balancer, on nodes that share PostgreSQL. It needs the `postgres` feature.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import {
  answer,
  check,
  codeOn,
  device,
  freePort,
  joinAs,
  keepLink,
  open,
  press,
  sees,
  serve,
  showsBoard,
  spell,
  stopAfter,
  teacherAt,
  terminal,
} from "./support/index.js";

const expected = /WebSocket connection|ERR_CONNECTION/;

/** A PostgreSQL server on a folder of its own. */
async function postgres(t) {
  const [cwd, port] = [mkdtempSync(join(tmpdir(), "hangman-")), await freePort()];
  // It refuses to run as root.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (user.uid) chownSync(cwd, user.uid, user.gid);
  const programs = `/usr/lib/postgresql/${readdirSync("/usr/lib/postgresql").at(-1)}/bin`;
  const run = (program, ...flags) =>
    execFileSync(`${programs}/${program}`, ["-D", "data", ...flags], { cwd, ...user });
  const start = () => run("pg_ctl", "start", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k ''`);
  const crash = () => run("pg_ctl", "stop", "-m", "immediate");
  run("initdb", "-U", "postgres", "-A", "trust", "--no-sync", "--no-locale");
  start();
  stopAfter(t, () => (crash(), rmSync(cwd, { recursive: true })));
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, start, crash };
}

/** Three nodes, and the address of a balancer that deals connections to those in `nodes`. */
async function district(t) {
  const database = await postgres(t);
  const nodes = await Promise.all(
    [1, 2, 3].map(() => serve(t, null, ["--state", database.url, "--node", "127.0.0.1:0"])),
  );
  let turn = 0;
  const balancer = net.createServer((near) => {
    const far = net.connect(nodes[turn++ % nodes.length].web, "127.0.0.1");
    near
      .on("error", () => far.destroy())
      .pipe(far.on("error", () => near.destroy()))
      .pipe(near);
  });
  await once(balancer.listen(0, "127.0.0.1"), "listening");
  t.after(() => balancer.close());
  return { database, nodes, url: `http://class.test:${balancer.address().port}/` };
}

test("a lesson carries on by itself when its node is stopped, and when the next is killed", async (t) => {
  const { nodes, url } = await district(t);
  const [first, second, third] = nodes.splice(0);
  nodes.push(first);
  const teacher = await teacherAt(t, url, { expected });
  await teacher.getByLabel("Type or paste").check();
  await teacher.getByLabel("One word on each line").fill("owl - Bird");
  await press(teacher, "Open the class");
  await keepLink(teacher);
  const link = `${url}#join=${await codeOn(teacher)}`;
  nodes[0] = third;
  const pupil = await joinAs(await device(t, { expected }), link, "Kit");
  await press(teacher, "Start");
  await press(pupil, "o");
  await showsBoard(pupil, "o, blank, blank");

  for (const [owner, next, signal] of [
    [first, second, "SIGTERM"],
    [second, third, "SIGKILL"],
  ]) {
    nodes[0] = next;
    await Promise.all([owner.stop(signal), sees(pupil, "Connection lost")]);
    for (const page of [teacher, pupil]) await page.getByText("Connection lost").waitFor({ state: "hidden" });
    await showsBoard(pupil, "o, blank, blank");
  }
  await answer(pupil, "owl");
  await sees(teacher, "Solved by 1 of 1");
});

test("while the database is down the page keeps trying, and the first attempt is the mark", async (t) => {
  const { database, nodes, url } = await district(t);
  const teacher = terminal(t, nodes[0]);
  ["/json", "/homework", "/add A pal|friend"].forEach(teacher.send);
  const link = `${url}#join=${JSON.parse(await teacher.until("homework_opened")).code}`;
  await teacher.until("added");
  const pupil = await open(await device(t, { expected }), link);
  await pupil.getByLabel("Your name").fill("Kit");

  for (const [act, then] of [
    [() => press(pupil, "Join"), () => press(pupil, "Yes, remember me").then(() => sees(pupil, "A pal"))],
    [() => spell(pupil, "freind"), () => sees(pupil, "Not quite")],
  ]) {
    database.crash();
    await act();
    await sees(pupil, "Trying again");
    await check(pupil, "database-down");
    database.start();
    await then();
    assert.doesNotMatch(await pupil.locator("#app").innerText(), /Trying again|cannot look/);
  }
  teacher.send("/report");
  const { players } = JSON.parse(await teacher.until('"report"'));
  assert.deepEqual(
    players.map(({ name, attempts }) => [name, attempts]),
    [["Kit", ["freind"]]],
  );
});
