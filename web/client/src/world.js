import { Avatar } from "./avatar.js";
import { Frame } from "./bytes.js";
import { Emitter } from "./emitter.js";
import { requireWhole } from "./errors.js";
import { GeometryStore } from "./geometry.js";
import { Kind } from "./kinds.js";
import { Obstacles } from "./obstacles.js";
import { Prediction } from "./prediction.js";
import { PropertyStore } from "./properties.js";
import { Shots } from "./shots.js";
import { readHello, Snapshots } from "./snapshots.js";
import { Steering } from "./steering.js";
import { Surroundings } from "./surroundings.js";
import { Timeline } from "./timeline.js";
import { requireNumbers } from "./vectors.js";

/** @import { Reader } from "./bytes.js" */
/** @import { Obstacle, Solid } from "./obstacles.js" */
/** @import { Properties, PropertyChange } from "./properties.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Rooms } from "./rooms.js" */
/** @import { Line } from "./line.js" */
/** @import { Quat, Vec3 } from "./vectors.js" */
/** @import { Wait } from "./waits.js" */

/**
 * @typedef {object} Actor
 * @property {number} id
 * @property {number | null} archetype Null if the server has not said, as it may not to a client with no avatar.
 * @property {number | null} owner The participant whose avatar it is, or 0. Null as for the archetype.
 * @property {boolean} mine
 * @property {Vec3} position
 * @property {Quat} rotation
 * @property {Vec3} velocity
 * @property {Properties} properties
 * @property {Solid | null} solid Null unless it blocks the client's avatar.
 */

/** The default delay, in snapshots: one to blend towards, and one spare against jitter. */
const SNAPSHOTS_BEHIND = 2;
/** In ms. A program that has not drawn the actors for this long shoots at them as they would be drawn now. */
const STALE_DRAWING = 250;
/** The sum of the `watch` topics that this client reads. */
const TOPICS = 7;
/** Two of the causes of a `correction`. */
const [REFUSED, TURNED] = [0, 2];

/** What the client knows of the actors in its room. It starts afresh in each room. */
export class World {
  /**
   * How far in the past the others are shown, in ms. Null stands for the time of two snapshots.
   *
   * @type {number | null}
   */
  delay = null;

  #line;
  /** @type {Emitter<{snapshot: {id: number, tick: number}, property: PropertyChange}>} */
  #events = new Emitter();
  /** @type {Snapshots | undefined} */
  #snapshots;
  #timeline = new Timeline();
  #obstacles = new Obstacles(this.#timeline);
  #surroundings = this.#newSurroundings();
  #properties = new PropertyStore();
  #shots;
  #newestSnapshotId = 0;
  #drawnAt = -Infinity;
  /** @type {Map<number, {archetype: number, owner: number}>} */
  #spawns = new Map();
  /** @type {Prediction | undefined} */
  #own;
  /** @type {Steering | undefined} */
  #steering;
  #geometry;
  /** @type {Avatar | null} */
  #avatar = null;
  /** @type {Map<number, Wait<any>>} By the kind that was sent. */
  #asked = new Map();

  /**
   * @param {Line} line
   * @param {Rooms} rooms
   */
  constructor(line, rooms) {
    this.#line = line;
    this.#shots = new Shots(line);
    this.#geometry = new GeometryStore(line);
    line.handle(Kind.HELLO, (body) => {
      this.#snapshots = new Snapshots(readHello(body));
      this.#surroundings.hello = this.#snapshots.hello;
      this.#askForTopics();
      this.#asked.get(Kind.HELLO)?.resolve(undefined);
    });
    line.handle(Kind.SNAPSHOT, (body) => this.#readSnapshot(body));
    line.handle(Kind.PROPERTIES, (body) => {
      for (const change of this.#properties.read(body)) this.#events.emit("property", change);
    });
    line.handle(Kind.OBSTACLES, (body) => this.#obstacles.read(body, performance.now()));
    line.handle(Kind.SOLIDS, (body) => this.#obstacles.readSolids(body));
    line.handle(Kind.SPAWN, (body) => this.#readSpawn(body));
    line.handle(Kind.ASSIGNMENT, (body) => this.#readAssignment(body));
    line.handle(Kind.SPAWNS, (body) => this.#readRollCall(body));
    line.handle(Kind.DESPAWN, (body) => this.#spawns.delete(body.u32()));
    line.handle(Kind.CORRECTION, (body) => this.#readCorrection(body));
    line.handle(Kind.BODY_SETTINGS, (body) => this.#steering?.readSettings(body));
    line.handle(Kind.BODY_STATE, (body) => this.#steering?.readState(body));
    line.handle(Kind.IMPULSE, (body) => body.u32() === this.#own?.id && this.#steering?.push(body.vec3()));
    line.handle(Kind.HEIGHT_KEPT, (body) => {
      if (body.u32() === this.#own?.id) this.#own.serverKeepsHeight = true;
    });
    line.events.on("status", (status) => status === "online" && this.#steering?.resumed());
    line.events.on("status", (status) => status === "online" && this.#snapshots && this.#askForTopics());
    line.events.on("close", () => this.#clear());
    line.events.on("replaced", () => this.#subscribeAgain());
    rooms.events.on("room", () => this.#clear());
  }

  /** The client's avatar in this room, or null. */
  get avatar() {
    return this.#avatar;
  }

  /** The room's own properties. */
  get properties() {
    return this.#properties.room;
  }

  /**
   * Asks for snapshots, in this room and all later ones. A client that calls `spawn` need not call this.
   *
   * @returns {Promise<void>}
   */
  async watch() {
    this.#line.requireOpen();
    if (!this.#snapshots) await this.#ask(Kind.HELLO, "the request for snapshots", new Frame(Kind.SUBSCRIBE));
  }

  /**
   * Gives the client an avatar in its room, or the one that it has there. The script may overrule the position.
   *
   * @param {{archetype?: number, position?: Vec3, rotation?: Quat}} [options]
   * @returns {Promise<Avatar>}
   */
  async spawn({ archetype = 0, position = [0, 0, 0], rotation = [0, 0, 0, 1] } = {}) {
    const frame = new Frame(Kind.ANNOUNCE).u16(requireWhole("archetype", archetype, 0, 0xffff)).pose({
      position: requireNumbers("position", position, 3),
      rotation: requireNumbers("rotation", rotation, 4),
      velocity: [0, 0, 0],
    });
    await this.watch();
    // The room's hello may still be on its way, and the answer must say how the avatar moves.
    this.#askForTopics();
    return this.#avatar ?? this.#ask(Kind.ANNOUNCE, "the request for an avatar", frame);
  }

  /**
   * Gives `steer` the solids of the present room's map, so that it need not fetch them. Call it again in each room.
   *
   * @param {Geometry} geometry in the map's own axes and units
   */
  setGeometry(geometry) {
    this.#geometry.set(geometry);
  }

  /**
   * Everyone, as they should be drawn now: the others blended between snapshots, and the avatar as predicted.
   *
   * @param {number} [now] by `performance.now()`
   * @returns {Actor[]}
   */
  actors(now = performance.now()) {
    this.#drawnAt = performance.now();
    const own = this.#own;
    const actors = this.#timeline
      .at(now, this.#delay())
      .filter(({ id }) => id !== own?.id)
      .map(({ id, archetype, owner, position, rotation, velocity, holder }) => {
        // A snapshot may come before the spawn that says who this is.
        const identity = owner === null ? this.#identity(id) : { archetype, owner };
        const properties = (holder ?? this.#properties.holder(id)).values;
        const solid = this.#obstacles.solids.get(id) ?? null;
        return { id, ...identity, mine: false, position, rotation, velocity, properties, solid };
      });
    if (own) {
      const { rotation, velocity } = structuredClone(own.pose);
      actors.push({
        id: own.id,
        ...this.#identity(own.id),
        mine: true,
        position: own.drawnAt(now),
        rotation,
        velocity,
        properties: this.#properties.holder(own.id).values,
        solid: null,
      });
    }
    return actors;
  }

  /**
   * The room's obstacles as they should be drawn now, which is as late as the other actors.
   *
   * @param {number} [now] by `performance.now()`
   * @returns {Obstacle[]} in order of id
   */
  obstacles(now = performance.now()) {
    return this.#obstacles.at(this.#obstacles.shownTick(now, this.#delay()));
  }

  /**
   * @param {(snapshot: {id: number, tick: number}) => void} listener runs after each snapshot, even in a hidden tab
   * @returns {() => void} removes the listener
   */
  onSnapshot(listener) {
    return this.#events.on("snapshot", listener);
  }

  /**
   * @param {(change: PropertyChange) => void} listener runs for each property that arrives, changes or is removed
   * @returns {() => void} removes the listener
   */
  onProperty(listener) {
    return this.#events.on("property", listener);
  }

  #delay() {
    return this.delay ?? (1000 * SNAPSHOTS_BEHIND) / (this.#snapshots?.hello.sendHz ?? 1);
  }

  /** The server forgets them when the client leaves a room, and the request may be lost with a connection. */
  #askForTopics() {
    this.#line.sendOnce(new Frame(Kind.WATCH).u8(TOPICS));
  }

  /**
   * @param {number} avatarId
   * @param {Vec3} origin
   * @param {Vec3} direction
   */
  #fire(avatarId, origin, direction) {
    if (performance.now() - this.#drawnAt > STALE_DRAWING) this.actors();
    const view = { snapshotId: this.#newestSnapshotId, behind: this.#timeline.behind / 1000 };
    return this.#shots.fire(avatarId, origin, direction, view);
  }

  /**
   * @param {number} kind
   * @param {string} what
   * @param {Frame} frame
   */
  #ask(kind, what, frame) {
    let wait = this.#asked.get(kind);
    if (!wait) {
      this.#line.send(frame);
      const options = { patient: true, settled: () => this.#asked.delete(kind) };
      wait = this.#line.waits.add(`${what} (is transform_sync enabled?)`, this.#line.settings.timeout, options);
      this.#asked.set(kind, wait);
    }
    return wait.promise;
  }

  /** @param {Reader} body */
  #readSnapshot(body) {
    const snapshots = this.#snapshots;
    const snapshot = snapshots?.read(body.rest().bytes);
    if (!snapshots || !snapshot) return;
    this.#line.sendOnce(new Frame(Kind.ACKNOWLEDGE).u32(snapshot.id).u32(snapshots.history));
    // Save the identities and properties now, because an actor is still shown for a moment after its despawn.
    const actors = new Map();
    snapshot.objects.forEach((state, id) => {
      actors.set(id, { id, ...state, ...this.#identity(id), holder: this.#properties.holder(id) });
    });
    this.#properties.prune(actors);
    this.#newestSnapshotId = snapshot.id;
    this.#surroundings.actors = snapshot.objects;
    this.#timeline.add((1000 * snapshot.tick) / snapshots.hello.simHz, performance.now(), actors);
    const own = this.#own && snapshot.objects.get(this.#own.id);
    if (own) this.#own?.reconcile(own);
    this.#events.emit("snapshot", { id: snapshot.id, tick: snapshot.tick });
  }

  /** @param {Reader} body */
  #readSpawn(body) {
    const [id, archetype, owner, pose] = [body.u32(), body.u16(), body.u64(), body.pose()];
    this.#spawns.set(id, { archetype, owner });
    // A client is told of no other player's avatar before its own.
    if (owner !== 0 && !this.#own) {
      this.#line.participant = owner;
      this.#own = new Prediction(this.#line, id, pose);
      this.#steering = new Steering(this.#own, this.#surroundings, this.#geometry);
    } else if (id === this.#own?.id) {
      this.#own.correct(pose.position, "placed");
    }
  }

  /** @param {Reader} body */
  #readCorrection(body) {
    const [id, { position, rotation }, cause] = [body.u32(), body.pose(), body.u8()];
    if (id !== this.#own?.id) return;
    if (cause === TURNED) this.#steering?.turned(rotation);
    else this.#own.correct(position, cause === REFUSED ? "refused" : "placed");
  }

  /** @param {Reader} body */
  #readAssignment(body) {
    const [id, , , epoch] = [body.u32(), body.u8(), body.u64(), body.u32()];
    if (id === this.#own?.id) this.#own.assign(epoch);
  }

  /** @param {Reader} body the last part of the answer to an announcement */
  #readRollCall(body) {
    for (let count = body.u16(); count > 0; count--) this.#readSpawn(body);
    if (!this.#own || !this.#steering) return;
    this.#avatar ??= new Avatar(this.#own, this.#steering, this.#fire.bind(this, this.#own.id));
    this.#asked.get(Kind.ANNOUNCE)?.resolve(this.#avatar);
  }

  /** @param {number} id */
  #identity(id) {
    return this.#spawns.get(id) ?? { archetype: null, owner: null };
  }

  /** A new session has no subscription, and counts its snapshots from 1. */
  #subscribeAgain() {
    const wasWatching = this.#snapshots !== undefined;
    this.#snapshots = undefined;
    this.#properties = new PropertyStore();
    // It fails only with the session, which has its own event.
    if (wasWatching) this.watch().catch(() => {});
  }

  #clear() {
    if (this.#own) this.#own.gone = true;
    this.#own = this.#steering = undefined;
    this.#geometry.leaveRoom();
    this.#avatar = null;
    this.#spawns.clear();
    this.#properties = new PropertyStore();
    this.#timeline = new Timeline();
    this.#obstacles = new Obstacles(this.#timeline);
    this.#surroundings = this.#newSurroundings();
  }

  #newSurroundings() {
    return new Surroundings(this.#obstacles, () => this.#delay());
  }
}
