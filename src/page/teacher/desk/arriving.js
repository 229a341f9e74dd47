// Arriving by a link that holds a secret: a desk's, a class's, or the ticket of `--open`.

import { Refused, act, button, h, keep, state, t } from "../../core/index.js";
import { classPath, go, goButton, workPath } from "../base/address.js";
import { call, unless } from "../base/api.js";
import { contact } from "../base/contact.js";
import { deskLink, fetchClasses, keepDesk, openClassLink, openDesk } from "../base/links.js";
import { refreshLists } from "../base/saved-lists.js";
import { teacher } from "../base/state.js";

/** Goes to the desk that `--open` has given this `ticket` for, or to the start while that is empty. @param {string} ticket */
export async function redeem(ticket) {
  const answer = await call("POST desks/own", deskLink()?.secret, { ticket }).catch(() => null);
  const link = answer?.secret && (await openDesk(answer.secret, true, false).catch(() => null));
  await fetchClasses()
    .then(refreshLists)
    .catch(() => {});
  const hasAny = Boolean(
    deskLink() && (teacher().classes?.length || teacher().lists.some(({ version }) => version)),
  );
  // A desk that has been in use had its link kept then.
  if (link && hasAny) keepDesk({ ...link, isKept: true });
  state.secret = null;
  go(hasAny ? "/desk" : "", true);
}

/** Opens the desk that has this `secret`. @param {string} secret @param {boolean} isRemembered */
async function toDesk(secret, isRemembered) {
  if (!(await openDesk(secret, isRemembered, true).catch(unless("unknown_secret"))))
    throw new Refused("no_desk");
  teacher().lists = [];
  return "/desk";
}

/** Opens the class or the homework whose teacher has this `token`. @param {string} token @param {boolean} isListed */
async function toClass(token, isListed) {
  const linked = await openClassLink(token, { isListed }).catch(unless("unknown_secret"));
  if (linked) return linked.due ? workPath("", 1, linked.id) : classPath("", linked.id);
  // It may be the token of one homework in a class, which opens nothing else.
  keep("tab", { token, id: "0", work: 0, name: "", code: null, saved: 0, isTeacher: true });
  return workPath("", 0, "0");
}

/** Asks whether this computer is to remember the link that has brought this `secret`. @param {{ kind: string, code: string }} secret */
export function question({ kind, code }) {
  const suffix = kind === "desk" ? "_desk" : "";
  const open = (/** @type {boolean} */ isRemembered) =>
    act(async () => {
      const path = await (kind === "desk" ? toDesk : toClass)(code, isRemembered);
      state.secret = null;
      go(path, true);
    });
  return h(
    "section.card",
    { key: "link" },
    h("h1", {}, t(`open_here${suffix}`)),
    h("p", {}, t(`open_here_note${suffix}`)),
    h(
      "p.actions",
      {},
      button(t("just_once"), open(false), "main"),
      button(t("remember_class"), open(true)),
      state.problem && goButton("to_start", ""),
    ),
    state.problem && contact(),
  );
}
