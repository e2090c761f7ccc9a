import { Mesh } from "./body/mesh.js";
import { Frame } from "./bytes.js";
import { Kind } from "./kinds.js";
import { requireNumbers } from "./vectors.js";

/** @import { Level } from "./body/player-body.js" */
/** @import { MarkerBox } from "./body/volume.js" */
/** @import { Reader } from "./bytes.js" */
/** @import { Line } from "./line.js" */

/**
 * @typedef {object} Triangles
 * @property {ArrayLike<number>} positions x, y and z of each vertex
 * @property {ArrayLike<number>} indices three vertices for each triangle
 */

/**
 * A level's solids, in the map's own axes and units. `ground` is the floor of a 2D map.
 *
 * @typedef {Triangles & {ground?: Triangles, markers?: MarkerBox[]}} Geometry
 */

/** @typedef {{id: number, pieces: number}} Offer The level that the server will send. With no pieces, it sends none. */

/** The pieces that may be on their way. They hold up the snapshots behind them. */
const WINDOW = 8;
/** The least time between requests, after the first few. It is a little more than the server demands. */
const PACE_MS = 17;
/** If no piece comes for this long, those that were asked for have been lost. */
const PATIENCE_MS = 3000;
const VOLUMES = 2;

/** The geometry that an avatar's body moves on: the program's own, or else the server's, fetched piece by piece. */
export class GeometryStore {
  #line;
  /** @type {Level | null} */
  #given = null;
  /**
   * It outlasts the room, since the next one often has the same level.
   *
   * @type {{id: number, level: Level, missing: Set<number>} | null}
   */
  #fetched = null;
  /** @type {Set<number>} */
  #asked = new Set();
  #heardAt = 0;
  #pacedUntil = 0;

  /** @param {Line} line */
  constructor(line) {
    this.#line = line;
    line.handle(Kind.GEOMETRY, (body) => this.#readPiece(body));
  }

  /** @param {Geometry} geometry */
  set({ ground, markers = [], ...solid }) {
    const mesh = new Mesh();
    for (const part of ground ? [solid, ground] : [solid]) mesh.add(...checked(part));
    const volumes = markers
      .filter(({ type, size }) => /^(ladder|water)$/i.test(type) && size?.some((side) => side !== 0))
      .map(({ type, position, size, rotation = [0, 0, 0, 1] }) => ({
        type,
        position: requireNumbers("a marker's position", position, 3),
        size: requireNumbers("a marker's size", size, 3),
        rotation: requireNumbers("a marker's rotation", rotation, 4).map(Math.fround),
      }));
    this.#given = { mesh, markers: volumes };
  }

  leaveRoom() {
    this.#given = null;
    this.#asked.clear();
  }

  /**
   * Returns the level if it is here. Otherwise it asks for more of it, so call it again and again.
   *
   * @param {Offer} offer
   */
  obtain({ id, pieces }) {
    if (this.#given) return this.#given;
    if (pieces > 0 && this.#fetched?.id !== id) {
      this.#fetched = { id, level: { mesh: new Mesh(), markers: [] }, missing: new Set(Array(pieces).keys()) };
      this.#asked.clear();
    }
    if (this.#fetched?.id !== id) return null;
    if (this.#fetched.missing.size === 0) return this.#fetched.level;
    if (pieces > 0) this.#ask(this.#fetched.missing);
    return null;
  }

  /** @param {Set<number>} missing */
  #ask(missing) {
    const now = performance.now();
    if (now - this.#heardAt > PATIENCE_MS) this.#asked.clear();
    if (this.#asked.size === 0) this.#heardAt = now;
    this.#pacedUntil = Math.max(this.#pacedUntil, now - WINDOW * PACE_MS);
    for (const piece of missing) {
      if (this.#asked.size >= WINDOW || this.#pacedUntil > now) return;
      if (this.#asked.has(piece)) continue;
      this.#asked.add(piece);
      this.#pacedUntil += PACE_MS;
      this.#line.sendOnce(new Frame(Kind.GEOMETRY).u32(piece));
    }
  }

  /** @param {Reader} body */
  #readPiece(body) {
    const [id, piece, part, count] = [body.u64(), body.u32(), body.u8(), body.u16()];
    if (this.#fetched?.id !== id || !this.#fetched.missing.delete(piece)) return;
    this.#asked.delete(piece);
    this.#heardAt = performance.now();
    const { mesh, markers } = this.#fetched.level;
    if (part === VOLUMES) {
      for (let i = 0; i < count; i++) {
        const [type, position] = [body.u8() === 1 ? "water" : "ladder", body.exactVec3()];
        markers.push({ type, position, rotation: [...body.vec3(), body.f32()], size: body.exactVec3() });
      }
    } else {
      const indices = new Uint16Array(3 * count).map(() => body.u16());
      const positions = new Float32Array(3 * body.u16()).map(() => body.f32());
      mesh.add(positions, indices);
    }
  }
}

/**
 * @param {Triangles} triangles
 * @returns {[Float32Array, Uint32Array]} copies, with the precision of a map
 */
function checked({ positions, indices }) {
  const vertices = Float32Array.from(positions ?? [NaN]);
  if (vertices.length % 3 !== 0 || !vertices.every(Number.isFinite)) {
    throw new TypeError("positions must have three finite numbers for each vertex");
  }
  const corners = Uint32Array.from(indices ?? [NaN]);
  if (
    corners.length % 3 !== 0 ||
    !corners.every((vertex, i) => vertex === indices[i] && 3 * vertex < vertices.length)
  ) {
    throw new RangeError(`indices must have three numbers below ${vertices.length / 3} for each triangle`);
  }
  return [vertices, corners];
}
