import { ApiError, getJson, poll } from "../lib/api.js";
import { loadingState, state } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { href } from "../lib/routes.js";
import { shortcut } from "../lib/shortcuts.js";
import { Stage } from "../viewer/stage.js";
import { askToClose, askToKick } from "./controls.js";
import { errorList } from "./error-list.js";
import { figuresOf, Motion } from "./motion.js";
import { RoomPanel } from "./room-panel.js";
import { roomShapes } from "./room-shapes.js";
import { duration } from "./labels.js";

/** @import { Page } from "../lib/routes.js" */
/** @import { Vec3 } from "../lib/types.js" */
/** @import { Room, ScriptError, Snapshot } from "./types.js" */

const POLL_MILLIS = 100;
const RETRY_MILLIS = 1500;
/** A click chooses a figure within this many of its radii. */
const REACH = 4;

/** @param {Page} page */
export function showRoom(page) {
  const end = new AbortController();
  const signal = AbortSignal.any([page.signal, end.signal]);
  /** @type {RoomView | undefined} */
  let view;
  page.root.append(loadingState("Loading the room…"));

  async function refresh() {
    /** @type {Room | { id: number, status: "ended" }} */
    let room;
    try {
      room = await getJson(`/v1/rooms/${encodeURIComponent(page.name ?? "")}`, signal);
    } catch (error) {
      if (error instanceof ApiError && [400, 404].includes(error.status)) {
        end.abort();
        if (view) return showEnd(page, view.room.id, view.room);
        fill(page.root, state("No such room", sentence(error.message.replace(/;.*/, "")), allRooms()));
      }
      view?.panel.setStatus("Offline");
      return new Promise((resume) => setTimeout(resume, RETRY_MILLIS));
    }
    if (room.status === "ended" || (view && isAnother(room, view.room))) {
      end.abort();
      return showEnd(page, room.id, view?.room);
    }
    view ??= new RoomView({ ...page, signal }, room);
    view.update(room);
  }
  poll(refresh, POLL_MILLIS, signal);
}

/**
 * A server that has been restarted gives out the same ids again.
 * @param {Room} room
 * @param {Room} before
 */
function isAnother(room, before) {
  // In a cluster no id is used again, and a room can lose its name.
  if (room.node) return false;
  return room.name !== before.name || (room.snapshot?.time ?? Infinity) < (before.snapshot?.time ?? 0);
}

function allRooms() {
  return h("a", { class: "button", href: href("rooms") }, "All rooms");
}

/**
 * @param {Page} page
 * @param {number} id
 * @param {Room} [last] as it was last seen
 */
async function showEnd({ root, signal }, id, last) {
  const text = `${last ? `“${last.name}”` : `Room ${id}`} is closed. A room ends when its last player leaves, when it is told to, or when the server stops.`;
  const errors = errorList({ showsPlace: true });
  fill(root, h("div", { class: "content room-ended" }, state("This room has ended", text, allRooms()), errors.element));
  /** @type {{ errors: ScriptError[] }} */
  const all = await getJson("/v1/script-errors", signal).catch(() => ({ errors: [] }));
  // Of two equal errors the later one is shown. That is the room's own, whose count leaves out other rooms.
  errors.update([...all.errors.filter((error) => error.room === id), ...(last?.snapshot?.errors ?? [])]);
}

/** A running room on its map, beside its panel. */
class RoomView {
  panel = new RoomPanel({
    choose: (figure) => {
      this.#choose(figure.id === this.#chosen ? null : figure.id);
      if (this.#chosen !== null) this.#lookAt(figure.feet);
    },
    lookAt: (place) => this.#lookAt(place),
    kick: (player) => askToKick(this.room, player, this.#signal),
    close: () => askToClose(this.room, this.#signal),
  });
  room;

  #link;
  #signal;
  #stage;
  #motion = new Motion();
  /** @type {number | null} */
  #chosen;
  #hasAskedForMap = false;
  /** @type {Snapshot | null} null when the shapes are out of date */
  #drawn = null;

  /**
   * @param {Page} page
   * @param {Room} room
   */
  constructor(page, room) {
    this.room = room;
    this.#link = page.link;
    this.#signal = page.signal;
    this.#chosen = page.link.numbers("actor", 1)?.[0] ?? null;
    this.#stage = new Stage(page);
    this.#stage.cover(loadingState("Waiting for the room…"));
    fill(page.root, h("div", { class: "workspace" }, this.#stage.element, this.panel.element));
    document.title = `${room.name} · Citadel`;

    const { viewer } = this.#stage;
    viewer.on("pick", ({ point }) => this.#choose(this.#figureAt(point)));
    shortcut({ group: "Room", keys: ["Escape"], label: "Choose nobody", run: () => this.#choose(null) }, page.signal);
    const overlay = viewer.overlay();
    const draw = () => {
      if (page.signal.aborted) return;
      const moment = this.#motion.at(performance.now() / 1000);
      if (moment && viewer.space && (moment.isMoving || moment.snapshot !== this.#drawn)) {
        this.#drawn = moment.isMoving ? null : moment.snapshot;
        overlay.set(roomShapes(moment.snapshot, moment.feet, viewer.space, viewer.cells, this.#chosen));
      }
      // This must come after the viewer has asked for its frame, or it would paint only every second frame.
      requestAnimationFrame(draw);
    };
    draw();
  }

  /** @param {Room} room */
  update(room) {
    this.room = room;
    if (room.snapshot) {
      this.#motion.add(room.snapshot, (performance.now() - (room.snapshot_age_ms ?? 0)) / 1000);
      if (!this.#hasAskedForMap) this.#showMap(room, room.snapshot.map_version);
    }
    this.panel.update(room, this.#chosen, this.#warning());
  }

  /**
   * The map is loaded only once, because a room keeps its map through reloads.
   * @param {Room} room
   * @param {Snapshot["map_version"]} version
   */
  #showMap({ id, map }, version) {
    this.#hasAskedForMap = true;
    if (version === "none") {
      this.#stage.cover(state("This room has no map", `The server had no map named “${map}” when the room opened.`));
    } else {
      this.#stage.show(`~room-${id}`);
    }
  }

  #warning() {
    const { status, snapshot, snapshot_age_ms: age } = this.room;
    if (status === "stale") {
      const since = age === null ? "" : ` This is how it was ${duration(age / 1000)} ago.`;
      return `The room is not answering: a hook is taking long, or the server is overloaded.${since}`;
    }
    const kept = "The room keeps the version it started with, and so does this view.";
    if (snapshot?.map_version === "removed") return `The map has been removed. ${kept}`;
    return snapshot?.map_version === "replaced" ? `The map has been reloaded. ${kept}` : "";
  }

  /** @param {Vec3} point */
  #figureAt(point) {
    const figures = this.room.snapshot ? figuresOf(this.room.snapshot) : [];
    const isGrid = this.#stage.viewer.cells !== null;
    let [nearest, least] = [/** @type {number | null} */ (null), Infinity];
    for (const { id, feet, radius } of figures) {
      // A click on a layered grid is at height 0, whatever the level there.
      const distance = Math.hypot(...feet.map((value, axis) => (isGrid && axis === 1 ? 0 : value - point[axis])));
      if (distance < Math.min(least, REACH * radius)) [nearest, least] = [id, distance];
    }
    return nearest;
  }

  /** @param {number | null} id */
  #choose(id) {
    this.#chosen = id;
    this.#drawn = null;
    this.#link.set("actor", id);
    this.panel.update(this.room, id, this.#warning());
  }

  /** @param {Vec3} target */
  #lookAt(target) {
    this.#stage.viewer.look({ target });
  }
}
