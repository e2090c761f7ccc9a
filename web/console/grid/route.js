import { COLORS } from "../viewer/palette.js";
import { JOIN } from "./cells.js";

/** @import { Vec3 } from "../lib/types.js" */
/** @import { Shape } from "../viewer/shapes.js" */
/** @import { Cells } from "./cells.js" */

/**
 * A route as a line that is dashed under bridges.
 * @param {Vec3[]} points from the start on, each at the walker's height
 * @param {Cells} cells
 * @param {{ color: string, width: number }} style
 * @returns {Shape[]}
 */
export function routeShapes(points, cells, style) {
  /** @type {{ points: Vec3[], dashed: boolean }[]} */
  const runs = [];
  /** @type {(from: Vec3, to: Vec3, dashed: boolean) => unknown} */
  const add = (from, to, dashed) =>
    runs.at(-1)?.dashed === dashed ? runs.at(-1)?.points.push(to) : runs.push({ points: [from, to], dashed });
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    const edge = /** @type {Vec3} */ (from.map((value, axis) => (value + to[axis]) / 2));
    add(from, edge, cells.isUnderBridge(from));
    add(edge, to, cells.isUnderBridge(to));
  }
  return runs.map((run) => ({ kind: "line", ...run, ...style, width: run.dashed ? 3 : style.width }));
}

/**
 * The points at which a route reaches a level other than its last, the first included.
 * @param {Vec3[]} points
 */
export function levelChanges(points) {
  return points.filter((point) => point[1] !== JOIN).filter((point, i, all) => point[1] !== all[i - 1]?.[1]);
}

/**
 * @param {Vec3} at
 * @returns {Shape}
 */
export function levelShape(at) {
  return { kind: "point", at, color: COLORS.path, radius: 4, label: `Height ${at[1]}` };
}
