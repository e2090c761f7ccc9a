import { boxAround, capped, inPlan, length, overlaps, raised } from "./math.js";
import { Probe } from "./probe.js";
import { SweptBody } from "./swept-body.js";
import { Volume } from "./volume.js";

/** @import { Vector } from "./math.js" */
/** @import { Mesh } from "./mesh.js" */
/** @import { Prism } from "./prism.js" */
/** @import { Motion } from "./swept-body.js" */
/** @import { MarkerBox } from "./volume.js" */

/**
 * In map units and seconds.
 *
 * @typedef {object} BodySettings
 * @property {boolean} zUp
 * @property {boolean} flat Whether the map is 2D.
 * @property {number} unitsPerMeter
 * @property {number} radius
 * @property {number} height
 * @property {number} speed
 * @property {number} jump
 * @property {number} gravity
 * @property {number} airJumps
 * @property {boolean} fly
 * @property {number} climb
 * @property {number} slope In degrees.
 */

/** @typedef {{mesh: Mesh, markers: MarkerBox[]}} Level The markers are its ladders and water. */

/** In metres a second. */
const MAX_SPEED = 300;
/** A prism that is further away than this and the step's travel cannot matter to one step. In heights. */
const NEAR = 4;
/** The parts of its velocity in plan that a player may keep at the edge of a 2D map, in order of preference. */
const ALONG_EDGE = [
  [1, 0],
  [0, 1],
  [0, 0],
];

/** Turns a player's intent into the moves of a body. It agrees with PlayerBody. */
export class PlayerBody {
  /** How many more times it may jump before it lands. */
  jumpsLeft = 0;

  #settings;
  #probe;
  #volumes;
  /** @type {Prism[]} */
  #prisms = [];

  /**
   * @param {Level} level
   * @param {BodySettings} settings
   */
  constructor({ mesh, markers }, settings) {
    const { radius, height, zUp } = settings;
    const capsule = { radius, core: Math.max(0, height / 2 - radius) };
    this.#settings = settings;
    this.#probe = new Probe(capsule, { triangles: (box) => mesh.near(box, zUp), prisms: [] });
    this.#volumes = markers.map((marker) => new Volume(marker, zUp));
    this.halfHeight = capsule.core + radius;
    this.body = new SweptBody(this.#probe, { ...settings, maxSpeed: MAX_SPEED * settings.unitsPerMeter });
  }

  get feet() {
    return raised(this.body.motion.centre, -this.halfHeight);
  }

  /**
   * Sets the obstacles and the solid actors, and lets none of them move the body.
   *
   * @param {Prism[]} prisms
   */
  surround(prisms) {
    this.#prisms = prisms;
  }

  /**
   * Sets the obstacles and the solid actors, and lets the obstacles that have moved carry and push the body.
   *
   * @param {Prism[]} prisms One that has not moved must be the same object as before.
   * @returns {number} the angle by which its carrier has turned
   */
  follow(prisms) {
    const earlier = this.#prisms;
    this.#prisms = prisms;
    const moves = this.#gather(0).flatMap((after) => {
      const before = after.id > 0 && earlier.find(({ id }) => id === after.id);
      return before && before !== after ? [{ before, after }] : [];
    });
    const before = this.body.motion;
    const turn = this.body.follow(moves);
    if (moves.length > 0 && this.#settings.flat && this.#hasLeftGround(before)) this.body.motion = before;
    return turn;
  }

  /** @param {Vector} feet */
  place(feet) {
    this.#probe.solids.prisms = this.#prisms;
    this.body.place(raised(feet, this.halfHeight));
  }

  /** @param {Vector} change */
  push(change) {
    this.body.addVelocity(this.#settings.flat ? inPlan(change) : change);
  }

  /**
   * @param {Vector} wanted the velocity to steer towards
   * @param {boolean} jump
   * @param {number} seconds
   * @param {(steps: number) => Prism[]} prismsAgo gives the obstacles as they were some steps ago
   */
  step(wanted, jump, seconds, prismsAgo) {
    const { body } = this;
    const { flat, fly, airJumps, speed } = this.#settings;
    const floating = !flat && (fly || this.#isHeldUp());
    const supported = floating || body.motion.grounded;
    if (supported) this.jumpsLeft = airJumps;
    if (jump && !flat && !fly && this.#settings.jump > 0) this.#jump(supported, seconds, prismsAgo);
    const intent = capped(floating ? wanted : inPlan(wanted), speed);
    const before = body.motion;
    this.#gather(length(before.velocity) * seconds);
    body.step(intent, floating, seconds);
    // The edge of a 2D map is a wall. A step that crosses it is taken again, along it.
    for (const [x, z] of flat ? ALONG_EDGE : []) {
      if (!this.#hasLeftGround(before)) return;
      body.motion = { ...before, velocity: [before.velocity[0] * x, before.velocity[1], before.velocity[2] * z] };
      body.step(intent, floating, seconds);
    }
  }

  /**
   * Gives the probe only the prisms that are near, since a room may have thousands.
   *
   * @param {number} travel
   */
  #gather(travel) {
    const { centre, carrier } = this.body.motion;
    const reach = travel + 2 * NEAR * this.halfHeight;
    const box = boxAround([centre], [reach, reach, reach]);
    this.#probe.solids.prisms = this.#prisms.filter((prism) => prism.id === carrier || overlaps(prism.box, box));
    return this.#probe.solids.prisms;
  }

  #isHeldUp() {
    const { centre } = this.body.motion;
    return this.#volumes.some((volume) =>
      volume.isWater
        ? volume.touches(centre, 0, 0)
        : volume.touches(centre, this.#settings.radius, 2 * this.halfHeight),
    );
  }

  /**
   * @param {boolean} supported
   * @param {number} seconds
   * @param {(steps: number) => Prism[]} prismsAgo
   */
  #jump(supported, seconds, prismsAgo) {
    if (!supported && this.jumpsLeft === 0) return;
    if (!supported) this.jumpsLeft--;
    const { gravity, jump } = this.#settings;
    const { carrier } = this.body.motion;
    const [now, last, earlier] = [0, 1, 2].map(
      (ago) => prismsAgo(ago).find(({ id }) => id === carrier)?.centre[1] ?? 0,
    );
    // It keeps the speed of a rising lift. An obstacle that is moved at once rises in only one of two steps.
    const rise = Math.max(0, Math.min(now - last, last - earlier));
    // A step moves before gravity acts, which would add half a step's travel to the height.
    const speed = Math.sqrt(2 * gravity * jump) - (gravity * seconds) / 2 + rise / seconds;
    this.body.addVelocity([0, Math.max(0, speed - this.body.motion.velocity[1]), 0]);
  }

  /** @param {Motion} before */
  #hasLeftGround(before) {
    return !this.#isOverGround(this.body.motion) && this.#isOverGround(before);
  }

  /** @param {Motion} motion */
  #isOverGround({ centre: [x, , z] }) {
    const { skin } = this.#probe;
    return this.#probe.raycast([x, skin, z], [0, -2 * skin, 0]) <= 1;
  }
}
