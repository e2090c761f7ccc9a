import { boxAround, dot, isZero, minus, overlaps, plus, raised, times, ZERO } from "./math.js";

/** @import { Box, Capsule, Gap, Vector } from "./math.js" */
/** @import { Prism } from "./prism.js" */
/** @import { Triangle } from "./triangle.js" */

/**
 * @typedef {object} Contact
 * @property {number} fraction How much of the move the capsule can make.
 * @property {number} gap The room that is then left; below 0, the depth of an overlap.
 * @property {Vector} normal
 * @property {Vector} point
 * @property {number} obstacle The id of a prism, or 0.
 */

/**
 * @typedef {object} Solids
 * @property {(box: Box) => Triangle[]} triangles
 * @property {Prism[]} prisms In order of id.
 */

const SKIN_RADII = 1e-3;
const MAX_STEPS = 48;
/** An overlap with an actor that is deeper than this does not block. In radii of the thinner of the two. */
const DEEP_IN_ACTOR = 0.5;

/** A capsule that is moved among solids, and stops a thin skin away from them. It agrees with Probe and ShapeQuery. */
export class Probe {
  /**
   * @param {Capsule} capsule
   * @param {Solids} solids
   */
  constructor(capsule, solids) {
    this.capsule = capsule;
    this.solids = solids;
    this.skin = SKIN_RADII * capsule.radius;
  }

  /**
   * The same probe with only some of its prisms.
   *
   * @param {(prism: Prism) => boolean} kept
   */
  keeping(kept) {
    return new Probe(this.capsule, { ...this.solids, prisms: this.solids.prisms.filter(kept) });
  }

  /**
   * The first solid in the way. One that the capsule already overlaps blocks only a move further in.
   *
   * @param {Vector} from
   * @param {Vector} move
   * @returns {Contact | null}
   */
  sweep(from, move) {
    if (isZero(move)) return null;
    /** @type {Contact | null} */
    let best = null;
    let limit = 1;
    for (const solid of this.#near(from, move)) {
      const start = { fraction: 0, gap: solid.measure(this.capsule, from) };
      if (this.#isDeepInActor(solid, start.gap)) continue;
      // A solid blocks only if the gap would close to half a skin, but the capsule then stops at a whole one.
      const stop = this.#approach(solid, from, move, start, this.skin, limit);
      const block = stop && this.#approach(solid, from, move, stop, this.skin / 2, limit);
      if (stop && block && (block.fraction < limit || !best)) {
        limit = block.fraction;
        const contact = this.#contact(solid, plus(from, times(move, limit)), block.gap);
        best = { ...contact, fraction: stop.fraction, gap: stop.gap.size };
      }
    }
    return best;
  }

  /**
   * Where the centre ends up when the capsule goes as far as it can.
   *
   * @param {Vector} from
   * @param {Vector} move
   */
  advance(from, move) {
    return plus(from, times(move, this.sweep(from, move)?.fraction ?? 1));
  }

  /**
   * The solid that the capsule overlaps most, or is much less than a skin from.
   *
   * @param {Vector} centre
   */
  overlap(centre) {
    /** @type {Contact | null} */
    let best = null;
    for (const solid of this.#near(centre, ZERO)) {
      const gap = solid.measureToLeave(this.capsule, centre);
      if (gap.size < (best?.gap ?? this.skin / 4)) best = this.#contact(solid, centre, gap);
    }
    return best;
  }

  /**
   * Actors do not stop rays.
   *
   * @param {Vector} origin
   * @param {Vector} move
   * @returns {number} the fraction of the move at which a ray meets a solid, or Infinity
   */
  raycast(origin, move) {
    const box = boxAround([origin, plus(origin, move)], [this.skin, this.skin, this.skin]);
    return this.#within(box).reduce(
      (first, solid) => (solid.id < 0 ? first : Math.min(first, solid.crossing(origin, move))),
      Infinity,
    );
  }

  /**
   * @param {Vector} from
   * @param {Vector} move
   */
  #near(from, move) {
    const reach = this.capsule.radius + this.skin;
    return this.#within(boxAround([from, plus(from, move)], [reach, reach + this.capsule.core, reach]));
  }

  /**
   * @param {Box} box
   * @returns {(Triangle | Prism)[]}
   */
  #within(box) {
    return [...this.solids.triangles(box), ...this.solids.prisms.filter((prism) => overlaps(prism.box, box))];
  }

  /**
   * @param {Triangle | Prism} solid
   * @param {Gap} gap
   */
  #isDeepInActor({ id, box }, gap) {
    return id < 0 && gap.size < -DEEP_IN_ACTOR * Math.min(this.capsule.radius, (box.max[0] - box.min[0]) / 2);
  }

  /**
   * Goes on by Newton's method until the gap has fallen to a level. The gap is convex, so this never overshoots.
   *
   * @param {Triangle | Prism} solid
   * @param {Vector} from
   * @param {Vector} move
   * @param {{fraction: number, gap: Gap}} start
   * @param {number} level
   * @param {number} limit the last fraction that counts
   */
  #approach(solid, from, move, { fraction, gap }, level, limit) {
    const tolerance = 1e-5 * (this.skin / 2);
    for (let step = 0; step < MAX_STEPS; step++) {
      const closing = -dot(gap.normal, move);
      if (!(closing > tolerance)) return null;
      if (gap.size <= level + tolerance) break;
      fraction += (gap.size - level) / closing;
      if (fraction > limit) return null;
      gap = solid.measure(this.capsule, plus(from, times(move, fraction)));
    }
    return { fraction, gap };
  }

  /**
   * @param {Triangle | Prism} solid
   * @param {Vector} centre
   * @param {Gap} gap
   * @returns {Contact}
   */
  #contact(solid, centre, { size, normal, along }) {
    const point = minus(raised(centre, along), times(normal, this.capsule.radius + size));
    return { fraction: 0, gap: size, normal, point, obstacle: solid.id };
  }
}
