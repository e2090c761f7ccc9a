import { capped, clamp, inPlan, raised, times, upright } from "./body/math.js";
import { CitadelError } from "./errors.js";
import { requireNumbers } from "./vectors.js";

/** @import { Prediction } from "./prediction.js" */
/** @import { Hit } from "./shots.js" */
/** @import { Steering } from "./steering.js" */
/** @import { Quat, Vec3 } from "./vectors.js" */

/**
 * @typedef {object} Correction
 * @property {"refused" | "placed" | "replayed"} cause Only an avatar that moves by positions is refused.
 * @property {Vec3} from
 * @property {Vec3} to
 */

/**
 * In centimetres and seconds.
 *
 * @typedef {object} Limits
 * @property {number} speed
 * @property {number} jump The height of a jump.
 * @property {number} gravity
 * @property {number} radius
 * @property {number} height
 * @property {number} airJumps
 * @property {boolean} fly
 * @property {boolean} surf
 * @property {"feet" | "center"} origin Which point of the body the position is.
 */

/**
 * @typedef {object} Intent
 * @property {Vec3} [direction] Its level part and its upward part each ask for the full speed at a length of 1.
 * @property {number} [facing] A yaw in radians. By default the avatar turns the way that it walks.
 * @property {boolean} [jump] Whether the button is down. Each press is one jump.
 */

const LONGEST_MOVE_SECONDS = 10;

/** The client's own actor. A move shows at once, and is corrected if the server disagrees. */
export class Avatar {
  #prediction;
  #steering;
  #fire;

  /**
   * @param {Prediction} prediction
   * @param {Steering} steering
   * @param {(origin: Vec3, direction: Vec3) => Promise<Hit | null>} fire
   */
  constructor(prediction, steering, fire) {
    this.#steering = steering;
    this.#fire = fire;
    this.#prediction = prediction;
  }

  get id() {
    return this.#prediction.id;
  }

  /**
   * Which frames the server expects for a move. It is "intent" while the player is simulated.
   *
   * @returns {"positions" | "inputs" | "intent"}
   */
  get movesBy() {
    return this.#prediction.movesBy;
  }

  /**
   * What the server lets the player do, or null until it has said.
   *
   * @returns {Limits | null}
   */
  get limits() {
    const { settings } = this.#steering;
    if (!settings) return null;
    const { unitsPerMeter, speed, jump, gravity, radius, height, airJumps, fly, surf, centred } = settings;
    /** @param {number} units */
    const cm = (units) => units * (100 / unitsPerMeter);
    return {
      speed: cm(speed),
      jump: cm(jump),
      gravity: cm(gravity),
      radius: cm(radius),
      height: cm(height),
      airJumps,
      fly,
      surf,
      origin: centred ? "center" : "feet",
    };
  }

  /** Whether `steer` has the level's geometry, and runs a body on it. */
  get predicting() {
    return this.#steering.predicting;
  }

  /** Whether a steered avatar stands on something. */
  get grounded() {
    return this.#steering.grounded;
  }

  /** The yaw of a steered avatar, in radians. */
  get facing() {
    return this.#steering.facing;
  }

  /** True once the client has left the avatar's room. */
  get gone() {
    return this.#prediction.gone;
  }

  /**
   * Where the next move starts. To draw the avatar, use the world's `actors()`, which softens corrections.
   *
   * @returns {Vec3}
   */
  get position() {
    return [...this.#prediction.pose.position];
  }

  /**
   * Moves with a body that walks, jumps and falls. Call it for each frame that you draw, even with no direction. Does
   * nothing while the client is reconnecting, or once the avatar is gone.
   *
   * @param {Intent} intent
   * @param {number} seconds since the last call
   */
  steer({ direction = [0, 0, 0], facing, jump = false, ...others }, seconds) {
    const [unknown] = Object.keys(others);
    if (unknown) throw new TypeError(`an intent has direction, facing and jump, but not ${JSON.stringify(unknown)}`);
    const zUp = this.#steering.settings?.zUp ?? false;
    const way = upright(requireNumbers("direction", direction, 3), zUp);
    const share = upright(raised(capped(inPlan(way), 1), clamp(way[1], -1, 1)), zUp);
    if (facing !== undefined && !Number.isFinite(facing))
      throw new TypeError(`facing must be a finite number, but is ${facing}`);
    if (!(seconds >= 0)) throw new RangeError(`seconds must be 0 or more, but is ${seconds}`);
    if (this.#prediction.canMove)
      this.#steering.steer(times(share, this.limits?.speed ?? 0), facing, Boolean(jump), seconds);
  }

  /**
   * Moves in a straight line, or steers a simulated player towards that velocity for at most half a second. Does nothing
   * while the client is reconnecting, or once the avatar is gone.
   *
   * @param {Vec3} velocity in cm/s
   * @param {number} seconds
   */
  move(velocity, seconds) {
    const checked = requireNumbers("velocity", velocity, 3);
    if (!(seconds >= 0 && seconds <= LONGEST_MOVE_SECONDS)) {
      throw new RangeError(`a move must last from 0 to ${LONGEST_MOVE_SECONDS} seconds, not ${seconds}`);
    }
    if (!this.#prediction.canMove) return;
    if (this.movesBy === "intent") this.#steering.steer(checked, undefined, false, seconds);
    else this.#prediction.advance(checked, seconds);
  }

  /**
   * Reports where the game's own physics has put the avatar. The avatar must move by positions.
   *
   * @param {Vec3} position
   * @param {{velocity?: Vec3, rotation?: Quat}} [options] By default it is at rest, and keeps its rotation.
   */
  moveTo(position, { velocity = [0, 0, 0], rotation = this.#prediction.pose.rotation } = {}) {
    if (this.movesBy !== "positions")
      throw new CitadelError("state", `this avatar moves by ${this.movesBy}; use steer() or move()`);
    const pose = {
      position: requireNumbers("position", position, 3),
      velocity: requireNumbers("velocity", velocity, 3),
      rotation: requireNumbers("rotation", rotation, 4),
    };
    if (this.#prediction.canMove) this.#prediction.moveTo(pose);
  }

  /**
   * Fires a shot at the actors as the world's `actors()` last gave them.
   *
   * @param {Vec3} origin
   * @param {Vec3} direction of any length
   * @returns {Promise<Hit | null>} null for a miss, and also while the client is reconnecting or once the avatar is gone
   */
  shoot(origin, direction) {
    const [from, along] = [requireNumbers("origin", origin, 3), requireNumbers("direction", direction, 3)];
    return this.#prediction.canMove ? this.#fire(from, along) : Promise.resolve(null);
  }

  /**
   * @param {(correction: Correction) => void} listener
   * @returns {() => void} removes the listener
   */
  onCorrection(listener) {
    return this.#prediction.events.on("correction", listener);
  }

  /**
   * `steer` applies an impulse by itself. A game with its own physics must add it to the avatar's velocity.
   *
   * @param {(velocity: Vec3) => void} listener runs when the script has applied an impulse, in cm/s
   * @returns {() => void} removes the listener
   */
  onImpulse(listener) {
    return this.#prediction.events.on("impulse", listener);
  }
}
