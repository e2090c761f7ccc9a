import { plus, upright, ZERO } from "./body/math.js";

/** @import { Obstacle, Obstacles } from "./obstacles.js" */
/** @import { Hello, ObjectState } from "./snapshots.js" */

/** What moves around an avatar's body: one room's obstacles and solid actors. Ticks are those of the snapshots. */
export class Surroundings {
  /** @type {Map<number, ObjectState>} The actors as in the newest snapshot. Their future is unknown. */
  actors = new Map();
  /** @type {Pick<Hello, "positions" | "sendHz" | "simHz">} The room's own comes before any frame about a body. */
  hello = { positions: { min: ZERO, max: ZERO, stepsPerCm: 1 }, sendHz: 1, simHz: 1 };

  #obstacles;
  #delay;

  /**
   * @param {Obstacles} obstacles
   * @param {() => number} delay in ms, by which they are drawn late
   */
  constructor(obstacles, delay) {
    this.#obstacles = obstacles;
    this.#delay = delay;
  }

  /**
   * @param {number} tick
   * @param {boolean} zUp
   * @returns {Obstacle[]} with each solid actor as a cylinder under minus its id
   */
  solidsAt(tick, zUp) {
    const solids = this.#obstacles.at(tick);
    for (const [id, { radius, height, lift }] of this.#obstacles.solids) {
      const position = this.actors.get(id)?.position;
      if (!position) continue;
      const center = plus(position, upright([0, height / 2 - lift, 0], zUp));
      const size = upright([2 * radius, height, 2 * radius], zUp);
      solids.push({ id: -id, shape: "cylinder", center, size, yaw: 0, moving: false });
    }
    return solids;
  }

  /** @param {number} now by `performance.now()` */
  shownTick(now) {
    return this.#obstacles.shownTick(now, this.#delay());
  }

  /**
   * @param {number} id of an obstacle
   * @param {number} now by `performance.now()`
   */
  shownPose(id, now) {
    return this.#obstacles.at(this.shownTick(now)).find((obstacle) => obstacle.id === id);
  }
}
