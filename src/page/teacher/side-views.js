// What a teacher can turn to from a class and from homework alike.

import { teacher } from "./base/state.js";
import { backButton } from "./base/leaving.js";
import { deleting } from "./lesson/ending.js";
import { privateLink } from "./class/link.js";
import { report } from "./report/report.js";

/** The report, the private link or the question about deleting, if one of those is open. */
export function sideView() {
  const { view, report: fetched } = teacher();
  if (view === "report") return fetched ? report(fetched) : backButton();
  if (view === "link") return privateLink();
  return view === "deleting" ? deleting() : undefined;
}
