import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import test from "node:test";

const PAGE = "../../src/page";
const FOLDERS = readdirSync(new URL(PAGE, import.meta.url), { recursive: true })
  .filter((path) => basename(path) === "en.js")
  .map((path) => dirname(path));
const placeholders = (text) => [...new Set(JSON.stringify(text).match(/{\w+}/g))].sort();

for (const folder of FOLDERS) {
  test(`every language has every ${folder}, with its placeholders and plurals`, async () => {
    const english = (await import(`${PAGE}/${folder}/en.js`)).default;
    for (const language of ["es", "fr", "de", "ar"]) {
      const texts = (await import(`${PAGE}/${folder}/${language}.js`)).default;
      assert.deepEqual(Object.keys(texts), Object.keys(english));
      const plurals = new Intl.PluralRules(language);
      for (const [key, text] of Object.entries(texts)) {
        assert.deepEqual(
          [typeof text, placeholders(text)],
          [typeof english[key], placeholders(english[key])],
          key,
        );
        for (const n of typeof text === "string" ? [] : [0, 1, 2, 3, 11, 100])
          assert.ok(text[plurals.select(n)], `${language} ${key} ${n}`);
      }
    }
  });
}

test("only a built-in list has a text for its name, so that a host's list keeps its own", async () => {
  const texts = await Promise.all(FOLDERS.map((folder) => import(`${PAGE}/${folder}/en.js`)));
  const keys = texts
    .flatMap((module) => Object.keys(module.default))
    .filter((key) => key.startsWith("built_in_"));
  const files = readdirSync(new URL("../../words", import.meta.url));
  assert.deepEqual(keys.sort(), files.map((file) => `built_in_${file.replace(".txt", "")}`).sort());
});
