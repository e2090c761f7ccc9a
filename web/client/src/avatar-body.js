import { clamp, raised, times, upright } from "./body/math.js";
import { PlayerBody } from "./body/player-body.js";
import { Prism } from "./body/prism.js";

/** @import { Range } from "./bits.js" */
/** @import { Settings, State } from "./body-frames.js" */
/** @import { Vector } from "./body/math.js" */
/** @import { Level } from "./body/player-body.js" */
/** @import { Obstacle } from "./obstacles.js" */
/** @import { Vec3 } from "./vectors.js" */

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

/** Runs a body for an avatar. Outside it, lengths are in centimetres and on the map's axes. */
export class AvatarBody {
  #player;
  /** @type {WeakMap<Obstacle, Prism>} */
  #prisms = new WeakMap();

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
    this.#player.surround(this.#prismsOf(solids));
    this.#player.body.motion = motion;
    this.#player.jumpsLeft = jumpsLeft;
  }

  /**
   * @param {Vec3} position
   * @param {Obstacle[]} solids
   */
  place(position, solids) {
    this.#player.surround(this.#prismsOf(solids));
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
    return this.#player.follow(this.#prismsOf(solids)) * (this.settings.zUp ? 1 : -1);
  }

  /**
   * @param {{wanted: Vec3, jump: boolean}} intent
   * @param {number} seconds
   * @param {Range} range The avatar stops at the edge of what a snapshot can give.
   */
  step({ wanted, jump }, seconds, range) {
    this.#player.step(this.#fromWire(wanted), jump, seconds);
    const { feet } = this.#player;
    const [min, max] = [this.#fromWire(range.min), this.#fromWire(range.max)];
    const inside = /** @type {Vector} */ (feet.map((value, axis) => clamp(value, min[axis], max[axis])));
    if (inside.some((value, axis) => value !== feet[axis])) this.#player.place(inside);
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
