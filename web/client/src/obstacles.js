import { mix } from "./vectors.js";

/** @import { Reader } from "./bytes.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Vec3 } from "./vectors.js" */

/**
 * An upright box or cylinder, in centimetres on the map's axes. It is frozen.
 *
 * @typedef {object} Obstacle
 * @property {number} id
 * @property {"box" | "cylinder"} shape
 * @property {Vec3} center
 * @property {Vec3} size Its extent before it is turned. A cylinder's has its diameter twice, and its height.
 * @property {number} yaw In radians about the up axis, by the right-hand rule.
 * @property {boolean} moving Whether a smooth move is under way.
 */

/**
 * The upright cylinder with which an actor blocks players, in centimetres.
 *
 * @typedef {object} Solid
 * @property {number} radius
 * @property {number} height
 * @property {number} lift How far the actor's position is above its feet.
 */

/** @typedef {{start: number, ticks: number, from: Obstacle, to: Obstacle}} Move */

/** Obstacles are drawn a little late, and a prediction is replayed from further back, so earlier moves are kept. */
const MOVES_KEPT = 32;
const REMOVED = 0;
const BOX = 1;

/** The obstacles and solid actors of one room. A tick is one of the server's, as in snapshots, and may have a fraction. */
export class Obstacles {
  /** @type {Map<number, Solid>} By the actor's id. */
  solids = new Map();

  #timeline;
  /** @type {Map<number, Move[]>} In order of id, and each oldest first. */
  #moves = new Map();
  #highestId = 0;
  #simHz = 1;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
  }

  /**
   * @param {Reader} body of `obstacles`
   * @param {number} now by `performance.now()`
   */
  read(body, now) {
    const tick = body.u32();
    this.#simHz = body.u8();
    // The up axis is not needed here, since the poses are on the map's own axes.
    body.u8();
    if (body.u8() === 1) this.#moves.clear();
    this.#timeline.setClock((1000 * tick) / this.#simHz, now);
    let inOrder = true;
    for (let count = body.u16(); count > 0; count--) {
      const [id, shape] = [body.u64(), body.u8()];
      if (shape === REMOVED) {
        this.#moves.delete(id);
        continue;
      }
      const [size, start, ticks] = [body.vec3(), tick - body.u32(), body.f32() * this.#simHz];
      const solid = {
        id,
        shape: shape === BOX ? /** @type {const} */ ("box") : /** @type {const} */ ("cylinder"),
        size,
      };
      const from = frozen({ ...solid, center: body.vec3(), yaw: body.f64(), moving: false });
      const to = frozen({ ...solid, center: body.vec3(), yaw: body.f64(), moving: false });
      inOrder &&= this.#moves.has(id) || id > this.#highestId;
      this.#highestId = Math.max(this.#highestId, id);
      const earlier = (this.#moves.get(id) ?? []).filter((move) => move.start < start);
      this.#moves.set(id, [...earlier.slice(1 - MOVES_KEPT), { start, ticks, from, to }]);
    }
    if (!inOrder) this.#moves = new Map([...this.#moves].sort(([a], [b]) => a - b));
  }

  /** @param {Reader} body of `solids` */
  readSolids(body) {
    for (let count = body.u16(); count > 0; count--) {
      const [id, radius, height, lift] = [body.u32(), body.f32(), body.f32(), body.f32()];
      if (radius > 0) this.solids.set(id, Object.freeze({ radius, height, lift }));
      else this.solids.delete(id);
    }
  }

  /**
   * The tick that is drawn now.
   *
   * @param {number} now by `performance.now()`
   * @param {number} delay in ms
   */
  shownTick(now, delay) {
    return (this.#timeline.serverTime(now - delay) * this.#simHz) / 1000;
  }

  /**
   * Every obstacle at a tick, which may be in the future, in order of id. One that stands still is always the same object.
   *
   * @param {number} tick
   * @returns {Obstacle[]}
   */
  at(tick) {
    return Array.from(this.#moves.values(), (moves) => poseAt(moves, tick));
  }
}

/**
 * @param {Move[]} moves
 * @param {number} tick
 */
function poseAt(moves, tick) {
  const { start, ticks, from, to } = moves.findLast((move) => move.start <= tick) ?? moves[0];
  if (tick < start) return from;
  if (tick >= start + ticks) return to;
  const share = (tick - start) / ticks;
  const yaw = from.yaw + (to.yaw - from.yaw) * share;
  return frozen({ ...to, center: mix(from.center, to.center, share), yaw, moving: true });
}

/**
 * @param {Obstacle} obstacle
 * @returns {Obstacle}
 */
function frozen(obstacle) {
  Object.freeze(obstacle.center);
  Object.freeze(obstacle.size);
  return Object.freeze(obstacle);
}
