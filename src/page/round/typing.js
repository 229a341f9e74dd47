// Guessing with a real keyboard, or with an input method, wherever the focus is.

import { state } from "../core/index.js";
import { guess } from "./guessing.js";

/** An Enter that comes sooner than this after a letter ends a word, and is not meant for a button. */
const TYPING_PAUSE = 500;

/** Whether the page moved the focus to the box, for a key that takes several presses. */
let isComposing = false;
/** When a key of a word was last typed, unless the player has chosen a control since. @type {number | null} */
let typedAt = null;

/** Keeps the space and the Enter of a phrase from pressing whatever button has the focus. @param {any} event */
function shield(event) {
  const { key, type, target, timeStamp } = event;
  const isRunningOn = typedAt !== null && timeStamp - typedAt < TYPING_PAUSE;
  if (type === "pointerdown" || key === "Tab" || target.matches("input, textarea")) typedAt = null;
  else if (key === "Enter" ? isRunningOn : key === " " && typedAt !== null) event.preventDefault();
  else if (type === "keydown" && /^\p{L}$/u.test(key) && !event.ctrlKey && !event.metaKey)
    typedAt = timeStamp;
}

/** Takes a letter for a guess, unless it is being typed into a box. @param {any} event */
function pressed(event) {
  const [box, { board }] = [document.getElementById("guess"), state];
  const isShortcut =
    event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  if (!box || !board || board.outcome || isShortcut || event.repeat) return;
  if (event.target.matches("input, textarea")) return;
  // One key of an Arabic keyboard types two letters.
  const letters = event.key?.normalize("NFKC").match(/^\u0644[\u0622-\u0627]$/)?.[0];
  if (letters || /^\p{L}\p{M}*$/u.test(event.key)) {
    event.preventDefault();
    // A slower typist's Enter would buy a hint.
    if (event.target.matches(".button")) event.target.blur();
    for (const letter of letters ?? [event.key]) guess(board, letter);
  } else if (event.key === "Dead" || event.key === "Process") {
    isComposing = true;
    box.focus();
  }
}

/** Guesses the letter that several presses have made. @param {any} event */
function composed({ target, isComposing: goesOn }) {
  if (!isComposing || goesOn || target.id !== "guess" || !target.value || !state.board) return;
  // An accent that has not combined is no guess, and the letter after it still is.
  const text = target.value.replace(/[^\p{L}\p{M}]|[ˆˇ]/gu, "");
  target.value = "";
  if (!text) return;
  isComposing = false;
  guess(state.board, text);
  target.blur();
}

/** Starts listening. A second call changes nothing. */
export function takeTyping() {
  for (const type of ["keydown", "keyup", "pointerdown"]) document.addEventListener(type, shield);
  document.addEventListener("keydown", pressed);
  document.addEventListener("input", composed);
  document.addEventListener("compositionend", composed);
}
