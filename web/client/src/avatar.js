import { CitadelError } from "./errors.js";
import { requireNumbers } from "./vectors.js";

/** @import { Prediction } from "./prediction.js" */
/** @import { Hit } from "./shots.js" */
/** @import { Quat, Vec3 } from "./vectors.js" */

/**
 * @typedef {object} Correction
 * @property {"refused" | "placed" | "replayed"} cause An avatar that moves by inputs only ever has the last.
 * @property {Vec3} from
 * @property {Vec3} to
 */

const LONGEST_MOVE_SECONDS = 10;

/** The client's own actor. A move shows at once, and is corrected if the server disagrees. */
export class Avatar {
  #prediction;
  #fire;

  /**
   * @param {Prediction} prediction
   * @param {(origin: Vec3, direction: Vec3) => Promise<Hit | null>} fire
   */
  constructor(prediction, fire) {
    this.#fire = fire;
    this.#prediction = prediction;
  }

  get id() {
    return this.#prediction.id;
  }

  /**
   * Which frames the server expects for a move. That depends on the archetype.
   *
   * @returns {"inputs" | "positions"}
   */
  get movesBy() {
    return this.#prediction.epoch === null ? "positions" : "inputs";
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
   * Moves in a straight line. Does nothing while the client is reconnecting, or once the avatar is gone.
   *
   * @param {Vec3} velocity in cm/s
   * @param {number} seconds
   */
  move(velocity, seconds) {
    const checked = requireNumbers("velocity", velocity, 3);
    if (!(seconds >= 0 && seconds <= LONGEST_MOVE_SECONDS)) {
      throw new RangeError(`a move must last from 0 to ${LONGEST_MOVE_SECONDS} seconds, not ${seconds}`);
    }
    if (this.#prediction.canMove) this.#prediction.advance(checked, seconds);
  }

  /**
   * Reports where the game's own physics has put the avatar. The avatar must move by positions.
   *
   * @param {Vec3} position
   * @param {{velocity?: Vec3, rotation?: Quat}} [options] By default it is at rest, and keeps its rotation.
   */
  moveTo(position, { velocity = [0, 0, 0], rotation = this.#prediction.pose.rotation } = {}) {
    if (this.movesBy === "inputs") throw new CitadelError("state", "this avatar moves by inputs; use move()");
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
}
