// The private link of a class or of homework. It is on the screen only when asked for, since that may be a projector.

import { button, h, speak } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { list, save } from "../../core/places.js";
import { act, ask } from "../../core/session.js";
import { state } from "../../core/state.js";
import { copyable } from "../../ui/copyable.js";
import { twoPresses } from "../../ui/frame.js";
import { reachNote } from "../../ui/reach.js";
import { teacher, fitting } from "../base/state.js";
import { backButton } from "../base/leaving.js";

/** Copies `link` without showing it, or else shows it. @param {string} link */
function copy(link) {
  const put = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", link);
    event.preventDefault();
    state.copied = link;
  };
  // The clipboard's own API is missing on plain HTTP, as in a classroom.
  addEventListener("copy", put);
  document.execCommand("copy");
  removeEventListener("copy", put);
  if (state.copied === link) speak(t("copied"));
  else state.problem = "not_copied";
}

/** Has the server give the class a new link. @param {Place} place */
async function replace(place) {
  place.token = (await ask("/newtoken")).token ?? place.token;
  save(true);
  state.verdict = t("link_replaced");
}

/** Has this computer remember the class, or forget it. @param {Place} place @param {boolean} isListed */
function remember(place, isListed) {
  place.isListed = isListed;
  if (!isListed) list(place.code);
  save(true);
}

/** The screen. */
export function privateLink() {
  const [{ place, page, copied, verdict }, { isRevealed }] = [state, teacher()];
  if (!place) return null;
  const link = `${page}#class=${place.token}`;
  const onchange = act((/** @type {any} */ event) => remember(place, event.target.checked));
  return h(
    "section.card.stack",
    { key: "link" },
    h("h1", {}, t("private_link")),
    h("p", {}, fitting("link_note")),
    h(
      "p.actions",
      {},
      button(
        t(copied === link ? "copied" : "copy_link"),
        act(() => copy(link)),
        "main",
      ),
      button(
        t(isRevealed ? "hide_link" : "show_link"),
        act(() => (teacher().isRevealed = !isRevealed)),
      ),
    ),
    reachNote(link),
    isRevealed && copyable(t("private_link"), link),
    h("p.quiet", {}, t("replace_note")),
    h(
      "p.actions.small",
      { key: "replace" },
      twoPresses("replace_link", () => replace(place)),
    ),
    h("p", { role: "status" }, verdict === t("link_replaced") && verdict),
    h(
      "label.use",
      {},
      h("input", { type: "checkbox", checked: Boolean(place.isListed), onchange }),
      fitting("listed_here"),
    ),
    h("p.actions", { key: "back" }, backButton()),
  );
}
