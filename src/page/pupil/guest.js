// What only a pupil with no card sees of homework: whether the device is to remember them, and their own link.

import { act, button, forgetLastPlace, h, letGo, locale, save, state, t, toJoin } from "../core/index.js";
import { copyable } from "../ui/copyable.js";

/** Leaves the homework to whoever has the device next. */
export function stop() {
  forgetLastPlace();
  letGo();
}

/** The link that opens `place` on another device. @param {Place} place */
function ownLink({ code, token }) {
  const link = `${location.origin}${location.pathname}#me=${code}.${token}`;
  return h("details", {}, h("summary", {}, t("other_device")), copyable(t("own_link"), link));
}

/** The card that greets the pupil, or sees them off. @param {Homework} work @param {Place} place @param {Child} progress @param {() => unknown} begin */
export function welcome(work, place, progress, begin) {
  const isLeaving = state.confirming === "pause";
  const goOn = (/** @type {boolean} */ isListed) =>
    act(() => {
      Object.assign(place, { isListed });
      save(true);
      state.confirming = "";
      return isLeaving ? stop() : begin();
    });
  const change = act(() => {
    stop();
    return toJoin(`${place.code}`).then(
      () => (state.offered = state.offered.filter(({ token }) => token !== place.token)),
    );
  });
  const due = new Date(work.due).toLocaleString(locale(), { dateStyle: "full", timeStyle: "short" });
  return h(
    "section.card",
    { key: `${isLeaving}` },
    h("h1", { dir: "auto" }, work.title ?? t("homework")),
    h("p", {}, !isLeaving && t("hello", place), " ", t("due_on", { due })),
    progress,
    isLeaving || place.isListed === undefined
      ? [
          h("h2", {}, t("remember_me")),
          h(
            "p.actions",
            {},
            button(t("remember_yes"), goOn(true), "main"),
            button(t("remember_no"), goOn(false)),
          ),
          h("p.quiet", {}, t("remember_note")),
        ]
      : h("p.actions", {}, button(t("continue"), goOn(Boolean(place.isListed)), "main")),
    ownLink(place),
    h(
      "p.actions.small",
      {},
      isLeaving
        ? button(
            t("back"),
            act(() => (state.confirming = "")),
          )
        : button(t("someone_else"), change),
    ),
  );
}
