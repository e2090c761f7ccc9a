// Small models, in the scene's units.
import * as THREE from "three";

/** @import { Vec3 } from "../client/src/index.js" */

const matte = (/** @type {THREE.ColorRepresentation} */ color) => new THREE.MeshLambertMaterial({ color });

/**
 * @param {THREE.ColorRepresentation} color
 * @param {number} opacity
 */
export const glow = (color, opacity) =>
  new THREE.MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false });

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Material} material
 * @param {Vec3} position
 */
function part(geometry, material, position) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(...position);
  mesh.castShadow = !material.transparent;
  return mesh;
}

export function coin() {
  const gold = new THREE.MeshLambertMaterial({ color: "#ffcf4a", emissive: "#9a6a00" });
  const disc = part(new THREE.CylinderGeometry(9, 9, 3, 18).rotateX(0.9), gold, [0, 16, 0]);
  return new THREE.Group().add(disc, spot(14, "#ffcf4a", 0.16));
}

/**
 * A disc on the ground.
 *
 * @param {number} radius
 * @param {string} colour
 * @param {number} opacity
 */
export function spot(radius, colour, opacity) {
  return part(new THREE.CircleGeometry(radius, 48).rotateX(-Math.PI / 2), glow(colour, opacity), [0, 0.6, 0]);
}

/**
 * Shows where a door is while it is open.
 *
 * @param {number} width
 * @param {number} depth
 */
export function threshold(width, depth) {
  return part(new THREE.BoxGeometry(width, 0.4, depth), matte("#6b5140"), [0, 0, 0]);
}

/** A person of radius 8, who faces +Z. */
export class Figure extends THREE.Group {
  #cloth;
  /** @type {THREE.Mesh[]} Left leg, right arm, right leg, left arm. */
  #limbs;

  /**
   * @param {string} colour
   * @param {number} height
   * @param {boolean} armed with a helmet and a spear
   */
  constructor(colour, height, armed) {
    super();
    const [cloth, dark, steel] = [(this.#cloth = matte(colour)), matte("#232b3b"), matte("#c9d2e0")];
    const [head, hips, neck] = [height - 5.5, 0.42 * (height - 11), height - 11];
    const limb = (/** @type {number} */ radius, /** @type {number} */ length) =>
      new THREE.CapsuleGeometry(radius, length - 2 * radius, 3, 8).translate(0, radius - length / 2, 0);
    this.#limbs = [
      part(limb(2.5, hips + 2.5), dark, [3, hips, 0]),
      part(limb(1.8, 0.8 * (neck - hips)), cloth, [-7.2, neck - 4, 0]),
      part(limb(2.5, hips + 2.5), dark, [-3, hips, 0]),
      part(limb(1.8, 0.8 * (neck - hips)), cloth, [7.2, neck - 4, 0]),
    ];
    const trunk = new THREE.CapsuleGeometry(6, Math.max(0, neck - hips - 8), 4, 14).scale(1, 1, 0.8);
    this.add(
      ...this.#limbs,
      part(trunk, cloth, [0, (hips + neck) / 2 - 1, 0]),
      part(new THREE.SphereGeometry(5.5, 14, 10), armed ? matte("#f2cda4") : cloth, [0, head, 0]),
      part(new THREE.BoxGeometry(7.5, 2.4, 3), dark, [0, head + 0.5, 4]),
    );
    if (armed) {
      this.add(part(new THREE.ConeGeometry(6.5, 8, 14), steel, [0, head + 6, 0]));
      this.add(part(new THREE.CylinderGeometry(0.3, 0.9, 1.25 * height, 6), steel, [10, 0.625 * height, 3]));
    }
  }

  /**
   * @param {number} swing of the legs and arms, in radians
   * @param {number} flash from 0 to 1, for a hit
   */
  pose(swing, flash) {
    this.#limbs.forEach((limb, i) => (limb.rotation.x = i < 2 ? swing : -swing));
    this.#cloth.emissive.setScalar(flash);
  }
}

/** @param {THREE.Object3D} model */
export function discard(model) {
  model.removeFromParent();
  model.traverse((node) => {
    if (node instanceof THREE.Mesh) [node.geometry, node.material].forEach((resource) => resource.dispose());
  });
}
