import { icon } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { count, number } from "../lib/format.js";

/** @import { LayerFigures, MapInfo } from "../lib/types.js" */

/**
 * Width and depth, and for a 3D map its height: "24 × 24 × 6 m".
 * @param {MapInfo} map
 */
export function extent(map) {
  if (map.layers) return `${number(map.layers.columns)} × ${number(map.layers.rows)} cells`;
  const axes = map.tile_size ? [0, 2] : map.up === "z" ? [0, 1, 2] : [0, 2, 1];
  const lengths = axes.map((axis) => (map.extent_max[axis] - map.extent_min[axis]) / map.units_per_meter);
  return `${lengths.map((length) => number(length, length < 100 ? 1 : 0)).join(" × ")} m`;
}

/**
 * @param {LayerFigures} layers
 * @returns {[string, string][]}
 */
export function layerFacts({ open, heights, entities }) {
  return [
    ["Open cells", number(open)],
    ["Heights", heights.map(({ height }) => height).join(", ") || "–"],
    ["Entities", number(Object.values(entities).reduce((sum, amount) => sum + amount, 0))],
  ];
}

/** @param {MapInfo} map */
export function badges(map) {
  return [
    map.warnings.length > 0 &&
      h("span", { class: "badge warning" }, icon("warning"), count(map.warnings.length, "warning")),
    h("span", { class: "badge" }, map.layers ? "Layered" : map.tile_size ? "2D" : "3D"),
  ];
}
