import { moveInAir } from "./air-move.js";
import { freePlaceNear } from "./depenetration.js";
import { moveOnGround } from "./ground-move.js";
import { capped, inPlan, isZero, length, minus, plus, times, ZERO } from "./math.js";
import { followMoves } from "./moving-solids.js";
import { BodyState } from "./state.js";

/** @import { Vector } from "./math.js" */
/** @import { ObstacleMove } from "./moving-solids.js" */
/** @import { Probe } from "./probe.js" */

/**
 * What one step hands to the next.
 *
 * @typedef {object} Motion
 * @property {Vector} centre
 * @property {Vector} velocity
 * @property {Vector | null} floor
 * @property {number} level
 * @property {number} carrier The obstacle that the body stands on, or 0.
 * @property {boolean} grounded
 */

/** @typedef {{gravity: number, maxSpeed: number, climb: number, slope: number, zUp: boolean}} BodyOptions */

/** The share of the difference between the wanted and the real velocity that is made up in a second. */
const STEERING = 12;
/** In radii a second. A braking body that is slower than this has stopped. */
const CRAWL = 1 / 30;

/** A capsule that falls, walks and slides. It agrees with SweptBody. */
export class SweptBody {
  /** What others see. It leaves out what was gained since a wall last stopped the body. */
  velocity = ZERO;

  #state;
  #options;
  #grounded = false;

  /**
   * @param {Probe} probe
   * @param {BodyOptions} options
   */
  constructor(probe, options) {
    this.#state = new BodyState(probe, options.climb, options.slope);
    this.#options = options;
  }

  /** @returns {Motion} */
  get motion() {
    const { position, velocity, floor, level, carrier } = this.#state;
    const grounded = this.#grounded;
    return { centre: position, velocity, floor, level, carrier: floor ? Math.max(0, carrier) : 0, grounded };
  }

  set motion({ centre, velocity, floor, level, carrier, grounded }) {
    Object.assign(this.#state, { position: centre, velocity, floor, level, carrier });
    this.#grounded = grounded;
    this.velocity = velocity;
  }

  /**
   * Puts it at rest, and out of any solid there.
   *
   * @param {Vector} centre
   */
  place(centre) {
    this.motion = { centre, velocity: ZERO, floor: null, level: 0, carrier: 0, grounded: false };
    this.#leaveOverlaps();
  }

  /** @param {Vector} change */
  addVelocity(change) {
    this.#state.velocity = plus(this.#state.velocity, change);
    this.velocity = plus(this.velocity, change);
  }

  /**
   * Lets the obstacles that have just moved carry and push it.
   *
   * @param {ObstacleMove[]} moves
   * @returns {number} the angle by which its carrier has turned
   */
  follow(moves) {
    if (moves.length === 0) return 0;
    const state = this.#state;
    const carrier = moves.find(({ after }) => after.id === this.motion.carrier);
    const { centre, push } = followMoves(state.probe, state.position, carrier, moves);
    state.level += centre[1] - state.position[1];
    state.position = centre;
    if (push && state.isWalkable(push) && state.velocity[1] <= 0) {
      // Something has risen under it, and will carry it from now on.
      state.floor = null;
      state.touchDown();
    }
    this.#leaveOverlaps();
    return carrier ? carrier.after.angle - carrier.before.angle : 0;
  }

  /**
   * Moves it by its velocity, and then steers that velocity.
   *
   * @param {Vector} intent
   * @param {boolean} floating whether it has no weight, and is steered along all three axes
   * @param {number} time
   */
  step(intent, floating, time) {
    const state = this.#state;
    if (!this.#leaveOverlaps()) {
      this.velocity = state.velocity = ZERO;
      return;
    }
    const fall = state.velocity[1];
    state.blocked = false;
    state.velocity = capped(state.velocity, this.#options.maxSpeed);
    if (state.velocity[1] > 0) state.floor = null;
    for (let phase = 0, left = time; phase < 3 && left > 0; phase++) {
      left = state.floor ? moveOnGround(state, left) : moveInAir(state, left);
    }
    const moved = state.velocity;
    // A body can also be held up between surfaces that are each too steep.
    this.#grounded = state.floor !== null || (fall < 0 && state.blocked && moved[1] > 0.01 * fall);
    this.#accelerate(intent, floating, time);
    this.velocity = state.blocked ? moved : state.velocity;
  }

  /**
   * @param {Vector} intent
   * @param {boolean} floating
   * @param {number} time
   */
  #accelerate(intent, floating, time) {
    const state = this.#state;
    let steered = floating ? state.velocity : inPlan(state.velocity);
    const braking = (this.#grounded || floating) && isZero(intent);
    if (braking || !isZero(intent))
      steered = plus(steered, times(minus(intent, steered), Math.min(1, STEERING * time)));
    if (braking && length(steered) < CRAWL * state.radius) steered = ZERO;
    const rise = floating ? steered[1] : state.velocity[1] - this.#options.gravity * time;
    state.velocity = capped([steered[0], state.floor ? Math.max(0, rise) : rise, steered[2]], this.#options.maxSpeed);
  }

  /** Returns false if there is no way out. Actors do not count, since they push nothing. */
  #leaveOverlaps() {
    const state = this.#state;
    const free = freePlaceNear(
      state.probe.keeping(({ id }) => id > 0),
      state.position,
      this.#options.zUp,
    );
    if (free && free !== state.position) [state.position, state.floor] = [free, null];
    return free !== null;
  }
}
