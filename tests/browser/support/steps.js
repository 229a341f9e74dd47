// What pupils and teachers do on the page.

import { terminal } from "./clients.js";
import { LAPTOP, PROJECTOR, device, open } from "./devices.js";
import { serve } from "./servers.js";

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const sees = (page, text) => page.locator("#app").getByText(text).first().waitFor();
export const showsBoard = (page, name) => page.getByRole("img", { name, exact: true }).waitFor();

/** Joins by `link` as `name`. */
export async function joinAs(context, link, name) {
  const page = await open(context, link);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
  await sees(page, "You are ");
  return page;
}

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

/** Presses the button of the start page whose name has `game` in it. */
export const choose = (page, game) => page.getByRole("button", { name: game }).click();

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

/** A teacher who has opened their private `link`, and has given this `answer` about remembering it. */
export async function teacherBy(test, link, options = {}, answer = "Just this once") {
  const page = await open(await device(test, { viewport: LAPTOP, ...options }), link);
  await press(page, answer);
  await page.waitForURL(/#\/./);
  return page;
}

/** Has the homework that is being set ask its words unseen. */
export const skipLearning = (page) => page.getByLabel("Let pupils learn the words first").uncheck();
