import { CELL } from "../console/grid/cells.js";
import { mapPath, postJson } from "../console/lib/api.js";
import { speedOf } from "./walker.js";

/** @import { Avatar, Vec3 } from "../client/src/index.js" */
/** @import { Input } from "./controls.js" */
/** @import { Level } from "./level.js" */
/** @import { Obstacles } from "./obstacles.js" */
/** @import { Route } from "./route.js" */

const HEADINGS = ["east", "west", "north", "south"];
/** An obstacle closes a cell if it comes this near to the cell's middle, in cm. */
const CELL_CORE = 25;

/**
 * Walks a layered grid from cell to cell, for an avatar that reports its positions. The rules for steps stay on the
 * server: while one step is under way, the page asks which steps can follow it.
 */
export class GridWalker {
  #me;
  #level;
  #route;
  #obstacles;
  #report;
  /** @type {Vec3 | undefined} Where the step under way ends. */
  #goal;
  /** @type {{from: string, ends: (Vec3 | undefined)[]}} The steps from one cell and height, by heading. */
  #exits = { from: "", ends: [] };
  #isMoving = false;

  /**
   * @param {Avatar} me
   * @param {Level} level
   * @param {Route} route
   * @param {Obstacles} obstacles
   * @param {(error: Error) => void} report
   */
  constructor(me, level, route, obstacles, report) {
    this.#me = me;
    this.#level = level;
    this.#route = route;
    this.#obstacles = obstacles;
    this.#report = report;
    /** @type {Vec3} Where the last step ends, or where the server has put the avatar. A new route begins here. */
    this.origin = me.position;
    me.onCorrection(({ to }) => {
      this.#goal = undefined;
      this.origin = to;
    });
  }

  /**
   * @param {Input} input
   * @param {number} seconds
   */
  step(input, seconds) {
    const speed = speedOf(this.#me, this.#level);
    if (input.right || input.forward) this.#route.clear();
    this.#askForExits();
    let left = seconds;
    while (left > 0 && (this.#goal ??= this.#choose(input))) {
      const [x, , z] = this.#me.position;
      const [dx, dz] = [this.#goal[0] - x, this.#goal[2] - z];
      const needed = Math.hypot(dx, dz) / speed;
      if (needed > 0) this.#me.move([dx / needed, 0, dz / needed], Math.min(needed, left));
      if (needed <= left) this.#goal = undefined;
      left -= needed;
    }
    // Without this, the server would keep the last velocity, and other players would see the avatar keep walking.
    if (this.#isMoving && left >= seconds) this.#me.move([0, 0, 0], 0);
    this.#isMoving = left < seconds;
  }

  /** @param {Input} input */
  #choose({ right, forward }) {
    const asked = [right > 0, right < 0, forward > 0, forward < 0];
    const wanted =
      this.#route.corners.length > 0 ? [this.#route.corners.shift()] : this.#exits.ends.filter((_, i) => asked[i]);
    const end = wanted.find((point) => point && !this.#isClosed(point));
    if (!end) {
      this.#route.corners = [];
      return undefined;
    }
    this.origin = end;
    this.#askForExits();
    return end;
  }

  /**
   * The HTTP API knows nothing of the room's obstacles. On a bridge, one closes only the heights that it fills.
   *
   * @param {Vec3} end
   */
  #isClosed(end) {
    const isBridge = Boolean(this.#level.cells?.at(this.#level.toMap(end))?.levels.length) && end[1] > 0;
    const between = /** @type {Vec3} */ (end.map((value, axis) => (value + this.origin[axis]) / 2));
    return [...this.#obstacles.over(end, CELL_CORE), ...this.#obstacles.over(between)].some(
      ({ center, size }) => !isBridge || (end[1] >= center[1] - size[1] / 2 && end[1] < center[1] + size[1] / 2),
    );
  }

  #askForExits() {
    const level = this.#level;
    const [east, up, south] = level.toMap(this.origin);
    const start = { x: Math.floor(east / CELL), y: Math.floor(south / CELL), height: Math.round(up) };
    const from = JSON.stringify(start);
    if (from === this.#exits.from) return;
    /** @type {{from: string, ends: (Vec3 | undefined)[]}} */
    const exits = (this.#exits = { from, ends: [] });
    const queries = HEADINGS.map((direction) => ({
      query: "can_step",
      ...start,
      direction,
      surf: this.#me.limits?.surf,
    }));
    postJson(mapPath(level.id, "batch"), { queries }).then((/** @type {{results: {point?: Vec3}[]}} */ { results }) => {
      exits.ends = results.map(({ point }) => point && level.toCentimetres(point));
    }, this.#report);
  }
}
