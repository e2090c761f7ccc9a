import { Mesh, Triangle, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { getJson, mapPath, request } from "../console/lib/api.js";

/** @import { BufferGeometry } from "three" */
/** @import { Room, Vec3 } from "../client/src/index.js" */

/** @typedef {[number, number, number, number]} Edge A line in plan: x and z of one end, then of the other. */
/** @typedef {{position: Vec3, size: Vec3, yaw?: number, reach: number}} DoorShape */
/** @typedef {DoorShape & {name: string, closed: boolean}} Door */
/** @typedef {{position: Vec3, radius: number}} Haven Where guards leave a player alone. */
/**
 * @typedef {{units_per_meter?: number, radius: number, sight: number, chase_speed: number, haven?: Haven,
 *   doors: Record<string, DoorShape>}} Rules The reply to the game's RPC "level".
 */

/** In cm. The page's lengths and speeds suit an agent of this radius, as the courtyard's is. */
const USUAL_RADIUS = 8;
/** A fraction of the agent's radius. Paths keep a whole radius from the walls, and the server's check needs 0.6. */
const BODY_SHARE = 15 / 16;
/** How far past the side of a triangle to look for ground, as a fraction of the body's radius. */
const LOOK_PAST = 0.01;
const LAYERED =
  "is a layered grid, where walkers go from cell to cell at a height. This sample moves freely on one level, so it " +
  "cannot play there. The console shows the map, its paths and its rooms.";

/**
 * Loads the version of the map that the room has, which need not be the newest.
 *
 * @param {Room} room
 * @param {Rules | undefined} rules
 */
export async function loadLevel({ id, map }, rules) {
  const ofRoom = `~room-${id}`;
  const unsuited = new Error(`This page plays 2D maps in centimetres, such as the courtyard. "${map}" is not one.`);
  if (rules?.units_per_meter !== 100) {
    throw (await getJson(mapPath(ofRoom))).layers ? new Error(`"${map}" ${LAYERED}`) : unsuited;
  }
  const file = await (await request(mapPath(ofRoom, "geometry.glb"))).arrayBuffer();
  const { scene } = await new GLTFLoader().parseAsync(file, "");
  /** @type {{walls: BufferGeometry[], ground: BufferGeometry[]}} */
  const parts = { walls: [], ground: [] };
  scene.traverse(
    (node) => node instanceof Mesh && parts[node.userData.ground ? "ground" : "walls"].push(node.geometry),
  );
  if (parts.ground.length === 0) throw unsuited;
  return new Level(parts.walls, parts.ground, rules);
}

/** The ground, the walls and the doors, in plan. */
export class Level {
  /** @type {Door[]} */
  doors = [];
  #floor;
  #floorEdges;
  #wallEdges;
  /** @type {Edge[]} Those of the walls and of the closed doors. */
  #edges = [];
  /** @type {Record<string, "open" | "closed">} */
  #doorStates = {};

  /**
   * @param {BufferGeometry[]} walls
   * @param {BufferGeometry[]} ground The first is the whole floor. The others are surfaces that are painted on it.
   * @param {Rules} rules
   */
  constructor(walls, ground, rules) {
    this.walls = walls;
    this.ground = ground;
    this.radius = rules.radius * BODY_SHARE;
    /** What the page's lengths and speeds are multiplied by. */
    this.scale = rules.radius / USUAL_RADIUS;
    this.#floor = trianglesOf(ground[0]);
    this.#floorEdges = this.#floor.flatMap(({ a, b, c }) => ring([a, b, c]));
    this.#wallEdges = walls.flatMap(trianglesOf).flatMap(footEdge);
    this.rules = rules;
    this.setRules(rules);
  }

  /** @param {Rules} rules They change when the script is reloaded. */
  setRules(rules) {
    this.rules = rules;
    this.doors = Object.entries(rules.doors).map(([name, shape]) => ({ ...shape, name, closed: false }));
    this.setDoors(this.#doorStates);
  }

  /** @param {Record<string, "open" | "closed">} states */
  setDoors(states) {
    this.#doorStates = states;
    for (const door of this.doors) door.closed = states[door.name] === "closed";
    this.#edges = [...this.#wallEdges, ...this.doors.filter((door) => door.closed).flatMap(doorEdges)];
  }

  /**
   * The nearest door within reach, which is the one that the script works.
   *
   * @param {Vec3} point
   */
  doorNear([x, , z]) {
    const distance = (/** @type {Door} */ { position }) => Math.hypot(position[0] - x, position[2] - z);
    return this.doors
      .filter((door) => distance(door) < door.reach)
      .sort((a, b) => distance(a) - distance(b))
      .at(0);
  }

  /**
   * Pushes a body out of the walls that it touches and off the ground's edge, which makes it slide along them.
   *
   * @param {Vec3} centre
   * @returns {Vec3}
   */
  clearOfWalls([x, , z]) {
    // Twice, since in a corner one wall pushes the body into the other.
    for (const edges of [this.#edges, this.#floorEdges, this.#edges, this.#floorEdges]) {
      for (const edge of edges) {
        const [nearX, nearZ] = nearestOn(edge, x, z);
        const gap = Math.hypot(x - nearX, z - nearZ);
        if (!(gap > 0 && gap < this.radius)) continue;
        const [awayX, awayZ] = [((x - nearX) * this.radius) / gap, ((z - nearZ) * this.radius) / gap];
        // A side of the floor's triangles is a wall only where there is no floor behind it.
        if (edges === this.#floorEdges && this.#isFloor(nearX - awayX * LOOK_PAST, nearZ - awayZ * LOOK_PAST)) continue;
        [x, z] = [nearX + awayX, nearZ + awayZ];
      }
    }
    return [x, 0, z];
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  #isFloor(x, z) {
    const [point, nearest] = [new Vector3(x, 0, z), new Vector3()];
    // With a margin, so that rounding opens no crack between two triangles.
    const margin = (this.radius * LOOK_PAST) / 10;
    return this.#floor.some((triangle) => triangle.closestPointToPoint(point, nearest).distanceTo(point) < margin);
  }

  /**
   * How far one sees from a point.
   *
   * @param {Vec3} from
   * @param {number} angle from +x towards +z
   */
  view([x, , z], angle) {
    const [dx, dz] = [Math.cos(angle), Math.sin(angle)];
    let nearest = this.rules.sight;
    for (const [ax, az, bx, bz] of this.#edges) {
      const cross = dx * (bz - az) - dz * (bx - ax);
      const distance = ((ax - x) * (bz - az) - (az - z) * (bx - ax)) / cross;
      const along = ((ax - x) * dz - (az - z) * dx) / cross;
      if (along >= 0 && along <= 1 && distance >= 0 && distance < nearest) nearest = distance;
    }
    return nearest;
  }
}

/** @param {BufferGeometry} geometry */
function trianglesOf(geometry) {
  const points = (geometry.index ? geometry.toNonIndexed() : geometry).getAttribute("position");
  return Array.from({ length: points.count / 3 }, (_, i) =>
    new Triangle().setFromAttributeAndIndices(points, 3 * i, 3 * i + 1, 3 * i + 2),
  );
}

/**
 * The walls of a 2D map are prisms on y = 0, so each side has one triangle with two corners there.
 *
 * @param {Triangle} triangle
 * @returns {Edge[]}
 */
function footEdge({ a, b, c }) {
  const feet = [a, b, c].filter(({ y }) => y === 0);
  return feet.length === 2 ? [[feet[0].x, feet[0].z, feet[1].x, feet[1].z]] : [];
}

/** @param {Door} door */
function doorEdges({ position, size: [width, , depth], yaw = 0 }) {
  const corner = (/** @type {number} */ x, /** @type {number} */ z) =>
    new Vector3((x * width) / 2, 0, (z * depth) / 2)
      .applyAxisAngle(new Vector3(0, 1, 0), yaw)
      .add(new Vector3(...position));
  return ring([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]);
}

/**
 * @param {Vector3[]} corners
 * @returns {Edge[]}
 */
function ring(corners) {
  return corners.map(({ x, z }, i) => {
    const next = corners[(i + 1) % corners.length];
    return [x, z, next.x, next.z];
  });
}

/**
 * @param {Edge} edge
 * @param {number} x
 * @param {number} z
 */
function nearestOn([ax, az, bx, bz], x, z) {
  const along = ((x - ax) * (bx - ax) + (z - az) * (bz - az)) / ((bx - ax) ** 2 + (bz - az) ** 2);
  const share = Math.max(0, Math.min(1, along));
  return [ax + (bx - ax) * share, az + (bz - az) * share];
}
