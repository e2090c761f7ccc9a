import { MathUtils, MOUSE, OrthographicCamera, PerspectiveCamera, Raycaster, TOUCH, Vector2, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** @import { Box3 } from "three" */
/** @import { Vec3 } from "../lib/types.js" */
/** @import { Space } from "./space.js" */

/**
 * @typedef {object} Pose
 * @property {Vec3} target what the camera looks at
 * @property {number} distance from the target, in map units
 * @property {number} yaw degrees round the up axis; at 0, X runs to the right
 * @property {number} pitch degrees above the horizon
 * @property {boolean} top straight down with no perspective, whatever the yaw and pitch
 */

const FIELD_OF_VIEW = 40;
const HALF_HEIGHT = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
const MARGIN = 1.12;

/**
 * The camera and its controls. The controls always drive a perspective camera, and the top view's camera follows it.
 */
export class CameraRig {
  #space;
  #eye = new PerspectiveCamera(FIELD_OF_VIEW);
  #plan = new OrthographicCamera();
  #controls;
  /** The top view leaves these as they were. */
  #angles = { yaw: 30, pitch: 42 };
  #top;

  /**
   * @param {Space} space
   * @param {HTMLElement} surface takes the pointer, and has the view's size
   * @param {{ change: () => void, grab: () => void }} listeners
   */
  constructor(space, surface, { change, grab }) {
    this.#space = space;
    this.#top = space.isFlat;
    this.#eye.up.copy(space.up);
    this.#plan.up.copy(space.north);
    this.#controls = new OrbitControls(this.#eye, surface);
    this.#controls.zoomToCursor = true;
    this.#controls.zoomSpeed = 2;
    this.#controls.screenSpacePanning = false;
    this.#controls.minDistance = Math.min(space.meter / 2, space.radius / 10);
    this.#controls.maxDistance = 40 * space.radius;
    this.#controls.addEventListener("change", () => {
      const yaw = MathUtils.radToDeg(this.#controls.getAzimuthalAngle());
      if (!this.#top) this.#angles = { yaw, pitch: 90 - MathUtils.radToDeg(this.#controls.getPolarAngle()) };
      change();
    });
    this.#controls.addEventListener("start", grab);
  }

  /** @returns {Pose} */
  get pose() {
    const target = this.#controls.target.toArray();
    return { target, distance: this.#controls.getDistance(), ...this.#angles, top: this.#top };
  }

  set pose({ target, distance, yaw, pitch, top }) {
    const controls = this.#controls;
    this.#top = top;
    this.#angles = { yaw, pitch: MathUtils.clamp(pitch, -89, 89) };
    controls.enableRotate = !top;
    controls.mouseButtons = { LEFT: top ? MOUSE.PAN : MOUSE.ROTATE, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.PAN };
    controls.touches = { ONE: top ? TOUCH.PAN : TOUCH.ROTATE, TWO: TOUCH.DOLLY_PAN };
    controls.target.set(...target);
    const reach = MathUtils.clamp(distance, controls.minDistance, controls.maxDistance);
    this.#eye.position.copy(controls.target).addScaledVector(this.#axes().back, reach);
    controls.update();
  }

  /** @param {number} aspect width over height */
  set aspect(aspect) {
    this.#eye.aspect = aspect;
  }

  /** The camera as it now stands, with its clipping planes round the map. */
  camera() {
    const { bounds, radius, up, meter } = this.#space;
    const distance = this.#controls.getDistance();
    const [eye, plan] = [this.#eye, this.#plan];
    // The controls zoom towards the pointer through this camera, in the top view too.
    eye.near = distance / 100;
    eye.far = bounds.distanceToPoint(eye.position) + distance + 4 * radius;
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
    if (!this.#top) return eye;

    const [height, width] = [distance * HALF_HEIGHT, distance * HALF_HEIGHT * eye.aspect];
    const headroom = 10 * meter;
    const ground = this.#controls.target.clone().projectOnPlane(up);
    plan.position.copy(ground).addScaledVector(up, bounds.max.dot(up) + headroom);
    plan.lookAt(plan.position.clone().sub(up));
    const far = bounds.max.dot(up) - bounds.min.dot(up) + 2 * headroom;
    Object.assign(plan, { left: -width, right: width, top: height, bottom: -height, near: 0, far });
    plan.updateProjectionMatrix();
    plan.updateMatrixWorld();
    return plan;
  }

  /**
   * The ray through a place in the view, where x and y run from -1 at the bottom left to 1.
   * @param {number} x
   * @param {number} y
   */
  ray(x, y) {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.camera());
    return caster.ray;
  }

  /**
   * Moves just far enough back to see all of a box.
   * @param {Box3} box
   */
  fit(box) {
    const { right, above, back } = this.#axes();
    const center = box.getCenter(new Vector3());
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
      new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1).multiply(half),
    );
    // Each side of the view is pushed in until it touches a corner. The eye is where opposite sides meet.
    const [across, upward] = [right, above].map((axis) => {
      const slope = (HALF_HEIGHT / MARGIN) * (axis === right ? this.#eye.aspect : 1);
      const [low, high] = [-1, 1].map((side) =>
        Math.max(...corners.map((at) => side * at.dot(axis) + (this.#top ? 0 : slope * at.dot(back)))),
      );
      return { shift: (high - low) / 2, distance: (high + low) / 2 / slope };
    });
    center.addScaledVector(right, across.shift).addScaledVector(above, upward.shift);
    this.pose = { ...this.pose, target: center.toArray(), distance: Math.max(across.distance, upward.distance) };
  }

  /**
   * Slides over the ground, by fractions of the view's height.
   * @param {number} rightward
   * @param {number} forward
   */
  pan(rightward, forward) {
    const { right } = this.#axes();
    const span = 2 * HALF_HEIGHT * this.#controls.getDistance();
    const target = this.#controls.target.clone().addScaledVector(right, rightward * span);
    target.addScaledVector(this.#space.up.clone().cross(right), forward * span);
    this.pose = { ...this.pose, target: target.toArray() };
  }

  /**
   * Makes a point in the middle of the view the one to turn round and zoom to. The picture does not change.
   * @param {Vec3} point
   */
  anchor(point) {
    const distance = this.#eye.position.distanceTo(new Vector3(...point));
    if (!this.#top && distance > this.#controls.minDistance) this.#controls.target.set(...point);
  }

  dispose() {
    this.#controls.dispose();
  }

  #axes() {
    const { up, east, north } = this.#space;
    const now = this.#top ? { yaw: 0, pitch: 89.999 } : this.#angles;
    const [yaw, pitch] = [MathUtils.degToRad(now.yaw), MathUtils.degToRad(now.pitch)];
    const right = east.clone().applyAxisAngle(up, yaw);
    const back = north.clone().negate().applyAxisAngle(up, yaw).applyAxisAngle(right, -pitch);
    return { right, back, above: back.clone().cross(right) };
  }
}
