import { boxAround, minus, overlaps, upright } from "./math.js";
import { Triangle } from "./triangle.js";

/** @import { Box } from "./math.js" */

/**
 * Some triangles of one part of a mesh. A node is split when a search first enters it, so a large level is never
 * indexed all at once, and the places where no player goes are not indexed at all.
 *
 * @typedef {object} TreeNode
 * @property {Box} box
 * @property {Float32Array} positions
 * @property {ArrayLike<number>} indices
 * @property {Uint32Array} triangles their numbers within the part
 * @property {TreeNode[]} [children]
 */

/** The most triangles under one root, which bounds the work of one split. */
const ROOT_SIZE = 2048;
const LEAF_SIZE = 8;

/** A level's triangles, on the map's own axes. */
export class Mesh {
  /** @type {TreeNode[]} */
  #roots = [];
  /** @type {{box: Box, zUp: boolean, triangles: Triangle[]} | undefined} A body's next searches are near its last. */
  #recent;

  /**
   * @param {Float32Array} positions x, y and z of each vertex
   * @param {ArrayLike<number>} indices three vertices for each triangle
   */
  add(positions, indices) {
    for (let first = 0; 3 * first < indices.length; first += ROOT_SIZE) {
      const triangles = new Uint32Array(Math.min(ROOT_SIZE, indices.length / 3 - first)).map((_, i) => first + i);
      this.#roots.push(nodeOf(positions, indices, triangles));
    }
    this.#recent = undefined;
  }

  /**
   * The triangles that may touch a box. Both are in the frame that has Y up.
   *
   * @param {Box} box
   * @param {boolean} zUp whether the map has Z up
   */
  near(box, zUp) {
    let recent = this.#recent;
    if (recent?.zUp !== zUp || !holds(recent.box, box)) {
      const margin = Math.max(...minus(box.max, box.min)) / 2;
      recent = this.#recent = { box: boxAround([box.min, box.max], [margin, margin, margin]), zUp, triangles: [] };
      const onMap = { min: upright(recent.box.min, zUp), max: upright(recent.box.max, zUp) };
      for (const root of this.#roots) collect(root, onMap, zUp, recent.triangles);
    }
    return recent.triangles.filter((triangle) => overlaps(triangle.box, box));
  }
}

/** @type {(outer: Box, inner: Box) => boolean} */
const holds = (outer, inner) =>
  outer.min.every((low, axis) => low <= inner.min[axis] && inner.max[axis] <= outer.max[axis]);

/**
 * @param {Float32Array} positions
 * @param {ArrayLike<number>} indices
 * @param {Uint32Array} triangles
 * @returns {TreeNode}
 */
function nodeOf(positions, indices, triangles) {
  const box = boxAround([]);
  for (const triangle of triangles) {
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      for (let axis = 0; axis < 3; axis++) {
        const value = positions[3 * indices[corner] + axis];
        if (value < box.min[axis]) box.min[axis] = value;
        if (value > box.max[axis]) box.max[axis] = value;
      }
    }
  }
  return { box, positions, indices, triangles };
}

/**
 * @param {TreeNode} node
 * @param {Box} box
 * @param {boolean} zUp
 * @param {Triangle[]} found
 */
function collect(node, box, zUp, found) {
  if (!overlaps(node.box, box)) return;
  if (node.triangles.length > LEAF_SIZE) {
    for (const child of (node.children ??= split(node))) collect(child, box, zUp, found);
    return;
  }
  for (const triangle of node.triangles) {
    const offsets = [0, 1, 2].map((corner) => 3 * node.indices[3 * triangle + corner]);
    found.push(new Triangle(offsets.map((at) => upright(node.positions.subarray(at, at + 3), zUp))));
  }
}

/**
 * Halves a node along its longest side.
 *
 * @param {TreeNode} node
 */
function split({ box, positions, indices, triangles }) {
  const size = minus(box.max, box.min);
  const axis = size.indexOf(Math.max(...size));
  /** @type {(corner: number) => number} */
  const at = (corner) => positions[3 * indices[corner] + axis];
  triangles.sort((a, b) => at(3 * a) + at(3 * a + 1) + at(3 * a + 2) - (at(3 * b) + at(3 * b + 1) + at(3 * b + 2)));
  const middle = triangles.length >> 1;
  return [triangles.subarray(0, middle), triangles.subarray(middle)].map((half) => nodeOf(positions, indices, half));
}
