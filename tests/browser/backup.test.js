// A teacher's own laptop, whose backup goes to a new one, and a hosted server, which names someone to ask.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import test from "node:test";
import {
  LAPTOP,
  botWith,
  call,
  check,
  device,
  eventually,
  folder,
  keepLink,
  open,
  press,
  sees,
  serve,
  serveKept,
  spellAll,
  upload,
} from "./support/index.js";

/** A new laptop, and the page that `--open` has opened on it. */
async function laptop(t, expected) {
  const data = folder();
  const server = await serve(t, null, ["--open", "--state", `${data}/state`], 0, { BROWSER: "true" });
  // The server's own ticket comes first, and is then replaced.
  await eventually(() => readdirSync(data).includes("state.ticket"));
  const ticket = "22223333444455556666";
  writeFileSync(`${data}/state.ticket`, ticket);
  const page = await open(
    await device(t, { viewport: LAPTOP, expected }),
    `http://localhost:${server.web}/#open=${ticket}`,
  );
  await sees(page, "Have you come from another computer?");
  return { server, page, data };
}

test("a teacher downloads a backup, and restores it on a new laptop", async (t) => {
  const old = await laptop(t);
  const { secret } = await old.page.evaluate(() =>
    JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith(".desk"))[1]),
  );
  const { id, revision } = await call(old.server, "POST desk/classes", secret, { name: "Owls" });
  const update = { action: "update", revision, pupils: [{ name: "Zoë" }], leavers: [] };
  const [{ card }] = (await call(old.server, `POST classes/${id}/pupils`, secret, update)).pupils;
  await call(old.server, `POST classes/${id}/homework`, secret, {
    settings: { title: "Birds", spell: "on" },
    words: [["owl", "It hoots"]],
  });
  const zoe = await botWith(t, old.server, card);
  await zoe.ask("/work 1");
  await spellAll(zoe, ["oul"]);

  await old.page.goto(`http://localhost:${old.server.web}/#/link`);
  await old.page.reload();
  await keepLink(old.page);
  await press(old.page, "Backup");
  const [download] = await Promise.all([
    old.page.waitForEvent("download"),
    press(old.page, "Download a backup"),
  ]);
  assert.match(download.suggestedFilename(), /^word-games-\d{4}-\d\d-\d\d\.db$/);
  await sees(old.page, "The backup is in your downloads.");
  const backup = readFileSync(await download.path());

  const { server, page, data } = await laptop(t, /422/);
  await check(page, "start-new-laptop");
  await press(page, "Restore a backup");
  await sees(page, "Choose your backup");
  await upload(page, "cut.db", backup.subarray(0, -5000));
  await press(page, "Yes, replace everything");
  await page.getByText("That file is not a whole backup").first().waitFor();
  await upload(page, download.suggestedFilename(), backup);
  await sees(page, "This replaces all the classes");
  await check(page, "backup");
  await press(page, "Yes, replace everything");
  await sees(page, "Owls");
  await check(page, "desk-restored");
  const marks = async (running) =>
    (await call(running, `GET classes/${id}/markbook`, secret)).columns[0].cells;
  assert.deepEqual(await marks(server), await marks(old.server));
  assert.equal(Object.values(await marks(server)).length, 1);
  await botWith(t, server, card);
  assert.equal(readdirSync(data).filter((name) => /replaced|transfer/.test(name)).length, 1);
});

test("a hosted server offers no backup, and says whom to ask for the key or a lost link", async (t) => {
  const key = `${folder({ key: "sesame" })}/key`;
  const server = await serveKept(t, ["--teacher-key-file", key, "--contact", "IT <it@example.org>"]);
  const page = await open(
    await device(t, { viewport: LAPTOP, expected: /401/ }),
    `${server.url}#desk=22223333444455556666`,
  );
  await press(page, "Just this once");
  await sees(page, "For help, or a lost link, ask: IT <it@example.org>");
  await press(page, "Go to the start");
  await page.goto(`${server.url}#/new`);
  await page.getByLabel("Name of the class").fill("Owls");
  await press(page, "Make the class");
  await page.locator("[type=password]").fill("sesame");
  await sees(page, "IT <it@example.org>");
  await check(page, "key-with-contact");
  await page.keyboard.press("Enter");
  await keepLink(page);
  await page.goto(`${server.url}#/backup`);
  await page.waitForURL(/#\/desk$/);
  await sees(page, "IT <it@example.org>");
  assert.equal(await page.getByRole("button", { name: "Backup" }).count(), 0);
});
