import { BufferAttribute, BufferGeometry, Group, LineSegments } from "three";
import { filmMaterial, screenColor } from "./materials.js";
import { COLORS, costColor, islandColor } from "./palette.js";
import { TriangleTree } from "./triangle-tree.js";

/** @import { Color, Ray, Vector3 } from "three" */
/** @import { Part } from "./download.js" */
/** @import { Cut } from "./materials.js" */
/** @import { Space } from "./space.js" */

const OPACITY = { usual: 0.42, highlighted: 0.66, dimmed: 0.1 };

/** One agent's navmesh, drawn as a thin layer over the collision. */
export class NavmeshLayer {
  group = new Group();
  #geometry;
  #tree;

  /**
   * @param {Part[]} parts
   * @param {Space} space
   * @param {Cut} cut
   * @param {number} lift how far the navmesh may lie under the floor and still show, in map units
   */
  constructor(parts, space, cut, lift) {
    this.group.position.copy(space.origin);
    this.#geometry = parts.find((part) => !part.isLines)?.geometry ?? emptyNavmesh();
    const islands = this.#geometry.getAttribute("_island");
    this.#geometry.setAttribute("paint", new BufferAttribute(new Uint8Array(4 * islands.count), 4, true));
    this.#tree = new TriangleTree(this.#geometry);
    this.group.add(...this.#tree.meshes(filmMaterial(space, cut, { lift })));
    for (const { geometry } of parts.filter((part) => part.isLines)) {
      const ink = filmMaterial(space, cut, { lift: 1.2 * lift, color: COLORS.ink, opacity: 0.2 });
      this.group.add(Object.assign(new LineSegments(geometry, ink), { renderOrder: 1 }));
    }
    /** The numbers of the islands, in order. */
    this.islands = distinct(islands);
    /** The costs that occur, in order. */
    this.costs = distinct(this.#geometry.getAttribute("_cost"));
  }

  /**
   * @param {"island" | "cost"} colorBy
   * @param {readonly number[]} highlighted islands; if there are any, the others are dimmed
   */
  paint(colorBy, highlighted) {
    const { paint, _island: islands, _cost: costs } = this.#geometry.attributes;
    const [values, colorOf] = colorBy === "cost" ? [costs, costColor] : [islands, islandColor];
    /** @type {Map<number, Color>} */
    const colors = new Map();
    const others = highlighted.length > 0 ? OPACITY.dimmed : OPACITY.usual;
    for (let i = 0; i < paint.count; i++) {
      const value = values.getX(i);
      const color = colors.get(value) ?? screenColor(colorOf(value));
      colors.set(value, color);
      paint.setXYZW(i, color.r, color.g, color.b, highlighted.includes(islands.getX(i)) ? OPACITY.highlighted : others);
    }
    paint.needsUpdate = true;
  }

  /**
   * @param {Ray} ray relative to the space's origin
   * @param {(point: Vector3) => boolean} accept
   */
  cast(ray, accept) {
    const hit = this.#tree.cast(ray, accept);
    const { _island: islands, _cost: costs } = this.#geometry.attributes;
    return hit && { ...hit, island: islands.getX(hit.vertex), cost: costs.getX(hit.vertex) };
  }
}

function emptyNavmesh() {
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(), 3));
  for (const name of ["_island", "_cost"]) geometry.setAttribute(name, new BufferAttribute(new Float32Array(), 1));
  return geometry;
}

/** @param {{ count: number, getX(index: number): number }} attribute */
function distinct(attribute) {
  /** @type {Set<number>} */
  const values = new Set();
  for (let i = 0; i < attribute.count; i++) values.add(attribute.getX(i));
  return [...values].sort((a, b) => a - b);
}
