// The real binary, Chromium on an insecure origin, and the checks that every screen must pass.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { sheetsIn } from "./workbook.js";

export const ROOT = new URL("../../", import.meta.url).pathname;
// It may name a real database.
delete process.env.HANGMAN_STATE;
const PATIENCE = Number(process.env.PATIENCE ?? 30_000);
export const PHONE = { width: 360, height: 640 };
export const LAPTOP = { width: 1366, height: 768 };
export const PROJECTOR = { width: 1280, height: 720 };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: [
    "--host-resolver-rules=MAP class.test 127.0.0.1, MAP words.example.org 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--use-fake-device-for-media-stream",
    "--autoplay-policy=no-user-gesture-required",
  ],
});
after(() => browser.close());

// Folders outlast their tests. Otherwise one would go before its server, and a page's last request would fail.
const scratch = mkdtempSync(join(tmpdir(), "hangman-"));
after(() => rmSync(scratch, { recursive: true, maxRetries: 3 }));

/** A new folder with `files` in it. */
export function folder(files = {}) {
  const path = mkdtempSync(join(scratch, "test-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
  return path;
}

/** Has `stop` end a server after `test`. The pages go first, since losing it would be an error on their consoles. */
export function stopAfter(test, stop) {
  test.after(() => Promise.all(browser.contexts().map((context) => context.close())).then(stop));
}

/** Starts the server with a new state file and further `flags`, as homework needs. */
export const serveKept = (test, flags = []) => serve(test, null, ["--state", `${folder()}/state`, ...flags]);

/** Starts the server on `lists`, or on its own, with the page on the port `web` and more in its `env`. */
export async function serve(test, lists, flags = [], web = 0, env = {}) {
  const words = lists ? ["--words", folder(lists)] : [];
  const child = spawn(
    join(ROOT, "target/debug/hangman-server"),
    ["--listen", "127.0.0.1:0", "--web", `127.0.0.1:${web}`, ...words, ...flags],
    { stdio: ["ignore", "pipe", "ignore"], env: { ...process.env, ...env } },
  );
  stopAfter(test, () => child.kill("SIGKILL"));
  const ports = [];
  for await (const line of createInterface(child.stdout))
    if (ports.push(Number(line.match(/:(\d+)/)[1])) === 2) break;
  return {
    tcp: ports[0],
    web: ports[1],
    url: `http://class.test:${ports[1]}/`,
    stop: (signal) => (child.kill(signal), once(child, "exit")),
  };
}

/** A device of its own. Any error on its console, other than one that is `expected`, fails the test. */
export async function device(test, { expected, ...options } = {}) {
  const context = await browser.newContext({
    viewport: PHONE,
    locale: "en-GB",
    timezoneId: "UTC",
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  const errors = [];
  context.on(
    "console",
    (message) => message.type() === "error" && !expected?.test(message.text()) && errors.push(message.text()),
  );
  context.on("weberror", (error) => errors.push(error.error().stack));
  test.after(() => assert.deepEqual(errors, []));
  return context;
}

/** Opens `url` in a new tab of `context`. */
export async function open(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const sees = (page, text) => page.locator("#app").getByText(text).first().waitFor();
export const showsBoard = (page, name) => page.getByRole("img", { name, exact: true }).waitFor();

/** Checks the screen called `name` in light and dark, and at 320 px. With SCREENSHOTS set to a folder, keeps pictures. */
export async function check(page, name) {
  const size = page.viewportSize();
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await page.evaluate((tags) => window.axe.run({ runOnly: tags }), tags);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}.png` });
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${name}, ${colorScheme}: ${id}: ${nodes[0].html}`),
      [],
    );
  }
  assert.doesNotMatch(
    await page.locator("#app").innerText(),
    /(^|\s)\/[a-z]{3}|undefined|null|NaN|[{}]/,
    name,
  );
  await page.setViewportSize({ width: 320, height: 568 });
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    320,
    `${name} scrolls sideways`,
  );
  await page.setViewportSize(size);
}

/** Checks that what `selector` finds is on screen without scrolling. */
export async function fits(page, selector) {
  const bottom = await page
    .locator(selector)
    .evaluate((element) => element.getBoundingClientRect().bottom + scrollY);
  assert.ok(bottom <= page.viewportSize().height, `${selector} ends at ${bottom}`);
}

/** Joins by `link` as `name`. */
export async function joinAs(context, link, name) {
  const page = await open(context, link);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
  await sees(page, "You are ");
  return page;
}

/** A player over TCP. */
export function terminal(test, server) {
  const socket = net.connect(server.tcp, "127.0.0.1").on("error", () => {});
  test.after(() => socket.destroy());
  const lines = on(createInterface(socket), "line");
  return {
    /** The reply to `line`, in JSON mode. */
    async ask(line) {
      this.send(line);
      return JSON.parse(await this.until('"type":"reply"'));
    },
    send: (line) => socket.write(`${line}\r\n`),
    drop: () => socket.destroy(),
    async until(text) {
      for (;;) {
        const [line] = (await lines.next()).value;
        if (line.includes(text)) return line;
      }
    },
  };
}

export const readProject = (path) => readFileSync(join(ROOT, path), "utf8");

export const codeOn = async (page) => (await page.locator(".big-code").innerText()).replace(" ", "");
export const upload = (page, name, buffer) =>
  page.locator("[type=file]").setInputFiles({ name, mimeType: "application/octet-stream", buffer });

/** A teacher at the setup of a lesson. */
export async function teacherAt(test, url, options) {
  const page = await open(await device(test, { viewport: PROJECTOR, ...options }), url);
  await toSetup(page);
  return page;
}

/** A class that plays `words`, with the menus of its setup as `settings` has them by label. */
export async function classOf(t, words, settings = {}, options = {}) {
  const server = await serve(t);
  const teacher = await teacherAt(t, server.url, options);
  await teacher.getByLabel("Type or paste").check();
  await teacher.getByLabel("One word on each line").fill(words);
  for (const [label, value] of Object.entries(settings))
    await (value === true
      ? teacher.getByLabel(label).check()
      : teacher.getByRole("combobox", { name: label }).selectOption(value));
  await press(teacher, "Open the class");
  const code = await codeOn(teacher);
  /** Has `count` pupils join by telnet. */
  async function fill(count) {
    const pupils = Array.from({ length: count }, () => terminal(t, server));
    for (const pupil of pupils) await (pupil.send(`/join ${code}`), pupil.until("You have joined"));
    return pupils;
  }
  return { server, teacher, fill, link: `${server.url}#join=${code}` };
}

/** Goes from the start to the setup, in any language. */
export async function toSetup(page) {
  await page.locator(".start [data-key=teach]").click();
  await page.locator(".setup").waitFor();
}

/** Deletes the class that is on the projector. */
export async function deleteClass(page) {
  await page.getByRole("button", { name: /^(End the lesson|Keep for later)$/ }).click();
  await press(page, "Delete the class");
  await press(page, "Delete it for good");
}

/** Guesses `text` through the box. */
export async function answer(page, text) {
  await page.locator("#guess").fill(text);
  await page.keyboard.press("Enter");
}

/** Types `text` as the attempt at a covered board. */
export async function spell(page, text) {
  await page.locator("[name=attempt]").fill(text);
  await page.keyboard.press("Enter");
}

/** Gives `context` voices for these `languages`, each a tag or a whole voice, since Chromium on Linux has none. They are listed late, as real ones are. */
export async function giveVoices(context, ...languages) {
  await context.addInitScript((languages) => {
    let voices = [];
    const speak = ({ text, voice }) => text && window.said.push(`${voice.name ?? voice.lang}: ${text}`);
    const synthesis = { getVoices: () => voices, speak, cancel() {} };
    Object.defineProperty(window, "speechSynthesis", { value: synthesis });
    window.said = [];
    window.SpeechSynthesisUtterance = function (text) {
      this.text = text;
    };
    Object.defineProperty(synthesis, "onvoiceschanged", {
      set(listener) {
        queueMicrotask(() => {
          voices = languages.map((language) => ({
            localService: true,
            ...(language.lang ? language : { lang: language }),
          }));
          listener();
        });
      },
    });
  }, languages);
  return context;
}

/** What those voices have said on `page`. */
export const said = (page) => page.evaluate(() => window.said);

/** Stops the pages of `context` from asking the server anything unprompted, until the result is called with one of them. */
export async function holdPolling(context) {
  await context.addInitScript(() => {
    const repeat = window.setInterval;
    window.setInterval = (action, time) => repeat(() => window.isPolling && action(), time);
  });
  return (page) => page.evaluate(() => (window.isPolling = true));
}

/** Starts counting what `context` fetches, which must be nothing of the teacher's. The result gives the bytes so far. */
export function loadedBytes(context) {
  const requests = [];
  context.on("requestfinished", (request) => requests.push(request));
  return async () => {
    assert.deepEqual(
      requests.map((request) => request.url()).filter((url) => url.includes("teach")),
      [],
    );
    const sizes = await Promise.all(requests.map((request) => request.sizes()));
    return sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
  };
}

/** Taps the button called `name` twice, at one spot, whatever has come there meanwhile. */
export async function doubleTap(page, name) {
  await page.getByRole("button", { name, exact: true }).hover();
  await page.locator("body:not(.held)").waitFor();
  await page.mouse.down();
  await page.mouse.up();
  // The pace of a finger, in which the first tap's reply has time to come.
  await page.waitForTimeout(120);
  await page.mouse.down();
  await page.mouse.up();
}

/** The name and the rows of the file that pressing `name` saves. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const bytes = readFileSync(await download.path());
  const file = download.suggestedFilename();
  if (file.endsWith(".xlsx")) {
    const sheets = sheetsIn(bytes);
    return { name: file, bytes, rows: sheets[0], sheets };
  }
  const [encoding, separator] = file.endsWith(".csv") ? ["utf-8", ","] : ["utf-16", "\t"];
  const lines = new TextDecoder(encoding, { fatal: true }).decode(bytes).split("\r\n").slice(0, -1);
  const cell = new RegExp(`(?<=^|${separator})(?:"((?:[^"]|"")*)"|[^${separator}]*)`, "g");
  const rows = lines.map((line) =>
    [...line.matchAll(cell)].map(([all, quoted]) => quoted?.replaceAll('""', '"') ?? all),
  );
  return { name: file, bytes, rows };
}

/** A port for a program that cannot choose its own. */
export async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Makes `attempt` until it neither fails nor gives false, for what has no event to wait for. */
export async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE; ; await setTimeout(50)) {
    try {
      return assert.notEqual(await attempt(), false);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Presses the button of the start page whose name has `game` in it. */
export const choose = (page, game) => page.getByRole("button", { name: game }).click();

/** Sets homework over TCP with further `lines`, and gives the teacher and the pupils' link. */
export async function setByTelnet(t, server, ...lines) {
  const teacher = terminal(t, server);
  ["/json", "/homework", ...lines, "/ping"].forEach(teacher.send);
  const { code, token } = JSON.parse(await teacher.until("homework_opened"));
  await teacher.until("pong");
  return { teacher, link: `${server.url}#join=${code}`, teachersLink: `${server.url}#class=${token}` };
}

/** Joins by `link` as `name`, and says whether the device is to remember them. */
export async function startAs(context, link, name, choice = "Yes, remember me") {
  const page = await open(context, link);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
  await press(page, choice);
  return page;
}

/** Keeps the link of a new desk, as the page insists, and gives it. */
export async function keepLink(page) {
  await sees(page, "Keep the link to your desk");
  await press(page, "Show it (not on the projector)");
  const link = await page.getByLabel("Private link").inputValue();
  await press(page, "I have kept it");
  return link;
}

/** The number of pages that `page` prints on, on paper of this `format`. With SCREENSHOTS set, they are kept under `name`. */
export async function printedPages(page, name, format = "A4") {
  const path = process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/${name}.pdf`;
  return `${await page.pdf({ path, format, preferCSSPageSize: true })}`.match(/\/Type \/Page\b/g).length;
}

/** Sends a `request`, such as "GET desk", to a teacher's route of `server`, and gives the answer. */
export async function call(server, request, secret = "", document = undefined) {
  const [method, path] = request.split(" ");
  const headers = { "hangman-secret": secret, "content-type": "application/json" };
  const body = JSON.stringify(document);
  const response = await fetch(`http://127.0.0.1:${server.web}/${path}`, { method, headers, body });
  assert.ok(response.ok, `${request}: ${response.status}`);
  return response.json();
}

/** A desk with a class called "3B" that has these `names` on its roster. */
export async function deskWith(server, names) {
  const { secret } = await call(server, "POST desks", "", {});
  const { id, revision } = await call(server, "POST desk/classes", secret, { name: "3B" });
  const ask = (method, path, document) => call(server, `${method} classes/${id}${path}`, secret, document);
  const pupils = names.map((name) => ({ name }));
  const view = await ask("POST", "/pupils", { action: "update", revision, pupils, leavers: [] });
  const cards = Object.fromEntries(view.pupils.map(({ name, card }) => [name, card]));
  /** Sets spelling homework of `words`, each a word and its clue. */
  const set = (title, words) => ask("POST", "/homework", { settings: { title, spell: "on" }, words });
  return { ...view, secret, cards, ask, set, link: `${server.url}#desk=${secret}` };
}

/** A teacher who has opened their private `link`, and has given this `answer` about remembering it. */
export async function teacherBy(test, link, options = {}, answer = "Just this once") {
  const page = await open(await device(test, { viewport: LAPTOP, ...options }), link);
  await press(page, answer);
  await page.waitForURL(/#\/./);
  return page;
}

/** A terminal in JSON mode that has resumed with `token`, which may be a card. */
export async function botWith(test, server, token) {
  const bot = terminal(test, server);
  await bot.ask("/json");
  assert.equal((await bot.ask(`/resume ${token}`)).event, "resumed");
  return bot;
}

/** Has `bot` type each of `attempts` at a word of its own, and give up any rescue. */
export async function spellAll(bot, attempts) {
  for (const attempt of attempts) {
    assert.equal((await bot.ask("/start")).event, "dealt");
    if ((await bot.ask(attempt)).event === "wrong_spelling") await bot.ask("/stop");
  }
}

/** The text of each cell of the table that `selector` finds, row by row. */
export const cellsOf = (page, selector) =>
  page
    .locator(`${selector} tr`)
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.innerText.replace(/\s+/g, " ").trim())),
    );

/** Has the homework that is being set ask its words unseen. */
export const skipLearning = (page) => page.getByLabel("Let pupils learn the words first").uncheck();
