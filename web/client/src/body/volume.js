import { cross, dot, length, minus, plus, times, unit, UP, upright } from "./math.js";

/** @import { Vector } from "./math.js" */

/**
 * A marker's box, in the map's own axes and units.
 *
 * @typedef {object} MarkerBox
 * @property {string} type
 * @property {number[]} position its centre
 * @property {number[]} size
 * @property {number[]} [rotation] a quaternion: x, y, z and w
 */

/** An edge whose sine to the vertical is below this is upright. */
const UPRIGHT = 1e-6;
/** @type {Vector[]} */
const SPOKES = [[1, 0, 0], [0, 0, 1], unit([1, 0, 1]), unit([1, 0, -1])];

/** A ladder or some water, as the slabs that an upright axis must be in to touch it. It agrees with MarkerIndex. */
export class Volume {
  #centre;
  #slabs;

  /**
   * @param {MarkerBox} marker
   * @param {boolean} zUp
   */
  constructor({ type, position, size, rotation: [x, y, z, w] = [0, 0, 0, 1] }, zUp) {
    this.isWater = type.toLowerCase() === "water";
    this.#centre = upright(position, zUp);
    /** @type {Vector[]} */
    const own = [[1, 0, 0], UP, [0, 0, 1]];
    const axes = own.map((axis) => {
      const twice = times(cross([x, y, z], axis), 2);
      return upright(plus(plus(axis, times(twice, w)), cross([x, y, z], twice)), zUp);
    });
    const across = axes.map((axis) => cross(axis, UP)).filter((normal) => length(normal) > UPRIGHT);
    this.#slabs = [...axes, ...across].map((normal) => ({
      normal,
      half: axes.reduce((sum, axis, i) => sum + Math.abs((dot(axis, normal) * size[i]) / 2), 0),
    }));
  }

  /**
   * Whether an upright cylinder touches it, on any of four cuts through its axis.
   *
   * @param {Vector} middle
   * @param {number} radius
   * @param {number} height
   */
  touches(middle, radius, height) {
    const offset = minus(middle, this.#centre);
    return SPOKES.some((spoke) => {
      let [from, to] = [-radius, radius];
      for (const { normal, half } of this.#slabs) {
        const [at, rate, limit] = [dot(offset, normal), dot(spoke, normal), half + (Math.abs(normal[1]) * height) / 2];
        if (Math.abs(at) - Math.abs(rate) * radius > limit) return false;
        if (rate === 0) continue;
        from = Math.max(from, -at / rate - limit / Math.abs(rate));
        to = Math.min(to, -at / rate + limit / Math.abs(rate));
      }
      return from <= to;
    });
  }
}
