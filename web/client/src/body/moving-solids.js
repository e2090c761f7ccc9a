import { dot, isZero, length, minus, plus, times, without } from "./math.js";
import { Probe } from "./probe.js";

/** @import { Vector } from "./math.js" */
/** @import { Prism } from "./prism.js" */

/** @typedef {{before: Prism, after: Prism}} ObstacleMove */

/** A push by one obstacle can drive the capsule into another, so they are all tried again. */
const PASSES = 2;
const SLIDES = 3;
/** A longer jump does not cross the space between. A shorter one does, as part of a move in steps. In radii. */
const SHORT_JUMP = 8;

/**
 * Lets the obstacle under a capsule carry it, and then each obstacle that has moved push it. It agrees with
 * MovingSolids.
 *
 * @param {Probe} probe with the obstacles in their new poses
 * @param {Vector} start
 * @param {ObstacleMove | undefined} carrier
 * @param {ObstacleMove[]} moves in order of id
 * @returns {{centre: Vector, push: Vector | null}} where it ends up, and the normal of the last surface that pushed it
 */
export function followMoves(probe, start, carrier, moves) {
  const { capsule, skin } = probe;
  const fixed = probe.keeping(({ id }) => id > 0 && !moves.some(({ after }) => after.id === id));
  let centre = carrier ? slideTo(fixed, start, carrier.before.carry(start, carrier.after)) : start;
  let push = null;
  for (let pass = 0; pass < PASSES; pass++) {
    const was = centre;
    for (const { before, after } of moves) {
      const from = before.carry(start, after);
      const longJump = !before.moving && !after.moving && length(minus(from, start)) > SHORT_JUMP * capsule.radius;
      if (longJump && after.measure(capsule, centre).size >= 0) continue;
      const move = minus(centre, from);
      if (isZero(move) || after.measure(capsule, from).size < -skin) continue;
      const contact = new Probe(capsule, { triangles: () => [], prisms: [after] }).sweep(from, move);
      if (!contact) continue;
      push = contact.normal;
      const depth = -dot(times(move, 1 - contact.fraction), push);
      centre = slideTo(fixed, centre, plus(centre, times(push, depth + skin - contact.gap)));
    }
    if (centre === was) break;
  }
  return { centre, push };
}

/**
 * @param {Probe} probe
 * @param {Vector} centre
 * @param {Vector} goal
 */
function slideTo(probe, centre, goal) {
  let move = minus(goal, centre);
  for (let leg = 0; leg < SLIDES; leg++) {
    const contact = probe.sweep(centre, move);
    centre = plus(centre, times(move, contact?.fraction ?? 1));
    if (!contact) break;
    move = without(times(move, 1 - contact.fraction), contact.normal);
  }
  return centre;
}
