// A teacher's own voice, from a fake microphone to a pupil's speaker.

import assert from "node:assert/strict";
import test from "node:test";
import { MICROPHONE, TAKE, listenTo, played, recordAll, takesOf } from "./support/microphone.js";
import { planned } from "./support/planning.js";
import {
  call,
  check,
  deskWith,
  device,
  eventually,
  folder,
  giveVoices,
  open,
  press,
  said,
  sees,
  serve,
  serveKept,
  spell,
  teacherBy,
} from "./support/index.js";

/** A browser allows a microphone at this address. */
const secure = (link) => link.replace("class.test", "localhost");

test("a list is recorded with one key, and after a restart a pupil's page plays the same samples", async (t) => {
  const flags = ["--state", `${folder()}/state`];
  let server = await serve(t, null, flags);
  const desk = await deskWith(server, ["Ann"]);
  const teacher = await teacherBy(t, secure(desk.link), MICROPHONE);
  await teacher.goto(`${secure(server.url)}#/class/${desk.id}/homework`);
  await teacher.getByLabel("Type or paste").check();
  await teacher.getByLabel("One word on each line").fill("their\nthere");
  await sees(teacher, "2 words");
  const take = await takesOf(teacher);
  await recordAll(teacher, 2);
  const first = await take("their");
  await press(teacher, "Record again: their");
  await sees(teacher, "Say it now");
  await check(teacher, "recorder");
  await teacher.waitForTimeout(TAKE);
  await press(teacher, "Keep it, and stop");
  await eventually(async () => !(await take("their")).equals(first));
  await teacher.locator(".take:first-child .recorded").waitFor();
  const takes = [await take("their"), await take("there")];
  assert.ok(takes[0].length > 16_000 && !takes[0].equals(takes[1]));
  await press(teacher, "Done");
  await check(teacher, "homework-learning");
  await teacher.locator(".finish .main").click();
  await teacher.locator(".handout").waitFor();
  await teacher.context().close();

  await server.stop("SIGKILL");
  server = await serve(t, null, flags);
  const context = await listenTo(await giveVoices(await device(t), "en-GB"));
  const addresses = [];
  context.on("request", (request) => request.url().includes("/recording") && addresses.push(request.url()));
  const ann = await open(context, `${server.url}#card=${desk.cards.Ann}`);
  await ann.locator(".choice").click();
  assert.deepEqual(await played(ann, 0), { file: takes[0], rate: 1 });
  await press(ann, "More slowly");
  assert.deepEqual(await played(ann, 1), { file: takes[0], rate: 0.7 });
  await press(ann, "Cover it");
  assert.deepEqual(await played(ann, 2), { file: takes[0], rate: 1 });
  await spell(ann, "their");
  await press(ann, "Next word");
  assert.deepEqual(await played(ann, 3), { file: takes[1], rate: 1 });
  assert.deepEqual(await said(ann), []);
  assert.deepEqual(
    addresses.map((address) => /\/recording\?work=1&step=\d+$/.test(address)),
    [true, true],
  );
});

test("a week's recordings go into its test, whose pupil is sent no text of them", async (t) => {
  const server = await serveKept(t);
  const desk = await planned(server, ["Ann"], [{ 0: [["yacht", "The yacht sank."]] }], "en-GB");
  const teacher = await teacherBy(t, secure(desk.link), MICROPHONE);
  await teacher.goto(`${secure(server.url)}#/class/${desk.id}/week`);
  const take = await takesOf(teacher);
  await recordAll(teacher, 1);
  await desk.ask("POST", "/homework/2/actions", { open: { is_read_out: false } });

  const ann = await (await listenTo(await device(t, { expected: /ERR_FAILED/ }))).newPage();
  let sent = "";
  ann.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (sent += payload)));
  await ann.route("**/recording?*", (route) => route.abort(), { times: 1 });
  await ann.goto(`${server.url}#card=${desk.cards.Ann}`);
  await ann.locator(".choice").click();
  await sees(ann, "The sound did not come");
  await press(ann, "Hear it again");
  assert.deepEqual((await played(ann, 0)).file, await take("yacht"));
  assert.ok(sent.includes("The ___ sank.") && !sent.includes("yacht"));
});

test("the projector plays a recorded word, with no voice chosen", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, []);
  const teacher = await teacherBy(t, secure(desk.link), MICROPHONE, "Just this once");
  await listenTo(teacher.context());
  await teacher.goto(`${secure(server.url)}#/lists`);
  await teacher.reload();
  await teacher.getByLabel("One word on each line").fill("owl\tThe owl hoots.");
  await sees(teacher, "1 word");
  const take = await takesOf(teacher);
  await recordAll(teacher, 1);
  await press(teacher, "Listen: owl");
  assert.deepEqual((await played(teacher, 0)).file, await take("owl"));
  await teacher.goto(`${secure(server.url)}#/lesson`);
  await teacher.getByLabel(/^Spelling/).check();
  await press(teacher, "Open the class");
  const code = (await teacher.locator(".big-code").innerText()).replace(" ", "");
  const pupil = await open(await device(t), `${server.url}#join=${code}`);
  await pupil.getByLabel("Your name").fill("Kit");
  await press(pupil, "Join");
  await teacher.getByRole("button", { name: /^Start/ }).click();
  assert.deepEqual((await played(teacher, 1)).file, await take("owl"));
});

test("a take that could not be sent goes by itself, even once the recorder has been left", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, []);
  await desk.set("Birds", [["owl", "A bird"]]);
  const teacher = await teacherBy(t, secure(desk.link), { ...MICROPHONE, expected: /ERR_FAILED/ });
  await teacher.goto(`${secure(server.url)}#/class/${desk.id}/record/1`);
  await teacher.route("**/desk/recording?*", (route) => route.abort(), { times: 1 });
  await press(teacher, "Start recording");
  await sees(teacher, "Say it now");
  await teacher.waitForTimeout(TAKE);
  await press(teacher, "Keep it, and stop");
  await sees(teacher, "This take is not saved.");
  await press(teacher, "Done");
  await eventually(
    async () => (await call(server, "POST desk/recordings", desk.secret, [["owl", "A bird"]]))[0],
  );
});

test("the page says why the microphone cannot be used", async (t) => {
  const server = await serveKept(t);
  const desk = await deskWith(server, []);
  await desk.set("Birds", [["owl", "A bird"]]);
  const path = `#/class/${desk.id}/record/1`;
  const teacher = await teacherBy(t, desk.link);
  await teacher.goto(server.url + path);
  await sees(teacher, "only at an address that starts with https");
  await check(teacher, "recorder-insecure");
  const refuser = await teacherBy(t, secure(desk.link), { permissions: [] });
  await refuser.goto(secure(server.url) + path);
  await press(refuser, "Start recording");
  await sees(refuser, "has not been allowed to use the microphone");
});
