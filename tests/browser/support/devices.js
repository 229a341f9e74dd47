// Chromium on an insecure origin, as the devices of a school.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PATIENCE } from "./waiting.js";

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

export const closeDevices = () => Promise.all(browser.contexts().map((context) => context.close()));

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
