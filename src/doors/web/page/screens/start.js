// The first screen: join, teach, or play alone.

import { button, form, h, input } from "../core/dom.js";
import { t } from "../core/language.js";
import { Refused, act, lastPlace, plainCode } from "../core/session.js";
import { state } from "../core/state.js";
import { recall } from "../core/storage.js";
import { balloons } from "../play/balloons.js";

/**
 * Goes on to the name, or to the place that this browser has in that room.
 * @param {{ code: string }} fields
 */
function toJoin({ code }) {
  state.code = plainCode(code);
  Object.assign(state, { screen: "join", offered: lastPlace(state.code) });
}

/** A way to play alone. @param {string} game */
function choice(game) {
  const play = act(() =>
    import("./solo.js").then(
      (solo) => solo.play(game),
      () => Promise.reject(new Refused("offline")),
    ),
  );
  return h(
    `button.choice.${game}`,
    { onclick: play },
    h("b", {}, t(`game_${game}`)),
    h("span", {}, t(`about_${game}`)),
  );
}

/** The whole screen. */
export function draw() {
  const record = recall("record");
  return h(
    "div.start",
    {},
    h("section.hero", {}, balloons(7, 7), h("div", {}, h("h1", {}, t("welcome")), h("p", {}, t("tagline")))),
    h(
      "section.card",
      {},
      h("h2", {}, t("join_title")),
      form(
        "answer",
        act(toJoin),
        input("code", {
          class: "code",
          required: true,
          dir: "ltr",
          "aria-label": t("code"),
          placeholder: t("code"),
          autocapitalize: "characters",
          maxlength: 12,
        }),
        button(t("join"), () => {}, "main", { type: "submit" }),
      ),
    ),
    h(
      "section.card",
      {},
      h("h2", {}, t("host_title")),
      h(
        "p.actions",
        {},
        button(
          t("teach"),
          act(() => (state.screen = "teach")),
          "main",
        ),
        button(
          t("race_friends"),
          act(() => Object.assign(state, { screen: "join", code: null })),
        ),
      ),
    ),
    h(
      "section.alone",
      {},
      h("h2", {}, t("alone_title")),
      h(
        "div.choices",
        {},
        ["daily", "hangman", "letterbox", "hidden"].map((game) => choice(game)),
      ),
      record && h("p.quiet", {}, t("record", record)),
    ),
  );
}
