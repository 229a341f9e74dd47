// Guessing: by the keys on screen, a real keyboard, an input method, or a whole answer.

import { button, form, h, input, speak } from "../core/dom.js";
import { t } from "../core/language.js";
import { act, ask, listeners } from "../core/session.js";
import { state } from "../core/state.js";
import { directionOf, lettersOf, summary } from "./board.js";

/** Each guess waits for the last one's reply, since after a round a letter could mean yes or no. */
let queue = Promise.resolve();
/** Whether the page moved the focus to the box, for a key that takes several presses. */
let isComposing = false;

/**
 * Sends a letter or an answer, if there is still a board to play when its turn comes.
 * @param {string} text
 */
function guess(text) {
  // The dot keeps a word such as "quit" from being taken for a command.
  const line = /^([/*?]|[a-z]{2})/i.test(text) ? `.${text}` : text;
  queue = queue.then(act(() => state.board?.expect === "guess" && ask(line)));
}

/** The keys of `board`, each with its state. @param {Board} board */
export function keyboard(board) {
  const [letters, isOpen] = [lettersOf(board.alphabet), board.expect === "guess"];
  const key = (/** @type {string} */ letter) => {
    const used = board.available.includes(letter) ? "" : board.missed.includes(letter) ? "miss" : "hit";
    const label = used ? t(`key_${used}`, { letter }) : letter;
    return h(
      `button.key.${used}`,
      {
        key: letter,
        "aria-label": label,
        "aria-disabled": Boolean(used) || !isOpen,
        onclick: () => used || guess(letter),
      },
      letter,
    );
  };
  const others = board.missed.filter((letter) => !letters.includes(letter));
  return [
    letters.length > 0 &&
      h(
        "div.keys",
        {
          role: "group",
          "aria-label": t("letters"),
          dir: directionOf({ ...board, mask: [] }),
          translate: "no",
          vars: { keys: letters.length },
        },
        letters.map(key),
      ),
    others.length > 0 && h("p.quiet", {}, t("key_miss", { letter: others.join(" ") })),
  ];
}

/** The box for a whole answer, or for a letter that has no key. */
export function answerBox() {
  const send = (/** @type {{ guess: string }} */ fields, /** @type {HTMLFormElement} */ element) => {
    if (fields.guess.trim()) guess(fields.guess.trim());
    element.reset();
  };
  return form(
    "answer",
    send,
    input("guess", {
      id: "guess",
      placeholder: t("guess_label"),
      "aria-label": t("guess_label"),
      autocapitalize: "none",
      enterkeyhint: "send",
    }),
    button(t("guess"), () => {}, "", { type: "submit" }),
  );
}

document.addEventListener("keydown", (event) => {
  const box = document.getElementById("guess");
  const isShortcut =
    event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  if (
    !box ||
    isShortcut ||
    event.repeat ||
    /** @type {Element} */ (event.target).matches("input, select, textarea")
  )
    return;
  if (/^\p{L}\p{M}*$/u.test(event.key)) {
    event.preventDefault();
    guess(event.key);
  } else if (event.key === "Dead" || event.key === "Process") {
    isComposing = true;
    box.focus();
  }
});

for (const type of ["input", "compositionend"]) {
  document.addEventListener(type, (/** @type {any} */ { target, isComposing: goesOn }) => {
    if (!isComposing || goesOn || target.id !== "guess" || !target.value) return;
    isComposing = false;
    target.form.requestSubmit();
    target.blur();
  });
}

listeners.push((message) => {
  const { event, mask } = message;
  const verdict = event === "moved" ? t(`moved_${message.result}`, message) : t(`said_${event}`, message);
  if (!mask || !(verdict || ["dealt", "started", "resumed"].includes(event))) return;
  Object.assign(state, { verdict, problem: "" });
  const lives = message.misses_left !== null && t("lives", { n: message.misses_left });
  const isYourTurn = message.turn && message.turn === state.room?.you;
  const next = message.outcome
    ? [t(message.outcome === "won" ? "solved" : "not_solved"), message.answer]
    : [summary(mask), lives, isYourTurn && t("your_turn")];
  speak([verdict || message.clue, ...next].filter(Boolean).join(". "));
});
