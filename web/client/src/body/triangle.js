import { boxAround, clamp, cross, dot, length, minus, plus, raised, times, UP, ZERO } from "./math.js";

/** @import { Capsule, Gap, Vector } from "./math.js" */

/** A capsule's axis that is nearer than this gives no direction to push in. In radii. */
const PIERCED = 1e-7;

/** A two-sided triangle, which may have no area. It agrees with TrianglePiece. */
export class Triangle {
  /** As for a prism. */
  id = 0;

  #a;
  // The other corners, relative to the first.
  #b;
  #c;
  /** @type {Vector} */
  #normal;

  /** @param {Vector[]} corners */
  constructor(corners) {
    this.box = boxAround(corners);
    this.#a = corners[0];
    this.#b = minus(corners[1], this.#a);
    this.#c = minus(corners[2], this.#a);
    const normal = cross(this.#b, this.#c);
    const size = length(normal);
    this.#normal = size > 0 ? [normal[0] / size, normal[1] / size, normal[2] / size] : ZERO;
  }

  /**
   * @param {Capsule} capsule
   * @param {Vector} centre
   * @returns {Gap}
   */
  measure(capsule, centre) {
    const point = minus(centre, this.#a);
    let gap = this.#toAxis(capsule.core, point);
    if (!(gap.size > PIERCED * capsule.radius)) gap = { ...this.#separate(capsule.core, point), along: gap.along };
    gap.size -= capsule.radius;
    return gap;
  }

  /**
   * The shortest way off one triangle may be sideways, into the next. So a capsule that is over the triangle leaves
   * along its normal.
   *
   * @param {Capsule} capsule
   * @param {Vector} centre
   * @returns {Gap}
   */
  measureToLeave(capsule, centre) {
    const gap = this.measure(capsule, centre);
    const point = minus(centre, this.#a);
    if (gap.size > -capsule.radius || !this.#isOver(point)) return gap;
    const { size, normal } = this.#separation(capsule.core, point, this.#normal);
    return { size: size - capsule.radius, normal, along: -Math.sign(normal[1]) * capsule.core };
  }

  /**
   * @param {Vector} origin
   * @param {Vector} move
   * @returns {number} the fraction of the move at which a ray meets it, or Infinity
   */
  crossing(origin, move) {
    const from = minus(origin, this.#a);
    const fraction = -dot(from, this.#normal) / dot(move, this.#normal);
    return fraction >= 0 && fraction <= 1 && this.#isOver(plus(from, times(move, fraction))) ? fraction : Infinity;
  }

  /**
   * @param {number} core
   * @param {Vector} point
   * @returns {Gap}
   */
  #toAxis(core, point) {
    const [b, c, normal] = [this.#b, this.#c, this.#normal];
    const height = dot(normal, point);
    const side = height < 0 ? -1 : 1;
    const clear = Math.abs(height) - core * Math.abs(normal[1]);
    const along = clear > 0 || normal[1] === 0 ? -Math.sign(side * normal[1]) * core : -height / normal[1];
    if (this.#isOver(raised(point, along))) return { size: clear, normal: times(normal, side), along };
    const corner = times(point, -1);
    const edges = [toEdge(core, corner, b), toEdge(core, corner, c), toEdge(core, minus(b, point), minus(c, b))];
    const nearest = edges.reduce((best, edge) => (edge.squared < best.squared ? edge : best));
    const size = Math.sqrt(nearest.squared);
    const [x, y, z] = nearest.offset;
    return { size, normal: [x / size, y / size, z / size], along: nearest.along };
  }

  /** @param {Vector} point */
  #isOver(point) {
    const first = dot(this.#normal, cross(this.#b, point));
    const second = dot(this.#normal, cross(point, this.#c));
    const third = dot(this.#normal, cross(minus(this.#c, this.#b), minus(point, this.#b)));
    // The margin puts a point on a seam over some triangle.
    return Math.min(first, second, third) > -1e-12 * (first + second + third);
  }

  /**
   * Finds the best separating axis for a capsule whose own axis touches the triangle.
   *
   * @param {number} core
   * @param {Vector} point
   */
  #separate(core, point) {
    /** @type {Vector[]} */
    const axes = [this.#normal, UP, [1, 0, 0], [0, 0, 1]];
    for (const [x, y, z] of [this.#b, this.#c, minus(this.#c, this.#b)]) axes.push([0, z, -y], [-z, 0, x], [y, -x, 0]);
    return axes
      .filter((axis) => length(axis) > 0)
      .map((axis) => this.#separation(core, point, axis))
      .reduce((best, gap) => (gap.size > best.size ? gap : best));
  }

  /**
   * @param {number} core
   * @param {Vector} point
   * @param {Vector} axis
   */
  #separation(core, point, axis) {
    const scale = Math.sign(axis[1] || axis[0] || axis[2]) / length(axis);
    const [centre, b, c] = [dot(axis, point) * scale, dot(axis, this.#b) * scale, dot(axis, this.#c) * scale];
    const ahead = centre - Math.max(0, b, c);
    const behind = Math.min(0, b, c) - centre;
    const size = Math.max(ahead, behind) - (core * Math.abs(axis[1])) / length(axis);
    return { size, normal: times(axis, ahead >= behind ? scale : -scale) };
  }
}

/**
 * The shortest offset from an edge to a capsule's axis.
 *
 * @param {number} core
 * @param {Vector} start of the edge, from the capsule's centre
 * @param {Vector} edge
 */
function toEdge(core, [x, y, z], [ex, ey, ez]) {
  const inPlan = ex * ex + ez * ez;
  let t = inPlan > 0 ? clamp(-(x * ex + z * ez) / inPlan, 0, 1) : 0;
  let along = y + t * ey;
  if (Math.abs(along) > core) {
    const end = Math.sign(along) * core;
    const squared = inPlan + ey * ey;
    t = squared > 0 ? clamp(-(x * ex + (y - end) * ey + z * ez) / squared, 0, 1) : 0;
    along = clamp(y + t * ey, -core, core);
  }
  /** @type {Vector} */
  const offset = [-(x + t * ex), along - (y + t * ey), -(z + t * ez)];
  return { offset, along, squared: dot(offset, offset) };
}
