import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import test from "node:test";
import puppeteer from "puppeteer-core";
import { device, eventually, folder, freePort, open, serve, terminal } from "./support.js";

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
  const [port, home] = [await freePort(), folder(t)];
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

for (const launch of [firefox, webkit]) {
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
