// The screen that sets a lesson up, and the frame that it shares with those for homework and practice.

import { act, button, h, input, leave, state, t } from "../../core/index.js";
import { classPath, go, route } from "../base/address.js";
import { choose, isPractice, isSpelling, teacher } from "../base/state.js";
import { forgetKeyButton } from "./key.js";
import { keptNote } from "../base/leaving.js";
import { apply, closeSetup, defaultName } from "./lesson.js";
import { chooseFile } from "../lists/reading.js";
import { reminder } from "../lists/review.js";
import { options } from "./options.js";
import { settingMenu } from "./settings.js";
import { speechChoice } from "./speech.js";
import { words } from "./words.js";

/** The settings behind each way to play. @type {Record<string, Record<string, string>>} */
const WAYS = {
  race: { mode: "race", spell: "off" },
  spelling: { mode: "race", spell: "on" },
  turns: { mode: "turns", spell: "off" },
};
const SETTINGS = [
  "teams",
  "rounds",
  "order",
  "time",
  "pause",
  "misses",
  "standings",
  "ties",
  "accents",
  "capitals",
];

/** A numbered part of the screen. @param {[string, Child]} part its title's key and its content @param {number} place */
function part([title, content], place) {
  return h(
    "section.card.stack",
    { key: title },
    h("h2", {}, h("span.rank", { "aria-hidden": true }, place + 1), t(title)),
    content,
  );
}

/** The way to the same setup in each class that the desk has, so that a class is not made again each week. */
function ownClasses() {
  const classes = teacher().classes?.filter(({ due }) => !due) ?? [];
  const screen = route().name === "/homework" ? "homework" : "setup";
  const way = (/** @type {ClassSummary} */ { id, name }) =>
    button(
      h("bdi", {}, name ?? t("untitled")),
      act(() => go(classPath(screen, id), true)),
      "",
      { key: id },
    );
  return (
    classes.length > 0 &&
    h("p.actions.small.caution", { key: "classes" }, t("for_own_class"), classes.map(way))
  );
}

/** The handlers of an element that gives a file which is dropped on it to `take`. @param {(file: File) => unknown} take */
export const dropZone = (take) => ({
  ondragover: (/** @type {Event} */ event) => event.preventDefault(),
  ondrop: act((/** @type {DragEvent} */ event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    return take(file);
  }),
});

/** The box for the name of a class that is yet to be. */
export function nameField() {
  const oninput = act((/** @type {any} */ event) => (teacher().className = event.target.value));
  return h(
    "label.field",
    {},
    t("class_name"),
    input("name", { value: teacher().className, placeholder: defaultName(), maxlength: 100, oninput }),
  );
}

/**
 * A screen that takes words, and then has further `parts`.
 * @param {string} title @param {Record<string, Child>} parts
 * @param {string} label the key of the main button's text @param {() => unknown} send
 */
export function setupFrame(title, parts, label, send) {
  const room = state.room?.class ? state.room : null;
  const back = () =>
    isPractice() ? leave() : route().name === "class/setup" ? closeSetup() : go(route().id && classPath());
  return h(
    "div.setup",
    dropZone(chooseFile),
    h("h1", {}, title),
    !isPractice() && !route().id && ownClasses(),
    Object.entries({ choose_words: words(room), ...parts }).map(part),
    !isPractice() && keptNote(),
    h(
      "p.actions.finish",
      {},
      button(t(teacher().isBusy ? "loading" : label), act(send), "main"),
      button(t("back"), act(back)),
      !room && forgetKeyButton(),
      reminder(),
    ),
  );
}

/** The setup, of an open `room` or of a class that is yet to be. @param {Room | null} room */
export function setup(room) {
  const { settings } = teacher();
  const ways = Object.keys(WAYS).map((way) => [way, t(`mode_${way}`), t(`mode_${way}_note`)]);
  const pick = (/** @type {string} */ way) => choose({ settings: { ...settings, ...WAYS[way] } });
  const play = [
    options(t("choose_play"), ways, isSpelling() ? "spelling" : settings.mode, pick),
    isSpelling() && speechChoice(),
    h(
      "div.fields",
      {},
      SETTINGS.map((name) => settingMenu(name, isSpelling())),
    ),
  ];
  return setupFrame(
    t(room ? "change_lesson" : "teach"),
    { choose_play: play, ...(!room && { name_class: nameField() }) },
    room ? "save" : "open_class",
    apply,
  );
}
