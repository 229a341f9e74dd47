// Choosing the words: ready-made, typed, from a file, or saved.

import { act, button, h, listName, state, t } from "../../core/index.js";
import { choose, teacher, openList, readyList, readyLists, show } from "../base/state.js";
import { entriesOf, nameOf } from "../base/list.js";
import { preview } from "../lists/preview.js";
import { chooseFile, readTyped, type } from "../lists/reading.js";
import { commaQuestion } from "../lists/review.js";
import { downloadButton, shareButton, sharing } from "../lists/sharing.js";
import { discard, save, usesDesk } from "../base/saved-lists.js";
import { goButton, route } from "../base/address.js";
import { workingDesk } from "../base/links.js";
import { recordList } from "../voice/recordings.js";
import { options } from "./options.js";

/** The ready-made lists. */
function ready() {
  const lists = readyLists().map((list) => [list, listName(list), t(`level_${list}`)]);
  return options(t("word_list"), lists, readyList(), (list) => choose({ ready: list }));
}

/** The box for typed lines, and their list. @param {boolean} isMasked */
function typed(isMasked) {
  const list = openList("typed");
  const oninput = act((/** @type {any} */ event) => type(event.target.value));
  const props = { rows: 6, dir: "auto", spellcheck: "false", placeholder: t("type_example"), oninput };
  return [
    h("label.field", {}, t("type_label"), h(`textarea.typed.${isMasked ? "masked" : ""}`, props, list?.text)),
    preview(list, null, isMasked),
    list &&
      h(
        "p.actions.small",
        { key: "list" },
        button(
          t("new_list"),
          act(() => show("typed")),
        ),
        downloadButton(list),
        shareButton(list),
        !state.room && recordList(list),
      ),
    list && sharing(list),
  ];
}

/** The place to drop a file, and its list. @param {boolean} isMasked */
function file(isMasked) {
  const list = openList("file");
  const onchange = act(async (/** @type {any} */ { target }) => {
    // Emptied, it tells of the same file being chosen again.
    if (target.files[0]) await chooseFile(target.files[0]).finally(() => (target.value = ""));
  });
  return [
    h(
      "label.drop",
      {},
      h("b", {}, t("drop_file")),
      h("small", {}, teacher().upload?.name ?? t("file_kinds")),
      h("input.unseen", { type: "file", onchange }),
    ),
    preview(list, teacher().upload, isMasked),
    list && !state.room && h("p.actions.small", { key: "list" }, recordList(list)),
  ];
}

/** The list that a link has brought. @param {boolean} isMasked */
const link = (isMasked) => [h("p", {}, t("link_brought")), preview(openList("link"), null, isMasked)];

/** The saved lists by name, with none of their words. */
function saved() {
  const list = openList("saved");
  const choices = teacher().lists.map((other) => [
    other.id,
    nameOf(other),
    t("words", { n: entriesOf(other).length }),
  ]);
  const pick = (/** @type {string} */ id) => choose({ open: { ...teacher().open, saved: id } });
  const edit = (/** @type {WordList} */ other) => {
    show("typed", other);
    choose({ source: "typed" });
    return readTyped(other);
  };
  const forget = async (/** @type {WordList} */ other) => {
    await discard(other);
    teacher().forgotten.push(other);
  };
  return [
    options(t("source_saved"), choices, list?.id, pick),
    list &&
      h(
        "p.actions.small",
        { key: "list" },
        button(
          t("edit_list"),
          act(() => edit(list)),
        ),
        downloadButton(list),
        shareButton(list),
        !state.room && recordList(list),
        button(
          t("forget_list"),
          act(() => forget(list)),
        ),
      ),
    list && [commaQuestion(list, true), sharing(list)],
    h("p.quiet", {}, t(usesDesk() ? "lists_note_on_desk" : "lists_note")),
  ];
}

/** What has been forgotten, with a way back, and what could not be saved. */
function notes() {
  const { forgotten, unsaved, lists, copied } = teacher();
  const [last, stuck] = [forgotten.at(-1), lists.find(({ id }) => unsaved[id])];
  const undo = (/** @type {WordList} */ list) => {
    forgotten.pop();
    save(Object.assign(list, { version: 0 }));
    show("saved", list);
  };
  return [
    last &&
      h(
        "p.actions.small.caution",
        { key: "undo", role: "status" },
        t("forgotten", { name: nameOf(last) }),
        button(
          t("undo"),
          act(() => undo(last)),
        ),
      ),
    stuck &&
      h(
        "p.actions.small.caution",
        { key: "full", role: "alert" },
        unsaved[stuck.id] === "no_room"
          ? t("not_saved", { name: nameOf(stuck) })
          : [t("not_on_desk", { name: nameOf(stuck) }), " ", t(`error_${unsaved[stuck.id]}`)],
        downloadButton(stuck),
      ),
    copied && h("p.caution", { key: "copied", role: "status" }, t("saved_as_copy", { name: nameOf(copied) })),
    usesDesk() &&
      workingDesk()?.isKept === false &&
      h("p.actions.small.caution", { key: "desk" }, t("new_desk_note"), goButton("keep_link", "/link")),
  ];
}

/** The sources that there are to choose from, for an open `room` or none. @param {Room | null} room */
function sources(room) {
  const hasSaved = teacher().lists.length > 0 || teacher().source === "saved";
  return [
    route().name === "class/setup" && room && "same",
    "ready",
    "typed",
    "file",
    hasSaved && "saved",
    openList("link") && "link",
  ].flatMap((part) => part || []);
}

/** The part of the setup that chooses the words. An open `room` may be on a projector. Lists may be `ownOnly`. @param {Room | null} room */
export function words(room, ownOnly = false) {
  const { source, isRevealed } = teacher();
  const names = sources(room)
    .filter((name) => !ownOnly || name !== "ready")
    .map((name) => [name, t(`source_${name}`)]);
  const reveal = button(
    t(isRevealed ? "hide_words" : "show_words"),
    act(() => (teacher().isRevealed = !isRevealed)),
  );
  return [
    h(
      "div.sources",
      {},
      options(t("choose_words"), names, source, (chosen) => choose({ source: chosen, firstRow: 0 })),
    ),
    notes(),
    room && ["typed", "file", "link"].includes(source) && h("p.actions.small", { key: "reveal" }, reveal),
    { ready, typed, file, saved, link, same: () => null }[source](Boolean(room) && !isRevealed),
  ];
}
