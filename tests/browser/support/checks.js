// The checks that every screen must pass, and what a screen shows, saves and prints.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { sheetsIn } from "./workbook.js";
import { press } from "./steps.js";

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

/** The number of pages that `page` prints on, on paper of this `format`. With SCREENSHOTS set, they are kept under `name`. */
export async function printedPages(page, name, format = "A4") {
  const path = process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/${name}.pdf`;
  return `${await page.pdf({ path, format, preferCSSPageSize: true })}`.match(/\/Type \/Page\b/g).length;
}

/** The text of each cell of the table that `selector` finds, row by row. */
export const cellsOf = (page, selector) =>
  page
    .locator(`${selector} tr`)
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.innerText.replace(/\s+/g, " ").trim())),
    );
