// This folder is the server's PlayerBody and SweptBody, for capsules. Each file names the Java class that it must agree
// with, and test/body-cases.txt holds both to the same results. Vectors are in map units and have Y up: the caller swaps
// the axes of a map that has Z up.

/** @typedef {[number, number, number]} Vector It is never changed in place. */
/** @typedef {{min: Vector, max: Vector}} Box */
/** @typedef {{radius: number, core: number}} Capsule `core` is half the length of its axis. */

/**
 * How far a capsule is from a solid.
 *
 * @typedef {object} Gap
 * @property {number} size It is below 0 in an overlap.
 * @property {Vector} normal The way in which the capsule gets away fastest.
 * @property {number} along How far above the capsule's centre the nearest point of its axis is.
 */

/** @type {Vector} */
export const ZERO = [0, 0, 0];
/** @type {Vector} */
export const UP = [0, 1, 0];

/** @type {(a: Vector, b: Vector) => Vector} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
/** @type {(a: Vector, b: Vector) => Vector} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** @type {(a: Vector, factor: number) => Vector} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector) => number} */
export const length = (a) => Math.sqrt(dot(a, a));
/** @type {(a: Vector) => boolean} */
export const isZero = (a) => dot(a, a) === 0;
/** @type {(a: Vector) => Vector} */
export const unit = (a) => (length(a) > 1e-100 ? times(a, 1 / length(a)) : ZERO);
/** @type {(a: Vector, longest: number) => Vector} */
export const capped = (a, longest) => (length(a) > longest ? times(a, longest / length(a)) : a);
/** @type {(a: Vector) => Vector} */
export const inPlan = (a) => [a[0], 0, a[2]];
/** @type {(a: Vector, height: number) => Vector} */
export const raised = (a, height) => [a[0], a[1] + height, a[2]];
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/**
 * A vector less its part along a unit direction.
 *
 * @type {(a: Vector, direction: Vector) => Vector}
 */
export const without = (a, direction) => minus(a, times(direction, dot(a, direction)));

/**
 * A vector less the part that goes into a surface.
 *
 * @type {(a: Vector, normal: Vector) => Vector}
 */
export const clip = (a, normal) => (dot(a, normal) < 0 ? without(a, normal) : a);

/**
 * Takes a vector of the map to the frame in which Y is up, or back.
 *
 * @type {(a: ArrayLike<number>, zUp: boolean) => Vector}
 */
export const upright = (a, zUp) => (zUp ? [a[0], a[2], a[1]] : [a[0], a[1], a[2]]);

/**
 * The part of a vector that runs along both of two surfaces.
 *
 * @param {Vector} vector
 * @param {Vector} normal
 * @param {Vector} otherNormal
 */
export function alongCrease(vector, normal, otherNormal) {
  const crease = unit(cross(normal, otherNormal));
  return times(crease, dot(vector, crease));
}

/**
 * @param {Vector[]} points
 * @param {Vector} [margin]
 * @returns {Box}
 */
export function boxAround(points, margin = ZERO) {
  /** @type {Box} */
  const box = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      box.min[axis] = Math.min(box.min[axis], point[axis] - margin[axis]);
      box.max[axis] = Math.max(box.max[axis], point[axis] + margin[axis]);
    }
  }
  return box;
}

/** @type {(a: Box, b: Box) => boolean} */
export const overlaps = (a, b) =>
  a.min[0] <= b.max[0] &&
  b.min[0] <= a.max[0] &&
  a.min[2] <= b.max[2] &&
  b.min[2] <= a.max[2] &&
  a.min[1] <= b.max[1] &&
  b.min[1] <= a.max[1];
