import * as THREE from "three";
import { colourOf, isChasing, isGuard } from "./cast.js";
import { building, coin, discard, figure, gate, Lantern, spot } from "./models.js";

/** @import { Actor, Vec3 } from "../client/src/index.js" */
/** @import { Level } from "./level.js" */

/** From the middle of the view to the camera: steep, so that walls hide little. */
const VIEWPOINT = new THREE.Vector3(0, 1, 0.5).normalize();
const FLOOR = new THREE.Plane(new THREE.Vector3(0, 1, 0), 0);
// Lengths are in cm, and are multiplied by the level's scale.
/** The most of a level that has to be in sight. In a wider view, figures and coins would be too small. */
const LARGEST_VIEW = new THREE.Vector3(1280, Infinity, 800);
const PATH_DOTS = 120;
const DOT_SPACING = 14;
/** Above the head of a figure. */
const LABEL_HEIGHT = 44;
/** Of a closed door's height. */
const OPEN_DOOR = 0.05;

/** Draws the level and those in it: all of a small level, and of a large one the part round the player. */
export class View {
  #level;
  #renderer;
  #scene = new THREE.Scene();
  #camera = new THREE.PerspectiveCamera(24);
  #bounds;
  /** The part of the level that is kept in sight. */
  #shown;
  /** @type {Map<string, THREE.Mesh>} By door. */
  #gates = new Map();
  #haven = spot(1, "#7dea8c", 0.13);
  /** @type {Map<number, {body: THREE.Group, lantern: Lantern | null}>} By actor. */
  #figures = new Map();
  /** @type {THREE.Group[]} */
  #coins = [];
  #dots;
  #lastDrawn = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Level} level
   */
  constructor(canvas, level) {
    this.canvas = canvas;
    this.#level = level;
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.setClearColor("#0d111a");
    const stone = building(level);
    this.#bounds = new THREE.Box3().setFromObject(stone);
    // So that a player at the top edge is in sight whole, with room for the label.
    this.#bounds.max.y = 2 * LABEL_HEIGHT * level.scale;
    const size = this.#bounds.getSize(new THREE.Vector3()).min(LARGEST_VIEW.clone().multiplyScalar(level.scale));
    this.#shown = new THREE.Box3(this.#bounds.min.clone(), size.add(this.#bounds.min));
    const dot = spot(2.2 * level.scale, "#ffffff", 0.6);
    this.#dots = new THREE.InstancedMesh(dot.geometry, dot.material, PATH_DOTS);
    this.#dots.frustumCulled = false;
    const moon = new THREE.DirectionalLight("#ffffff", 2);
    moon.position.set(-1, 2, 1.5);
    this.#scene.add(stone, this.#haven, this.#dots, moon, new THREE.AmbientLight("#cfdcff", 1.3));
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(canvas);
  }

  /**
   * @param {number} x in the canvas's pixels
   * @param {number} y
   * @returns {Vec3}
   */
  groundAt(x, y) {
    const caster = new THREE.Raycaster();
    const { clientWidth, clientHeight } = this.canvas;
    caster.setFromCamera(new THREE.Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.#camera);
    const point = caster.ray.intersectPlane(FLOOR, new THREE.Vector3()) ?? this.#bounds.min;
    return [point.x, 0, point.z];
  }

  /** @param {Vec3} point */
  pixelOf(point) {
    const { x, y } = new THREE.Vector3(...point).project(this.#camera);
    return [((x + 1) * this.canvas.clientWidth) / 2, ((1 - y) * this.canvas.clientHeight) / 2];
  }

  /** @param {Vec3} feet */
  pixelAbove([x, , z]) {
    return this.pixelOf([x, LABEL_HEIGHT * this.#level.scale, z]);
  }

  /** @param {Vec3} point */
  shows(point) {
    const { x, y } = new THREE.Vector3(...point).project(this.#camera);
    return Math.abs(x) <= 1 && Math.abs(y) <= 1;
  }

  /**
   * @param {Actor[]} actors
   * @param {Vec3[]} coins
   * @param {Vec3[]} path
   * @param {number} now in ms
   */
  draw(actors, coins, path, now) {
    // The share of the way that whatever eases towards a goal covers in this frame.
    const ease = 1 - Math.exp((this.#lastDrawn - now) / 70);
    this.#lastDrawn = now;
    const me = actors.find((actor) => actor.mine);
    if (me) this.#follow(me.position);
    this.#drawActors(actors, now, ease);
    this.#drawCoins(coins, now, ease);
    this.#drawPath([...actors.filter((actor) => actor.mine).map((actor) => actor.position), ...path]);
    this.#drawDoors(ease);
    this.#drawHaven();
    this.#renderer.render(this.#scene, this.#camera);
  }

  /** @param {number} ease */
  #drawDoors(ease) {
    for (const door of this.#level.doors) {
      const model = this.#gates.get(door.name) ?? gate(door, this.#level.scale);
      if (!model.parent) this.#scene.add(model);
      this.#gates.set(door.name, model);
      /** @type {THREE.MeshLambertMaterial} */ (model.material).color.set(door.closed ? "#d98a44" : "#4b3d36");
      model.scale.y += ((door.closed ? 1 : OPEN_DOOR) - model.scale.y) * ease;
    }
  }

  #drawHaven() {
    const { haven } = this.#level.rules;
    this.#haven.visible = haven !== undefined;
    if (!haven) return;
    this.#haven.position.set(haven.position[0], 0.2 * this.#level.scale, haven.position[2]);
    this.#haven.scale.setScalar(haven.radius);
  }

  /**
   * @param {Actor[]} actors
   * @param {number} now
   * @param {number} ease
   */
  #drawActors(actors, now, ease) {
    for (const [id, { body, lantern }] of this.#figures) {
      if (actors.some((actor) => actor.id === id)) continue;
      discard(body);
      if (lantern) discard(lantern.mesh);
      this.#figures.delete(id);
    }
    for (const actor of actors.filter(({ owner }) => owner !== null)) {
      const { body, lantern } = this.#figures.get(actor.id) ?? this.#addFigure(actor);
      const [vx, , vz] = actor.velocity;
      const walking = Math.hypot(vx, vz) > 5 * this.#level.scale;
      const bob = walking ? 2 * this.#level.scale * Math.abs(Math.sin(now / 90)) : 0;
      body.position.set(actor.position[0], bob, actor.position[2]);
      const turn = Math.atan2(vx, vz) - body.rotation.y;
      if (walking) body.rotation.y += Math.atan2(Math.sin(turn), Math.cos(turn)) * ease;
      lantern?.shine(this.#level, actor.position, isChasing(actor, this.#level));
    }
  }

  /** @param {Actor} actor */
  #addFigure(actor) {
    const body = figure(actor.owner ? colourOf(actor) : "#d8453c", isGuard(actor));
    const lantern = isGuard(actor) ? new Lantern() : null;
    body.scale.setScalar(this.#level.scale);
    this.#scene.add(body);
    if (lantern) this.#scene.add(lantern.mesh);
    this.#figures.set(actor.id, { body, lantern });
    return { body, lantern };
  }

  /**
   * @param {Vec3[]} points
   * @param {number} now
   * @param {number} ease
   */
  #drawCoins(points, now, ease) {
    points.forEach(([x, , z], i) => {
      if (!this.#coins[i]) this.#scene.add((this.#coins[i] = coin()));
      const { position, rotation, scale } = this.#coins[i];
      const moved = position.x !== x || position.z !== z;
      scale.setScalar(moved ? 0.01 : scale.x + ((this.#level.scale - scale.x) * ease) / 2);
      position.set(x, 0, z);
      rotation.y = now / 350 + i;
    });
  }

  /** @param {Vec3[]} corners */
  #drawPath(corners) {
    // Counted from the goal, so that the dots stay where they are while the player walks.
    const points = corners.map(([x, , z]) => new THREE.Vector3(x, this.#level.scale, z)).reverse();
    let [count, along] = [0, 0];
    for (let leg = 1; leg < points.length; leg++) {
      const length = points[leg].distanceTo(points[leg - 1]);
      for (; along < length && count < PATH_DOTS; along += DOT_SPACING * this.#level.scale) {
        const size = count === 0 ? 2.5 : 1;
        const at = points[leg - 1].clone().lerp(points[leg], along / length);
        this.#dots.setMatrixAt(count++, new THREE.Matrix4().makeScale(size, 1, size).setPosition(at));
      }
      along -= length;
    }
    this.#dots.count = count;
    this.#dots.instanceMatrix.needsUpdate = true;
  }

  /**
   * Centres the view on a point, as far as the level's edges allow.
   *
   * @param {Vec3} point
   */
  #follow(point) {
    const middle = this.#shown.getCenter(new THREE.Vector3());
    const shift = new THREE.Vector3(...point).sub(middle);
    shift.clamp(this.#bounds.min.clone().sub(this.#shown.min), this.#bounds.max.clone().sub(this.#shown.max));
    this.#shown.translate(shift);
    this.#camera.position.add(shift);
    this.#camera.updateMatrixWorld();
  }

  /** Brings the camera as near as it can be with all of the shown part in sight. */
  #fit() {
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(width, height, false);
    const { min, max } = this.#shown;
    const middle = this.#shown.getCenter(new THREE.Vector3());
    const corners = [min.x, max.x].flatMap((x) => [new THREE.Vector3(x, max.y, min.z), new THREE.Vector3(x, 0, max.z)]);
    let distance = 3 * min.distanceTo(max);
    for (let round = 0; round < 8; round++) {
      Object.assign(this.#camera, { aspect: width / height, near: distance / 2, far: distance * 2 });
      this.#camera.position.copy(middle).addScaledVector(VIEWPOINT, distance);
      this.#camera.lookAt(middle);
      this.#camera.updateProjectionMatrix();
      this.#camera.updateMatrixWorld();
      const shown = corners.map((corner) => corner.clone().project(this.#camera));
      distance *= 1.02 * Math.max(...shown.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
    }
  }
}
