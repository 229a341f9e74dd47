import assert from "node:assert/strict";
import test from "node:test";
import { ESLint } from "eslint";

const cwd = new URL("../../", import.meta.url).pathname;
const eslint = new ESLint({ cwd, overrideConfigFile: "tests/browser/eslint.config.js" });

async function complaints(file, text) {
  const [{ messages }] = await eslint.lintText(text, { filePath: `src/page/${file}` });
  return messages.map(({ message }) => message).join("\n");
}

test("the lint catches what the oldest browsers lack", async () => {
  for (const [file, text, complaint] of [
    ["a.css", "a { width: 1cqi }", /cqi is not in/],
    ["a.css", "a { height: calc(1dvh * 2) }", /dvh is not in chrome 100/],
    ["a.css", "a { width: round(1px, 2px) }", /round\(\) is not in/],
    ["a.css", "a { color: color-mix(in srgb, red, blue) }", /color-mix\(\) is not in/],
    ["a.css", "@media (width > 1px) { a { color: red } }", /a range is not in/],
    ["a.css", "a:has(b) { color: red }", /:has is not in chrome 100/],
    ["a.css", "a { & b { color: red } }", /nesting is not in/],
    ["a.css", "a { text-wrap: balance }", /text-wrap is not in/],
    ["a.css", "a { grid-template-rows: subgrid }", /subgrid is not in/],
    ["a.css", "@supports (height: 1dvh) { a { height: 1dvh } }", /^$/],
    ["a.js", "document.forms[0].requestSubmit();", /requestSubmit is not in safari 15.4/],
    ["a.js", "[].toSorted();", /toSorted is not in/],
    ["a.js", "Object.groupBy([], String);", /Object.groupBy is not in/],
    ["a.js", "new CompressionStream('gzip');", /CompressionStream is not in/],
    ["a.js", "/(?<=a)b/.test('');", /lookbehind is not in/],
    ["a.js", "/a/v.test('');", /Parsing error/],
    ["a.js", "await fetch('');", /top-level await/],
    ["a.js", "structuredClone([].at(-1));", /^$/],
    ["core/a.js", "import '../screens/room.js';", /imports nothing above/],
    ["too-old.js", "let a;", /Parsing error/],
  ])
    assert.match(await complaints(file, text), complaint, text);
});
