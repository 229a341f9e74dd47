import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import test from "node:test";
import puppeteer from "puppeteer-core";
import {
  deskWith,
  device,
  eventually,
  folder,
  freePort,
  open,
  serve,
  serveKept,
  terminal,
} from "./support/index.js";

async function firefox(t) {
  const executablePath = execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 500, height: 800 });
  return {
    go: (url) => page.goto(url),
    run: (script) => page.evaluate(script),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    picture: (path) => page.screenshot({ path }),
  };
}

async function webkit(t) {
  const [port, home] = [await freePort(), folder()];
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    stdio: "ignore",
    detached: true,
    // Its sandbox needs namespaces, which a container may not have.
    env: { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1", TMPDIR: home },
  });
  t.after(() => (process.kill(-driver.pid), once(driver, "exit")));
  async function call(path, body) {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    assert.equal(value?.error, undefined, value?.message);
    return value;
  }
  await eventually(() => call("status"));
  const session = `session/${(await call("session", { capabilities: {} })).sessionId}`;
  const element = async (value) =>
    `${session}/element/${Object.values(await call(`${session}/element`, { using: "css selector", value }))}`;
  return {
    go: (url) => call(`${session}/url`, { url }),
    run: (script) => call(`${session}/execute/sync`, { script: `return ${script}`, args: [] }),
    click: async (selector) => call(`${await element(selector)}/click`, {}),
    type: async (selector, text) =>
      call(`${await element(selector)}/value`, { text: text.replace("\n", "\ue007") }),
    picture: async (path) => writeFileSync(path, await call(`${session}/screenshot`), "base64"),
  };
}

/** A WAV file of a tone that lasts half a second. */
function tone() {
  const samples = Int16Array.from({ length: 8000 }, (_, at) => 9000 * Math.sin(at / 5));
  const format = [
    Uint32Array.of(16),
    Uint16Array.of(1, 1),
    Uint32Array.of(16_000, 32_000),
    Uint16Array.of(2, 16),
  ];
  return new Blob([
    "RIFF",
    Uint32Array.of(16_036),
    "WAVEfmt ",
    ...format,
    "data",
    Uint32Array.of(16_000),
    samples,
  ]);
}

for (const launch of [firefox, webkit]) {
  test(`${launch.name} decodes a teacher's recording for a pupil`, async (t) => {
    const browser = await launch(t);
    const server = await serveKept(t);
    const url = `http://127.0.0.1:${server.web}/`;
    const desk = await deskWith(server, ["Ann"]);
    await desk.set("Birds", [["owl", ""]]);
    const headers = { "hangman-secret": desk.secret };
    assert.ok(
      (await fetch(`${url}desk/recording?word=owl&clue=`, { method: "PUT", headers, body: tone() })).ok,
    );
    await browser.go(`${url}#card=${desk.cards.Ann}`);
    await eventually(() => browser.run("!!document.querySelector('body:not(.held) .choice')"));
    await browser.run(`(function (media, play) {
      media.play = function () { window.player = this; return play.call(this); };
    })(HTMLMediaElement.prototype, HTMLMediaElement.prototype.play)`);
    await browser.click(".choice");
    // There may be no speaker, so it is enough that the player has read the sound.
    await eventually(async () => assert.equal(await browser.run("window.player?.duration"), 0.5));
  });

  test(`${launch.name} plays a round, joins a class, and opens a room and a class`, async (t) => {
    const browser = await launch(t);
    const server = await serve(t, { "a.txt": "clue|word\nBird|owl" });
    const url = `http://127.0.0.1:${server.web}/`;
    const sees = (text) =>
      eventually(async () => (await browser.run("document.body.innerText")).includes(text));
    const free = (selector) =>
      eventually(() => browser.run(`!!document.querySelector('body:not(.held) ${selector}')`));
    const click = (selector) => free(selector).then(() => browser.click(selector));
    const type = (selector, text) => free(selector).then(() => browser.type(selector, text));
    const leave = async () => {
      await click("[data-key=leave]");
      await click("[data-key=really]");
    };

    await browser.go(url);
    await click(".choice.hangman");
    await click(".key[data-key=z]");
    await sees("6 lives");
    assert.ok((await browser.run("document.querySelector('.tile').offsetWidth")) >= 32);
    if (process.env.SCREENSHOTS) await browser.picture(`${process.env.SCREENSHOTS}/${launch.name}.png`);
    await type("#guess", "owl\n");
    await sees("You got it!");

    const teacher = terminal(t, server);
    teacher.send("/class");
    await browser.go(`${url}#join=${(await teacher.until("/join ")).slice(6)}`);
    await type("[name=name]", "Pupil\n");
    await sees("You are in.");
    teacher.send("/start");
    await type("#guess", "owl\n");
    await sees("Solved by 1 of 1");
    await leave();

    await click(".start [data-key=friends]");
    await type("[name=name]", "Fox\n");
    await sees("Link for friends");
    await leave();

    await click(".start [data-key=teach]");
    await click("[value=typed]");
    await type("textarea", "hen - It lays");
    await sees("Ready to play: 1 word");
    await click(".finish .main");
    await sees("Waiting for pupils");
  });
}

test("a browser that is too old is told so", async (t) => {
  const context = await device(t, { locale: "fr" });
  await context.addInitScript(() => delete window.structuredClone);
  const page = await open(context, (await serve(t)).url);
  assert.match(await page.locator("body").innerText(), /^Ce navigateur est trop ancien\./);
});
