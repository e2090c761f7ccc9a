import { Box3, Plane, Vector3 } from "three";
import { cellLayer } from "../grid/cell-layer.js";
import { Cells } from "../grid/cells.js";
import { getJson, mapPath } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { Emitter } from "../lib/emitter.js";
import { CameraRig } from "./camera-rig.js";
import { CollisionLayer } from "./collision-layer.js";
import { downloadParts, release } from "./download.js";
import { linkShapes, markerShapes } from "./landmarks.js";
import { NavmeshLayer } from "./navmesh-layer.js";
import { Painter } from "./painter.js";
import { Screen } from "./screen.js";
import { Space } from "./space.js";

/** @import { Camera, Group, Ray } from "three" */
/** @import { Cell } from "../grid/cells.js" */
/** @import { MapInfo, Vec3 } from "../lib/types.js" */
/** @import { Pose } from "./camera-rig.js" */
/** @import { Shape } from "./shapes.js" */

/**
 * What is under the pointer, below the cut.
 * @typedef {object} Pick
 * @property {Vec3} point on a 2D map seen from the top, always at the floor's height
 * @property {Vec3} normal
 * @property {string} surface empty if it has no name
 * @property {number | null} island null off the navmesh
 * @property {number | null} cost
 * @property {Cell | null} cell of a layered grid
 */

/**
 * @typedef {object} Settings
 * @property {boolean} collision
 * @property {boolean} navmesh or the cells of a layered grid
 * @property {boolean} links
 * @property {boolean} markers
 * @property {"island" | "cost"} colorBy
 * @property {string} agent whose navmesh is shown
 * @property {number | null} cut the height above which the map is cut away
 * @property {number[]} highlight islands to stand out from the rest
 * @property {{ id: string, agent: string } | null} trial a navmesh to show instead, such as a preview's
 */

/**
 * @typedef {object} Events
 * @property {MapInfo} map a map, or a new version of it, is on show
 * @property {Error | null} navmesh a navmesh is on show, or there is none, or it could not be loaded
 * @property {Partial<Settings>} settings what has just changed
 * @property {Pose} camera
 * @property {Pick} pick a click on the map, or Enter for the middle of the view
 * @property {Pick | null} hover
 */

/** @typedef {{ cells: Cells, group: Group }} Grid */
/** @typedef {{ id: string, map: MapInfo, space: Space, rig: CameraRig, collision: CollisionLayer, grid: Grid | null }} Shown */

/** A press that moves further than this is a drag. */
const CLICK_PIXELS = 4;
const NO_CUT = 1e30;

/**
 * Shows a map, picks points on it and draws shapes over it, all in map coordinates. Pages get one, with its controls,
 * from a `Stage`.
 *
 * @example
 * const overlay = viewer.overlay();
 * viewer.on("pick", ({ point }) => overlay.set([{ kind: "point", at: point, color: COLORS.path, label: "Start" }]));
 * @extends {Emitter<Events>}
 */
export class Viewer extends Emitter {
  element = h("div", { class: "viewer" });
  /** @type {Readonly<Settings>} changed by {@link set} */
  settings = {
    collision: true,
    navmesh: true,
    links: true,
    markers: true,
    colorBy: "island",
    agent: "default",
    cut: null,
    highlight: [],
    trial: null,
  };

  #signal;
  #screen;
  #cut = { cut: { value: NO_CUT } };
  /** @type {Shown | null} */
  #shown = null;
  /** @type {NavmeshLayer | null} */
  #navmesh = null;
  /** @type {MapInfo["navmesh"] | undefined} of the navmesh on show */
  #figures;
  /** @type {string | null} */
  #navmeshPath = null;
  /** @type {Shape[]} */
  #landmarks = [];
  /** @type {Map<object, Shape[]>} */
  #overlays = new Map();
  #loading = { map: new AbortController(), navmesh: new AbortController() };

  /** @param {AbortSignal} signal ends the viewer and frees its GPU memory */
  constructor(signal) {
    super();
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#clear());
    this.#screen = new Screen(
      this.element,
      { camera: () => this.rig?.camera(), paint: (eye) => this.#paint(eye) },
      signal,
    );
    this.#watchPointer(this.#screen.canvas);
  }

  /** The `{map}` on show: a name, or the id of a preview. */
  get id() {
    return this.#shown?.id ?? null;
  }

  get map() {
    return this.#shown?.map ?? null;
  }

  get space() {
    return this.#shown?.space ?? null;
  }

  /** Null unless the map is a layered grid. */
  get cells() {
    return this.#shown?.grid?.cells ?? null;
  }

  get rig() {
    if (this.#shown) this.#shown.rig.aspect = this.#screen.measure();
    return this.#shown?.rig ?? null;
  }

  get hasWebGl() {
    return this.#screen.hasWebGl;
  }

  /** Where the navmesh on show was downloaded from, or null if there is none. */
  get navmeshPath() {
    return this.#navmesh && this.#navmeshPath;
  }

  /** What the colours on show stand for. */
  get legend() {
    const { islands = [], costs = [] } = this.#navmesh ?? {};
    return { surfaces: this.#shown?.collision.legend ?? [], islands, costs, figures: this.#figures };
  }

  /**
   * Loads a map and shows it; its navmesh follows. A new version of the map on show keeps the camera. Rejects with an
   * `AbortError` if another call overtakes it.
   * @param {string} id
   */
  async show(id) {
    const signal = this.#restart("map");
    /** @type {MapInfo} */
    const map = await getJson(mapPath(id), signal);
    const space = new Space(map);
    const parts = await downloadParts(mapPath(id, "geometry.glb"), space.origin, signal);
    const cells = map.layers && (await Cells.download(id, signal));
    const isSameFrame = this.id === id && this.map?.up === map.up;
    const pose = isSameFrame ? this.rig?.pose : undefined;
    this.#clear();
    const grid = cells && { cells, group: cellLayer(cells) };
    const collision = new CollisionLayer(grid ? parts.filter((part) => !part.extras.ground) : parts, space, this.#cut);
    const rig = new CameraRig(space, this.#screen.canvas, { change: () => this.#moved(), grab: () => this.anchor() });
    rig.aspect = this.#screen.measure();
    if (pose) rig.pose = pose;
    else rig.fit(space.bounds);
    this.#shown = { id, map, space, rig, collision, grid };
    this.#screen.scene.add(collision.group);
    if (grid) this.#screen.scene.add(grid.group);
    this.#apply();
    this.#loadNavmesh(this.#shown);
    this.emit("map", map);
    return map;
  }

  /** @param {Partial<Settings>} changes */
  set(changes) {
    this.settings = { ...this.settings, ...changes };
    if (this.#shown && ("agent" in changes || "trial" in changes)) this.#loadNavmesh(this.#shown);
    if (changes.colorBy || changes.highlight) this.#navmesh?.paint(this.settings.colorBy, this.settings.highlight);
    this.#apply();
    this.emit("settings", changes);
  }

  /**
   * A set of shapes over the map and over earlier overlays. Changing it does not draw the map again, so it is cheap.
   */
  overlay() {
    const overlay = {
      /** @param {Shape[]} shapes replace those before */
      set: (shapes) => {
        this.#overlays.set(overlay, shapes);
        this.#screen.repaint();
      },
    };
    this.#overlays.set(overlay, []);
    return overlay;
  }

  /** @param {Partial<Pose>} changes */
  look(changes) {
    const { rig } = this;
    if (!rig) return;
    rig.pose = { ...rig.pose, ...changes };
    this.#moved();
  }

  /** @param {Vec3[]} [points] to bring into view, with a few metres round them; by default the whole map */
  fit(points) {
    if (!this.space) return;
    const box = points && new Box3().setFromPoints(points.map((point) => new Vector3(...point)));
    this.rig?.fit(box?.expandByScalar(Math.min(3 * this.space.meter, this.space.radius / 4)) ?? this.space.bounds);
  }

  /** Makes the camera turn round, and zoom to, whatever is in the middle of the view. */
  anchor() {
    const middle = this.pickAt(0, 0);
    if (middle) this.rig?.anchor(middle.point);
  }

  /**
   * What is at a place in the view, where x and y run from -1 at the bottom left to 1.
   * @param {number} x
   * @param {number} y
   * @returns {Pick | null}
   */
  pickAt(x, y) {
    const { rig } = this;
    if (!this.#shown || !rig) return null;
    const { space, map, collision, grid } = this.#shown;
    if (grid) return this.#pickCell(rig.ray(x, y), grid.cells, this.#shown);
    const ray = this.#local(rig.ray(x, y), space);
    const walkable = this.#navmesh?.cast(ray, this.#belowCut(space));
    const solid = collision.cast(ray, this.#belowCut(space));
    const hit = this.settings.collision ? solid : (walkable ?? solid);
    if (!hit) return null;
    const isOnMesh = walkable && Math.abs(walkable.point.dot(space.up) - hit.point.dot(space.up)) <= liftOf(map);
    const point = hit.point.clone().add(space.origin);
    if (space.isFlat && rig.pose.top) point.y = 0;
    return {
      point: point.toArray(),
      normal: hit.normal.toArray(),
      surface: solid && hit === solid ? solid.surface : "",
      island: isOnMesh ? walkable.island : null,
      cost: isOnMesh ? walkable.cost : null,
      cell: null,
    };
  }

  /**
   * @param {Ray} ray
   * @param {Cells} cells
   * @param {Shown} shown
   * @returns {Pick | null}
   */
  #pickCell(ray, cells, { space, collision }) {
    const floor = ray.intersectPlane(new Plane(space.up), new Vector3())?.setY(0);
    const wall = collision.group.visible ? collision.cast(this.#local(ray, space), this.#belowCut(space)) : null;
    const point = wall ? wall.point.clone().add(space.origin) : floor;
    // A wall's face is the edge of two cells, and belongs to the one behind it.
    const cell =
      point &&
      cells.at(
        point
          .clone()
          .addScaledVector(ray.direction, wall ? 0.01 : 0)
          .toArray(),
      );
    if (!point || !cell) return null;
    const normal = (wall?.normal ?? space.up).toArray();
    return { point: point.toArray(), normal, surface: "", island: null, cost: null, cell };
  }

  /** Picks the middle of the view, as a click there would. */
  pickMiddle() {
    const pick = this.pickAt(0, 0);
    if (pick) this.emit("pick", pick);
  }

  /** @param {HTMLCanvasElement} canvas */
  #watchPointer(canvas) {
    /** @param {PointerEvent} event */
    const under = ({ offsetX, offsetY }) =>
      this.pickAt((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
    /** @type {PointerEvent | null} */
    let press = null;
    canvas.addEventListener("pointerdown", (event) => (press = event.isPrimary && event.button === 0 ? event : null));
    canvas.addEventListener("pointermove", (event) => {
      if (press && Math.hypot(event.x - press.x, event.y - press.y) > CLICK_PIXELS) press = null;
      if (event.buttons === 0) this.emit("hover", under(event));
    });
    canvas.addEventListener("pointerup", (event) => {
      const pick = press && under(event);
      press = null;
      if (pick) this.emit("pick", pick);
    });
    canvas.addEventListener("pointerleave", () => this.emit("hover", null));
  }

  /** @param {Shown} shown */
  async #loadNavmesh({ id, map, space }) {
    const signal = this.#restart("navmesh");
    const { trial, agent } = this.settings;
    const source = trial ?? (map.agents.some((one) => one.name === agent && one.has_navmesh) ? { id, agent } : null);
    let [parts, failure] = /** @type {[import("./download.js").Part[], Error | null]} */ ([[], null]);
    let described = map;
    let path = null;
    try {
      if (source) {
        const query = `?agent=${encodeURIComponent(source.agent)}`;
        // The map's own statistics are for its default agent.
        if (trial || agent !== "default") described = await getJson(mapPath(source.id) + query, signal);
        path = mapPath(source.id, `navmesh.glb${query}`);
        parts = await downloadParts(path, space.origin, signal);
      }
    } catch (error) {
      failure = /** @type {Error} */ (error);
    }
    if (signal.aborted) return;
    if (this.#navmesh) release(this.#navmesh.group);
    this.#figures = described.navmesh;
    this.#navmeshPath = path;
    this.#navmesh = new NavmeshLayer(parts, space, this.#cut, liftOf(map));
    this.#navmesh.paint(this.settings.colorBy, this.settings.highlight);
    this.#screen.scene.add(this.#navmesh.group);
    this.#apply();
    this.emit("navmesh", failure);
  }

  #apply() {
    if (!this.#shown) return;
    const { map, space, grid } = this.#shown;
    const { settings } = this;
    const cut = this.#cutHeight(space);
    this.#cut.cut.value = cut - space.origin.dot(space.up);
    this.#showCollision();
    if (grid) grid.group.visible = settings.navmesh;
    if (this.#navmesh) this.#navmesh.group.visible = settings.navmesh;
    const links = map.links.filter(({ from, to }) => Math.min(from[space.upAxis], to[space.upAxis]) <= cut);
    const markers = map.markers.filter(({ position, size }) => position[space.upAxis] - size[space.upAxis] / 2 <= cut);
    this.#landmarks = [
      ...(settings.links ? links.flatMap((link) => linkShapes(link, space)) : []),
      ...(settings.markers ? markers.flatMap((marker) => markerShapes(marker, map)) : []),
    ];
    this.#screen.redraw();
  }

  /** @param {Camera} camera */
  #paint(camera) {
    if (!this.#shown) return;
    const { map, space, rig, collision } = this.#shown;
    const { pen, width, height } = this.#screen;
    /** @param {Vector3} point */
    const isHidden = (point) => {
      // Paths run straight between their corners, so on stairs and hills they dip under the floor.
      const raised = point.clone().addScaledVector(space.up, map.agent.height / 3);
      const { x, y } = raised.clone().project(camera);
      const ray = this.#local(rig.ray(x, y), space);
      const hit = this.settings.collision ? collision.cast(ray, this.#belowCut(space)) : null;
      return hit !== null && hit.distance < ray.origin.distanceTo(raised.sub(space.origin));
    };
    const painter = new Painter(pen, { camera, space, width, height, cut: this.#cutHeight(space), isHidden });
    painter.paint([this.#landmarks, ...this.#overlays.values()].flat());
  }

  /** From the top, a layered grid's walls would hide its ledges, which are blocked cells too. */
  #showCollision() {
    if (!this.#shown) return;
    const { collision, grid, rig } = this.#shown;
    collision.group.visible = this.settings.collision && !(grid && rig.pose.top && this.settings.navmesh);
  }

  #moved() {
    this.#showCollision();
    this.#screen.redraw();
    if (this.#shown) this.emit("camera", this.#shown.rig.pose);
  }

  /**
   * @param {Ray} ray
   * @param {Space} space
   */
  #local(ray, space) {
    ray.origin.sub(space.origin);
    return ray;
  }

  /**
   * A centimetre above the setting, since a floor that lay in the cut would flicker.
   * @param {Space} space
   */
  #cutHeight(space) {
    return (this.settings.cut ?? NO_CUT) + space.meter / 100;
  }

  /** @param {Space} space */
  #belowCut(space) {
    return (/** @type {Vector3} */ point) => point.dot(space.up) <= this.#cut.cut.value;
  }

  /** @param {"map" | "navmesh"} what is about to be loaded, in place of any such load under way */
  #restart(what) {
    this.#loading[what].abort();
    this.#loading[what] = new AbortController();
    return AbortSignal.any([this.#signal, this.#loading[what].signal]);
  }

  #clear() {
    this.#shown?.rig.dispose();
    if (this.#shown) release(this.#shown.collision.group);
    if (this.#shown?.grid) release(this.#shown.grid.group);
    if (this.#navmesh) release(this.#navmesh.group);
    this.#shown = this.#navmesh = null;
  }
}

/**
 * How far the navmesh may be from the real floor.
 * @param {MapInfo} map
 */
function liftOf(map) {
  return map.agent.height / 5;
}
