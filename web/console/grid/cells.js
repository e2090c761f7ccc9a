import { getJson, mapPath } from "../lib/api.js";

/** @import { Vec3 } from "../lib/types.js" */

/** @typedef {"east" | "west" | "north" | "south"} Heading */

/**
 * The answer of the route `layers`. Cells are numbered row by row from the north-west.
 * @typedef {object} Layers
 * @property {number} columns
 * @property {number} rows
 * @property {number[]} block
 * @property {number[]} height
 * @property {number[]} collision
 * @property {number[]} behavior
 * @property {number[]} water
 * @property {Record<Heading, number[]>} walls
 * @property {Record<Heading, number[]>} ledges
 * @property {Record<Heading, number[]>} forced
 * @property {{ level: number, cells: number[] }[]} bridges
 */

/**
 * @typedef {object} Cell
 * @property {number} x
 * @property {number} y
 * @property {number} block
 * @property {number} height
 * @property {boolean} isBlocked
 * @property {boolean} isWater
 * @property {Heading[]} walls
 * @property {Heading | undefined} ledge
 * @property {Heading | undefined} forced
 * @property {number[]} levels on a bridge, the heights at which a walker can come on to it, from the lowest
 */

/** In map units. */
export const CELL = 16;
/** The two special heights, which are not levels. */
export const [JOIN, BRIDGE] = [0, 15];

/** @type {Heading[]} */
const HEADINGS = ["east", "west", "north", "south"];

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** The cells of a layered grid. Only the server knows the rules for walking on them. */
export class Cells {
  #layers;
  /** For each cell, a bit for each of its levels. */
  #levels;

  /**
   * @param {string} id a map's name or a preview's id
   * @param {AbortSignal} signal
   */
  static async download(id, signal) {
    return new Cells(await getJson(mapPath(id, "layers"), signal));
  }

  /** @param {Layers} layers */
  constructor(layers) {
    this.#layers = layers;
    this.columns = layers.columns;
    this.rows = layers.rows;
    /** The numbers of the cells that are ledges. */
    this.ledges = Object.values(layers.ledges).flat();
    /**
     * Four bytes a cell, as the shader reads them: the height; 1 if blocked and 2 if water; a bit for each walled edge;
     * and the ledge's heading, counted from 1, plus 8 times that of a forced move.
     */
    this.packed = new Uint8Array(4 * layers.height.length);
    layers.height.forEach((height, cell) => {
      this.packed[4 * cell] = height;
      this.packed[4 * cell + 1] = layers.collision[cell] === 0 ? 0 : 1;
    });
    for (const cell of layers.water) this.packed[4 * cell + 1] |= 2;
    HEADINGS.forEach((heading, index) => {
      for (const cell of layers.walls[heading]) this.packed[4 * cell + 2] |= 1 << index;
      for (const cell of layers.ledges[heading]) this.packed[4 * cell + 3] |= index + 1;
      for (const cell of layers.forced[heading]) this.packed[4 * cell + 3] |= 8 * (index + 1);
    });
    this.#levels = new Uint16Array(layers.height.length);
    for (const { level, cells } of layers.bridges) for (const cell of cells) this.#levels[cell] |= 1 << level;
  }

  /**
   * The cell under a point, or null off the grid.
   * @param {Vec3} point
   * @returns {Cell | null}
   */
  at(point) {
    const [x, y] = [Math.floor(point[0] / CELL), Math.floor(point[2] / CELL)];
    if (x < 0 || y < 0 || x >= this.columns || y >= this.rows) return null;
    const cell = y * this.columns + x;
    const [height, flags, walls, moves] = this.packed.subarray(4 * cell, 4 * cell + 4);
    return {
      x,
      y,
      block: this.#layers.block[cell],
      height,
      isBlocked: (flags & 1) !== 0,
      isWater: (flags & 2) !== 0,
      walls: HEADINGS.filter((_, index) => walls & (1 << index)),
      ledge: HEADINGS[(moves % 8) - 1],
      forced: HEADINGS[(moves >> 3) - 1],
      levels: [...Array(BRIDGE).keys()].filter((level) => this.#levels[cell] & (1 << level)),
    };
  }

  /**
   * Whether a walker at a point is on a bridge's cell, below the highest level there.
   * @param {Vec3} point
   */
  isUnderBridge(point) {
    const height = Math.round(point[1]);
    return height !== JOIN && height < (this.at(point)?.levels.at(-1) ?? JOIN);
  }
}

/**
 * Where a walker stands on a cell. On a bridge, that is on top.
 * @param {Cell} cell
 * @returns {Vec3}
 */
export function standpoint({ x, y, height, levels }) {
  return [(x + 0.5) * CELL, height === BRIDGE ? (levels.at(-1) ?? JOIN) : height, (y + 0.5) * CELL];
}

/**
 * Such as "cell 4, 7 · bridge at height 1 or 4 · block 12".
 * @param {Cell} cell
 */
export function describeCell({ x, y, block, height, isBlocked, isWater, walls, ledge, forced, levels }) {
  const bridge = levels.length > 0 ? `bridge at height ${EITHER.format(levels.map(String))}` : "bridge";
  const ground = height === BRIDGE ? bridge : height === JOIN ? "height 0, joins levels" : `height ${height}`;
  return [
    `cell ${x}, ${y}`,
    ledge ? `ledge, jumped ${ledge}` : isBlocked && "blocked",
    !isBlocked && ground,
    isWater && "water",
    walls.length > 0 && `walled ${walls.join(" and ")}`,
    forced && `forced move ${forced}, which paths ignore`,
    `block ${block}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
