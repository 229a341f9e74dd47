// How others get into a room: its code, its link and a QR code, at an address that they can reach.

import { act, h, menu, state, t } from "../core/index.js";
import { isOnlyHere, reachNote } from "./reach.js";

/** Finds the pages that others could open. The address in this browser is one, unless it is this computer's. */
export async function learnPages() {
  const here = location.origin + location.pathname;
  const others = () =>
    fetch("addresses")
      .then((response) => response.json())
      .then((found) => found.map((/** @type {string} */ address) => `http://${address}/`))
      .catch(() => []);
  state.pages = isOnlyHere(here) ? await others() : [here];
  state.page = state.pages[0] ?? here;
}

/** A code in two halves, to be read from afar. @param {string} code */
export const spaced = (code) => `${code.slice(0, 4)} ${code.slice(4)}`;
/** A page's address as someone would type it. */
export const address = (url = state.page) => url.replace(/^http:\/\/|\/$/g, "");
/** The link that joins the room with `code`. @param {string} code */
export const joinLink = (code) => `${state.page}#join=${code}`;

/** The menu of the pages that others could open, if there are several. */
export const pageMenu = () =>
  state.pages.length > 1 &&
  menu(
    t("other_address"),
    state.pages.map((url) => [url, address(url)]),
    state.page,
    act((url) => (state.page = url)),
  );

/**
 * The address, and how to go on from there: by card if the class `hasCards`, and by any `code` and its QR code.
 * @param {string | null} code
 */
export function invitation(code, hasCards = !code) {
  const { pages, page } = state;
  return h(
    "div.invite",
    {},
    h(
      "div.how",
      {},
      h("p", {}, t("go_to"), " ", h("b.address", { dir: "ltr" }, address())),
      h("p", {}, t(hasCards ? "and_use_card" : "and_type")),
      code &&
        (hasCards
          ? h("p.quiet", {}, t("with_no_card"), " ", h("bdi", { dir: "ltr", translate: "no" }, spaced(code)))
          : h("p.big-code", { dir: "ltr", translate: "no" }, spaced(code))),
      reachNote(page),
      pageMenu(),
    ),
    pages.length > 0 &&
      !hasCards &&
      code &&
      h("img.qr", { src: `qr?link=${encodeURIComponent(joinLink(code))}`, alt: t("qr_code") }),
  );
}
