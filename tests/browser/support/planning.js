// A class with a plan, and a count of presses, for the tests of plans and weeks.

import { deskWith } from "./index.js";

export const NAMES = Array.from(
  { length: 28 },
  (_, at) => `Child ${String.fromCharCode(65 + (at % 26))}${at < 26 ? "" : "x"}`,
);
export const GROUPS = ["Snails", "Hares", "Eagles"];
export const TODAY = new Date().toISOString().slice(0, 10);

/** A word that no other week, group or place has. */
export const wordAt = (week, group, at) => `w${"abcdefghijkl"[week]}${"xyz"[group]}${"abcdefghij"[at]}ord`;
export const wordsOf = (week, group) => Array.from({ length: 10 }, (_, at) => wordAt(week, group, at));

/** Starts to count what a person would press on `page`. Choosing from a menu or a folder, or pasting, takes three. */
export async function countPresses(page) {
  let count = 0;
  await page.exposeFunction("pressed", (more) => (count += more));
  await page.evaluate(() => {
    addEventListener("pointerdown", () => window.pressed(1), true);
    const used = new WeakSet();
    const fill = ({ target }) => {
      if (!target.matches("[type=checkbox], [type=radio]") && !used.has(target)) window.pressed(3);
      used.add(target);
    };
    addEventListener("input", fill, true);
  });
  return () => count;
}

/** A class with these `names`, and a plan of `weeks` of lists whose first has opened. */
export async function planned(server, names, weeks, speech = "off") {
  const desk = await deskWith(server, names);
  const now = Math.floor(Date.now() / 1000);
  const dated = weeks.map((lists, at) => ({
    id: at + 1,
    title: `Week ${at + 1}`,
    opens: now - 60 + at * 604_800,
    due: now + 400_000 + at * 604_800,
    is_skipped: false,
    lists,
  }));
  const first = new Date(Date.parse(TODAY) - new Date(TODAY).getUTCDay() * 86_400_000)
    .toISOString()
    .slice(0, 10);
  const plan = {
    zone: "UTC",
    calendar: { first, opens: 0, test: 6, off: [] },
    settings: { speech, accents: "strict", capitals: "auto" },
    weeks: dated,
  };
  await desk.ask("POST", "/pupils", {
    action: "group",
    names: GROUPS.map((name, at) => [at + 1, name]),
    members: desk.pupils.map(({ number }, at) => [number, (at % 3) + 1]),
  });
  await desk.ask("PUT", "/plan", { version: 0, plan });
  return desk;
}

/** `words` with a clue each. */
export const clued = (words) => words.map((word, at) => [word, `Clue number ${at + 1}`]);

/** The lists of the three groups in `week`. */
export const listsOf = (week) =>
  Object.fromEntries(GROUPS.map((_, group) => [group + 1, clued(wordsOf(week, group))]));
