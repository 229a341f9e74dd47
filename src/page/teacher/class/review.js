// The words that come back to one child because they missed them, and those that they have learned since.

import { act, h, t } from "../../core/index.js";
import { removeButton } from "../../play/hosting.js";
import { callClass, current } from "../base/current.js";
import { shortDate } from "../base/dates.js";
import { inLine } from "../base/names.js";
import { teacher } from "../base/state.js";

/** Fetches the review of the child with this `number`, after dropping any `word`. @param {string | number} number @param {string} [word] */
export async function fetchReview(number, word) {
  const path = `/pupils/${Number(number)}/review`;
  teacher().review = await (word ? callClass("POST", path, { word }) : callClass("GET", path));
}

/** The card with the review of `pupil`, if they have missed anything. @param {Pupil} pupil */
export function reviewCard({ number }) {
  const { review } = teacher();
  const learned = review.filter(({ due }) => !due).map(({ word }) => word);
  const line = (/** @type {ReviewWord} */ { word, rights, due }) =>
    due &&
    h(
      "li.actions.small",
      { key: word },
      h("b", { dir: "auto" }, word),
      h("small", {}, t("review_state", { rights, date: shortDate(Math.max(due * 1000, Date.now())) })),
      removeButton(
        `drop ${word}`,
        { label: t("drop_word", { word }), no: t("keep_word"), yes: t("really_drop_word") },
        act(() => fetchReview(number, word)),
      ),
    );
  return (
    review.length > 0 &&
    h(
      "section.card.stack.unprinted",
      { key: "review" },
      learned.length < review.length && [
        h("h2", {}, t("in_review")),
        h("p.quiet", {}, t(current().has_review ? "review_note" : "review_is_off")),
        h("ul.in-review", {}, review.map(line)),
      ],
      learned.length > 0 && [
        h("h2", {}, t("learned_in_review")),
        h("p", { translate: "no" }, inLine(learned)),
      ],
    )
  );
}
