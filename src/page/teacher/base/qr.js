// QR codes for links that hold a secret. The server works out their shapes, and keeps nothing.

import { h, t } from "../../core/index.js";
import { call } from "./api.js";
import { teacher } from "./state.js";

/** A scanner needs so many empty modules around a code. */
const MARGIN = 3;

/** Fetches the shapes for `links`. @param {string[]} links */
export async function fetchShapes(links) {
  const shapes = await call("POST qr", "", links);
  teacher().shapes = Object.fromEntries(links.map((link, at) => [link, shapes[at]]));
}

/** The code for `link`, once its shape has come. @param {string} link */
export function qrCode(link) {
  const shape = teacher().shapes[link];
  if (!shape) return null;
  const side = shape.size + 2 * MARGIN;
  const props = { viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}`, role: "img", "aria-label": t("qr_code") };
  return h("svg.secret-qr", props, h("path", { d: shape.path }));
}
