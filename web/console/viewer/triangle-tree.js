import { Box3, BufferGeometry, Mesh, Sphere, Triangle, Vector3 } from "three";
import { zOrdered } from "./z-order.js";

/** @import { Material, Ray } from "three" */

const LEAF_TRIANGLES = 32;
const BRANCHES = 4;
const CHUNK_TRIANGLES = 4096;

/** @typedef {{ box: Box3, first: number, end: number, children: Run[] }} Run consecutive triangles and their bounds */
/** @typedef {{ point: Vector3, normal: Vector3, distance: number, vertex: number }} Hit */

const triangle = new Triangle();
const crossing = new Vector3();

/**
 * Bounding boxes for runs of a mesh's triangles, for casting rays at it and for drawing only the part that is in view.
 */
export class TriangleTree {
  #attributes;
  #positions;
  #index;
  #root;

  /** @param {BufferGeometry} geometry indexed; its vertices are shared, not copied */
  constructor(geometry) {
    this.#attributes = geometry.attributes;
    this.#positions = geometry.getAttribute("position").array;
    this.#index = zOrdered(geometry);
    this.#root = this.#build(0, this.#index.count / 3);
  }

  /**
   * The mesh in chunks that share their buffers. The renderer skips those that are out of view.
   * @param {Material} material
   * @returns {Mesh[]}
   */
  meshes(material, run = this.#root) {
    if (run.end - run.first > CHUNK_TRIANGLES) return run.children.flatMap((child) => this.meshes(material, child));
    const chunk = new BufferGeometry().setIndex(this.#index);
    chunk.attributes = this.#attributes;
    chunk.setDrawRange(3 * run.first, 3 * (run.end - run.first));
    chunk.boundingSphere = run.box.getBoundingSphere(new Sphere());
    return [new Mesh(chunk, material)];
  }

  /**
   * The nearest hit on either side of a triangle. Its normal faces the ray.
   * @param {Ray} ray
   * @param {(point: Vector3) => boolean} accept
   * @returns {Hit | null}
   */
  cast(ray, accept) {
    /** @type {Hit | null} */
    let nearest = null;
    const pending = [this.#root];
    for (let run = pending.pop(); run; run = pending.pop()) {
      if (!ray.intersectsBox(run.box)) continue;
      pending.push(...run.children);
      for (let at = run.first; at < run.end && run.children.length === 0; at++) {
        this.#load(at);
        if (!ray.intersectTriangle(triangle.a, triangle.b, triangle.c, false, crossing)) continue;
        const distance = crossing.distanceTo(ray.origin);
        if ((nearest && distance >= nearest.distance) || !accept(crossing)) continue;
        const normal = triangle.getNormal(new Vector3());
        if (normal.dot(ray.direction) > 0) normal.negate();
        nearest = { point: crossing.clone(), normal, distance, vertex: this.#vertex(3 * at) };
      }
    }
    return nearest;
  }

  /**
   * @param {number} first
   * @param {number} end
   * @returns {Run}
   */
  #build(first, end) {
    const box = new Box3();
    const children = [];
    if (end - first <= LEAF_TRIANGLES) {
      for (let at = first; at < end; at++) {
        this.#load(at);
        box.expandByPoint(triangle.a).expandByPoint(triangle.b).expandByPoint(triangle.c);
      }
    } else {
      const step = Math.max(LEAF_TRIANGLES, Math.ceil((end - first) / BRANCHES));
      for (let at = first; at < end; at += step) children.push(this.#build(at, Math.min(end, at + step)));
      for (const child of children) box.union(child.box);
    }
    return { box, first, end, children };
  }

  /** @param {number} at */
  #load(at) {
    triangle.a.fromArray(this.#positions, 3 * this.#vertex(3 * at));
    triangle.b.fromArray(this.#positions, 3 * this.#vertex(3 * at + 1));
    triangle.c.fromArray(this.#positions, 3 * this.#vertex(3 * at + 2));
  }

  /** @param {number} corner */
  #vertex(corner) {
    return this.#index.array[corner];
  }
}
