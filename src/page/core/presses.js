// The one guard against double taps. After a press, and whenever something new comes under the
// player's finger, no control takes another for a moment.

const HOLD_TIME = 500;

let holdTimer = 0;
/** The control whose press is being held. @type {Element | null} */
let pressed = null;

/** Has every control ignore taps and clicks for a moment. */
export function hold() {
  document.body.classList.add("held");
  clearTimeout(holdTimer);
  holdTimer = setTimeout(() => {
    document.body.classList.remove("held");
    pressed = null;
  }, HOLD_TIME);
}

/** Starts guarding. Letters are tapped in quick succession, and forms are sent by typing, so neither holds. */
export function guardPresses() {
  const guard = (/** @type {any} */ event) => {
    const control = event.target.closest("button:not(.key, [type=submit])");
    if (!control) return;
    // The style stops a pointer, and this a second Enter.
    if (control === pressed) return event.stopPropagation();
    pressed = control;
    hold();
    // Otherwise a space that is typed next would press it again.
    if (event.detail) control.blur();
  };
  addEventListener("click", guard, true);
}
