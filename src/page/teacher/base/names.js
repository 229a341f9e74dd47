// Names: comparing pupils', and making those of lists and classes.

import { h, locale, t } from "../../core/index.js";

/** Orders by name. Letter case and accents count for nothing. @param {{ name: string | null }} a @param {{ name: string | null }} b */
export const byName = (a, b) =>
  (a.name ?? "").localeCompare(b.name ?? "", locale(), { sensitivity: "base", numeric: true });

/** What two names share if a child could not tell them apart on a card. @param {string} name */
export const plainName = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");

/** As `t`, for a name that is stored, and so has no marks of direction. @param {string} key @param {Record<string, any>} values */
export const storedName = (key, values) => t(key, values).replace(/[\u2068\u2069]/g, "");

/** `names` with commas between them, each in its own direction. @param {Child[]} names */
export const inLine = (names) => names.map((name, at) => [at > 0 && ", ", h("bdi", {}, name)]);
