// The desk's link: keeping it, and replacing it. It is on the screen only when asked for, since that may be
// a projector.

import { act, button, changed, h, state, t } from "../../core/index.js";
import { twoPresses } from "../../ui/frame.js";
import { reachNote } from "../../ui/reach.js";
import { go, goButton } from "../base/address.js";
import { call } from "../base/api.js";
import { checkbox } from "../base/checkbox.js";
import { contact } from "../base/contact.js";
import { deskLink, keepDesk, remembersDesk, workingDesk } from "../base/links.js";
import { fetchShapes, qrCode } from "../base/qr.js";
import { teacher } from "../base/state.js";
import { copyButtons, shownLink } from "../class/link.js";

/** Whether the teacher has a desk with something on it, and has yet to keep its link. */
export const mustKeepLink = () =>
  workingDesk()?.isKept === false && Boolean(teacher().classes?.length || teacher().lists.length);

/** Gives the desk a new link. The old one works until this browser has the new. @param {DeskLink} old */
async function replace(old) {
  const { secret } = await call("POST desk/link", old.secret);
  keepDesk({ ...old, secret, isKept: false });
  await call("PUT desk/link", secret).catch((error) => {
    // It may have been done all the same, so the new link stays, and the teacher can try again.
    keepDesk({ ...old, secret });
    throw error;
  });
  Object.assign(teacher(), { hasTakenLink: false, isRevealed: false });
  state.verdict = t("link_replaced");
}

/** Prints the sheet that has `link`. @param {string} link */
async function printLink(link) {
  await fetchShapes([link]);
  teacher().hasTakenLink = true;
  changed();
  // The sheet is drawn first.
  setTimeout(print, 50);
}

/** What is printed, and never on the screen. @param {string} link */
const sheet = (link) =>
  qrCode(link) &&
  h(
    "div.link-sheet",
    {},
    h("h2", {}, t("desk_link")),
    h("p", {}, t("desk_link_note")),
    qrCode(link),
    h("p.printed-link", { dir: "ltr" }, link),
    reachNote(link),
    contact(),
  );

/** The screen. Until the link has been kept, the only way on is to keep it. */
export function linkScreen() {
  const [url, { hasTakenLink, isRevealed }] = [deskLink(), teacher()];
  if (!url) return goButton("your_desk", "/desk");
  const link = `${state.page}#desk=${url.secret}`;
  const isTaken = hasTakenLink || isRevealed || state.copied === link;
  const goOn = () => {
    keepDesk({ ...url, isKept: true });
    teacher().isRevealed = false;
    if (location.hash === "#/link") go("/desk", true);
  };
  const forget = () => {
    keepDesk(null, false);
    Object.assign(teacher(), { classes: undefined, lists: [] });
    go("", true);
  };
  return [
    h(
      "section.card.stack.unprinted",
      { key: `link ${url.isKept}` },
      h("h1", {}, t(url.isKept ? "desk_link" : "keep_link_title")),
      state.verdict === t("link_replaced") && h("p", { role: "status" }, state.verdict),
      h("p", {}, t("desk_link_note")),
      h(
        "p.actions",
        {},
        copyButtons(link),
        button(
          t("print"),
          act(() => printLink(link)),
        ),
      ),
      shownLink(link),
      contact(),
      checkbox(t("desk_listed_here"), remembersDesk(), (isOn) => keepDesk(url, isOn)),
      url.isKept
        ? [
            h("p.quiet", {}, t("replace_note"), " ", t("replace_desk_note")),
            h(
              "p.actions.small",
              { key: "replace" },
              twoPresses("replace_link", () => replace(url)),
              twoPresses("close_desk", forget),
            ),
            h("p.actions", { key: "back" }, goButton("back", "/desk")),
          ]
        : h(
            "p.actions",
            { key: "on" },
            button(t("have_kept_link"), act(goOn), isTaken ? "main" : "", { disabled: !isTaken }),
          ),
    ),
    sheet(link),
  ];
}
