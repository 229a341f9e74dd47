// Builds elements, and updates the page in place so that the focus is never lost to a redraw.
// Text only ever goes in as text.

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "ellipse"]);
const EVENTS = /** @type {const} */ ([
  "onclick",
  "onsubmit",
  "oninput",
  "onchange",
  "onblur",
  "ondrop",
  "ondragover",
]);

/**
 * An element such as `p.big`. A `key` tells it from its siblings, and `vars` are CSS variables.
 * @param {string} selector @param {Record<string, any>} [props] @param {Child[]} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const { key, vars = {}, ...rest } = props;
  element.classList.add(...classes);
  if (key !== undefined) element.dataset.key = key;
  if (tag === "h1") element.tabIndex = -1;
  for (const name in vars) element.style.setProperty(`--${name}`, vars[name]);
  for (const [name, value] of Object.entries(rest)) {
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (value !== false && (value ?? null) !== null)
      element.setAttribute(name, value === true && !name.startsWith("aria") ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** The nodes that `child` stands for. @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [new Text(`${child}`)] : [];
}

/** Makes the children of `parent` like `children`. @param {Element} parent @param {Child} children */
export function patch(parent, children) {
  const identity = (/** @type {any} */ node) =>
    `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.key} ${node.id}`;
  /** @type {Record<string, ChildNode[]>} */
  const unused = {};
  for (const old of parent.childNodes) (unused[identity(old)] ??= []).push(old);
  const wanted = nodes(children).map((fresh) => {
    const old = unused[identity(fresh)]?.shift();
    return old ? update(old, fresh) : fresh;
  });
  for (const old of Object.values(unused).flat()) old.remove();
  wanted.forEach(
    (node, at) => parent.childNodes[at] === node || parent.insertBefore(node, parent.childNodes[at]),
  );
}

/**
 * Makes `old` like `fresh`, but leaves what is typed in a box, or chosen in a menu, that has no handler to record it.
 * @param {any} old
 * @param {any} fresh
 * @returns {Node}
 */
function update(old, fresh) {
  if (old instanceof Text) return old.data === fresh.data ? old : Object.assign(old, { data: fresh.data });
  const { value, checked } = fresh;
  for (const name of old.getAttributeNames())
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const event of EVENTS) old[event] = fresh[event];
  patch(old, [...fresh.childNodes]);
  const isRecorded = old instanceof HTMLSelectElement ? old.onchange : old.oninput;
  if (isRecorded && old.value !== value) old.value = value;
  if (old instanceof HTMLInputElement) old.checked = checked;
  return old;
}

/**
 * A button.
 * @param {Child} label
 * @param {(event: any) => unknown} press
 * @param {string} [kind] its classes
 */
export function button(label, press, kind = "", props = {}) {
  return h(`button.button.${kind}`, { type: "button", onclick: press, ...props }, label);
}

/** The button that sends a form. @param {Child} label */
export const submit = (label, kind = "main") => h(`button.button.${kind}`, { type: "submit" }, label);

/**
 * A labelled menu of values and their names.
 * @param {string} label @param {string[][]} options @param {unknown} chosen @param {(value: string) => unknown} choose
 */
export function menu(label, options, chosen, choose) {
  const onchange = (/** @type {any} */ event) => choose(event.target.value);
  const items = options.map(([value, name]) => h("option", { value, selected: value === `${chosen}` }, name));
  return h("label.field", {}, h("span", {}, label), h("select", { onchange }, items));
}

/**
 * A form that passes on its fields.
 * @param {string} kind
 * @param {(fields: any, form: HTMLFormElement) => unknown} send
 * @param {Child[]} children
 */
export function form(kind, send, ...children) {
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    send(Object.fromEntries(new FormData(event.target)), event.target);
  };
  return h(`form.${kind}`, { onsubmit }, children);
}

/** A text box that nothing corrects or remembers. @param {string} name */
export function input(name, props = {}) {
  return h("input", {
    name,
    dir: "auto",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    maxlength: 250,
    ...props,
  });
}

/** Has a screen reader say `text`. @param {string} text */
export function speak(text) {
  document.getElementById("spoken")?.replaceChildren(text);
}
