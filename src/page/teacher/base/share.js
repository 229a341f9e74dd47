// The plain links that put an address into Google Classroom or Teams. They load nothing of theirs.

import { h, t } from "../../core/index.js";
import { reachNote } from "../../ui/reach.js";

/** The links that share `link` under `title`, if it works from home. It must have no card. @param {string} link @param {string} title */
export function shareLinks(link, title) {
  const anchor = (
    /** @type {string} */ name,
    /** @type {string} */ address,
    /** @type {Record<string, string>} */ query,
  ) =>
    h(
      "a.button",
      { href: `${address}?${new URLSearchParams(query)}`, target: "_blank", rel: "noopener noreferrer" },
      t("share_to", { name }),
    );
  return (
    !reachNote(link) &&
    h(
      "p.actions.small",
      { key: "share" },
      anchor("Google Classroom", "https://classroom.google.com/share", { url: link, title }),
      anchor("Teams", "https://teams.microsoft.com/share", { href: link, msgText: title }),
    )
  );
}
