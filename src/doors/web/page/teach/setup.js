// Choosing the words and the settings.

import { button, h, input, menu } from "../core/dom.js";
import { listName, t } from "../core/language.js";
import { act, leave } from "../core/session.js";
import { changed } from "../core/state.js";
import { keep, recall } from "../core/storage.js";
import { lists } from "../screens/hosting.js";
import { apply, lesson, saveList, savedList } from "./lesson.js";
import { preview, readFile, readText, reading, settled } from "./preview.js";

/** The values on offer for each setting, other than the way to play. */
const SETTINGS = {
  rounds: ["5", "10", "20", "off"],
  time: ["30", "60", "90", "180", "off"],
  misses: ["5", "7", "10", "off"],
  standings: ["top", "all", "none"],
  ties: ["shared", "first"],
  accents: ["loose", "strict"],
};
/** The games' own lists come after the themed ones, which are in order from easy to hard. */
const GAME_LISTS = ["puzzles.txt", "words.txt", "hiddenWords.txt"];

if (recall("draft")) chooseSource("typed");

const readyLists = [...lists].sort((a, b) => GAME_LISTS.indexOf(a) - GAME_LISTS.indexOf(b));
/** The ready-made list that is chosen, or else the first. */
const readyList = () => (readyLists.includes(lesson.ready) ? lesson.ready : readyLists[0]);

/**
 * A group of large radio buttons, each with a name and perhaps a note.
 * @param {string} legend @param {string[][]} options @param {string} chosen @param {(value: string) => unknown} choose
 */
function options(legend, options, chosen, choose) {
  const option = (/** @type {string[]} */ [value, name, note]) =>
    h(
      "label.option",
      { key: value },
      h("input", {
        type: "radio",
        name: legend,
        value,
        checked: value === chosen,
        onchange: act(() => choose(value)),
      }),
      h("span", {}, h("b", { dir: "auto" }, name), note && h("small", {}, note)),
    );
  return h("fieldset.options", { key: legend }, h("legend.unseen", {}, legend), options.map(option));
}

/** Switches to another source of words, and forgets the last one's preview. @param {string} source */
function chooseSource(source) {
  Object.assign(lesson, { source, preview: null, name: "", dropped: new Set() });
  reading.choices = {};
  const draft = recall("draft");
  if (source === "typed" && draft) readText(draft);
}

/** Opens a saved list as typed words. @param {Kept["lists"][0]} list */
function edit({ name, entries }) {
  const cell = (/** @type {string} */ text) =>
    /["|]|^#/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  keep(
    "draft",
    ["Word | Clue", ...entries.map(({ puzzle, clue }) => `${cell(puzzle)} | ${cell(clue)}`)].join("\n"),
  );
  chooseSource("typed");
  lesson.name = name;
}

/** The part of the screen for the chosen source. @param {boolean} isMasked whether words must not show */
function words(isMasked) {
  const saved = savedList();
  const name = h(
    "label.field",
    { key: `name ${reading.name}` },
    t("list_name"),
    input("list", {
      value: lesson.name,
      maxlength: 60,
      oninput: (/** @type {any} */ event) => (lesson.name = event.target.value),
    }),
  );
  const read = lesson.preview && [preview(lesson.preview, isMasked), !lesson.preview.refusal && name];
  switch (lesson.source) {
    case "ready":
      return options(
        t("word_list"),
        readyLists.map((list) => [list, listName(list), t(`level_${list}`)]),
        readyList(),
        (list) => (lesson.ready = list),
      );
    case "typed":
      return [
        h(
          "label.field",
          {},
          t("type_label"),
          h(
            `textarea.typed.${isMasked ? "masked" : ""}`,
            {
              rows: 6,
              dir: "auto",
              spellcheck: "false",
              placeholder: t("type_example"),
              oninput: (/** @type {any} */ event) => readText(event.target.value),
            },
            recall("draft"),
          ),
        ),
        read,
      ];
    case "file":
      return [
        h(
          "label.drop",
          {},
          h("b", {}, t("drop_file")),
          h("small", {}, t("file_kinds")),
          h("input", {
            type: "file",
            onchange: act((/** @type {any} */ event) => readFile(event.target.files[0])),
          }),
        ),
        read,
      ];
    case "saved":
      return [
        options(
          t("source_saved"),
          (recall("lists") ?? []).map((list) => [
            list.name,
            list.name,
            t("words", { n: list.entries.length }),
          ]),
          saved?.name ?? "",
          (name) => (lesson.saved = name),
        ),
        saved &&
          h(
            "p.actions.small",
            {},
            button(
              t("edit_list"),
              act(() => edit(saved)),
            ),
            button(
              t("forget_list"),
              act(() => saveList(saved.name, [])),
            ),
          ),
      ];
  }
}

/** The menu for one setting. @param {[string, string[]]} setting its name and its usual values */
function settingMenu([name, values]) {
  const chosen = lesson.settings[name];
  const label = (/** @type {string} */ value) =>
    t(`${name}_${value}`) ||
    t({ rounds: "words", time: "seconds", misses: "lives" }[name] ?? "", { n: Number(value) }) ||
    value;
  return menu(
    t(`set_${name}`),
    [...new Set([...values, chosen])].map((value) => [value, label(value)]),
    chosen,
    act((value) => (lesson.settings[name] = value)),
  );
}

/** Sends the lesson to the server, once. */
async function submit() {
  if (lesson.isBusy) return;
  lesson.isBusy = true;
  changed();
  await settled()
    .then(() => apply(readyList()))
    .finally(() => (lesson.isBusy = false));
}

/** The setup, of an open `room` or of a class that is yet to be. @param {Room | null} room */
export function setup(room) {
  const sources = [room && "same", "ready", "typed", "file", recall("lists")?.length && "saved"].filter(
    (source) => typeof source === "string",
  );
  if (!sources.includes(lesson.source)) lesson.source = "ready";
  const ondrop = act((/** @type {DragEvent} */ event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    lesson.source = "file";
    return readFile(file);
  });
  const canReveal = room && ["typed", "file"].includes(lesson.source);
  return h(
    "div.setup",
    { ondrop, ondragover: (/** @type {Event} */ event) => event.preventDefault() },
    h("h1", {}, t(room ? "change_lesson" : "teach")),
    h(
      "section.card.stack",
      { key: "words" },
      h("h2", {}, h("span.rank", { "aria-hidden": true }, 1), t("choose_words")),
      h(
        "div.sources",
        {},
        options(
          t("choose_words"),
          sources.map((source) => [source, t(`source_${source}`)]),
          lesson.source,
          chooseSource,
        ),
      ),
      canReveal &&
        h(
          "p.actions.small",
          { key: "reveal" },
          button(
            t(lesson.isRevealed ? "hide_words" : "show_words"),
            act(() => (lesson.isRevealed = !lesson.isRevealed)),
          ),
        ),
      words(Boolean(room) && !lesson.isRevealed),
    ),
    h(
      "section.card.stack",
      { key: "settings" },
      h("h2", {}, h("span.rank", { "aria-hidden": true }, 2), t("choose_play")),
      options(
        t("choose_play"),
        ["race", "turns"].map((mode) => [mode, t(`mode_${mode}`), t(`about_${mode}`)]),
        lesson.settings.mode,
        (mode) => (lesson.settings.mode = mode),
      ),
      h("div.fields", {}, Object.entries(SETTINGS).map(settingMenu)),
    ),
    h(
      "p.actions.finish",
      {},
      button(t(lesson.isBusy ? "loading" : room ? "save" : "open_class"), act(submit), "main"),
      button(
        t("back"),
        act(() => (room ? (lesson.view = "projector") : leave())),
      ),
    ),
  );
}
