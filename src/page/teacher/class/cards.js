// The cards, to be printed and cut up.

import { act, button, h, state, t } from "../../core/index.js";
import { address, pageMenu } from "../../ui/invite.js";
import { reachNote } from "../../ui/reach.js";
import { classPath, goButton } from "../base/address.js";
import { className, current } from "../base/current.js";
import { byName } from "../base/names.js";
import { fetchShapes, qrCode } from "../base/qr.js";

/** The link on the card of `pupil`. @param {Pupil} pupil */
const linkOf = ({ card }) => `${state.page}#card=${card}`;

/** The child with this `number`, or with none every child who has a card. @param {string} number */
const chosen = (number) =>
  current()
    .pupils.filter((pupil) => pupil.card && (!number || pupil.number === Number(number)))
    .sort(byName);

/** Fetches the QR codes of those children. @param {string} number */
export const fetchCards = (number) => fetchShapes(chosen(number).map(linkOf));

/** The card of `pupil`. @param {Pupil} pupil */
function card(pupil) {
  return h(
    "li.pupil-card",
    { key: pupil.number },
    h(`b.who.${pupil.name.length > 30 ? "long" : ""}`, { dir: "auto" }, pupil.name),
    qrCode(linkOf(pupil)),
    h(
      "div",
      {},
      h("small.of", { dir: "auto" }, className()),
      h("p.where", { dir: "ltr" }, address()),
      h("p.card-code", { dir: "ltr", translate: "no" }, pupil.card?.match(/.{4}/g)?.join(" ")),
      h("small", {}, t("card_note")),
    ),
  );
}

/** The screen with the card of the child with this `number`, or with all. @param {string} number */
export function cardsScreen(number) {
  return h(
    "div.setup.cards",
    { key: "cards" },
    h("h1.unprinted", {}, t("cards_of", { name: className() })),
    h(
      "p.actions",
      {},
      button(t("print"), () => print(), "main"),
      !number && !current().has_weeks && goButton("plan_term", classPath("plan")),
      goButton("back", classPath(number ? `pupil/${number}` : "pupils")),
    ),
    h(
      "div.stack.unprinted",
      { onchange: act(() => fetchCards(number)) },
      h("p", {}, t("cards_note")),
      reachNote(state.page),
      pageMenu(),
    ),
    h("ul.sheet", {}, chosen(number).map(card)),
  );
}
