// A class's pupils: those with cards, those who have left, and its guests.

import { act, button, h, t } from "../../core/index.js";
import { twoPresses } from "../../ui/frame.js";
import { classPath, go, goButton, workPath } from "../base/address.js";
import { checkbox } from "../base/checkbox.js";
import { className, current, editPupils } from "../base/current.js";
import { byName } from "../base/names.js";
import { guests } from "./guests.js";

/** A button for each of `pupils`, which opens their own screen. @param {Pupil[]} pupils */
function nameList(pupils) {
  const entry = (/** @type {Pupil} */ { number, name }) =>
    h(
      "li",
      { key: number },
      button(
        h("bdi", {}, name),
        act(() => go(classPath(`pupil/${number}`))),
      ),
    );
  return h("ul.names.small", {}, pupils.sort(byName).map(entry));
}

/** The roster, and what can be done with it. */
function roster() {
  const { pupils, cards, admits_guests } = current();
  const gone = pupils.filter(({ card }) => !card);
  const replace = () => editPupils("new_cards").then(() => go(classPath("cards")));
  return h(
    "section.card.stack",
    { key: "roster" },
    h("h2", {}, cards ? t("on_roster", { n: cards }) : t("no_roster")),
    cards ? nameList(pupils.filter(({ card }) => card)) : h("p", {}, t("roster_note")),
    h(
      "p.actions",
      {},
      cards > 0 && goButton("print_cards", classPath("cards"), "main"),
      goButton("load_names", classPath("roster"), cards ? "" : "main"),
      cards > 0 && goButton("give_aids", classPath("aids")),
    ),
    cards > 0 && [
      checkbox(t("admit_guests"), admits_guests, (admitted) => editPupils("guests", { admitted })),
      h("p.actions.small", { key: "replace" }, twoPresses("new_cards", replace)),
    ],
    gone.length > 0 && [h("h3", {}, t("have_left")), nameList(gone)],
  );
}

/** The screen. Homework that is a class of its own has only guests. */
export function pupilsScreen() {
  const { due } = current();
  return h(
    "div.setup",
    { key: "pupils" },
    h("h1", {}, t("pupils_of", { name: className() })),
    !due && roster(),
    guests(),
    h("p.actions", { key: "back" }, goButton("back", due ? workPath("report", 1) : classPath())),
  );
}
