// Draws what never moves: the level, its light and its sky.
import * as THREE from "three";
import { cellLayer } from "../console/grid/cell-layer.js";
import { CELL } from "../console/grid/cells.js";
import { materialColor, surfaceColors } from "../console/viewer/palette.js";
import { glow } from "./models.js";
import { patternOf, surfaceMaterial } from "./surfaces.js";

/** @import { Cells } from "../console/grid/cells.js" */
/** @import { Level } from "./level.js" */

const NIGHT = { sky: "#0d111a", walls: "#6f80a3", floor: "#2c3445" };
const DAY = { zenith: "#4f8fd9", horizon: "#d3e4f2", below: "#8aa6bf", walls: "#b4b8c2" };
const VOLUMES = new Map([
  ["water", "#2f7fd6"],
  ["ladder", "#ffd866"],
]);
const TOWARDS_SUN = new THREE.Vector3(-0.55, 1, 0.7).normalize();
const TOWARDS_MOON = new THREE.Vector3(-0.1, 1, 0.12);
/** Shadows are drawn this many of a figure's heights to each side of the player. */
const SHADOW_REACH = 16;
const SHADOW_PIXELS = 2048;
/** Nothing shows beyond this many of a figure's heights. */
export const HORIZON = 300;

export class Scenery {
  #sun = new THREE.DirectionalLight("#fff4e0", 1.9);
  #sky;
  #reach;

  /**
   * @param {THREE.Scene} scene
   * @param {Level} level
   */
  constructor(scene, level) {
    addSurfaces(level);
    if (level.cells) addCells(level.cells, level);
    // From above, walls stand out only if their sides are much darker than their tops.
    const ambient = new THREE.HemisphereLight("#dfe9ff", level.isFlat ? "#000" : "#a39a8c", level.isFlat ? 1.3 : 1.7);
    scene.add(level.group, this.#sun, this.#sun.target, ambient);
    this.#sun.position.copy(level.isFlat ? TOWARDS_MOON : TOWARDS_SUN);
    this.#reach = SHADOW_REACH * level.height;
    if (level.isFlat) {
      scene.background = new THREE.Color(NIGHT.sky);
      return;
    }
    addVolumes(level);
    scene.add((this.#sky = sky()));
    scene.fog = new THREE.Fog(DAY.horizon, 20 * level.height, HORIZON * level.height);
    const [reach, { shadow }] = [this.#reach, this.#sun];
    this.#sun.castShadow = true;
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach });
    shadow.mapSize.setScalar(SHADOW_PIXELS);
    shadow.bias = -0.0008;
  }

  /**
   * Keeps the sky around the camera, and the shadows near it.
   *
   * @param {THREE.Vector3} eye
   */
  follow(eye) {
    if (!this.#sky) return;
    this.#sky.position.copy(eye);
    // The edges of shadows would crawl if their picture moved by less than a pixel.
    const toSun = new THREE.Quaternion().setFromRotationMatrix(
      new THREE.Matrix4().lookAt(TOWARDS_SUN, new THREE.Vector3(), this.#sun.up),
    );
    const pixel = (2 * this.#reach) / SHADOW_PIXELS;
    const middle = eye.clone().applyQuaternion(toSun.clone().invert()).divideScalar(pixel).round();
    this.#sun.target.position.copy(middle.multiplyScalar(pixel).applyQuaternion(toSun));
    this.#sun.position.copy(middle).addScaledVector(TOWARDS_SUN, 2 * this.#reach);
  }
}

/** @param {Level} level */
function addSurfaces({ pieces, group, space, cells, isFlat }) {
  // A block level names the tops and undersides of a skin as "Stone:unwalkable" and "Stone:underside".
  const skinOf = (/** @type {string} */ surface) => surface.split(":")[0];
  const colours = surfaceColors([...new Set(pieces.map(({ surface }) => skinOf(surface)).filter(Boolean))]);
  for (const { surface, isGround, tree } of pieces) {
    if (cells && isGround) continue;
    const plain = isGround ? NIGHT.floor : isFlat ? NIGHT.walls : DAY.walls;
    const material = surfaceMaterial(
      space,
      materialColor(surface) ?? colours.get(skinOf(surface)) ?? plain,
      patternOf(surface),
    );
    // Named ground lies level with a 2D map's floor.
    Object.assign(material, { polygonOffset: isGround && !surface, polygonOffsetFactor: 1, polygonOffsetUnits: 4 });
    for (const mesh of tree.meshes(material)) group.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
  }
}

/**
 * The console's picture of a layered grid. A ledge is solid, so its part of the picture is repeated on top of it.
 *
 * @param {Cells} cells
 * @param {Level} level
 */
function addCells(cells, { group, space, wallHeight }) {
  const floor = cellLayer(cells);
  const corners = [];
  for (const cell of cells.ledges) {
    const [x, z] = [(cell % cells.columns) * CELL, Math.floor(cell / cells.columns) * CELL];
    if (!cells.at([x, 0, z])?.isBlocked) continue;
    for (const corner of [0, 1, 2, 2, 1, 3])
      corners.push(x + (corner % 2) * CELL, 1.05 * wallHeight, z + (corner >> 1) * CELL);
  }
  const tops = new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(corners, 3));
  floor.add(new THREE.Mesh(tops, /** @type {THREE.Mesh} */ (floor.children[0]).material));
  floor.position.sub(space.origin);
  group.add(floor);
}

/**
 * Shows where a player can swim or climb.
 *
 * @param {Level} level
 */
function addVolumes({ map, group, space }) {
  for (const { type, position, rotation, size } of map.markers) {
    const colour = VOLUMES.get(type.toLowerCase());
    if (!colour || !size.some(Boolean)) continue;
    // A side may lie in a wall or a floor.
    const look = { side: THREE.DoubleSide, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 };
    const box = new THREE.Mesh(new THREE.BoxGeometry(...size), Object.assign(glow(colour, 0.3), look));
    box.position.set(...position).sub(space.origin);
    box.quaternion.set(...rotation);
    group.add(box);
  }
}

/** A ball around the camera, which is drawn before everything else. */
function sky() {
  const geometry = new THREE.SphereGeometry(10, 16, 24);
  const points = geometry.getAttribute("position");
  const colours = Array.from({ length: points.count }, (_, i) => {
    const rise = points.getY(i) / 10;
    return new THREE.Color(DAY.horizon).lerp(new THREE.Color(rise > 0 ? DAY.zenith : DAY.below), Math.abs(rise) ** 0.4);
  });
  geometry.setAttribute(
    "color",
    new THREE.Float32BufferAttribute(
      colours.flatMap(({ r, g, b }) => [r, g, b]),
      3,
    ),
  );
  const look = { vertexColors: true, side: THREE.BackSide, fog: false, depthWrite: false };
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(look)), { renderOrder: -1 });
}
