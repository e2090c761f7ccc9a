// The sample game's client. It decides what to ask of the server; view.js and hud.js draw, and game/main.lua has the
// rules.
import { CitadelError, Client } from "../client/src/index.js";
import { getJson } from "../console/lib/api.js";
import { Controls } from "./controls.js";
import { explain, isScriptError, scriptFailure } from "./failures.js";
import * as hud from "./hud.js";
import { loadLevel } from "./level.js";
import { checkMap } from "./map-choice.js";
import { View } from "./view.js";

/** @import { Avatar, Vec3 } from "../client/src/index.js" */
/** @import { ScriptError, Snapshot } from "../console/rooms/types.js" */
/** @import { Failure } from "./failures.js" */
/** @import { Level } from "./level.js" */

/** @typedef {{points: Vec3[], scores: Record<string, number>}} Coins Scores are by participant. */

// The kinds of message that game/main.lua sends.
const [DOORS, CAUGHT, COINS, LEVEL, DOOR_REFUSED] = [100, 101, 102, 103, 104];
/** @type {Record<string, string | undefined>} */
const DOOR_REFUSALS = { too_far: "Stand at a door to work it.", occupied: "Someone is in the doorway." };
/** In cm/s, times the level's scale. A guard runs at 100. */
const SPEED = 135;
/** In cm/s. The server refuses a player who goes over 2,000. */
const TOP_SPEED = 1800;
/** In cm, times the level's scale. The server allows more. */
const COIN_REACH = 18;
/**
 * In seconds. A fast screen must not exceed the server's limit on moves, and a stalled one must not make a large jump.
 */
const [SHORTEST_FRAME, LONGEST_FRAME] = [1 / 150, 0.25];

/** The room as this player knows it, and what the player does in it. */
class Game {
  /** @type {Coins} */
  coins = { points: [], scores: {} };
  /** @type {Vec3[]} The corners that are left of the way to a click. */
  path = [];
  /** Counts orders, so that a path which arrives after a newer order is dropped. */
  #orders = 0;
  #moving = false;
  #taking = false;
  /** The coins that were last within reach, and roughly from where. */
  #lastTake = "";

  /**
   * @param {Client} client
   * @param {Avatar} me
   * @param {Level} level
   */
  constructor(client, me, level) {
    this.client = client;
    this.me = me;
    this.level = level;
    this.speed = Math.min(SPEED * level.scale, TOP_SPEED);
    client.onMessage(LEVEL, (body) => level.setRules(body.json()));
    client.onMessage(DOOR_REFUSED, (body) => hud.toast(DOOR_REFUSALS[body.text()] ?? body.text()));
    client.onMessage(DOORS, (body) => level.setDoors(body.json()));
    client.onMessage(COINS, (body) => (this.coins = body.json()));
    client.onMessage(CAUGHT, () => hud.toast("Caught! You lose your coins and start again.", { alarm: true }));
    // The server has moved us, so the path starts in the wrong place.
    me.onCorrection(() => this.forgetPath());
  }

  /** Asks for what may have changed before the listeners were added. */
  async catchUp() {
    this.level.setRules(await this.client.call("level"));
    this.level.setDoors(await this.client.call("doors"));
    this.coins = await this.client.call("coins");
  }

  forgetPath() {
    this.#orders++;
    this.path = [];
  }

  /** @param {Vec3} goal */
  async walkTo(goal) {
    const order = ++this.#orders;
    const { points, reason } = await this.client.call("path", { from: this.me.position, to: goal, partial: true });
    if (order !== this.#orders) return;
    this.path = points ?? [];
    if (reason === "unreachable") hud.toast("The way there is shut.");
    else if (!points) hud.toast("There is no way there.");
  }

  async workDoor() {
    this.level.setDoors(await this.client.call("door"));
  }

  /**
   * @param {[number, number]} keys the direction along x and z: of length 1, or 0
   * @param {number} seconds
   */
  step(keys, seconds) {
    const [x, , z] = this.me.position;
    const stride = this.speed * seconds;
    let [dx, dz] = [keys[0] * stride, keys[1] * stride];
    if (dx || dz) {
      this.forgetPath();
    } else if (this.path.length > 0) {
      [dx, dz] = [this.path[0][0] - x, this.path[0][2] - z];
      const share = stride / Math.hypot(dx, dz);
      if (share >= 1) this.path.shift();
      else [dx, dz] = [dx * share, dz * share];
    } else {
      return this.stop();
    }
    // The server refuses a move into a wall, so slide along it here, and it will have nothing to correct.
    const to = this.level.clearOfWalls([x + dx, 0, z + dz]);
    const velocity = /** @type {Vec3} */ ([(to[0] - x) / seconds, 0, (to[2] - z) / seconds]);
    this.me.move(velocity, seconds);
    this.#moving = true;
    // A door has closed across the path.
    if (Math.hypot(dx, dz) > stride / 2 && Math.hypot(...velocity) < this.speed / 10) this.forgetPath();
  }

  /** Without this, the server would keep the last velocity, and other players would see the avatar keep walking. */
  stop() {
    if (this.#moving) this.me.move([0, 0, 0], 0);
    this.#moving = false;
  }

  async takeCoin() {
    const [x, , z] = this.me.position;
    const { scale, radius } = this.level;
    const coins = this.coins.points.filter((coin) => Math.hypot(coin[0] - x, coin[2] - z) < COIN_REACH * scale);
    // After a failure or a refusal, the same request from the same place would fail again.
    const take = [coins, Math.round(x / radius), Math.round(z / radius)].join();
    if (this.#taking || take === this.#lastTake) return;
    this.#lastTake = take;
    if (coins.length === 0) return;
    this.#taking = true;
    this.coins = await this.client.call("take").finally(() => (this.#taking = false));
  }
}

/** The game's port is not the page's, so the server says which it is. */
async function socketAddress() {
  const { websocket } = await getJson("/v1/server");
  if (!websocket) throw new Error("This server has transport.websocket.enabled = false.");
  return `${websocket.tls ? "wss" : "ws"}://${location.hostname}:${websocket.port}/`;
}

/** @param {Client} client */
function showConnection(client) {
  client.on("status", (status) => {
    if (status === "reconnecting") hud.notice("Connection lost", "Trying to reconnect…");
    if (status === "online") hud.hideNotice();
  });
  client.on("room", () => hud.fail({ title: "The room has closed", text: "The server has ended this game." }));
  client.on("close", (error) => error && hud.fail(explain(error, null)));
}

/** @param {Failure} failure */
function warnOfScript({ title, link }) {
  hud.warn("script", { text: `${title}, so parts of the game may not work.`, link });
}

/**
 * @param {Game} game
 * @param {View} view
 */
function run(game, view) {
  /** @param {Error} error */
  function report(error) {
    // A lost connection has its own notice.
    if (game.client.status !== "online") return;
    const failure = explain(error, game.client.room);
    if (isScriptError(error)) warnOfScript(failure);
    else hud.toast(failure.text);
  }
  const controls = new Controls(view.canvas, {
    click: (x, y) => game.walkTo(view.groundAt(x, y)).catch(report),
    use: () => game.workDoor().catch(report),
    // A hidden tab gets no frames, so it must stop now. Its connection needs no timer to stay alive.
    hide: () => game.stop(),
  });
  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    const seconds = Math.min((now - last) / 1000, LONGEST_FRAME);
    if (seconds >= SHORTEST_FRAME) {
      last = now;
      // A step as long as the body's radius could pass through a wall's face.
      const steps = game.client.status === "online" ? Math.ceil((1.5 * game.speed * seconds) / game.level.radius) : 0;
      for (let i = 0; i < steps; i++) game.step(controls.direction, seconds / steps);
      game.takeCoin().catch(report);
      const actors = game.client.world.actors();
      view.draw(actors, game.coins.points, game.path, now);
      hud.draw(view, game.level, actors, game.coins.scores, game.level.doorNear(game.me.position));
      hud.pointToCoin(view, game.me.position, game.coins.points);
    }
    if (!game.me.gone) requestAnimationFrame(frame);
  });
}

/** The script's errors that can refuse a join, as text to compare. */
async function errorsOutsideRooms() {
  /** @type {{errors: ScriptError[]}} */
  const { errors } = await getJson("/v1/script-errors");
  return JSON.stringify(errors.filter(({ level, where }) => level === "error" && where !== "room"));
}

/** @param {Client} client */
async function join(client) {
  // A refusal does not say whether the script meant it, but a failure leaves a new error.
  const errorsBefore = await errorsOutsideRooms();
  const name = new URLSearchParams(location.search).get("room") || "courtyard";
  try {
    await client.connect();
    const room = await client.join(name);
    return { name, room };
  } catch (error) {
    const isRefusal = error instanceof CitadelError && error.code === "refused";
    throw isRefusal && (await errorsOutsideRooms()) !== errorsBefore ? scriptFailure(null) : error;
  }
}

async function play() {
  const client = new Client(await socketAddress());
  try {
    const { name, room } = await join(client);
    const rules = await client.call("level");
    /** @type {{snapshot?: Snapshot | null}} */
    const { snapshot } = await getJson(`/v1/rooms/${room.id}`);
    const remark = await checkMap(name, room.map, rules?.units_per_meter ? snapshot?.map_version : "none");
    hud.showRoom(room);
    if (remark) hud.warn("map", remark);
    if (snapshot?.errors.some(({ level }) => level === "error")) warnOfScript(scriptFailure(room));
    const level = await loadLevel(room, rules);
    const view = new View(hud.canvas, level);
    const game = new Game(client, await client.world.spawn(), level);
    await game.catchUp();
    showConnection(client);
    hud.hideNotice();
    run(game, view);
  } catch (error) {
    const failure = explain(/** @type {Error} */ (error), client.room);
    client.close();
    throw failure;
  }
}

play().catch((error) => hud.fail(explain(error, null)));
