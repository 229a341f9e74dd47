// Loading names into a roster, from pasted lines or a school's export, with a preview to check.

import { Refused, act, button, h, input, menu, t } from "../../core/index.js";
import { classPath, go, goButton } from "../base/address.js";
import { callClass, className, current, editPupils, fetchClass } from "../base/current.js";
import { fetchClasses } from "../base/links.js";
import { plainName } from "../base/names.js";
import { teacher } from "../base/state.js";
import { ENCODINGS } from "../lists/preview.js";
import { MAX_FILE_BYTES, fetchPreview } from "../lists/reading.js";
import { table } from "../report/table.js";
import { dropZone } from "../setup/setup.js";

const TYPING_PAUSE = 350;
const LEFT = "left";

let timer = 0;

/** Has the server read what `draft` is made from, and compare it with the roster. @param {RosterDraft} draft */
async function read(draft) {
  const { text, file } = draft;
  if (!file && !text.trim()) return;
  const choices = { roster: "true", name: file?.name ?? "", encoding: file?.encoding ?? "" };
  const found = await fetchPreview("roster", file?.body ?? text, choices);
  draft.refusal = found?.refusal;
  if (found?.pupils)
    [draft.compared] = await Promise.all([callClass("POST", "/matches", found.pupils), fetchClass()]);
}

/** Starts a new draft from these `parts`, and reads it after this `pause`. @param {Partial<RosterDraft>} parts */
function start(parts, pause = 0) {
  const draft = (teacher().roster = { text: "", answers: {}, ...parts });
  clearTimeout(timer);
  timer = setTimeout(
    act(() => read(draft)),
    pause,
  );
}

/** Starts from a `file` that has been chosen or dropped. @param {File} file */
async function takeFile(file) {
  if (file.size > MAX_FILE_BYTES) throw new Refused("file_too_large");
  start({ file: { name: file.name, body: await file.arrayBuffer() } });
}

/** The children as they would be saved, with the numbers of the missing ones that they have been said to be. @param {Comparison} compared */
function toSave({ pupils }) {
  const answers = Object.entries(teacher().roster.answers);
  const numberAt = (/** @type {number} */ at) =>
    Number(answers.find(([, answer]) => answer === `${at}`)?.[0]) || null;
  return pupils.map((pupil, at) => ({ ...pupil, number: pupil.number ?? numberAt(at) }));
}

/** The numbers of the missing children who have been said to have left. */
const leavers = () =>
  Object.entries(teacher().roster.answers).flatMap(([number, answer]) =>
    answer === LEFT ? Number(number) : [],
  );

/** The names that two children would have. @param {Comparison} compared */
function sharedNames(compared) {
  const saved = toSave(compared);
  const others = current().pupils.filter(
    ({ card, number }) =>
      card && !leavers().includes(number) && !saved.some((pupil) => pupil.number === number),
  );
  const names = [...saved, ...others].map(({ name }) => plainName(name));
  return new Set(names.filter((name, at) => names.indexOf(name) !== at));
}

/** Saves what has been `compared`, and goes on to the cards if any are new. @param {Comparison} compared */
async function save(compared) {
  const [pupils, shared] = [toSave(compared), sharedNames(compared)];
  if (pupils.some(({ name }) => shared.has(plainName(name)))) throw new Refused("same_name");
  await editPupils("update", { revision: compared.revision, pupils, leavers: leavers() }).catch(
    async (error) => {
      if (error.message === "stale") await read(Object.assign(teacher().roster, { answers: {} }));
      throw error;
    },
  );
  go(classPath(pupils.some(({ number }) => !number) ? "cards" : "pupils"), true);
  await fetchClasses();
}

/**
 * Who `pupil` in this `line` is taken for. If that is an `old` pupil who had left or had another name, the
 * teacher can say otherwise.
 * @param {Comparison["pupils"][0]} pupil @param {number} line @param {Pupil} [old]
 */
function status(pupil, line, old) {
  if (!old) return t("child_is_new");
  if (old.card && old.name === pupil.name) return t("child_is_known");
  const text = t(old.card ? "child_was" : "child_is_back", old);
  const onchange = act(() =>
    Object.assign(pupil, { number: null, id: pupil.id === old.id ? null : pupil.id }),
  );
  const choices = [text, t("child_is_other")].map((choice) => h("option", {}, choice));
  return pupil.number ? h("select", { "aria-label": t("who_in_line", { line }), onchange }, choices) : text;
}

/** The table of the children who have been read. @param {Comparison} compared */
function preview(compared) {
  const [saved, shared] = [toSave(compared), sharedNames(compared)];
  const row = (/** @type {Comparison["pupils"][0]} */ pupil, /** @type {number} */ at) => {
    const [old, line] = [current().pupils.find(({ number }) => number === saved[at].number), at + 1];
    const oninput = act((/** @type {any} */ event) => (pupil.name = event.target.value));
    const remove = act(() => {
      compared.pupils.splice(at, 1);
      teacher().roster.answers = {};
    });
    return [
      line,
      [
        input("name", { value: pupil.name, oninput, "aria-label": t("name_of_line", { line }) }),
        shared.has(plainName(pupil.name)) && h("p.note", {}, t("tell_apart")),
      ],
      h("bdi", {}, pupil.id),
      status(pupil, line, old),
      h("button.remove", { "aria-label": t("remove_line", { line }), onclick: remove }, "×"),
    ];
  };
  const heads = [
    h("span.unseen", {}, t("head_line")),
    t("head_name"),
    t("head_id"),
    t("note"),
    h("span.unseen", {}, t("remove_column")),
  ];
  return table(t("names_read", { n: saved.length }), heads, compared.pupils.map(row), "roster");
}

/** The question about each child who is on the roster and not in the list. @param {Comparison} compared */
function missing({ pupils, missing }) {
  const { answers } = teacher().roster;
  const question = (/** @type {Pupil} */ { number, name }) => {
    const isFree = (/** @type {number} */ at) =>
      answers[number] === `${at}` || !Object.values(answers).includes(`${at}`);
    const newcomers = pupils.flatMap((pupil, at) =>
      !pupil.number && isFree(at)
        ? [[`${at}`, t("child_is_now", pupil) + (pupil.id ? ` (${pupil.id})` : "")]]
        : [],
    );
    const choices = [["", t("child_stays")], [LEFT, t("child_has_left")], ...newcomers];
    return menu(
      name,
      choices,
      answers[number] ?? "",
      act((answer) => (answers[number] = answer)),
    );
  };
  const children = current().pupils.filter(({ number }) => missing.includes(number));
  return (
    children.length > 0 &&
    h(
      "section.card.stack",
      { key: "missing" },
      h("h2", {}, t("missing_title")),
      h("p", {}, t("missing_note")),
      h("div.fields", {}, children.map(question)),
    )
  );
}

/** Why nothing could be read, and for an older encoding the menu of those. @param {RosterDraft} draft */
function trouble({ refusal, file }) {
  if (!refusal) return null;
  const recode = (/** @type {string} */ encoding) => file && start({ file: { ...file, encoding } });
  return [
    h(
      "p.caution",
      { role: "alert" },
      t(`roster_${refusal.kind === "empty" ? "no_names" : refusal.kind}`, refusal) ||
        t(`refusal_${refusal.kind === "not_text" ? refusal.kind : "roster"}`),
    ),
    refusal.kind === "not_text" &&
      menu(
        t("encoding"),
        ENCODINGS.map((label) => [label, label]),
        file?.encoding ?? "utf-8",
        act(recode),
      ),
  ];
}

/** The screen. */
export function rosterScreen() {
  const draft = teacher().roster;
  const { text, file, compared } = draft;
  const oninput = act((/** @type {any} */ event) => start({ text: event.target.value }, TYPING_PAUSE));
  const onchange = act(
    (/** @type {any} */ { target }) =>
      target.files[0] && takeFile(target.files[0]).finally(() => (target.value = "")),
  );
  return h(
    "div.setup",
    { key: "roster", ...dropZone(takeFile) },
    h("h1", {}, t("names_for", { name: className() })),
    h(
      "section.card.stack",
      {},
      h(
        "label.field",
        {},
        t("paste_names"),
        h("textarea", { rows: 6, dir: "auto", spellcheck: "false", oninput }, text),
      ),
      h(
        "label.drop",
        {},
        h("b", {}, t("drop_file")),
        h("small", {}, file?.name ?? t("roster_file_note")),
        h("input.unseen", { type: "file", onchange }),
      ),
      trouble(draft),
    ),
    compared && [missing(compared), preview(compared)],
    h(
      "p.actions.finish",
      {},
      button(
        t("save_names"),
        act(() => compared && save(compared)),
        "main",
        { disabled: !compared },
      ),
      goButton("back", classPath(current().cards ? "pupils" : "")),
    ),
  );
}
