// How others get into a room: its code, its link and a QR code, at an address that they can reach.

import { h, menu } from "../core/dom.js";
import { t } from "../core/language.js";
import { act } from "../core/session.js";

const isOwnComputer = /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
/**
 * The pages that others could open. The address in this browser is one, unless it is this computer's.
 * @type {string[]}
 */
const pages = !isOwnComputer
  ? [location.origin + location.pathname]
  : await fetch("addresses")
      .then((response) => response.json())
      .then(
        (found) => found.map((/** @type {string} */ address) => `http://${address}/`),
        () => [],
      );
let page = pages[0] ?? location.origin + location.pathname;

/** A code in two halves, to be read from afar. @param {string} code */
export const spaced = (code) => `${code.slice(0, 4)} ${code.slice(4)}`;
/** A page's address as someone would type it. */
export const address = (url = page) => url.replace(/^http:\/\/|\/$/g, "");
/** The link that joins the room with `code`. @param {string} code */
export const joinLink = (code) => `${page}#join=${code}`;

/** The address, the code and the QR code. @param {string} code */
export function invitation(code) {
  return h(
    "div.invite",
    {},
    h(
      "div.how",
      {},
      h("p", {}, t("go_to"), " ", h("b.address", { dir: "ltr" }, address())),
      h("p", {}, t("and_type")),
      h("p.big-code", { dir: "ltr", translate: "no" }, spaced(code)),
      pages.length === 0 && h("p.caution", {}, t("only_here")),
      pages.length > 1 &&
        menu(
          t("other_address"),
          pages.map((url) => [url, address(url)]),
          page,
          act((url) => (page = url)),
        ),
    ),
    pages.length > 0 &&
      h("img.qr", { src: `qr?link=${encodeURIComponent(joinLink(code))}`, alt: t("qr_code") }),
  );
}
