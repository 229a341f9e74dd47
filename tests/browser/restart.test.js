import assert from "node:assert/strict";
import test from "node:test";
import {
  PROJECTOR,
  check,
  device,
  folder,
  joinAs,
  keepLink,
  open,
  press,
  sees,
  serve,
} from "./support/index.js";

test("open pages carry on by themselves after a restart", async (t) => {
  const flags = ["--state", `${folder()}/state`];
  const server = await serve(t, { "a.txt": "Bird|owl" }, flags);
  const expected = /WebSocket/;
  const teacher = await open(await device(t, { viewport: PROJECTOR, expected }), server.url);
  await press(teacher, "Teach a class");
  await press(teacher, "Open the class");
  await keepLink(teacher);
  const link = new URL(await teacher.locator(".qr").evaluate((image) => image.src)).searchParams.get("link");
  const pupil = await joinAs(await device(t, { expected }), link, "Pupil");
  await press(teacher, "Start");
  await press(pupil, "z");
  await sees(pupil, "6 lives");
  const solo = await open(await device(t, { expected }), server.url);
  await solo.getByRole("button", { name: /^Letterbox/ }).click();
  await press(solo, "z");
  await sees(solo, "6 lives");

  assert.deepEqual(await server.stop("SIGTERM"), [0, null]);
  const pages = [teacher, pupil, solo];
  for (const page of pages) await sees(page, "Connection lost");
  await check(pupil, "restarting");
  await serve(t, { "a.txt": "Pet|cat" }, flags, server.web);
  for (const page of pages) await page.getByText("Connection lost").waitFor({ state: "hidden" });

  for (const page of [pupil, solo]) {
    await page.getByRole("button", { name: "z: not in the word" }).waitFor();
    await page.keyboard.type("owl");
  }
  await sees(solo, "Played: 1 · Won: 1");
  await sees(teacher, "Solved by 1 of 1");
  await check(teacher, "restarted");
});
