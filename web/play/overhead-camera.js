import { PerspectiveCamera, Vector3 } from "three";

/** @import { Level } from "./level.js" */

/** From the middle of the view to the camera: steep, so that walls hide little. */
const VIEWPOINT = new Vector3(0, 1, 0.5).normalize();
/** The most of a level that has to be in sight: 40 by 25 tiles. In a wider view, figures would be too small. */
const LARGEST_VIEW = new Vector3(1280, Infinity, 800);

/** For a flat map. It shows all of a small level, and of a large one the part around the player. */
export class OverheadCamera extends PerspectiveCamera {
  /** North is always up the page. */
  yaw = 0;
  #bounds;
  /** The part of the level that is kept in sight. */
  #shown;

  /** @param {Level} level */
  constructor(level) {
    super(24);
    this.#bounds = level.bounds.clone();
    // So that a player at the top edge is in sight whole, with room for the label.
    this.#bounds.max.y = 3 * level.height;
    this.#shown = this.#bounds.clone();
    this.#shown.max.min(this.#bounds.min.clone().add(LARGEST_VIEW));
  }

  /**
   * Comes as near as it can with all of the shown part in sight.
   *
   * @param {number} aspect
   */
  fit(aspect) {
    const { min, max } = this.#shown;
    const middle = this.#shown.getCenter(new Vector3());
    const corners = [min.x, max.x].flatMap((x) => [new Vector3(x, max.y, min.z), new Vector3(x, 0, max.z)]);
    let distance = 3 * min.distanceTo(max);
    for (let round = 0; round < 8; round++) {
      Object.assign(this, { aspect, near: distance / 2, far: distance * 2 });
      this.position.copy(middle).addScaledVector(VIEWPOINT, distance);
      this.lookAt(middle);
      this.updateProjectionMatrix();
      this.updateMatrixWorld();
      const shown = corners.map((corner) => corner.clone().project(this));
      distance *= 1.02 * Math.max(...shown.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
    }
  }

  /**
   * Centres the view on the player, as far as the level's edges allow.
   *
   * @param {Vector3} feet
   */
  follow(feet) {
    const shift = feet.clone().sub(this.#shown.getCenter(new Vector3()));
    shift.clamp(this.#bounds.min.clone().sub(this.#shown.min), this.#bounds.max.clone().sub(this.#shown.max));
    this.#shown.translate(shift);
    this.position.add(shift);
    this.updateMatrixWorld();
  }
}
