// Records with a fake microphone, and listens to what a page plays.

import { press, sees } from "./index.js";

export const MICROPHONE = { permissions: ["microphone"] };
/** The fake microphone beeps twice a second. */
export const TAKE = 1300;

/** Has `context` note the bytes and the speed of each sound that it plays to its end. */
export async function listenTo(context) {
  await context.addInitScript(() => {
    const [blobs, { createObjectURL }, { play }] = [{}, URL, HTMLMediaElement.prototype];
    window.played = [];
    URL.createObjectURL = (blob) => [createObjectURL(blob)].find((url) => (blobs[url] = blob));
    HTMLMediaElement.prototype.play = function () {
      const [blob, rate] = [blobs[this.src], this.playbackRate];
      this.onended = async () =>
        window.played.push({ bytes: [...new Uint8Array(await blob.arrayBuffer())], rate });
      return play.call(this);
    };
  });
  return context;
}

/** The sound that `page` has played at this `place`, once it has. */
export async function played(page, place) {
  await page.waitForFunction((at) => window.played[at], place);
  const { bytes, rate } = await page.evaluate((at) => window.played[at], place);
  return { file: Buffer.from(bytes), rate };
}

/** Notes each file that `page` sends as a recording, by its word. */
export async function takesOf(page) {
  await page.evaluate(() => {
    const send = fetch;
    window.takes = {};
    window.fetch = async (path, options) => {
      if (options?.body instanceof Blob)
        window.takes[path.match(/word=(\w+)/)[1]] = [...new Uint8Array(await options.body.arrayBuffer())];
      return send(path, options);
    };
  });
  return async (word) => Buffer.from(await page.evaluate((word) => window.takes[word], word));
}

/** Records so many words with the space bar alone. */
export async function recordAll(teacher, count) {
  await press(teacher, "Record your voice");
  await sees(teacher, `Recorded: 0 of ${count}`);
  await teacher.locator("body:not(.held)").waitFor();
  await teacher.keyboard.press("Space");
  await sees(teacher, "Say it now");
  for (let word = 0; word < count; word++) {
    await teacher.waitForTimeout(TAKE);
    await teacher.keyboard.press("Space");
  }
  await sees(teacher, `Recorded: ${count} of ${count}`);
}
