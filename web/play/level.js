import { Box3, Group, Matrix4, Ray, Vector3 } from "three";
import { Cells } from "../console/grid/cells.js";
import { getJson, mapPath } from "../console/lib/api.js";
import { downloadParts } from "../console/viewer/download.js";
import { Space } from "../console/viewer/space.js";
import { TriangleTree } from "../console/viewer/triangle-tree.js";

/** @import { Room, Vec3 } from "../client/src/index.js" */
/** @import { MapInfo } from "../console/lib/types.js" */
/** @import { Part } from "../console/viewer/download.js" */

/** The radius of the map's agent in the scene's units, so that the page's lengths suit a map of any scale. */
export const RADIUS = 8;
/** The height of a figure on a flat map. Walls are drawn no higher, since they would hide those behind them. */
const FLAT_HEIGHT = 32;
/** A layered grid's walls are lower still, so that the cells north of them show. */
const GRID_WALL_HEIGHT = 8;

/**
 * A room's map, and the three ways in which its points are written:
 *
 * - The script and the HTTP API use the map's own axes and units.
 * - The client uses the same axes, in centimetres. Such a point is a `Vec3`.
 * - The scene has Y up, its origin in the middle of the map, and units of its own. Such a point is a `Vector3`.
 */
export class Level {
  /** Holds what is drawn on the map's axes and in its units, relative to the space's origin. */
  group = new Group();
  #mapToScene;
  #sceneToMap;
  #groupFromScene;

  /**
   * Loads the version of the map that the room has, which need not be the newest.
   *
   * @param {Room} room
   */
  static async load(room) {
    const [id, { signal }] = [`~room-${room.id}`, new AbortController()];
    /** @type {[MapInfo, Part[]]} */
    const [map, parts] = await Promise.all([
      getJson(mapPath(id)),
      downloadParts(mapPath(id, "geometry.glb"), new Vector3(), signal),
    ]);
    return new Level(id, map, parts, map.layers && (await Cells.download(id, signal)));
  }

  /**
   * @param {string} id the map's name in the HTTP API
   * @param {MapInfo} map
   * @param {Part[]} parts in the map's own coordinates
   * @param {Cells | null} cells of a layered grid
   */
  constructor(id, map, parts, cells) {
    this.id = id;
    this.map = map;
    this.cells = cells;
    const space = (this.space = new Space(map));
    /** Whether it is played from above, as 2D maps and layered grids are. */
    this.isFlat = space.isFlat || cells !== null;
    if (this.isFlat) space.origin.y = 0;
    /** The centimetres in one of the map's units. */
    this.centimetres = 100 / space.meter;
    /** The scene's units in one of the map's. */
    this.scale = RADIUS / map.agent.radius;
    /** The scene's units in a centimetre. */
    this.perCentimetre = this.scale / this.centimetres;
    /** Of a figure, in the scene's units. */
    this.height = this.isFlat ? FLAT_HEIGHT : map.agent.height * this.scale;

    this.group.scale.setScalar(this.scale);
    if (map.up === "z") this.group.rotation.x = -Math.PI / 2;
    this.group.updateMatrix();
    this.#groupFromScene = this.group.matrix.clone().invert();
    this.#mapToScene = this.group.matrix.clone().multiply(new Matrix4().setPosition(space.origin.clone().negate()));
    this.#sceneToMap = this.#mapToScene.clone().invert();
    this.bounds = new Box3().copy(space.bounds).applyMatrix4(this.#mapToScene);

    /** For the client library, which moves the avatar. It is copied before the parts are changed for drawing. */
    this.geometry = {
      ...joined(parts.filter(({ extras }) => !extras.ground)),
      ground: space.isFlat ? joined(parts.filter(({ extras }) => extras.ground && !extras.surface)) : undefined,
      markers: map.markers,
    };
    this.pieces = parts.map(({ geometry, extras }) => {
      geometry.translate(-space.origin.x, -space.origin.y, -space.origin.z);
      const points = geometry.getAttribute("position");
      for (let i = 0; this.isFlat && i < points.count; i++) points.setY(i, Math.min(points.getY(i), this.wallHeight));
      return { surface: String(extras.surface), isGround: Boolean(extras.ground), tree: new TriangleTree(geometry) };
    });
  }

  /** How high the walls of a flat map are drawn, in the map's units. */
  get wallHeight() {
    return (this.cells ? GRID_WALL_HEIGHT : FLAT_HEIGHT) / this.scale;
  }

  /** A point over the middle of the level, as high as its top. */
  get overMiddle() {
    return this.fromScene(this.bounds.getCenter(new Vector3()).setY(this.bounds.max.y));
  }

  /** @param {Vec3} point in centimetres */
  toMap(point) {
    return /** @type {Vec3} */ (point.map((value) => value / this.centimetres));
  }

  /** @param {Vec3} point in the map's units */
  toCentimetres(point) {
    return /** @type {Vec3} */ (point.map((value) => value * this.centimetres));
  }

  /**
   * On a flat map the result is on the floor, because a layered grid's y is a level and not a length.
   *
   * @param {Vec3} point
   */
  toScene(point) {
    const result = new Vector3(...this.toMap(point)).applyMatrix4(this.#mapToScene);
    return this.isFlat ? result.setY(0) : result;
  }

  /** @param {Vector3} point */
  fromScene(point) {
    return this.toCentimetres(point.clone().applyMatrix4(this.#sceneToMap).toArray());
  }

  /** @param {Vec3} direction It keeps its length. */
  directionToScene(direction) {
    return new Vector3(...direction).applyQuaternion(this.group.quaternion);
  }

  /**
   * @param {Vector3} direction It keeps its length.
   * @returns {Vec3}
   */
  directionFromScene(direction) {
    return direction.clone().applyQuaternion(this.group.quaternion.clone().invert()).toArray();
  }

  /**
   * Which of four ways has the longest view of the level, as an angle about the scene's Y from -Z.
   *
   * @param {Vec3} feet
   */
  clearestYaw(feet) {
    const eyes = this.toScene(feet).add(new Vector3(0, this.height, 0));
    const plan = this.bounds.clone().expandByPoint(eyes).expandByScalar(1);
    const views = [0, 1, 2, 3].map((quarters) => {
      const yaw = (quarters * Math.PI) / 2;
      const ray = new Ray(eyes, new Vector3(-Math.sin(yaw), 0, -Math.cos(yaw)));
      return {
        yaw,
        length: Math.min(this.distanceAlong(ray), ray.intersectBox(plan, new Vector3())?.distanceTo(eyes) ?? 0),
      };
    });
    return views.reduce((a, b) => (b.length > a.length ? b : a)).yaw;
  }

  /**
   * The distance to the nearest of the map's triangles, or Infinity. The floor of a flat map does not count.
   *
   * @param {Ray} ray in the scene
   */
  distanceAlong(ray) {
    const local = new Ray().copy(ray).applyMatrix4(this.#groupFromScene);
    let nearest = Infinity;
    for (const { tree, isGround } of this.pieces) {
      if (!isGround) nearest = Math.min(nearest, tree.cast(local, () => true)?.distance ?? Infinity);
    }
    return nearest * this.scale;
  }
}

/**
 * The triangles of several parts as one mesh.
 *
 * @param {Part[]} parts
 */
function joined(parts) {
  const meshes = parts.map(({ geometry }) => [geometry.getAttribute("position").array, geometry.index?.array ?? []]);
  const positions = new Float32Array(meshes.reduce((sum, [points]) => sum + points.length, 0));
  const indices = new Uint32Array(meshes.reduce((sum, [, corners]) => sum + corners.length, 0));
  let [coordinate, corner] = [0, 0];
  for (const [points, corners] of meshes) {
    for (const vertex of corners) indices[corner++] = coordinate / 3 + vertex;
    positions.set(points, coordinate);
    coordinate += points.length;
  }
  return { positions, indices };
}
