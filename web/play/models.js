// What the scene is made of. Lengths are in cm where a tile is 32, and are multiplied by the level's scale.
import * as THREE from "three";

/** @import { Door, Level } from "./level.js" */
/** @import { Vec3 } from "../client/src/index.js" */

const TILE = 32;
const DOOR_HEIGHT = 30;
const LANTERN_RAYS = 180;

const matte = (/** @type {THREE.ColorRepresentation} */ color) => new THREE.MeshLambertMaterial({ color });
const glow = (/** @type {THREE.ColorRepresentation} */ color, /** @type {number} */ opacity) =>
  new THREE.MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false });

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Material} material
 * @param {Vec3} position
 */
function part(geometry, material, position) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(...position);
  return mesh;
}

/**
 * Stones of slightly different shades, eight tiles square.
 *
 * @param {number} hue
 * @param {number} lightness in percent
 * @param {number} rows to a tile
 */
function masonry(hue, lightness, rows) {
  const [size, width] = [512, 64];
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(size, size).getContext("2d"));
  pen.fillStyle = `hsl(${hue} 20% ${lightness * 0.72}%)`;
  pen.fillRect(0, 0, size, size);
  for (let row = 0; row < 8 * rows; row++) {
    const shades = Array.from({ length: 8 }, () => lightness * (0.93 + 0.14 * Math.random()));
    for (let column = -1; column < 8; column++) {
      pen.fillStyle = `hsl(${hue} 20% ${shades.at(column)}%)`;
      pen.fillRect((column + (row % rows) / 2) * width + 1, (row * width) / rows + 1, width - 2, width / rows - 2);
    }
  }
  const map = new THREE.CanvasTexture(pen.canvas);
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.colorSpace = THREE.SRGBColorSpace;
  return map;
}

/**
 * The server's geometry has positions only. This gives each face a texture's coordinates and a fixed shade.
 *
 * @param {THREE.BufferGeometry} source
 * @param {THREE.Texture} map
 * @param {number} tile its side
 */
function stonework(source, map, tile) {
  const geometry = source.index ? source.toNonIndexed() : source.clone();
  geometry.computeVertexNormals();
  const [points, normals] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  const [uvs, shades] = /** @type {number[][]} */ ([[], []]);
  for (let i = 0; i < points.count; i++) {
    // A wall that was drawn any higher would hide those who stand behind it.
    points.setY(i, Math.min(points.getY(i), tile));
    const [x, y, z] = [points.getX(i), points.getY(i), points.getZ(i)];
    const level = Math.abs(normals.getY(i)) > 0.5;
    const across = Math.abs(normals.getX(i)) > 0.7;
    uvs.push((across ? z : x) / (8 * tile), (level ? z : y) / (8 * tile));
    const shade = level ? 1 : (across ? 0.6 : 1) * (y > 0 ? 0.5 : 0.16);
    shades.push(shade, shade, shade);
  }
  geometry.setAttribute("uv", new THREE.Float32BufferAttribute(uvs, 2));
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(shades, 3));
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ map, vertexColors: true }));
}

/** @param {Level} level */
export function building({ walls, ground, scale }) {
  const [bricks, flagstones] = [masonry(220, 44, 2), masonry(218, 19, 1)];
  return new THREE.Group().add(
    ...walls.map((geometry) => stonework(geometry, bricks, TILE * scale)),
    ...ground.map((geometry) => stonework(geometry, flagstones, TILE * scale)),
  );
}

/**
 * It stands on the floor, and is flattened to open.
 *
 * @param {Door} door
 * @param {number} scale
 */
export function gate({ position: [x, , z], size: [width, , depth], yaw = 0 }, scale) {
  const height = DOOR_HEIGHT * scale;
  const box = new THREE.BoxGeometry(width, height, depth).translate(0, height / 2, 0).rotateY(yaw);
  return part(box, matte("#000"), [x, 0, z]);
}

export function coin() {
  const gold = new THREE.MeshLambertMaterial({ color: "#ffcf4a", emissive: "#9a6a00" });
  const disc = part(new THREE.CylinderGeometry(9, 9, 3, 18).rotateX(0.6), gold, [0, 14, 0]);
  return new THREE.Group().add(disc, spot(14, "#ffcf4a", 0.16));
}

/**
 * @param {number} radius
 * @param {string} colour
 * @param {number} opacity
 */
export function spot(radius, colour, opacity) {
  return part(new THREE.CircleGeometry(radius, 48).rotateX(-Math.PI / 2), glow(colour, opacity), [0, 1, 0]);
}

/**
 * It faces +z, and suits a radius of 7.5.
 *
 * @param {string} colour
 * @param {boolean} armed
 */
export function figure(colour, armed) {
  const steel = matte("#c9d2e0");
  const body = new THREE.Group().add(
    spot(10.5, "#000", 0.35),
    part(new THREE.CylinderGeometry(5, 8.5, 20, 14), matte(colour), [0, 10, 0]),
    part(new THREE.SphereGeometry(6.5, 14, 10), matte(armed ? "#f2cda4" : colour), [0, 25, 0]),
    part(new THREE.BoxGeometry(9, 3, 4), matte("#10141d"), [0, 26, 4.5]),
  );
  if (armed) {
    body.add(part(new THREE.ConeGeometry(7.5, 9, 14), steel, [0, 32, 0]));
    body.add(part(new THREE.CylinderGeometry(0.4, 1.2, 44, 6), steel, [10, 22, 3]));
  }
  return body;
}

/** The ground that a guard sees: a fan of rays that end at the walls. */
export class Lantern {
  #points = new THREE.Float32BufferAttribute(3 * (LANTERN_RAYS + 1), 3);
  #colours = new THREE.Float32BufferAttribute(4 * (LANTERN_RAYS + 1), 4);
  #material = Object.assign(glow("#fff", 1), { vertexColors: true });

  constructor() {
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute("position", this.#points).setAttribute("color", this.#colours);
    geometry.setIndex(Array.from({ length: LANTERN_RAYS }, (_, i) => [0, ((i + 1) % LANTERN_RAYS) + 1, i + 1]).flat());
    this.mesh = new THREE.Mesh(geometry, this.#material);
    this.mesh.frustumCulled = false;
  }

  /**
   * @param {Level} level
   * @param {Vec3} at
   * @param {boolean} alarmed
   */
  shine(level, at, alarmed) {
    for (let i = 0; i <= LANTERN_RAYS; i++) {
      const angle = (2 * Math.PI * i) / LANTERN_RAYS;
      const reach = i === 0 ? 0 : level.view(at, angle);
      this.#points.setXYZ(i, at[0] + reach * Math.cos(angle), 0.5 * level.scale, at[2] + reach * Math.sin(angle));
      this.#colours.setXYZW(i, 1, 1, 1, 0.55 - (0.43 * reach) / level.rules.sight);
    }
    this.#points.needsUpdate = this.#colours.needsUpdate = true;
    this.#material.color.set(alarmed ? "#ff4a3d" : "#ffc46b");
  }
}

/** @param {THREE.Object3D} model */
export function discard(model) {
  model.removeFromParent();
  model.traverse((node) => {
    if (node instanceof THREE.Mesh) [node.geometry, node.material].forEach((resource) => resource.dispose());
  });
}
