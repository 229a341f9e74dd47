// The end of the year: everything is downloaded, and then the pupils are erased and the plan is kept.

import { act, button, h, t } from "../../core/index.js";
import { twoPresses } from "../../ui/frame.js";
import { classPath, go, goButton } from "../base/address.js";
import { className, editPupils } from "../base/current.js";
import { fetchClasses } from "../base/links.js";
import { teacher } from "../base/state.js";
import { downloadEverything } from "../markbook/files.js";

/** Erases the pupils, and goes back to the class. */
async function erase() {
  await editPupils("end_year");
  go(classPath(), true);
  await fetchClasses();
}

/** The screen. */
export function yearScreen() {
  const download = act(async () => {
    await downloadEverything();
    teacher().hasDownloaded = true;
  });
  return h(
    "section.card.stack",
    { key: "year" },
    h("h1", {}, t("end_year_of", { name: className() })),
    h("p", {}, t("download_year_note")),
    h("p.actions", {}, button(t("download_year"), download, teacher().hasDownloaded ? "" : "main")),
    h("p", {}, t("erase_year_note")),
    teacher().hasDownloaded && h("p.actions", { key: "erase" }, twoPresses("erase_year", erase)),
    h("p.actions", { key: "back" }, goButton("back", classPath())),
  );
}
