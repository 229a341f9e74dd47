// Small pictures, so that a child who cannot read can tell what a button does.

import { h } from "../core/index.js";

const ICONS = {
  hear: "M3 9h4l5-4v14l-5-4H3zM16 9q3 3 0 6M19 6q5 6 0 12",
  slow: "M2 20h15q4 0 4-4V9l-2-4m2 4l2-4M9 20a6 6 0 1 1 6-6a4 4 0 0 1-8 0a2 2 0 0 1 4 0",
  help: "M3 3h18v14H11l-4 4v-4H3zM10 8a2 2 0 1 1 2 2v1m0 3v.1",
  look: "M2 12q10-14 20 0q-10 14-20 0zM12 9a3 3 0 1 0 .1 0",
  cover: "M2 9q10 12 20 0M5 12l-2 4m9-1v4m7-7l2 4",
  write: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  tick: "M4 13l5 5L20 6",
  next: "M3 12h18m-7-7l7 7-7 7",
  again: "M20 13a8 8 0 1 1-3-7M18 2v5h-5",
  game: "M12 2a6 7 0 1 0 .1 0M12 16q-3 3 0 6",
  rub: "M9 5h13v14H9l-7-7zM12 9l6 6m0-6l-6 6",
};

/** The picture with this `name`. @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h(`svg.icon.icon-${name}`, { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
