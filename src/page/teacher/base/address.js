// The address of a teacher's screen. It names a class by its id, and never holds a secret.

import { act, button, t } from "../../core/index.js";

/** What the address says: any class and homework, the screen's name, and any detail after that. */
export function route() {
  const [, id = "", work, rest] = location.hash.match(/^#\/(?:class\/(\d+)(?:\/work\/(\d+))?\/?)?(.*)/) ?? [];
  const [screen, detail = ""] = (rest ?? "").split("/");
  const name = rest === undefined ? "" : `${work ? "work" : id ? "class" : ""}/${screen}`;
  return { id, work: work ? Number(work) : undefined, name, detail };
}

/** The path of the class with this `id`, or of its `screen`. */
export const classPath = (screen = "", id = route().id) => `/class/${id}${screen && `/${screen}`}`;

/** The path of the homework with this `number`, or of its `screen`. */
export const workPath = (screen = "", number = route().work, id = route().id) =>
  classPath(`work/${number}${screen && `/${screen}`}`, id);

/** Goes to `path`, or with none to the start. If it `replaces` this screen, Back skips that. @param {string} path */
export function go(path, replaces = false) {
  const address = location.pathname + location.search + (path && `#${path}`);
  history[replaces ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new Event("hashchange"));
}

/** A button that goes to `path`. @param {string} label the key of its text @param {string} path */
export const goButton = (label, path, kind = "", props = {}) =>
  button(
    t(label),
    act(() => go(path)),
    kind,
    { key: label, ...props },
  );
