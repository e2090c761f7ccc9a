import { clamp, clip, dot, inPlan, isZero, length, minus, plus, raised, times, unit, UP, ZERO } from "./math.js";

/** @import { Vector } from "./math.js" */
/** @import { BodyState } from "./state.js" */

/** The length of a stride, in radii. */
const STRIDE = 0.5;
const MAX_STRIDES = 64;
const MAX_CONTACTS = 8;
/** The lift for a step is halved this many times, to pass under a low lintel. */
const LOWER_LIFTS = 2;
/** How far a step must take the body past an edge, in skins. */
const TOEHOLD = 4;

/**
 * Moves a body that stands on something, up steps and along walls. It agrees with GroundMove.
 *
 * @param {BodyState} state
 * @param {number} time
 * @returns {number} the time that is left if the ground ends
 */
export function moveOnGround(state, time) {
  state.velocity = inPlan(state.velocity);
  const distance = length(state.velocity) * time;
  const strides = clamp(Math.ceil(distance / (STRIDE * state.radius)), 1, MAX_STRIDES);
  const drop = state.climb + (distance / strides) * state.gradient;
  for (let done = 1; done <= strides; done++) {
    const { level } = state;
    stride(state, time / strides);
    const lowest = Math.min(level, state.level) - drop;
    state.settle(state.level - lowest + state.radius, lowest);
    if (!state.floor) return (time * (strides - done)) / strides;
  }
  return 0;
}

/**
 * @param {BodyState} state
 * @param {number} time
 */
function stride(state, time) {
  const wish = state.velocity;
  let lastWall = ZERO;
  let left = time;
  for (let i = 0; i < MAX_CONTACTS && left > 0 && !isZero(state.velocity); i++) {
    const floor = state.floor ?? UP;
    const move = times(state.velocity, left);
    const height = state.position[1];
    const contact = state.go(raised(move, -dot(move, floor) / floor[1]));
    state.level += state.position[1] - height;
    if (!contact) return;
    left *= 1 - contact.fraction;
    if (state.isWalkable(contact.normal) && state.holds(contact)) {
      state.standOn(contact);
      continue;
    }
    // The line in which the obstruction meets the floor, as a wall in plan.
    const wall = unit(minus(contact.normal, times(floor, contact.normal[1] / floor[1])));
    const stepTime = Math.min(left, ((STRIDE / 2) * state.radius) / length(state.velocity));
    if (stepUp(state, times(state.velocity, stepTime), wall)) {
      left -= stepTime;
      continue;
    }
    state.blocked = true;
    // Clipping the original move, and not an earlier slide, brings the body to rest in a corner.
    const slide = clip(wish, wall);
    const negligible = 1e-6 * length(wish);
    state.velocity = length(slide) < negligible || dot(slide, lastWall) < -negligible ? ZERO : slide;
    lastWall = wall;
  }
}

/**
 * Goes up, forward and down. Returns false, with nothing changed, unless that gets past the wall and on to support.
 *
 * @param {BodyState} state
 * @param {Vector} wish
 * @param {Vector} wall
 */
function stepUp(state, wish, wall) {
  const { probe, climb, position: start } = state;
  const forward = minus(wish, times(wall, Math.max(0, TOEHOLD * probe.skin + dot(wish, wall))));
  const room = probe.advance(start, [0, climb, 0])[1] - start[1];
  for (let halvings = 0; halvings <= LOWER_LIFTS; halvings++) {
    const lift = room / 2 ** halvings;
    const above = raised(start, lift);
    const ahead = slideInPlan(state, above, forward);
    if (dot(minus(ahead, above), wall) < 0.01 * dot(forward, wall)) {
      state.position = ahead;
      const landing = state.go([0, -lift - climb, 0]);
      if (landing && state.holds(landing)) {
        state.standOn(landing);
        return true;
      }
      state.position = start;
    }
  }
  return false;
}

/**
 * Slides once, so that a wall beside the stairs does not stop the step.
 *
 * @param {BodyState} state
 * @param {Vector} from
 * @param {Vector} move
 */
function slideInPlan({ probe }, from, move) {
  const contact = probe.sweep(from, move);
  if (!contact) return plus(from, move);
  const rest = clip(times(move, 1 - contact.fraction), unit(inPlan(contact.normal)));
  return probe.advance(plus(from, times(move, contact.fraction)), rest);
}
