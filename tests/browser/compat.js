// Lint rules that hold the page to the oldest browsers that it supports, by MDN's data.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 100, firefox: 115 };
/** Where these are missing, the page only looks plainer. */
const HARMLESS = new Set(["cursor", "resize", "user-select"]);

/** The first of the oldest browsers that lacks `feature`, if MDN knows it. */
function lacking(feature) {
  const has = (browser) =>
    [feature.__compat.support[browser] ?? []]
      .flat()
      .some(
        (it) =>
          !it.flags &&
          !it.alternative_name &&
          !it.prefix &&
          parseFloat(`${it.version_added}`.replace("≤", "")) <= OLDEST[browser] &&
          !(parseFloat(it.version_removed) <= OLDEST[browser]),
      );
  return feature?.__compat && Object.keys(OLDEST).find((browser) => !has(browser));
}

/** Every feature at or under `root` that is called `name`. */
function named(root, name) {
  return Object.entries(root).flatMap(([key, child]) =>
    key === "__compat" ? [] : [...(key === name ? [child] : []), ...named(child, name)],
  );
}

/** Reports `node` unless one of `features`, which are what its name may mean, is in every browser. */
function demand(context, node, name, features) {
  const missing = features.filter(Boolean).map(lacking);
  if (missing.length && missing.every(Boolean))
    context.report({ loc: node.loc, message: `${name} is not in ${missing[0]} ${OLDEST[missing[0]]}` });
}

const { builtins } = data.javascript;
/** The page cannot have an object of any other, so a method of that name is its own. */
const interfaces = [builtins, builtins.Intl, data.api].flatMap(Object.values).filter((it) => !lacking(it));
const ownValue = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
const global = (name) => ownValue(builtins, name) ?? ownValue(data.api, name);

/** Syntax is held to ES2022 by the parser. This covers the rest, by names, since it knows no types. */
function script(context) {
  const { regular_expressions: patterns, classes } = data.javascript;
  const check = (node, name, ...features) => demand(context, node, name, features);
  const isGlobal = (node) => node.type === "Identifier" && context.sourceCode.isGlobalReference(node);
  return {
    Identifier: (node) =>
      isGlobal(node) && check(node, node.name, global(node.name) ?? ownValue(data.api.Window, node.name)),
    MemberExpression(node) {
      const { object, property, parent, computed } = node;
      const [owner, name] = [isGlobal(object) && global(object.name), property.name];
      if (computed) return;
      if (owner)
        check(node, `${object.name}.${name}`, ownValue(owner, name), ownValue(owner, `${name}_static`));
      else if (parent.callee === node) check(node, name, ...interfaces.map((it) => ownValue(it, name)));
    },
    "Literal[regex.pattern=/\\(\\?<[=!]/]": (node) =>
      check(node, "lookbehind", patterns.lookbehind_assertion),
    StaticBlock: (node) => check(node, "a static block", classes.static.initialization_blocks),
  };
}

/** Inside `@supports`, anything goes. */
function style(context) {
  const { properties, types, selectors, "at-rules": rules } = data.css;
  let guards = 0;
  const check = (node, name, ...features) => guards || demand(context, node, name, features);
  const units = [
    [/^cq/, "container_query_length_units"],
    [/^[dsl]v/, "viewport_percentage_units_dynamic"],
  ];
  return {
    "Atrule[name=supports]": () => (guards += 1),
    "Atrule[name=supports]:exit": () => (guards -= 1),
    Atrule: (node) => check(node, `@${node.name}`, rules[node.name]),
    Declaration(node) {
      const property = properties[node.property];
      if (!property || HARMLESS.has(node.property)) return;
      check(node, node.property, property);
      for (const { name } of node.value.children ?? [])
        check(node, `${node.property}: ${name}`, ...named(property, name));
    },
    Function: (node) => check(node, `${node.name}()`, ...named(types, node.name)),
    Dimension: (node) =>
      check(node, node.unit, types.length[units.find(([start]) => start.test(node.unit))?.[1] ?? node.unit]),
    "PseudoClassSelector, PseudoElementSelector": (node) =>
      check(node, `:${node.name}`, selectors[node.name]),
    FeatureRange: (node) => check(node, "a range", rules.media.range_syntax),
    "Rule Rule": (node) => check(node, "nesting", selectors.nesting),
  };
}

export default { rules: { script: { create: script }, style: { create: style } } };
