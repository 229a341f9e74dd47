// Shrinks the projector's type until a round or its results are clear of the toolbar, since nobody
// scrolls a projector.

const SMALLEST_PERCENT = 50;
const STEP_PERCENT = 5;
/** A narrower screen is a phone, which does scroll. */
const NARROWEST = 800;

/** What was last fitted. Measuring is slow, and the clock redraws the page four times a second. */
let fitted = "";

/** Fits what is on the stage, if it has changed. */
export function fitStage() {
  const shown = document.querySelector(".stage > :is(.race, .table, .results, .finale)");
  const content = shown?.parentElement?.textContent?.replace(/[\d:]/g, "");
  const now = `${innerWidth} ${innerHeight} ${shown?.querySelectorAll("*").length} ${content}`;
  if (now === fitted) return;
  fitted = now;
  const overflows = () =>
    (shown?.closest(".projector")?.getBoundingClientRect().bottom ?? 0) + scrollY > innerHeight;
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= STEP_PERCENT) {
    document.documentElement.style.setProperty("--fit", `${percent / 100}`);
    if (innerWidth < NARROWEST || !overflows()) break;
  }
}
