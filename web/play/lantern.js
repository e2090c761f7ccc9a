import * as THREE from "three";
import { glow } from "./models.js";

/** @import { View } from "./view.js" */

const RAYS = 120;

/** The ground that a guard sees on a flat map: a fan of rays that end at the walls. */
export class Lantern extends THREE.Mesh {
  #points = new THREE.Float32BufferAttribute(3 * (RAYS + 1), 3);
  #colours = new THREE.Float32BufferAttribute(4 * (RAYS + 1), 4);
  #light = Object.assign(glow("#fff", 1), { vertexColors: true });
  #view;

  /** @param {View} view */
  constructor(view) {
    super();
    this.#view = view;
    this.geometry.setAttribute("position", this.#points).setAttribute("color", this.#colours);
    this.geometry.setIndex(Array.from({ length: RAYS }, (_, i) => [0, ((i + 1) % RAYS) + 1, i + 1]).flat());
    this.material = this.#light;
    this.frustumCulled = false;
    view.scene.add(this);
  }

  /**
   * @param {THREE.Vector3} feet
   * @param {number} sight in the scene's units
   * @param {boolean} isAlarmed
   */
  shine(feet, sight, isAlarmed) {
    const ray = new THREE.Ray(feet.clone().setY(0.5));
    for (let i = 0; i <= RAYS; i++) {
      const angle = (2 * Math.PI * i) / RAYS;
      ray.direction.set(Math.cos(angle), 0, Math.sin(angle));
      const reach = i === 0 ? 0 : Math.min(sight, this.#view.distanceAlong(ray));
      this.#points.setXYZ(i, ...ray.at(reach, new THREE.Vector3()).toArray());
      this.#colours.setXYZW(i, 1, 1, 1, 0.55 - (0.43 * reach) / sight);
    }
    this.#points.needsUpdate = this.#colours.needsUpdate = true;
    this.#light.color.set(isAlarmed ? "#ff4a3d" : "#ffc46b");
  }
}
