import { icon } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { count, number } from "../lib/format.js";

/** @import { MapInfo } from "../lib/types.js" */

/**
 * Width and depth, and for a 3D map its height: "24 × 24 × 6 m".
 * @param {MapInfo} map
 */
export function extent(map) {
  const axes = map.tile_size ? [0, 2] : map.up === "z" ? [0, 1, 2] : [0, 2, 1];
  const lengths = axes.map((axis) => (map.bounds_max[axis] - map.bounds_min[axis]) / map.units_per_meter);
  return `${lengths.map((length) => number(length, length < 100 ? 1 : 0)).join(" × ")} m`;
}

/** @param {MapInfo} map */
export function badges(map) {
  return [
    map.warnings.length > 0 &&
      h("span", { class: "badge warning" }, icon("warning"), count(map.warnings.length, "warning")),
    h("span", { class: "badge" }, map.tile_size ? "2D" : "3D"),
  ];
}
