import assert from "node:assert/strict";
import test from "node:test";
import {
  PROJECTOR,
  answer,
  check,
  codeOn,
  deleteClass,
  device,
  downloaded,
  eventually,
  open,
  press,
  sees,
  serve,
  teacherAt,
  terminal,
  toSetup,
  upload,
} from "./support/index.js";
import { workbook } from "./support/workbook.js";

const type = (page, text) => page.getByLabel("One word on each line").fill(text);
const source = (page, name) => page.getByLabel(name, { exact: true }).check();
const ready = (page, words) => sees(page, `Ready to play: ${words}`);

/** Waits until the table has the `expected` rows, each as "word=clue", in brackets if it is unticked. */
async function shows(page, expected) {
  const read = () =>
    [...document.querySelectorAll(".editor tbody tr")].map((row) => {
      const [tick, word, clue] = row.querySelectorAll("input");
      const text = clue.value ? `${word.value}=${clue.value}` : word.value;
      return tick.checked ? text : `(${text})`;
    });
  await eventually(async () => assert.deepEqual(await page.evaluate(read), expected));
}

/** The saved lists' names and sizes, as a new tab of the same browser has them. */
async function savedLists(page) {
  const tab = await open(page.context(), page.url().split("#")[0]);
  await toSetup(tab);
  await source(tab, "My lists");
  await sees(tab, "only in this browser");
  const names = await tab.getByRole("group", { name: "My lists" }).locator("label").allInnerTexts();
  await tab.close();
  return names.map((name) => name.replace("\n", ": "));
}

test("typed lines follow their label, lose no line, and are saved as they are typed", async (t) => {
  const teacher = await teacherAt(t, (await serve(t)).url);
  await source(teacher, "Type or paste");
  await type(teacher, "elephant - big\ngiraffe - tall");
  await shows(teacher, ["elephant=big", "giraffe=tall"]);
  await type(teacher, "word\nwork\nworld");
  await shows(teacher, ["(word)", "work", "world"]);
  await teacher.getByLabel("Use line 1").check();
  await ready(teacher, "3 words");
  await press(teacher, "Start a new list");
  await type(teacher, "Week 4 spelling words\n\nknee\nknot\nknife");
  await shows(teacher, ["(Week 4 spelling words)", "knee", "knot", "knife"]);
  await check(teacher, "typed");
  const [titled, untitled] = await savedLists(teacher);
  assert.deepEqual([titled, untitled.split(": ")[1]], ["Week 4 spelling words: 3 words", "3 words"]);
});

test("what is done in the table outlasts another source, a corrected file and a reload", async (t) => {
  const teacher = await teacherAt(t, (await serve(t)).url);
  await source(teacher, "From a file");
  await upload(
    teacher,
    "pets.csv",
    Buffer.from("word,clue\ncat,chat\ndgo,chien\nfish,poisson\nrat,rat d’eau"),
  );
  await press(teacher, "Swap words and clues");
  await teacher.getByLabel("Clue in line 2").fill("kitten");
  await teacher.getByLabel("Use line 4").uncheck();
  await press(teacher, "Remove line 5");
  await press(teacher, "Add a word");
  await teacher.getByLabel("Word in line 5").pressSequentially("lapin", { delay: 30 });
  await teacher.getByLabel("Remember this list").fill("Mes animaux");
  const rows = (dog) => ["(clue=word)", "chat=kitten", `chien=${dog}`, "(poisson=fish)", "lapin"];
  await source(teacher, "Ready-made");
  await source(teacher, "From a file");
  await shows(teacher, rows("dgo"));
  await upload(
    teacher,
    "pets.csv",
    Buffer.from("word,clue\ncat,chat\ndog,chien\nfish,poisson\nrat,rat d’eau"),
  );
  await shows(teacher, rows("dog"));
  await teacher.reload();
  await shows(teacher, rows("dog"));
  assert.deepEqual(await savedLists(teacher), ["Mes animaux: 3 words"]);

  await source(teacher, "My lists");
  const file = await downloaded(teacher, "Download this list");
  await source(teacher, "From a file");
  await upload(teacher, file.name, file.bytes);
  await shows(teacher, ["(Word=Clue)", "chat=kitten", "chien=dog", "lapin"]);
});

test("each sheet is a list of its own, and the last settings are remembered", async (t) => {
  const teacher = await teacherAt(t, (await serve(t)).url);
  const book = workbook({ "Week 1": [["ant"], ["bee"]], "Week 2": [["cow"], ["doe"], ["elk"]] });
  await teacher.getByLabel("Lives").selectOption("10");
  for (const [sheet, size] of [
    ["Week 1", 2],
    ["Week 2", 3],
  ]) {
    await source(teacher, "From a file");
    await upload(teacher, "Term.xlsx", book);
    await teacher.getByRole("combobox", { name: "Sheet" }).selectOption(sheet);
    await ready(teacher, `${size} words`);
    await press(teacher, "Open the class");
    await deleteClass(teacher);
    await toSetup(teacher);
  }
  assert.deepEqual(await savedLists(teacher), ["Term – Week 2: 3 words", "Term – Week 1: 2 words"]);
  await teacher.reload();
  assert.equal(await teacher.getByLabel("Lives").inputValue(), "10");
});

test("lists of version 1 open whole, and can be added to, forgotten and brought back", async (t) => {
  const teacher = await open(await device(t, { viewport: PROJECTOR }), (await serve(t)).url);
  const entries = [
    { puzzle: "le chat", clue: "cat | puss" },
    { puzzle: "word", clue: "" },
    { puzzle: "# one - two", clue: "" },
  ];
  const lists = Array.from({ length: 30 }, (_, n) => ({ name: `List ${n}`, entries }));
  await teacher.evaluate((lists) => {
    localStorage.setItem("hangman.1.lists", JSON.stringify(lists));
    sessionStorage.setItem("hangman.1.draft", JSON.stringify("half\ntyped"));
  }, lists);
  await toSetup(teacher);
  await shows(teacher, ["half", "typed"]);
  await source(teacher, "My lists");
  await teacher.getByLabel("List 29").check();
  await press(teacher, "Forget this list");
  await sees(teacher, "“List 29” is forgotten.");
  await check(teacher, "lists");
  await press(teacher, "Undo");
  await press(teacher, "Edit this list");
  await type(teacher, "le chien - dog");
  await shows(teacher, ["le chat=cat | puss", "word", "# one - two", "le chien=dog"]);
  assert.deepEqual(
    (await savedLists(teacher)).slice(1),
    lists.map(({ name }) => `${name}: ${name === "List 29" ? 4 : 3} words`),
  );
});

test("storage that is full is told of", async (t) => {
  const teacher = await teacherAt(t, (await serve(t)).url);
  await teacher.evaluate(() => {
    for (let size = 1 << 23, n = 0; size; size >>= 1)
      try {
        localStorage.setItem(`${n++}`, "x".repeat(size));
      } catch {
        continue;
      }
  });
  await source(teacher, "Type or paste");
  await type(teacher, "owl\nhen");
  await sees(teacher, "is not saved");
  await ready(teacher, "2 words");
});

test("a reading that failed is made again before the class opens", async (t) => {
  const server = await serve(t);
  const teacher = await teacherAt(t, server.url, { expected: /ERR_FAILED/ });
  await source(teacher, "Type or paste");
  await type(teacher, "old");
  await ready(teacher, "1 word");
  await teacher.route("**/read*", (route) => route.abort(), { times: 1 });
  await type(teacher, "fresh");
  await sees(teacher, "could not be asked");
  await teacher.getByLabel("Take turns").check();
  await press(teacher, "Open the class");
  await press(teacher, "Start");
  await answer(teacher, "fresh");
  await sees(teacher, "The answer");
});

test("a thousand words are sent with a handful of drawings", async (t) => {
  const server = await serve(t);
  const teacher = await teacherAt(t, server.url);
  const word = (n) => [...`${n}`].map((digit) => "abcdefghij"[digit]).join("");
  await source(teacher, "Type or paste");
  const lines = Array.from({ length: 1000 }, (_, n) => `w${word(n)} - A clue, number ${n}`).join("\n");
  // As a paste does. `fill` has an input event for each line.
  await teacher
    .locator("textarea")
    .evaluate((box, value) => Object.assign(box, { value }).dispatchEvent(new Event("input")), lines);
  await ready(teacher, "1000 words");
  // Each drawing sets the title.
  await teacher.evaluate(() => {
    window.drawings = 0;
    const count = (changes) => (window.drawings += changes.length);
    new MutationObserver(count).observe(document.querySelector("title"), { childList: true });
  });
  await teacher.getByRole("button", { name: "Open the class" }).hover();
  const start = performance.now();
  await press(teacher, "Open the class");
  const code = await codeOn(teacher);
  const drawings = await teacher.evaluate(() => window.drawings);
  t.diagnostic(`${Math.round(performance.now() - start)} ms, ${drawings} drawings`);
  assert.ok(drawings > 0 && drawings < 100, `${drawings}`);
  const pupil = terminal(t, server);
  pupil.send(`/json\r\n/join ${code}`);
  await pupil.until('"entries":1000');
});

const AWKWARD = [
  ["Word", "Clue"],
  ["#hashtag", '"Quoted", with a comma; and more'],
  ["1. first", "=1+1"],
  ["-ing", "+ @ending"],
  ["a|b", "<b>bold</b> &amp; plain"],
  ["TRUE", ""],
  ["مدرسة", "学校 🎈"],
  ["back\\slash", "one - two"],
  ["{{c1::cloze}}", "[sound:x.mp3]"],
];
const asShown = (pairs) => pairs.map(([word, clue]) => (clue ? `${word}=${clue}` : word));

/** A teacher at the setup, whose one saved list has `pairs`. */
async function teacherWith(t, url, name, pairs) {
  const page = await open(await device(t, { viewport: PROJECTOR }), url);
  const list = { id: "1", made: 1, name, text: "", rows: pairs.map(([puzzle, clue]) => ({ puzzle, clue })) };
  await page.evaluate((list) => localStorage.setItem("hangman.1.list.1", JSON.stringify(list)), list);
  await toSetup(page);
  await source(page, "My lists");
  return page;
}

test("a list goes to a colleague in a link, which overwrites nothing and tells the server nothing", async (t) => {
  const { url } = await serve(t);
  const sender = await teacherWith(t, url, "Week 1", AWKWARD);
  await press(sender, "Send to a colleague");
  // The page pings by itself when it has been quiet, and the answer must not close the link.
  await sender.evaluate(() => import("./core/index.js").then(({ ask }) => ask("/ping")));
  await sender.evaluate(() => new Promise(requestAnimationFrame));
  const link = await sender.getByLabel("Link to a copy").inputValue();
  await check(sender, "list-link");

  const colleague = await teacherWith(t, url, "Week 1", [["mine", ""]]);
  const sent = [];
  colleague.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  colleague.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  await colleague.goto("about:blank");
  for (const end of ["", "."]) {
    await colleague.goto(link + end);
    await shows(colleague, asShown(AWKWARD));
    await colleague.waitForURL(`${url}#/lesson`);
  }
  await check(colleague, "list-received");
  assert.deepEqual(
    sent.filter((line) => !["/list", "/about", "/ping"].includes(line)),
    [],
  );
  assert.deepEqual(await savedLists(colleague), ["Week 1: 9 words", "Week 1: 1 word"]);

  const wrongShape = Buffer.from('{"name":"x","words":[[1,2]]}').toString("base64url");
  for (const broken of [link.slice(0, -20), `${url}#list=${wrongShape}`])
    await sees(await open(colleague.context(), broken), "has been cut short or changed");
  assert.equal((await savedLists(colleague)).length, 2);
  await press(colleague, "Open the class");
  await codeOn(colleague);
});

test("a list that is too long for a link goes as a file, which reads back exactly", async (t) => {
  const { url } = await serve(t);
  const filler = Array.from({ length: 80 }, (_, at) => [
    `word ${at}`,
    `A clue that is long enough, number ${at}`,
  ]);
  const sender = await teacherWith(t, url, "Long", [...AWKWARD, ...filler]);
  await press(sender, "Send to a colleague");
  await sees(sender, "too long for a link");
  await check(sender, "list-too-long");
  const colleague = await teacherAt(t, url);
  await source(colleague, "From a file");
  const lists = [
    [...AWKWARD, ...filler],
    AWKWARD,
    AWKWARD.map(([word]) => [word, ""]),
    ...AWKWARD.map((pair) => [pair]),
  ];
  for (const [at, pairs] of lists.entries()) {
    const file = await downloaded(await teacherWith(t, url, `List ${at}`, pairs), "Download this list");
    assert.deepEqual(
      file.rows.flat().filter((cell) => /^[=+\-@]/.test(cell)),
      [],
    );
    await upload(colleague, file.name, file.bytes);
    await shows(colleague, [`(${file.rows[0].join("=")})`, ...asShown(pairs)]);
  }
});

/** Types `name` as the name of the open list. */
const name = (page, name) => page.getByLabel("Remember this list").fill(name);

test("a workbook's sheets are each kept, with their choice of columns", async (t) => {
  const teacher = await teacherAt(t, (await serve(t)).url);
  const sheet = (name) => teacher.getByRole("combobox", { name: "Sheet" }).selectOption(name);
  const heads = ["English", "French"];
  const book = workbook({
    Pets: [heads, ["cat", "chat"], ["dog", "chien"]],
    Food: [heads, ["egg", "œuf"], ["jam", "confiture"], ["tea", "thé"]],
  });
  await source(teacher, "From a file");
  await upload(teacher, "Term.xlsx", book);
  await teacher.getByRole("combobox", { name: "Word to guess" }).selectOption("French");
  const french = ["(French=English)", "chat=cat", "chien=dog"];
  await shows(teacher, french);
  await sheet("Food");
  await ready(teacher, "3 words");
  assert.deepEqual(await savedLists(teacher), ["Term – Food: 3 words", "Term – Pets: 2 words"]);
  await teacher.reload();
  await source(teacher, "From a file");
  await upload(teacher, "Term.xlsx", book);
  await shows(teacher, french);
});

test("other words never take the place of a named list", async (t) => {
  const teacher = await teacherAt(t, (await serve(t)).url);
  await source(teacher, "From a file");
  await upload(teacher, "words.txt", Buffer.from("ant\nbee"));
  await name(teacher, "Insects");
  await upload(teacher, "words.txt", Buffer.from("cow\ndoe\nelk"));
  await ready(teacher, "3 words");
  await source(teacher, "Type or paste");
  await type(teacher, "knee");
  await name(teacher, "Week 1");
  await ready(teacher, "1 word");
  await type(teacher, "write\nwrong\nwrap\nwren");
  await ready(teacher, "4 words");
  const [, ...older] = await savedLists(teacher);
  assert.deepEqual(older, ["Week 1: 1 word", "words: 3 words", "Insects: 2 words"]);
});

test("a corrected cell stays right when the columns are swapped or the lines are edited", async (t) => {
  const teacher = await teacherAt(t, (await serve(t)).url);
  await source(teacher, "From a file");
  await upload(teacher, "pets.csv", Buffer.from("English,French\ndgo,chien\ncat,chat"));
  await teacher.getByRole("combobox", { name: "Word to guess" }).selectOption("English");
  await teacher.getByLabel("Word in line 2").fill("dog");
  await teacher.getByRole("combobox", { name: "Word to guess" }).selectOption("French");
  await shows(teacher, ["(French=English)", "chien=dog", "chat=cat"]);

  await source(teacher, "Type or paste");
  await type(teacher, "frend - A pal\nowl - A bird");
  await teacher.getByLabel("Word in line 1").fill("friend");
  await type(teacher, "frend - A good pal\nowl - A bird\nhen - It clucks");
  await shows(teacher, ["friend=A good pal", "owl=A bird", "hen=It clucks"]);
});

test("a colleague's list keeps its name when it is edited", async (t) => {
  const { url } = await serve(t);
  const sender = await teacherWith(t, url, "Week 1", [["owl", "A bird"]]);
  await press(sender, "Send to a colleague");
  const link = await sender.getByLabel("Link to a copy").inputValue();
  const colleague = await open(await device(t, { viewport: PROJECTOR }), link);
  await source(colleague, "My lists");
  await press(colleague, "Edit this list");
  await type(colleague, "hen - It clucks");
  await ready(colleague, "2 words");
  assert.deepEqual(await savedLists(colleague), ["Week 1: 2 words"]);
});
