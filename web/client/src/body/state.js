import { alongCrease, dot, inPlan, plus, raised, times, unit, UP, without, ZERO } from "./math.js";

/** @import { Vector } from "./math.js" */
/** @import { Contact, Probe } from "./probe.js" */

/** If the body is closer than this to a solid, rounding could let the edge at a seam block it. In skins. */
const TOO_CLOSE = 0.6;
/** How far to each side of a contact the surface is probed, in radii. */
const LOOK = 0.05;
/** An edge gives no support if the upward part of its normal is less than this. */
const LEAST_RISE = 0.05;
/** In degrees. */
const SLOPE_ROUNDING = 0.01;

/** Where a body is and what it stands on. It agrees with BodyState and GroundSupport. */
export class BodyState {
  position = ZERO;
  velocity = ZERO;
  /** @type {Vector | null} The normal of the plane that it walks along, or null in the air. */
  floor = null;
  /** The height of what it stands on. */
  level = 0;
  /** The id of the prism that it last stood on, or 0. */
  carrier = 0;
  /** Whether a collision has reduced its velocity in this step. */
  blocked = false;

  #leastUp;

  /**
   * @param {Probe} probe
   * @param {number} climb the highest step
   * @param {number} slope the steepest ground, in degrees
   */
  constructor(probe, climb, slope) {
    const angle = Math.min(slope + SLOPE_ROUNDING, 89.9) * (Math.PI / 180);
    this.probe = probe;
    this.radius = probe.capsule.radius;
    this.gradient = Math.tan(angle);
    this.climb = climb + 4 * probe.skin;
    this.#leastUp = Math.cos(angle);
  }

  /**
   * Makes as much of a move as it can, and returns what stopped it.
   *
   * @param {Vector} move
   */
  go(move) {
    const { probe } = this;
    const contact = probe.sweep(this.position, move);
    this.position = plus(this.position, times(move, contact?.fraction ?? 1));
    if (contact && contact.gap < TOO_CLOSE * probe.skin) {
      this.position = probe.advance(this.position, times(contact.normal, probe.skin - contact.gap));
    }
    return contact;
  }

  /** @param {Contact} contact */
  standOn(contact) {
    this.floor = this.isWalkable(contact.normal) ? contact.normal : UP;
    this.level = contact.point[1];
    this.carrier = contact.obstacle;
  }

  /**
   * Moves down on to support, sliding past whatever cannot hold the body. With none, it stays where it is, in the air.
   *
   * @param {number} reach
   * @param {number} lowest the least height of the support
   */
  settle(reach, lowest) {
    const start = this.position;
    let move = times(UP, -reach);
    let earlier = null;
    for (let leg = 0; leg < 4; leg++) {
      const contact = this.go(move);
      if (!contact || contact.point[1] < lowest) break;
      if (this.floor ? this.holds(contact) : this.isWalkable(contact.normal)) return this.standOn(contact);
      const rest = times(move, 1 - contact.fraction);
      move = without(rest, contact.normal);
      if (earlier && dot(move, earlier) < 0) move = alongCrease(rest, earlier, contact.normal);
      earlier = contact.normal;
    }
    this.position = start;
    this.floor = null;
  }

  /** Like `settle`, for a floor that the body almost touches. */
  touchDown() {
    this.settle(this.radius / 30, -Infinity);
  }

  /** @param {Vector} normal */
  isWalkable(normal) {
    return normal[1] >= this.#leastUp;
  }

  /**
   * Whether the body can move on from its level to stand on a contact.
   *
   * @param {Contact} contact
   */
  holds(contact) {
    const withinClimb = contact.point[1] <= this.level + this.climb;
    if (this.isWalkable(contact.normal)) return withinClimb || this.#isOnFace(contact);
    return withinClimb && contact.normal[1] > LEAST_RISE && this.#isLip(contact);
  }

  /**
   * Whether the surface goes on below the contact, as a slope does and the edge of a ledge does not.
   *
   * @param {Contact} contact
   */
  #isOnFace({ normal, point }) {
    const downhill = unit(without([0, -1, 0], normal));
    const lift = times(normal, this.probe.skin);
    const beside = plus(point, times(downhill, LOOK * this.radius));
    return this.probe.raycast(plus(beside, lift), times(lift, -2)) <= 1;
  }

  /**
   * Whether the surface stops rising steeply at the contact, as it does at the edge of a stair.
   *
   * @param {Contact} contact
   */
  #isLip({ normal, point }) {
    const uphill = unit(raised(times(unit(inPlan(normal)), -1), this.gradient));
    const from = plus(point, times(normal, this.probe.skin / 100));
    return this.probe.raycast(from, times(uphill, LOOK * this.radius)) > 1;
  }
}
