// Whom a teacher should ask, if the host has said.

import { h, state, t } from "../../core/index.js";

/** The line that says so. */
export const contact = () =>
  state.about.contact &&
  h("p.contact", {}, t("whom_to_ask"), " ", h("bdi", {}, h("b", {}, state.about.contact)));
