import { Vector3 } from "three";
import { RADIUS } from "./level.js";

/** @import { Avatar, Vec3 } from "../client/src/index.js" */
/** @import { Input } from "./controls.js" */
/** @import { Level } from "./level.js" */
/** @import { Route } from "./route.js" */

/** On a flat map, in the scene's units a second. That is about four tiles, and a guard runs at 100. */
const FLAT_SPEED = 135;
/** In 3D, in the figure's heights a second. That is 6 m/s for a person. */
const RUN = 10 / 3;
/** A route is given up after this many seconds with no progress, as when a door has closed across it. */
const STALL_SECONDS = 0.6;
/** A body takes time to stop, so it slows down this many seconds before its goal. */
const BRAKING = 0.15;
const UP = new Vector3(0, 1, 0);

/**
 * How fast the page walks, in cm/s. The default speed limit is far above that, but a script may lower it.
 *
 * @param {Avatar} me
 * @param {Level} level
 */
export function speedOf(me, level) {
  const usual = (level.isFlat ? FLAT_SPEED : RUN * level.height) / level.perCentimetre;
  return Math.min(usual, me.limits?.speed ?? Infinity);
}

/** Turns keys and routes into the avatar's intent. The client library moves the body, in either movement mode. */
export class Walker {
  #me;
  #level;
  #route;
  /** The nearest that the avatar has come to the route's next corner, and for how many seconds it has come no nearer. */
  #progress = { corner: /** @type {Vec3 | undefined} */ (undefined), gap: Infinity, stalled: 0 };

  /**
   * @param {Avatar} me
   * @param {Level} level
   * @param {Route} route
   */
  constructor(me, level, route) {
    this.#me = me;
    this.#level = level;
    this.#route = route;
  }

  /** Where a new route begins. */
  get origin() {
    return this.#me.position;
  }

  /**
   * @param {Input} input
   * @param {number} seconds
   * @param {number} yaw of the camera
   * @param {boolean} isAiming whether to face where the camera does, and not the way of walking
   */
  step({ right, forward, up }, seconds, yaw, isAiming) {
    const [me, level] = [this.#me, this.#level];
    if (!me.limits) return;
    const speed = speedOf(me, level);
    if (right || forward) this.#route.clear();
    const way = this.#alongRoute(speed, seconds) ?? new Vector3(right, 0, -forward).normalize().applyAxisAngle(UP, yaw);
    const direction = level.directionFromScene(way.setY(up).multiplyScalar(speed / me.limits.speed));
    // A facing of 0 is the scene's +Z on a Y-up map and its +X on a Z-up map. The camera's yaw of 0 is -Z.
    const facing = isAiming ? yaw + (level.map.up === "z" ? Math.PI / 2 : Math.PI) : undefined;
    me.steer({ direction, facing, jump: up > 0 }, seconds);
  }

  /**
   * The way to the next corner, which is shorter than 1 if a whole stride would pass it.
   *
   * @param {number} speed in cm/s
   * @param {number} seconds
   */
  #alongRoute(speed, seconds) {
    const [level, { corners }] = [this.#level, this.#route];
    const here = level.toScene(this.#me.position);
    const wayTo = (/** @type {Vec3} */ corner) => level.toScene(corner).sub(here);
    while (corners.length > 0 && wayTo(corners[0]).length() < RADIUS / 2) corners.shift();
    if (corners.length === 0) return undefined;

    const way = wayTo(corners[0]);
    const [gap, last] = [way.length(), this.#progress];
    const isNearer = corners[0] !== last.corner || gap < last.gap - 1;
    this.#progress = isNearer ? { corner: corners[0], gap, stalled: 0 } : { ...last, stalled: last.stalled + seconds };
    if (this.#progress.stalled > STALL_SECONDS) this.#route.clear();
    const lead = corners.length === 1 ? seconds + BRAKING : seconds;
    return way.divideScalar(Math.max(gap, speed * lead * level.perCentimetre));
  }
}
