// The picture of a round: a tile, held up by a balloon for each life. Without lives, it gains them.

import { h } from "../core/index.js";

const GOLDEN_ANGLE = 2.4;

/**
 * The picture with `held` balloons left, and the face for any `outcome`.
 * @param {number} total the most balloons
 * @param {number} held
 * @param {string | null} [outcome]
 */
export function balloons(total, held, outcome) {
  const size = Math.min(17, 44 / Math.sqrt(total));
  const balloon = (/** @type {number} */ at) => {
    const reach = size * 0.95 * Math.sqrt(at + 0.2);
    const [x, y] = [
      80 + 1.25 * reach * Math.cos(at * GOLDEN_ANGLE),
      54 + 0.75 * reach * Math.sin(at * GOLDEN_ANGLE),
    ];
    return h(
      `g.balloon.hue${at % 5}.${at < held ? "" : "gone"}`,
      { key: at },
      h("path", { d: `M${x} ${y + size}Q${x} 100 80 116` }),
      h("ellipse", { cx: x, cy: y, rx: size * 0.85, ry: size }),
      h("ellipse.shine", { cx: x - size * 0.3, cy: y - size * 0.4, rx: size * 0.16, ry: size * 0.24 }),
    );
  };
  const mouth = outcome === "won" ? "M72 136q8 13 16 0z" : outcome ? "M75 139h10" : "M73 137q7 7 14 0";
  const eyes =
    outcome === "won"
      ? "M69 130q3-5 6 0m10 0q3-5 6 0"
      : outcome
        ? "M69 129q3 3 6 0m10 0q3 3 6 0"
        : "M72 127v3m16-3v3";
  return h(
    "svg.balloons",
    { viewBox: "0 0 160 180", "aria-hidden": true },
    h("ellipse.ground", { cx: 80, cy: 172, rx: 46, ry: 7 }),
    h(
      "g.flight",
      { vars: { sunk: 1 - held / total } },
      Array.from({ length: total }, (_, at) => balloon(total - 1 - at)),
      h("rect.edge", { x: 61, y: 118, width: 38, height: 36, rx: 9 }),
      h("rect.face", { x: 61, y: 114, width: 38, height: 36, rx: 9 }),
      h("path.features", { d: eyes + mouth }),
    ),
  );
}
