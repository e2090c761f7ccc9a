import { boxAround, clamp, minus, plus } from "./math.js";

/** @import { Capsule, Gap, Vector } from "./math.js" */

/** An upright box or cylinder: an obstacle or a solid actor. It agrees with Prism. */
export class Prism {
  #round;
  #cos;
  #sin;

  /**
   * @param {object} solid
   * @param {number} solid.id an obstacle's id, or minus an actor's
   * @param {boolean} solid.round
   * @param {Vector} solid.centre
   * @param {Vector} solid.size
   * @param {number} solid.angle in radians, from +X towards +Z
   * @param {boolean} [solid.moving] whether it is in the middle of a smooth move
   */
  constructor({ id, round, centre, size, angle, moving = false }) {
    this.id = id;
    this.centre = centre;
    this.angle = angle;
    this.moving = moving;
    /** @type {Vector} */
    this.half = [size[0] / 2, size[1] / 2, size[2] / 2];
    this.#round = round;
    this.#cos = round ? 1 : Math.cos(angle);
    this.#sin = round ? 0 : Math.sin(angle);
    const [cos, sin, [x, y, z]] = [Math.abs(this.#cos), Math.abs(this.#sin), this.half];
    this.box = boxAround([centre], [x * cos + z * sin, y, x * sin + z * cos]);
  }

  /**
   * Where a point that is fixed to it ends up when it takes another pose.
   *
   * @param {Vector} point
   * @param {Prism} to
   * @returns {Vector}
   */
  carry(point, to) {
    if (to.angle === this.angle) return plus(point, minus(to.centre, this.centre));
    const [x, y, z] = minus(point, this.centre);
    const [cos, sin] = [Math.cos(to.angle - this.angle), Math.sin(to.angle - this.angle)];
    return plus(to.centre, [x * cos - z * sin, y, x * sin + z * cos]);
  }

  /**
   * @param {Capsule} capsule
   * @param {Vector} centre
   * @returns {Gap}
   */
  measure({ radius, core }, centre) {
    const [x, y, z] = this.#toOwnAxes(minus(centre, this.centre));
    const [halfX, halfY, halfZ] = this.half;
    const plan = this.#round ? toRectangle(x, z, 0, 0) : toRectangle(x, z, halfX, halfZ);
    const aside = plan.size - (this.#round ? halfX : 0);
    const [outX, outZ] = [plan.x * this.#cos - plan.z * this.#sin, plan.x * this.#sin + plan.z * this.#cos];
    const apart = Math.abs(y) - halfY - core;
    const side = y < 0 ? -1 : 1;
    const along = clamp(clamp(y, -halfY, halfY) - y, -core, core);
    if (apart > 0 && aside > 0) {
      const size = Math.sqrt(apart * apart + aside * aside);
      return {
        size: size - radius,
        normal: [(outX * aside) / size, (side * apart) / size, (outZ * aside) / size],
        along,
      };
    }
    return { size: Math.max(apart, aside) - radius, normal: apart > aside ? [0, side, 0] : [outX, 0, outZ], along };
  }

  /** @type {Prism["measure"]} */
  measureToLeave(capsule, centre) {
    return this.measure(capsule, centre);
  }

  /**
   * @param {Vector} origin
   * @param {Vector} displacement
   * @returns {number} the fraction at which a ray first crosses its surface, from either side, or Infinity
   */
  crossing(origin, displacement) {
    const from = this.#toOwnAxes(minus(origin, this.centre));
    const move = this.#toOwnAxes(displacement);
    const spans = (this.#round ? [1] : [0, 1, 2]).map((axis) => inSlab(from[axis], move[axis], this.half[axis]));
    if (this.#round) spans.push(inCircle(from, move, this.half[0]));
    const entry = Math.max(...spans.map((span) => span[0]));
    const exit = Math.min(...spans.map((span) => span[1]));
    const at = entry >= 0 ? entry : exit;
    return entry <= exit && at >= 0 && at <= 1 ? at : Infinity;
  }

  /**
   * @param {Vector} vector
   * @returns {Vector}
   */
  #toOwnAxes([x, y, z]) {
    return [x * this.#cos + z * this.#sin, y, z * this.#cos - x * this.#sin];
  }
}

/**
 * The signed distance in plan from a rectangle about the origin to a point, and its direction.
 *
 * @param {number} x
 * @param {number} z
 * @param {number} halfX
 * @param {number} halfZ
 */
function toRectangle(x, z, halfX, halfZ) {
  const [outX, outZ] = [Math.abs(x) - halfX, Math.abs(z) - halfZ];
  const [signX, signZ] = [x < 0 ? -1 : 1, z < 0 ? -1 : 1];
  if (outX > 0 && outZ > 0) {
    const size = Math.sqrt(outX * outX + outZ * outZ);
    return { size, x: (signX * outX) / size, z: (signZ * outZ) / size };
  }
  return outX >= outZ ? { size: outX, x: signX, z: 0 } : { size: outZ, x: 0, z: signZ };
}

/** @type {(inside: boolean) => number[]} */
const alwaysIf = (inside) => (inside ? [-Infinity, Infinity] : [Infinity, -Infinity]);

/**
 * @param {number} start
 * @param {number} move
 * @param {number} half
 * @returns {number[]} the fractions at which a ray enters and leaves
 */
function inSlab(start, move, half) {
  if (move === 0) return alwaysIf(Math.abs(start) <= half);
  const far = Math.sign(move) * half;
  return [(-far - start) / move, (far - start) / move];
}

/**
 * @param {Vector} from
 * @param {Vector} move
 * @param {number} radius
 */
function inCircle([x, , z], [dx, , dz], radius) {
  const squared = dx * dx + dz * dz;
  if (squared === 0) return alwaysIf(x * x + z * z <= radius * radius);
  const closest = -(x * dx + z * dz) / squared;
  const spare = radius * radius - (x + closest * dx) ** 2 - (z + closest * dz) ** 2;
  const half = Math.sqrt(spare / squared);
  return spare < 0 ? alwaysIf(false) : [closest - half, closest + half];
}
