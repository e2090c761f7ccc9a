import * as THREE from "three";
import { ChaseCamera } from "./chase-camera.js";
import { Figures } from "./figures.js";
import { IS_SOFTWARE } from "./graphics.js";
import { RADIUS } from "./level.js";
import { discard, glow, spot } from "./models.js";
import { Obstacles } from "./obstacles.js";
import { OverheadCamera } from "./overhead-camera.js";
import { Scenery } from "./scenery.js";

/** @import { Actor, Avatar, Obstacle, Vec3 } from "../client/src/index.js" */
/** @import { Level } from "./level.js" */

const FLOOR = new THREE.Plane(new THREE.Vector3(0, 1, 0), 0);
const DOWN = new THREE.Vector3(0, -1, 0);
const PATH_DOTS = 120;
const DOT_SPACING = 14;
const TRACER_SECONDS = 0.18;

/** Draws the level and those in it. */
export class View {
  scene = new THREE.Scene();
  #level;
  #me;
  #renderer;
  #scenery;
  #figures;
  #dots;
  /** Straight under the player, to show where a jump will land. */
  #shadow = spot(9, "#000", 0.25);
  /** @type {THREE.Mesh<THREE.BufferGeometry, THREE.Material>[]} */
  #tracers = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Level} level
   * @param {Avatar} me
   * @param {AbortSignal} signal frees the canvas for the next view
   */
  constructor(canvas, level, me, signal) {
    this.#me = me;
    this.canvas = canvas;
    this.#level = level;
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: !IS_SOFTWARE });
    this.#renderer.shadowMap.enabled = !level.isFlat && !IS_SOFTWARE;
    this.#scenery = new Scenery(this.scene, level);
    this.#figures = new Figures(this.scene, level, (actor) => this.sizeOf(actor));
    this.obstacles = new Obstacles(level);
    this.camera = level.isFlat
      ? new OverheadCamera(level)
      : new ChaseCamera(level.height, (ray) => this.distanceAlong(ray));
    const dot = spot(2.2, level.cells ? "#10141d" : "#ffffff", 0.6);
    this.#dots = Object.assign(new THREE.InstancedMesh(dot.geometry, dot.material, PATH_DOTS), {
      frustumCulled: false,
    });
    this.scene.add(this.#dots, this.#shadow);
    this.#fit();
    const resizes = new ResizeObserver(() => {
      this.#fit();
      // A change of size clears the canvas, after this frame was drawn.
      this.render(0);
    });
    resizes.observe(canvas);
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      discard(this.scene);
      this.#renderer.resetState();
      this.#renderer.dispose();
    });
  }

  /**
   * A client knows the size of a solid actor, and its own. Other players are taken to be like it, and NPCs like the
   * map's agent.
   *
   * @param {Actor} actor
   */
  sizeOf({ solid, owner }) {
    const level = this.#level;
    const known = solid ?? (owner ? this.#me.limits : null);
    if (!known) return { radius: RADIUS, height: level.height };
    return {
      radius: known.radius * level.perCentimetre,
      height: level.isFlat ? level.height : known.height * level.perCentimetre,
    };
  }

  /**
   * The distance to the nearest wall or obstacle, or Infinity.
   *
   * @param {THREE.Ray} ray
   */
  distanceAlong(ray) {
    return Math.min(this.#level.distanceAlong(ray), this.obstacles.distanceAlong(ray));
  }

  /**
   * The point of a flat map's floor that a pixel of the canvas shows.
   *
   * @param {number} x
   * @param {number} y
   */
  floorAt(x, y) {
    const caster = new THREE.Raycaster();
    const { clientWidth, clientHeight } = this.canvas;
    caster.setFromCamera(new THREE.Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.camera);
    return this.#level.fromScene(caster.ray.intersectPlane(FLOOR, new THREE.Vector3()) ?? this.#level.bounds.min);
  }

  /**
   * The pixel of the canvas that shows a point, or null if the point is out of view or behind a wall.
   *
   * @param {THREE.Vector3} point
   */
  pixelOf(point) {
    const { x, y, z } = point.clone().project(this.camera);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return null;
    const way = point.clone().sub(this.camera.position);
    const sight = new THREE.Ray(this.camera.position, way.clone().normalize());
    if (!this.#level.isFlat && this.distanceAlong(sight) < way.length()) return null;
    return [((x + 1) * this.canvas.clientWidth) / 2, ((1 - y) * this.canvas.clientHeight) / 2];
  }

  /**
   * Shows a shot for a moment.
   *
   * @param {THREE.Vector3} from
   * @param {THREE.Vector3} to
   */
  trace(from, to) {
    const geometry = new THREE.TubeGeometry(new THREE.LineCurve3(from, to), 1, 0.7, 6);
    const tracer = new THREE.Mesh(geometry, glow("#ffe27a", 1));
    this.scene.add(tracer);
    this.#tracers.push(tracer);
  }

  /**
   * Puts everything in its place. The picture changes at the next {@link render}.
   *
   * @param {Actor[]} actors
   * @param {Obstacle[]} obstacles
   * @param {Vec3[]} path the corners that lie ahead of the player
   * @param {number} seconds since the last call
   */
  update(actors, obstacles, path, seconds) {
    this.obstacles.draw(obstacles);
    const me = actors.find((actor) => actor.mine);
    if (me) {
      const feet = this.#level.toScene(me.position);
      const { height } = this.sizeOf(me);
      this.camera.follow(feet, height, seconds);
      this.#drawShadow(feet, height);
      this.#drawPath([feet, ...path.map((corner) => this.#level.toScene(corner))]);
    }
    this.#scenery.follow(this.camera.position);
    this.#figures.draw(actors, this.camera.position, seconds);
  }

  /** @param {number} seconds since the last call */
  render(seconds) {
    this.#renderer.render(this.scene, this.camera);
    for (const tracer of this.#tracers) tracer.material.opacity -= seconds / TRACER_SECONDS;
    this.#tracers.filter(({ material }) => material.opacity <= 0).forEach(discard);
    this.#tracers = this.#tracers.filter(({ parent }) => parent);
  }

  /**
   * @param {THREE.Vector3} feet
   * @param {number} height
   */
  #drawShadow(feet, height) {
    const waist = feet.clone().setY(feet.y + height / 2);
    const drop = this.#level.isFlat ? waist.y : this.distanceAlong(new THREE.Ray(waist, DOWN));
    this.#shadow.visible = drop < Infinity;
    if (this.#shadow.visible) this.#shadow.position.copy(waist).addScaledVector(DOWN, drop - 0.6);
  }

  /** @param {THREE.Vector3[]} corners */
  #drawPath(corners) {
    // Counted from the goal, so that the dots stay where they are while the player walks.
    const points = corners.toReversed();
    let [count, along] = [0, 0];
    for (let leg = 1; leg < points.length; leg++) {
      const length = points[leg].distanceTo(points[leg - 1]);
      for (; along < length && count < PATH_DOTS; along += DOT_SPACING) {
        const size = count === 0 ? 2.5 : 1;
        const at = points[leg - 1].clone().lerp(points[leg], along / length);
        this.#dots.setMatrixAt(count++, new THREE.Matrix4().makeScale(size, 1, size).setPosition(at.setY(1)));
      }
      along -= length;
    }
    this.#dots.count = count;
    this.#dots.instanceMatrix.needsUpdate = true;
  }

  #fit() {
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, IS_SOFTWARE ? 1 : 2));
    this.#renderer.setSize(width, height, false);
    this.camera.fit(width / height);
  }
}
