// Where a link to this server works, if that is not everywhere.

import { h, t } from "../core/index.js";

const OWN_COMPUTER = /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1?\])$/;
/** Private and link-local addresses, and names that only a local network resolves. */
const OWN_NETWORK =
  /^((10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+|\[f[c-e].*|[\w-]+|.*\.(local|lan|internal|home|home\.arpa|localdomain))$/;

/** Whether only this computer can open `link`. @param {string} link */
export const isOnlyHere = (link) => OWN_COMPUTER.test(new URL(link).hostname);

/** The note for `link`, if some could not open it. @param {string} link */
export function reachNote(link) {
  if (isOnlyHere(link)) return h("p.caution.reach", {}, t("only_here"));
  return OWN_NETWORK.test(new URL(link).hostname) && h("p.quiet.reach", {}, t("only_this_network"));
}
