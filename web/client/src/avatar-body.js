import { clamp, length, minus, raised, times, upright } from "./body/math.js";
import { PlayerBody } from "./body/player-body.js";
import { Prism } from "./body/prism.js";

/** @import { Range } from "./bits.js" */
/** @import { Settings, State } from "./body-frames.js" */
/** @import { Vector } from "./body/math.js" */
/** @import { Level } from "./body/player-body.js" */
/** @import { Motion } from "./body/swept-body.js" */
/** @import { Obstacle } from "./obstacles.js" */
/** @import { Vec3 } from "./vectors.js" */

/** @typedef {{motion: Motion, jumpsLeft: number, solids: Obstacle[]}} Outcome What a step came to, and among what. */

/** In radii, and in radii a second. Rounding makes smaller differences between the two bodies. */
const SAME = 1e-6;

/**
 * The avatar's position for a centre that the body has.
 *
 * @param {Vector} centre
 * @param {Settings} settings
 */
export function positionOf(centre, settings) {
  const { centred, height, radius } = settings;
  return toWire(centred ? centre : raised(centre, -Math.max(height / 2, radius)), settings);
}

/**
 * @param {Vector} vector
 * @param {Settings} settings
 * @returns {Vec3}
 */
export function toWire(vector, { zUp, unitsPerMeter }) {
  return upright(times(vector, 100 / unitsPerMeter), zUp);
}

/** Converts between the client, in centimetres on the map's axes, and a PlayerBody, in map units with Y up. */
export class AvatarBody {
  #player;
  /** @type {WeakMap<Obstacle, Prism>} */
  #prisms = new WeakMap();
  /** @type {Obstacle[]} */
  #solids = [];

  /**
   * @param {Level} level
   * @param {Settings} settings
   * @param {AvatarBody | null} earlier one whose limits have changed, and whose motion goes on
   */
  constructor(level, settings, earlier) {
    this.level = level;
    this.settings = settings;
    this.#player = new PlayerBody(level, settings);
    if (earlier) {
      this.#surround(earlier.#solids);
      const { feet, body, jumpsLeft } = earlier.#player;
      this.#player.body.motion = { ...body.motion, centre: raised(feet, this.#player.halfHeight) };
      this.#player.jumpsLeft = Math.min(jumpsLeft, settings.airJumps);
    }
  }

  get position() {
    return positionOf(this.motion.centre, this.settings);
  }

  get velocity() {
    return toWire(this.#player.body.velocity, this.settings);
  }

  get motion() {
    return this.#player.body.motion;
  }

  /**
   * @param {State} state
   * @param {Obstacle[]} solids as they were at that tick
   */
  restore({ motion, jumpsLeft }, solids) {
    this.#surround(solids);
    this.#player.body.motion = motion;
    this.#player.jumpsLeft = jumpsLeft;
  }

  /**
   * @param {Vec3} position
   * @param {Obstacle[]} solids
   */
  place(position, solids) {
    this.#surround(solids);
    this.#player.place(raised(this.#fromWire(position), this.settings.centred ? -this.#player.halfHeight : 0));
  }

  /** @param {Vec3} velocity */
  push(velocity) {
    this.#player.push(this.#fromWire(velocity));
  }

  /**
   * @param {Obstacle[]} solids in their new poses
   * @returns {number} the yaw by which they have turned the avatar
   */
  follow(solids) {
    this.#solids = solids;
    return this.#player.follow(this.#prismsOf(solids)) * (this.settings.zUp ? 1 : -1);
  }

  /**
   * @param {{wanted: Vec3, jump: boolean}} intent
   * @param {number} seconds
   * @param {Range} range The avatar stops at the edge of what a snapshot can give.
   * @param {(steps: number) => Obstacle[]} solidsAgo
   * @returns {Outcome}
   */
  step({ wanted, jump }, seconds, range, solidsAgo) {
    this.#player.step(this.#fromWire(wanted), jump, seconds, (steps) => this.#prismsOf(solidsAgo(steps)));
    const { feet } = this.#player;
    const [min, max] = [this.#fromWire(range.min), this.#fromWire(range.max)];
    const inside = /** @type {Vector} */ (feet.map((value, axis) => clamp(value, min[axis], max[axis])));
    if (inside.some((value, axis) => value !== feet[axis])) this.#player.place(inside);
    return { motion: this.motion, jumpsLeft: this.#player.jumpsLeft, solids: this.#solids };
  }

  /**
   * Whether a replay would change nothing: the server agrees with a step, and nothing has moved since.
   *
   * @param {Outcome} outcome of that step
   * @param {State} state
   * @param {Obstacle[][]} lists the solids as they are now known to be, at the start and the end of the replay
   */
  isConfirmed({ motion, jumpsLeft, solids }, state, lists) {
    const { centre, velocity, grounded } = state.motion;
    const error = length(minus(centre, motion.centre)) + length(minus(velocity, motion.velocity));
    return (
      error < SAME * this.settings.radius &&
      grounded === motion.grounded &&
      jumpsLeft === state.jumpsLeft &&
      [this.#solids, ...lists].every(
        (list) => list.length === solids.length && list.every((solid, i) => solid === solids[i]),
      )
    );
  }

  /**
   * An obstacle as the body last had it. The server may since have said that it is elsewhere at that tick.
   *
   * @param {number} id
   */
  poseOf(id) {
    return this.#solids.find((solid) => solid.id === id);
  }

  /**
   * Where a point that is fixed to an obstacle in one pose is in another. Without both, it stays.
   *
   * @param {Vec3} point
   * @param {Obstacle | undefined} from
   * @param {Obstacle | undefined} to
   */
  carry(point, from, to) {
    if (!from || !to || from === to) return point;
    const [before, after] = this.#prismsOf([from, to]);
    return toWire(before.carry(this.#fromWire(point), after), this.settings);
  }

  /** @param {Obstacle[]} solids */
  #surround(solids) {
    this.#solids = solids;
    this.#player.surround(this.#prismsOf(solids));
  }

  /** @param {Obstacle[]} solids */
  #prismsOf(solids) {
    return solids.map((solid) => {
      let prism = this.#prisms.get(solid);
      if (!prism) {
        const [centre, size] = [this.#fromWire(solid.center), this.#fromWire(solid.size)];
        const angle = this.settings.zUp ? solid.yaw : -solid.yaw;
        prism = new Prism({ id: solid.id, round: solid.shape !== "box", centre, size, angle, moving: solid.moving });
        this.#prisms.set(solid, prism);
      }
      return prism;
    });
  }

  /** @param {Vec3} vector */
  #fromWire(vector) {
    const cmPerUnit = 100 / this.settings.unitsPerMeter;
    return upright(
      vector.map((cm) => cm / cmPerUnit),
      this.settings.zUp,
    );
  }
}
