// Guessing with a real keyboard, or with an input method, wherever the focus is.

import { state } from "../core/state.js";
import { guess, guessTyped } from "./guessing.js";

/** Whether the page moved the focus to the box, for a key that takes several presses. */
let isComposing = false;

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
    for (const letter of letters ?? [event.key]) guess(board, letter);
  } else if (event.key === "Dead" || event.key === "Process") {
    isComposing = true;
    box.focus();
  }
}

/** Guesses the letter that several presses have made. @param {any} event */
function composed({ target, isComposing: goesOn }) {
  if (!isComposing || goesOn || target.id !== "guess" || !target.value || !state.board) return;
  isComposing = false;
  guessTyped(state.board, target);
  target.blur();
}

/** Starts listening. A second call changes nothing. */
export function takeTyping() {
  document.addEventListener("keydown", pressed);
  document.addEventListener("input", composed);
  document.addEventListener("compositionend", composed);
}
