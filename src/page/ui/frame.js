// What is around every screen, and what takes its place when the game cannot go on.

import {
  LANGUAGES,
  act,
  button,
  chooseLanguage,
  forgetLastPlace,
  h,
  homework,
  keep,
  leave,
  letGo,
  menu,
  resume,
  soundSwitch,
  state,
  t,
} from "../core/index.js";

/** The switch for sound. */
function soundButton() {
  const isOn = state.sound[soundSwitch()];
  const onclick = act(() => {
    state.sound[soundSwitch()] = !isOn;
    keep("sound", state.sound);
  });
  const sign = isOn ? "M14 7q3 3 0 6M17 4q5 6 0 12" : "M14 7l6 6m0-6l-6 6";
  return h(
    "button.sound",
    { "aria-label": t("sound"), title: t("sound"), "aria-pressed": `${isOn}`, onclick },
    h("svg", { viewBox: "0 0 22 20", "aria-hidden": true }, h("path", { d: `M2 7h3l5-4v14l-5-4H2z${sign}` })),
  );
}

/** The header, any trouble, and `content`. @param {Child} content */
export function frame(content) {
  const problem =
    state.problem && (t(`error_${state.problem}`) || t(`stop_${state.problem}`) || t("error_other"));
  const trouble = state.link === "open" ? problem : t(`link_${state.link}`);
  return [
    h(
      "header.top",
      {},
      h("span.brand", {}, h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), t("title")),
      state.place && !homework()?.code && soundButton(),
      h(
        "div.language",
        {},
        menu(t("language"), Object.entries(LANGUAGES), state.language, act(chooseLanguage)),
      ),
    ),
    h("main", {}, h("div.trouble", { role: "alert" }, trouble && h("p", {}, trouble)), content),
  ];
}

/**
 * A control that costs too much for one press. The second is on another button.
 * @param {string} name the key of its text
 * @param {() => unknown} action
 */
export function twoPresses(name, action) {
  const isAsking = state.confirming === name;
  const toggle = () => (state.confirming = isAsking ? "" : name);
  const confirm = () => {
    toggle();
    return action();
  };
  return [
    button(t(isAsking ? `not_${name}` : name), act(toggle), "", { key: name }),
    isAsking && button(t(`really_${name}`), act(confirm), "", { key: "really" }),
  ];
}

/** The screen that must be answered before any other, if there is one. */
export function interruption() {
  const { offered, stopped } = state;
  const card = (/** @type {string} */ title, /** @type {Child[]} */ ...rest) =>
    h("section.card", { key: title }, h("h1", {}, title), rest);
  const toStart = (kind = "") => button(t("to_start"), act(leave), kind);
  if (offered.length) {
    const decline = () => {
      forgetLastPlace();
      Object.assign(state, { offered: [], stopped: "" });
    };
    const choice = (/** @type {Place} */ place) =>
      button(
        t(stopped || offered.length > 1 ? "continue_as" : "continue", place),
        act(() => resume(place)),
        "main",
      );
    return card(
      stopped ? t(`stop_${stopped}`) : t(offered.length > 1 ? "offer_places" : "offer_place", offered[0]),
      h("p.actions", {}, offered.map(choice), button(t(stopped ? "to_start" : "someone_else"), act(decline))),
    );
  }
  if (!stopped) return null;
  if (stopped === "resuming") return card(t("resuming"));
  const isOver = [
    "ended",
    "closed",
    "kicked",
    "no_show",
    "erased",
    "no_class",
    "no_homework",
    "no_card",
  ].includes(stopped);
  const again = stopped === "unloaded" ? () => location.reload() : () => resume();
  return card(
    t(`stop_${stopped}`) || t("stop_other"),
    h(
      "p",
      {},
      t(`advice_${stopped}`) ||
        t(isOver ? "advice_over" : stopped.endsWith("_full") ? "advice_full" : "advice_again"),
    ),
    h(
      "p.actions",
      {},
      isOver
        ? toStart("main")
        : button(t(stopped === "replaced" ? "play_here" : "continue"), act(again), "main"),
      stopped === "expired" &&
        button(
          t("to_start"),
          act(() => (letGo(), (location.hash = ""))),
        ),
    ),
  );
}

/** The name of the child who has shown a card, and the button that forgets them. */
export const notMe = () => [
  h("bdi.quiet", {}, state.place?.name),
  button(t("not_me"), act(leave), "", { key: "other" }),
];
