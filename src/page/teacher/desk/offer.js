// Offers to put on the desk the lists and the classes that this browser holds. Nothing leaves the browser
// until the desk has it.

import { act, button, h, state, t } from "../../core/index.js";
import { go, route } from "../base/address.js";
import { call, unless } from "../base/api.js";
import { browserLists } from "../base/browser-lists.js";
import {
  ensureDesk,
  fetchClasses,
  forgetClass,
  keepClass,
  keepDesk,
  rememberedClasses,
  workingDesk,
} from "../base/links.js";
import { moveLists } from "../base/saved-lists.js";
import { withKey } from "../setup/key.js";

/** The remembered classes that the server may have. */
const heldClasses = () => rememberedClasses().filter(({ isGone }) => !isGone);

/** Notes that the offer has been answered. */
function noteAnswer() {
  const link = workingDesk();
  if (link) keepDesk({ ...link, wasOffered: true });
}

/** Puts it all on the desk, which is made with the teacher's `key` if need be. @param {string} key */
async function move(key) {
  const { secret } = await ensureDesk(key);
  await moveLists(secret);
  for (const place of heldClasses()) {
    const adopted = await call("POST desk/adopted", secret, { token: place.token, name: place.name }).catch(
      (error) => {
        if (error.message === "unknown_token") keepClass({ ...place, isGone: true });
        return unless("unknown_token", "on_other_desk", "expired", "unreadable")(error);
      },
    );
    if (adopted) forgetClass(place);
  }
  noteAnswer();
  await fetchClasses();
  if (heldClasses().length) state.problem = "not_all_moved";
}

/** Accepts the offer, at the desk's own address. */
async function accept() {
  if (route().name !== "/desk") go("/desk");
  await (workingDesk() ? move("") : withKey(move));
}

/** The offer. Once it has been answered, only a button on the desk is left of it. */
export function offer() {
  const [lists, classes] = [browserLists().length, heldClasses().length];
  if (!state.about.keep_days || !(lists + classes)) return null;
  if (workingDesk()?.wasOffered)
    return (
      route().name === "/desk" &&
      h("p.actions.small", { key: "offer" }, button(t("move_to_desk_later"), act(accept)))
    );
  return h(
    "div.caution.stack",
    { key: "offer" },
    h("p", {}, t("offer_note"), " ", t("offer_counts", { lists, classes })),
    h(
      "p.actions.small",
      {},
      button(t("move_to_desk"), act(accept), "main"),
      workingDesk() && button(t("leave_here"), act(noteAnswer)),
    ),
  );
}
