// Deleting a class, or homework.

import { act, ask, button, h, homework, t } from "../../core/index.js";
import { classPath, go, route } from "../base/address.js";
import { className, enter } from "../base/current.js";
import { backButton } from "../base/leaving.js";
import { classLink, deleted, forgetClass } from "../base/links.js";
import { fitting, teacher } from "../base/state.js";

/** Deletes it on the server, and forgets any link to it. */
async function remove() {
  const { id, work } = route();
  const isOneOfMany = work !== undefined && teacher().current?.token;
  const link = classLink(id);
  await enter(work);
  await ask("/close");
  if (isOneOfMany) return go(classPath(), true);
  if (link) forgetClass(link);
  deleted.add(id);
  teacher().classes &&= teacher().classes?.filter((other) => other.id !== id);
  go("", true);
}

/** The question before that. */
export function deleting() {
  const name = homework() ? (homework()?.title ?? fitting("untitled")) : className();
  return h(
    "section.card",
    { key: "deleting" },
    h("h1", {}, t("delete_title", { name })),
    h("p", {}, fitting("delete_note")),
    h("p.actions", {}, backButton("main"), button(t("delete_for_good"), act(remove), "danger")),
  );
}
