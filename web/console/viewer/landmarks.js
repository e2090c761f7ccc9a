import { Vector3 } from "three";
import { COLORS } from "./palette.js";

/** @import { Link, MapInfo, Marker, Vec3 } from "../lib/types.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { Space } from "./space.js" */

const ARC_STEPS = 16;

/**
 * A marker's point, and its outline or volume. One that is off the navmesh is hollow.
 * @param {Marker} marker
 * @param {MapInfo} map
 * @returns {Shape[]}
 */
export function markerShapes({ name, type, position, rotation, size, points, island }, map) {
  const color = COLORS.marker;
  /** @type {Shape} */
  const pin = {
    kind: "point",
    at: points?.[0] ?? position,
    radius: 4,
    hollow: island === null && !map.layers,
    color,
    label: name || type,
  };
  if (points) return [{ kind: "line", points, color, width: 1.5, opacity: 0.8, dashed: true }, pin];
  if (size.some(Boolean))
    return [{ kind: "box", center: position, size, rotation, color, width: 1, opacity: 0.8 }, pin];
  return [pin];
}

/**
 * A link as an arrow, arched so that it is not taken for a path.
 * @param {Link} link
 * @param {Space} space
 * @returns {Shape[]}
 */
export function linkShapes(link, space) {
  const [from, to] = [new Vector3(...link.from), new Vector3(...link.to)];
  const rise = Math.min(from.distanceTo(to) / 4, 3 * space.meter);
  /** @type {Vec3[]} */
  const points = Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
    const along = step / ARC_STEPS;
    const chord = from.clone().lerp(to, along);
    return chord.addScaledVector(space.up, 4 * along * (1 - along) * rise).toArray();
  });
  return [
    { kind: "line", points, color: COLORS.link, arrow: link.two_way ? "both" : "end" },
    { kind: "point", at: link.from, radius: 2.5, color: COLORS.link },
  ];
}
