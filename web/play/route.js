import * as hud from "./hud.js";

/** @import { Vec3 } from "../client/src/index.js" */
/** @import { Level } from "./level.js" */

/** @typedef {(from: Vec3, to: Vec3) => Promise<{points?: Vec3[] | null, reason?: string}>} PathFinder In map units. */

/** The way to a click. */
export class Route {
  /** @type {Vec3[]} Those that are left, in cm. */
  corners = [];
  #level;
  /** Counts orders, so that a path which arrives after a newer order is dropped. */
  #orders = 0;

  /** @param {Level} level */
  constructor(level) {
    this.#level = level;
  }

  clear() {
    this.#orders++;
    this.corners = [];
  }

  /**
   * @param {Vec3} from
   * @param {Vec3} to
   * @param {PathFinder} findPath
   */
  async plan(from, to, findPath) {
    this.clear();
    const [order, level] = [this.#orders, this.#level];
    const { points, reason } = await findPath(level.toMap(from), level.toMap(to));
    if (order !== this.#orders) return;
    this.corners = (points ?? []).map((point) => level.toCentimetres(point));
    if (reason === "unreachable") hud.toast("The way there is shut.");
    else if (!points) hud.toast("There is no way there.");
  }
}
