// The first screen: join, teach, or play alone.

import {
  Refused,
  act,
  button,
  form,
  h,
  input,
  plainCode,
  recall,
  state,
  submit,
  t,
  toJoin,
} from "../core/index.js";
import { balloons } from "../round/index.js";
import { today } from "../play/record.js";
import { loaded } from "./load.js";

/** The ways to play alone. A server that skips its menu offers only its own game. */
function games() {
  const all = ["daily", "hangman", "spelling", "letterbox", "hidden"];
  return all.filter(
    (game) => !state.game || state.game === (["daily", "spelling"].includes(game) ? "hangman" : game),
  );
}

/** The button for a `game`. @param {string} game @param {string} about @param {() => unknown} onclick */
const card = (game, about, onclick) =>
  h(`button.choice.${game}`, { onclick }, h("b", {}, t(`game_${game}`)), h("span", {}, about));

/** A way to play alone with the server's words. @param {string} game */
function choice(game) {
  const play = act(() =>
    import("./solo.js").then(
      (solo) => solo.play(game),
      () => Promise.reject(new Refused("offline")),
    ),
  );
  return card(
    game,
    t(game === "daily" && recall("daily")?.date === today() ? "daily_done" : `about_${game}`),
    play,
  );
}

/** The whole screen. */
export function draw() {
  const record = recall("record");
  return h(
    "div.start",
    {},
    h("section.hero", {}, balloons(7, 7), h("div", {}, h("h1", {}, t("welcome")), h("p", {}, t("tagline")))),
    loaded("classes")?.draw(),
    h(
      "section.card",
      {},
      h("h2", {}, t("join_title")),
      form(
        "answer",
        act(({ code }) => toJoin(plainCode(code))),
        input("code", {
          class: "code",
          required: true,
          dir: "ltr",
          "aria-label": t("code_or_card"),
          placeholder: t("code_or_card"),
          autocapitalize: "characters",
          maxlength: 20,
        }),
        submit(t("join")),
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
          act(() => (location.hash = "/lesson")),
          "main",
          { key: "teach" },
        ),
        button(
          t("set_homework"),
          act(() => (location.hash = "/homework")),
        ),
        button(
          t("race_friends"),
          act(() => Object.assign(state, { screen: "join", code: null })),
          "",
          { key: "friends" },
        ),
        state.about.keep_days &&
          button(
            t("class_with_cards"),
            act(() => (location.hash = "/new")),
            "",
            { key: "cards" },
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
        games().map(choice),
        card(
          "practice",
          t("about_practice"),
          act(() => (state.screen = "practice")),
        ),
      ),
      record && h("p.quiet", {}, t("record", record)),
    ),
  );
}
