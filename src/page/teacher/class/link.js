// The private link of a class or of homework. It is on the screen only when asked for, since that may be a projector.

import { act, ask, button, h, letGo, save, state, t } from "../../core/index.js";
import { copyable } from "../../ui/copyable.js";
import { twoPresses } from "../../ui/frame.js";
import { reachNote } from "../../ui/reach.js";
import { route } from "../base/address.js";
import { call } from "../base/api.js";
import { checkbox } from "../base/checkbox.js";
import { copy } from "../base/clipboard.js";
import { className, enter } from "../base/current.js";
import { backButton } from "../base/leaving.js";
import { classLink, deskLink, isOnDesk, keepClass } from "../base/links.js";
import { fitting, teacher } from "../base/state.js";

/** The buttons that copy `link` and show it. @param {string} link */
export function copyButtons(link) {
  const { isRevealed } = teacher();
  return [
    button(
      t(state.copied === link ? "copied" : "copy_link"),
      act(() => copy(link)),
      "main",
    ),
    button(
      t(isRevealed ? "hide_link" : "show_link"),
      act(() => (teacher().isRevealed = !isRevealed)),
    ),
  ];
}

/** Where `link` works, and the link itself once it has been asked for. @param {string} link */
export const shownLink = (link) => [
  reachNote(link),
  teacher().isRevealed && copyable(t("private_link"), link),
];

/** Has the server give the class a new link, which puts every other computer out of it. */
async function replace() {
  const { id, work } = route();
  const wasInside = Boolean(state.place);
  await enter(work);
  const token = `${(await ask("/newtoken")).token}`;
  const [link, { current }] = [classLink(id), teacher()];
  Object.assign(state.place ?? {}, { token });
  save(true);
  if (current?.token) current.token = token;
  const adoption = { token, name: className() };
  // A class that came to the desk by its old link leaves with that, and comes back by the new.
  const isBack =
    isOnDesk(id) && (await call("POST desk/adopted", deskLink()?.secret, adoption).catch(() => null));
  if (link || !isBack)
    keepClass({
      isListed: isOnDesk(id),
      ...link,
      ...state.place,
      token,
      name: adoption.name,
      code: current?.code ?? null,
      saved: Date.now(),
    });
  if (!wasInside) letGo();
  state.verdict = t("link_replaced");
}

/** The screen. */
export function privateLink() {
  const { id, work } = route();
  const link = `${state.page}#class=${work === undefined ? teacher().current?.token : state.place?.token}`;
  const ownLink = !isOnDesk(id) && classLink(id);
  return h(
    "section.card.stack",
    { key: "link" },
    h("h1", {}, t("private_link")),
    h("p", {}, fitting("link_note")),
    h("p.actions", {}, copyButtons(link)),
    shownLink(link),
    h("p.quiet", {}, t("replace_note")),
    h("p.actions.small", { key: "replace" }, twoPresses("replace_link", replace)),
    h("p", { role: "status" }, state.verdict === t("link_replaced") && state.verdict),
    ownLink &&
      checkbox(fitting("listed_here"), Boolean(ownLink.isListed), (isListed) =>
        keepClass({ ...ownLink, isListed }),
      ),
    h("p.actions", { key: "back" }, backButton()),
  );
}
