// What each child of a class is given to help them. It follows their card, and no other pupil is told.

import { act, h, menu, t } from "../../core/index.js";
import { classPath, goButton } from "../base/address.js";
import { className, current, editInTurn } from "../base/current.js";
import { byName } from "../base/names.js";
import { table } from "../report/table.js";

const SWITCHES = /** @type {const} */ (["large", "tint", "no_clock"]);
const WORD_COUNTS = [3, 4, 5, 6, 8, 10, 12, 15, 20];

/** Makes a `change` to the aids of `pupils`. The screen shows it at once. @param {Pupil[]} pupils @param {Aids} change */
function give(pupils, change) {
  for (const pupil of pupils) pupil.aids = { ...pupil.aids, ...change };
  const aids = pupils.map((pupil) => [pupil.number, pupil.aids]);
  return editInTurn({ action: "aid", aids }, () => pupils.forEach((pupil) => delete pupil.aids));
}

/** The choices of keys. */
const keyChoices = () => ["", "alphabet", "keyboard"].map((order) => [order, t(`keys_${order || "own"}`)]);

/** The row of `pupil`. @param {Pupil} pupil */
function row(pupil) {
  const { name, aids = {} } = pupil;
  const control = (/** @type {string} */ aid, /** @type {(target: any) => unknown} */ valueOf) => ({
    "aria-label": `${name}: ${t(`aid_${aid}`)}`,
    onchange: act((/** @type {any} */ { target }) => give([pupil], { [aid]: valueOf(target) || undefined })),
  });
  const box = (/** @type {(typeof SWITCHES)[number]} */ aid) =>
    h(
      "label.use",
      {},
      h("input", { type: "checkbox", checked: aids[aid], ...control(aid, (input) => input.checked) }),
    );
  const choices = (/** @type {string[][]} */ all, /** @type {unknown} */ chosen = "") =>
    all.map(([value, text]) => h("option", { value, selected: value === `${chosen}` }, text));
  const counts = [["", t("all_words")], ...WORD_COUNTS.map((n) => [`${n}`, t("words", { n })])];
  return [
    name,
    ...SWITCHES.map(box),
    h(
      "select",
      control("words", (input) => Number(input.value)),
      choices(counts, aids.words),
    ),
    h(
      "select",
      control("keys", (input) => input.value),
      choices(keyChoices(), aids.keys),
    ),
  ];
}

/** The screen. It is not for the projector. */
export function aidsScreen() {
  const children = current()
    .pupils.filter(({ card }) => card)
    .sort(byName);
  const [keys, ...others] = new Set(children.map(({ aids }) => aids?.keys ?? ""));
  const heads = ["head_name", ...[...SWITCHES, "words", "keys"].map((aid) => `aid_${aid}`)];
  return h(
    "div.setup.wide",
    { key: "aids" },
    h("h1", {}, t("aids_of", { name: className() })),
    h(
      "section.card.stack",
      {},
      h("p", {}, t("aids_note")),
      h(
        "div.fields",
        {},
        menu(
          t("keys_for_all"),
          [...(others.length ? [["mixed", "–"]] : []), ...keyChoices()],
          others.length ? "mixed" : keys,
          act((chosen) => give(children, { keys: chosen || undefined })),
        ),
      ),
    ),
    table(
      t("each_child"),
      heads.map((head) => t(head)),
      children.map(row),
      "members",
    ),
    h("p.actions.finish", {}, goButton("done", classPath("pupils"), "main")),
  );
}
