import { MathUtils, PerspectiveCamera, Ray, Vector3 } from "three";
import { RADIUS } from "./level.js";
import { HORIZON } from "./scenery.js";

/** In radians. A positive pitch looks up. */
const PITCH = { least: -1.35, first: -0.17, most: 1.1 };
/** Behind the player, in the figure's heights. */
const DISTANCE = { least: 0.8, first: 2.8, most: 12 };
/** How far the camera keeps from walls. The corners of its near plane are nearer to it than that. */
const CLEARANCE = 0.6 * RADIUS;
/** From the eyes to the point that the camera looks through: to the right and up, so that the figure hides no target. */
const SHOULDER = new Vector3(2 * RADIUS, 1.6 * RADIUS, 0);
const UP = new Vector3(0, 1, 0);

/** For a 3D level. It looks over the player's shoulder, and comes nearer where a wall is in the way. */
export class ChaseCamera extends PerspectiveCamera {
  /** About the up axis, in radians. At 0 it looks along the scene's -Z. */
  yaw = 0;
  /** Where the line of sight passes the player. Shots start here, so they go where the crosshair is. */
  shoulder = new Vector3();
  #pitch = PITCH.first;
  #distanceAlong;
  #wanted = DISTANCE.first;
  /** How much of their full distances the shoulder and the camera have now. */
  #sideShare = 1;
  #backShare = 1;
  /** The height of the eyes, which lags a little so that stairs do not shake the view. */
  #eyeLevel = NaN;

  /**
   * @param {number} height of a figure
   * @param {(ray: Ray) => number} distanceAlong to the nearest solid
   */
  constructor(height, distanceAlong) {
    super(52, 1, CLEARANCE / 3, HORIZON * height);
    this.#distanceAlong = distanceAlong;
  }

  /** @param {number} aspect */
  fit(aspect) {
    this.aspect = aspect;
    this.updateProjectionMatrix();
  }

  /**
   * @param {number} right in radians
   * @param {number} down
   */
  turn(right, down) {
    this.yaw -= right;
    this.#pitch = MathUtils.clamp(this.#pitch - down, PITCH.least, PITCH.most);
  }

  /** @param {number} factor above 1 to move away */
  dolly(factor) {
    this.#wanted = MathUtils.clamp(this.#wanted * factor, DISTANCE.least, DISTANCE.most);
  }

  /**
   * @param {Vector3} feet
   * @param {number} height of the player
   * @param {number} seconds since the last call
   */
  follow(feet, height, seconds) {
    // The eyes stay within the body, which is always clear of the level.
    const [lowest, level, highest] = [0.5, 0.82, 0.9].map((share) => feet.y + share * height);
    const eased = Number.isNaN(this.#eyeLevel) ? level : MathUtils.damp(this.#eyeLevel, level, 18, seconds);
    this.#eyeLevel = MathUtils.clamp(eased, lowest, highest);
    const eyes = feet.clone().setY(this.#eyeLevel);

    this.rotation.set(this.#pitch, this.yaw, 0, "YXZ");
    const side = SHOULDER.clone().applyAxisAngle(UP, this.yaw);
    const back = new Vector3(0, 0, this.#wanted * height).applyQuaternion(this.quaternion);
    // Just past a corner or a door frame, the way back from the shoulder is blocked while that from the eyes is not.
    const [widest, behindEyes] = [this.#clearShare(eyes, side), this.#clearShare(eyes, back)];
    const hasRoom = (/** @type {number} */ share) =>
      this.#clearShare(eyes.clone().addScaledVector(side, share), back) >= 0.7 * behindEyes;
    this.#sideShare = approach(this.#sideShare, [widest, widest / 2].find(hasRoom) ?? 0, seconds);
    this.shoulder = eyes.addScaledVector(side, this.#sideShare);
    this.#backShare = approach(this.#backShare, this.#clearShare(this.shoulder, back), seconds);
    this.position.copy(this.shoulder).addScaledVector(back, this.#backShare);
    this.updateMatrixWorld();
  }

  /**
   * How much of an offset from a point is clear of solids, from 0 to 1.
   *
   * @param {Vector3} from
   * @param {Vector3} offset
   */
  #clearShare(from, offset) {
    // One ray would let the camera graze a wall, so four more go to the corners of a square around its goal.
    const corner = (/** @type {number} */ x, /** @type {number} */ y) =>
      new Vector3(x, y, 0).multiplyScalar(CLEARANCE).applyQuaternion(this.quaternion).add(offset).normalize();
    const directions = [corner(0, 0), corner(-1, -1), corner(-1, 1), corner(1, -1), corner(1, 1)];
    const free = Math.min(...directions.map((direction) => this.#distanceAlong(new Ray(from, direction))));
    return MathUtils.clamp((free - CLEARANCE) / offset.length(), 0, 1);
  }
}

/**
 * Goes in at once, so as never to be behind a wall, and out again smoothly.
 *
 * @param {number} share
 * @param {number} goal
 * @param {number} seconds
 */
function approach(share, goal, seconds) {
  return goal <= share ? goal : MathUtils.damp(share, goal, 5, seconds);
}
