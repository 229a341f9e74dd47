// A list as it goes to a colleague: in a link's fragment, which no server is sent, or as a file.

import { Refused, act, button, h, state, t } from "../../core/index.js";
import { copyable } from "../../ui/copyable.js";
import { choose, teacher, show } from "../base/state.js";
import { downloadText } from "../base/download.js";
import { MAX_ENTRIES, entriesOf, nameOf, newList } from "../base/list.js";
import { workingDesk } from "../base/links.js";
import { save } from "../base/saved-lists.js";

/** Mail and chat programs cut longer ones. */
const MAX_LINK_LENGTH = 4000;

/** Each word of `list` with its clue. @param {WordList} list */
const pairsOf = (list) => entriesOf(list).map(({ puzzle, clue }) => [puzzle.trim(), clue.trim()]);

/** The link that holds `list`. @param {WordList} list */
function linkTo(list) {
  const json = JSON.stringify({ name: list.name.trim() || list.title || "", words: pairsOf(list) });
  const bytes = Array.from(new TextEncoder().encode(json), (byte) => String.fromCharCode(byte));
  return `${state.page}#list=${btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The list that a link's `fragment` holds. @param {string} fragment */
function listIn(fragment) {
  try {
    const bytes = Uint8Array.from(atob(fragment.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    /** @type {{ name: string, words: string[][] }} */
    const { name, words } = JSON.parse(new TextDecoder().decode(bytes));
    const rows = words
      .slice(0, MAX_ENTRIES)
      .map(([puzzle, clue]) => ({ puzzle: puzzle.trim(), clue: clue.trim() }));
    return newList({ title: name.trim().slice(0, 100), rows });
  } catch {
    throw new Refused("broken_link");
  }
}

/** Shows the list in a link's `fragment`. It is added to the teacher's, unless they have it. @param {string} fragment */
export function receive(fragment) {
  const sent = listIn(fragment);
  const list = teacher().lists.find((other) => linkTo(other) === linkTo(sent)) ?? sent;
  // Opening a link makes no desk.
  save(list, !workingDesk());
  show("link", list);
  choose({ source: "link" });
}

/** The button that saves `list` as a file, which reads back as the same list. @param {WordList} list */
export function downloadButton(list) {
  // A space keeps a spreadsheet from running a cell, and is dropped again on reading.
  const inert = (/** @type {string[]} */ cells) =>
    cells.map((cell) => cell.replace(/^[=+\-@＝＋－＠]/, " $&"));
  const rows = () => {
    const pairs = pairsOf(list);
    // The reader leaves out a row that repeats the header.
    const header = [pairs.some(([word]) => /^word$/i.test(word)) ? "Puzzle" : "Word", "Clue"];
    return [header, ...pairs.map(inert)];
  };
  return button(t("download_list"), () => downloadText(nameOf(list), rows()), "", { key: "download" });
}

/** Whether the link to `list` has been asked for. @param {WordList} list */
const isSharing = (list) => state.confirming === `share ${list.id}`;

/** The button that shows the link to `list`. @param {WordList} list */
export function shareButton(list) {
  const toggle = act(() => (state.confirming = isSharing(list) ? "" : `share ${list.id}`));
  return button(t("share_list"), toggle, "", { key: "share", "aria-expanded": `${isSharing(list)}` });
}

/** That link once it has been asked for, or else the file if a link would not do. @param {WordList} list */
export function sharing(list) {
  if (!isSharing(list)) return null;
  const link = linkTo(list);
  const obstacle =
    link.length > MAX_LINK_LENGTH ? "too_long_for_link" : !state.pages.length && "no_one_can_open";
  return obstacle
    ? h("p.actions.small.caution", { key: "sharing", role: "status" }, t(obstacle), downloadButton(list))
    : [copyable(t("list_link"), link, true), h("p.quiet", { key: "sharing" }, t("list_link_note"))];
}
