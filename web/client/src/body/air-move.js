import { alongCrease, clip, dot, inPlan, length, times, unit, ZERO } from "./math.js";

/** @import { Vector } from "./math.js" */
/** @import { BodyState } from "./state.js" */

const MAX_CONTACTS = 5;

/**
 * Moves a body through the air, sliding along what it meets, until it lands. It agrees with AirMove.
 *
 * @param {BodyState} state
 * @param {number} time
 * @returns {number} the time that is left if the body lands, and otherwise 0
 */
export function moveInAir(state, time) {
  let [older, last] = [ZERO, ZERO];
  let left = time;
  for (let i = 0; i < MAX_CONTACTS; i++) {
    const contact = state.go(times(state.velocity, left));
    if (!contact) break;
    left *= 1 - contact.fraction;
    const { normal } = contact;
    if (state.isWalkable(normal)) {
      state.standOn(contact);
      state.velocity = inPlan(state.velocity);
      return left;
    }
    state.blocked = true;
    // Pushing against a steep slope must not lift the body.
    let velocity = clip(normal[1] > 0 ? clip(state.velocity, unit(inPlan(normal))) : state.velocity, normal);
    const negligible = -1e-9 * length(state.velocity);
    if (dot(velocity, last) < negligible) velocity = between(state.velocity, normal, last, older);
    else if (dot(velocity, older) < negligible) velocity = between(state.velocity, normal, older, last);
    state.velocity = velocity;
    [older, last] = [last, normal];
  }
  if (state.velocity[1] <= 0) state.touchDown();
  if (state.floor) state.velocity = inPlan(state.velocity);
  return 0;
}

/**
 * The velocity along two surfaces at once, or zero if a third surface blocks that.
 *
 * @param {Vector} before
 * @param {Vector} first
 * @param {Vector} second
 * @param {Vector} third
 */
function between(before, first, second, third) {
  let velocity = alongCrease(before, first, second);
  if (velocity[1] > Math.max(0, before[1]) + 1e-9 * length(velocity)) {
    velocity = alongCrease([0, before[1], 0], first, second);
  }
  return dot(velocity, third) < -1e-9 * length(velocity) ? ZERO : velocity;
}
