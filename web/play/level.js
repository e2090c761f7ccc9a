import { Mesh } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @import { BufferGeometry } from "three" */
/** @import { Vec3 } from "../client/src/index.js" */

/** @typedef {[number, number, number, number]} Edge The foot of a wall: x and z of one end, then of the other. */
/** @typedef {{position: Vec3, size: Vec3, reach: number}} DoorShape */
/** @typedef {DoorShape & {name: string, closed: boolean}} Door */
/** @typedef {{position: Vec3, radius: number}} Haven Where guards leave a player alone. */
/**
 * @typedef {{units_per_meter?: number, radius: number, sight: number, haven?: Haven, doors: Record<string, DoorShape>}}
 *   LevelReply
 */

/** Of the agent's radius. Paths keep all of it from the walls, and the server's check needs 0.6. */
const BODY_SHARE = 15 / 16;
const LAYERED =
  "is a layered grid, where walkers go from cell to cell at a height. This sample moves freely on one level, so it " +
  "cannot play there. The console shows the map, its paths and its rooms.";

/**
 * @param {string} map
 * @param {LevelReply | undefined} reply of the game's RPC "level"
 */
export async function loadLevel(map, reply) {
  if (!reply?.units_per_meter) throw new Error(`The server has no map "${map}". Run it from the sample's folder.`);
  const unsuited = new Error(`This page plays 2D maps in centimetres, such as the courtyard. "${map}" is not one.`);
  if (reply.units_per_meter !== 100) throw (await isLayered(map)) ? new Error(`"${map}" ${LAYERED}`) : unsuited;
  const { scene } = await new GLTFLoader().loadAsync(`/v1/maps/${encodeURIComponent(map)}/geometry.glb`);
  /** @type {{walls: BufferGeometry[], ground: BufferGeometry[]}} */
  const parts = { walls: [], ground: [] };
  scene.traverse(
    (node) => node instanceof Mesh && parts[node.userData.ground ? "ground" : "walls"].push(node.geometry),
  );
  if (parts.ground.length === 0) throw unsuited;
  return new Level(parts.walls, parts.ground, reply);
}

/** @param {string} map */
async function isLayered(map) {
  const answer = await fetch(`/v1/maps/${encodeURIComponent(map)}`);
  return answer.ok && (await answer.json()).layers !== null;
}

/** The walls and doors, in plan. */
export class Level {
  #wallEdges;
  /** @type {Edge[]} Those of the walls and of the closed doors. */
  #edges;

  /**
   * @param {BufferGeometry[]} walls
   * @param {BufferGeometry[]} ground
   * @param {LevelReply} reply
   */
  constructor(walls, ground, { radius, sight, haven, doors }) {
    this.walls = walls;
    this.ground = ground;
    this.radius = radius * BODY_SHARE;
    this.sight = sight;
    this.haven = haven;
    /** @type {Door[]} */
    this.doors = Object.entries(doors).map(([name, shape]) => ({ ...shape, name, closed: false }));
    this.#edges = this.#wallEdges = walls.flatMap(footEdges);
  }

  /** @param {Record<string, "open" | "closed">} states */
  setDoors(states) {
    for (const door of this.doors) door.closed = states[door.name] === "closed";
    this.#edges = [...this.#wallEdges, ...this.doors.filter((door) => door.closed).flatMap(doorEdges)];
  }

  /** @param {Vec3} point */
  doorNear([x, , z]) {
    return this.doors.find(({ position, reach }) => Math.hypot(position[0] - x, position[2] - z) <= reach);
  }

  /**
   * Pushes a body out of the walls that it touches, which makes it slide along them.
   *
   * @param {Vec3} centre
   * @returns {Vec3}
   */
  clearOfWalls([x, , z]) {
    // Twice, since in a corner one wall pushes the body into the other.
    for (const edge of [...this.#edges, ...this.#edges]) {
      const [nearX, nearZ] = nearestOn(edge, x, z);
      const gap = Math.hypot(x - nearX, z - nearZ);
      if (gap > 0 && gap < this.radius)
        [x, z] = [nearX + ((x - nearX) * this.radius) / gap, nearZ + ((z - nearZ) * this.radius) / gap];
    }
    return [x, 0, z];
  }

  /**
   * How far one sees from a point.
   *
   * @param {Vec3} from
   * @param {number} angle from +x towards +z
   */
  view([x, , z], angle) {
    const [dx, dz] = [Math.cos(angle), Math.sin(angle)];
    let nearest = this.sight;
    for (const [ax, az, bx, bz] of this.#edges) {
      const cross = dx * (bz - az) - dz * (bx - ax);
      const distance = ((ax - x) * (bz - az) - (az - z) * (bx - ax)) / cross;
      const along = ((ax - x) * dz - (az - z) * dx) / cross;
      if (along >= 0 && along <= 1 && distance >= 0 && distance < nearest) nearest = distance;
    }
    return nearest;
  }
}

/**
 * The walls of a 2D map are prisms on y = 0, so each side has one triangle with two corners there.
 *
 * @param {BufferGeometry} geometry
 * @returns {Edge[]}
 */
function footEdges(geometry) {
  const points = (geometry.index ? geometry.toNonIndexed() : geometry).getAttribute("position");
  /** @type {Edge[]} */
  const edges = [];
  for (let first = 0; first < points.count; first += 3) {
    const [a, b, ...more] = [first, first + 1, first + 2].filter((corner) => points.getY(corner) === 0);
    if (b !== undefined && more.length === 0)
      edges.push([points.getX(a), points.getZ(a), points.getX(b), points.getZ(b)]);
  }
  return edges;
}

/**
 * @param {Door} door
 * @returns {Edge[]}
 */
function doorEdges({ position: [x, , z], size: [width, , depth] }) {
  const [west, east, north, south] = [x - width / 2, x + width / 2, z - depth / 2, z + depth / 2];
  return [
    [west, north, east, north],
    [east, north, east, south],
    [east, south, west, south],
    [west, south, west, north],
  ];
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
