import * as THREE from "three";
import { discard } from "./models.js";
import { Pool } from "./pool.js";
import { surfaceMaterial } from "./surfaces.js";

/** @import { Obstacle, Vec3 } from "../client/src/index.js" */
/** @import { Level } from "./level.js" */

const COLOUR = "#e0954a";

/** Draws the room's doors, lifts and crates. */
export class Obstacles {
  #level;
  /** @type {Pool<Obstacle, THREE.Mesh>} */
  #meshes = new Pool((obstacle) => this.#add(obstacle), discard);
  /** @type {[Obstacle, THREE.Mesh][]} */
  #shown = [];

  /** @param {Level} level */
  constructor(level) {
    this.#level = level;
  }

  /** @param {Obstacle[]} obstacles */
  draw(obstacles) {
    const level = this.#level;
    this.#shown = this.#meshes.sync(obstacles);
    for (const [obstacle, mesh] of this.#shown) {
      mesh.position.set(...level.toMap(obstacle.center)).sub(level.space.origin);
      if (level.isFlat) {
        // One that has sunk into the floor is out of sight. A layered grid's y is a level, so all of its obstacles show.
        mesh.visible = level.cells !== null || obstacle.center[1] + obstacle.size[1] / 2 > 0;
        mesh.position.y = level.wallHeight / 2;
      }
      mesh.quaternion.setFromAxisAngle(level.space.up, obstacle.yaw);
      mesh.updateWorldMatrix(true, false);
    }
  }

  /**
   * @param {Obstacle} obstacle
   * @returns {THREE.Mesh}
   */
  #add({ shape, size }) {
    const level = this.#level;
    const [x, y, z] = level.toMap(size);
    // A little lower than the walls, so that a door in a wall does not share its top.
    const height = level.isFlat ? 0.95 * level.wallHeight : level.map.up === "z" ? z : y;
    const geometry =
      shape === "box"
        ? new THREE.BoxGeometry(x, level.isFlat ? height : y, z)
        : new THREE.CylinderGeometry(x / 2, x / 2, height, 24).rotateX(level.map.up === "z" ? Math.PI / 2 : 0);
    const mesh = new THREE.Mesh(geometry, surfaceMaterial(level.space, COLOUR, "panels"));
    level.group.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
    return mesh;
  }

  /**
   * The distance to the nearest obstacle, or Infinity.
   *
   * @param {THREE.Ray} ray in the scene
   */
  distanceAlong({ origin, direction }) {
    const meshes = this.#shown.map(([, mesh]) => mesh).filter((mesh) => mesh.visible);
    return new THREE.Raycaster(origin, direction).intersectObjects(meshes, false)[0]?.distance ?? Infinity;
  }

  /**
   * The obstacles that stand on a point of the plan, at any height.
   *
   * @param {Vec3} point
   * @param {number} margin how far outside an obstacle the point may be, in cm
   */
  over(point, margin = 0) {
    const { up, upAxis } = this.#level.space;
    return this.#shown
      .map(([obstacle]) => obstacle)
      .filter(({ shape, center, size, yaw }) => {
        const offset = new THREE.Vector3(...point).sub(new THREE.Vector3(...center)).setComponent(upAxis, 0);
        if (shape === "cylinder") return offset.length() <= size[0] / 2 + margin;
        const turned = offset.applyAxisAngle(up, -yaw).toArray();
        return turned.every((value, axis) => Math.abs(value) <= size[axis] / 2 + margin);
      });
  }
}
