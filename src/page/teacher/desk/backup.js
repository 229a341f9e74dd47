// A backup of the whole server, for a teacher who runs it on their own computer.

import { act, button, changed, h, state, t } from "../../core/index.js";
import { go, goButton } from "../base/address.js";
import { call } from "../base/api.js";
import { save } from "../base/download.js";
import { deskLink, openDesk } from "../base/links.js";
import { teacher } from "../base/state.js";
import { dropZone } from "../setup/setup.js";

/** The file that has been chosen, until the teacher confirms it. @type {File | null} */
let chosen = null;

/** Readies the screen, or leaves it if this is not the teacher's own server. */
export function openBackup() {
  chosen = null;
  if (!teacher().canBackUp) go("/desk", true);
}

/** What does `work`, unless earlier work is still going on. @param {() => Promise<void>} work */
const oneAtATime = (work) =>
  act(async () => {
    if (teacher().isBusy) return;
    teacher().isBusy = true;
    state.verdict = "";
    changed();
    await work().finally(() => (teacher().isBusy = false));
  });

/** Saves a backup as a file with today's date. */
async function download() {
  const backup = await call("GET desk/backup", deskLink()?.secret);
  // Swedish writes a date as ISO 8601 does.
  save(`word-games-${new Date().toLocaleDateString("sv")}.db`, [backup]);
  state.verdict = t("backup_downloaded");
}

/** Restores the chosen file, and goes to its desk. */
async function restore() {
  const file = chosen;
  chosen = null;
  const { secret } = await call("PUT desk/backup", deskLink()?.secret, file);
  await openDesk(secret, true, true);
  // Nothing that the page has of the old desk may be saved to the new.
  history.replaceState(null, "", "#/desk");
  location.reload();
}

/** The screen. */
export function backupScreen() {
  const choose = async (/** @type {File | undefined} */ file) => void (chosen = file ?? null);
  const onchange = act((/** @type {any} */ { target }) =>
    choose(target.files[0]).finally(() => (target.value = "")),
  );
  const disabled = teacher().isBusy;
  return h(
    "div.setup",
    { key: "backup", ...dropZone(choose) },
    h("h1", {}, t("backup")),
    h(
      "section.card.stack",
      {},
      h("p", {}, t("backup_note")),
      h("p.actions", {}, button(t("download_backup"), oneAtATime(download), "main", { disabled })),
      h("p", { role: "status" }, disabled ? t("loading") : state.verdict),
    ),
    h(
      "section.card.stack",
      {},
      h("h2", {}, t("restore_backup")),
      h(
        "label.drop",
        {},
        h("b", {}, t("choose_backup")),
        h("small", {}, chosen?.name ?? t("backup_file_note")),
        h("input.unseen", { type: "file", onchange }),
      ),
      chosen && h("p.caution", {}, t("restore_note")),
      chosen && h("p.actions", {}, button(t("really_restore"), oneAtATime(restore), "", { disabled })),
    ),
    h("p.actions", {}, goButton("back", "/desk")),
  );
}
