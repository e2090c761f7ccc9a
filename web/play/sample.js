// What the page adds for the sample's script: coins, doors and the guards' light. game/main.lua has the rules.
import { MathUtils } from "three";
import { isGuard, numberOf } from "./appearance.js";
import * as hud from "./hud.js";
import { Lantern } from "./lantern.js";
import { coin, discard, spot, threshold } from "./models.js";
import { Pool } from "./pool.js";

/** @import { Group, Vector3 } from "three" */
/** @import { Actor, Client, Vec3 } from "../client/src/index.js" */
/** @import { Level } from "./level.js" */
/** @import { PathFinder } from "./route.js" */
/** @import { View } from "./view.js" */

/**
 * The reply to the RPC "level", in map units.
 *
 * @typedef {object} Layout
 * @property {Record<string, {position: Vec3, size: Vec3, yaw: number, reach: number}>} doors
 * @property {{position: Vec3, radius: number}} [haven] where guards leave a player alone
 */

// The kinds of message that the script sends.
const [CAUGHT, DOOR_REFUSED] = [101, 104];
/** @type {Record<string, string | undefined>} */
const DOOR_REFUSALS = { too_far: "Stand at a door to work it.", occupied: "Someone is in the doorway." };
/** In the scene's units. The server allows more. */
const COIN_REACH = 20;

export class Sample {
  #client;
  #level;
  #view;
  #report;
  /** @type {Layout["doors"][string][]} */
  #doors = [];
  /** @type {Group[]} */
  #coins = [];
  /** @type {Pool<Actor, Lantern>} */
  #lanterns = new Pool(() => new Lantern(this.#view), discard);
  /** It stays true while a defeated guard is away. */
  #hasGuards = false;
  #isTaking = false;
  /** The coins that were last within reach, and roughly from where. */
  #lastTake = "";

  /**
   * @param {Client} client
   * @param {Level} level
   * @param {View} view
   * @param {(error: Error) => void} report
   * @param {AbortSignal} signal
   */
  constructor(client, level, view, report, signal) {
    this.#client = client;
    this.#level = level;
    this.#view = view;
    this.#report = report;
    const listeners = [
      client.onMessage(DOOR_REFUSED, (body) => hud.toast(DOOR_REFUSALS[body.text()] ?? body.text())),
      client.onMessage(CAUGHT, () => hud.toast("Caught! You lose your coins and start again.", { alarm: true })),
    ];
    signal.addEventListener("abort", () => listeners.forEach((remove) => remove()));
    client
      .call("level")
      .then((layout) => this.#layOut(layout))
      .catch(report);
  }

  /** @param {Layout} layout */
  #layOut({ doors, haven }) {
    this.#doors = Object.values(doors);
    const { scale, isFlat } = this.#level;
    for (const { position, size, yaw } of isFlat ? this.#doors : []) {
      const plate = threshold(size[0] * scale, size[2] * scale).rotateY(yaw);
      plate.position.copy(this.#inScene(position));
      this.#view.scene.add(plate);
    }
    if (!haven) return;
    const disc = spot(haven.radius * scale, "#7dea8c", isFlat ? 0.13 : 0.2);
    disc.position.add(this.#inScene(haven.position));
    this.#view.scene.add(disc);
  }

  /** @type {PathFinder} Unlike the HTTP API, the script knows which doors are closed. */
  findPath = (from, to) => this.#client.call("path", { from, to, partial: true });

  workDoor() {
    this.#client.call("door").catch(this.#report);
  }

  /**
   * @param {Actor[]} actors
   * @param {Vector3} feet of the player
   * @param {number} seconds since the last call
   */
  update(actors, feet, seconds) {
    const points = /** @type {Vec3[]} */ (this.#client.world.properties.coins ?? []);
    const coins = points.map((point) => this.#inScene(point));
    this.#drawCoins(coins, seconds);
    this.#takeCoin(coins, feet);
    this.#offerDoor(feet);
    this.#hasGuards ||= actors.some(isGuard);
    const advice = this.#level.isFlat ? "Keep out of the light." : "Shoot the guard, or run.";
    hud.showSample(this.#doors.length > 0, this.#hasGuards ? advice : "");
    if (!this.#level.isFlat) return;
    this.#drawLanterns(actors.filter(isGuard));
    const isLost = coins.length > 0 && !coins.some((point) => this.#view.pixelOf(point));
    const ways = coins.map((point) => point.clone().sub(feet)).sort((a, b) => a.length() - b.length());
    hud.pointToCoin(isLost ? ways[0].divideScalar(this.#level.scale * this.#level.space.meter) : undefined);
  }

  /** @param {Vec3} point in map units */
  #inScene(point) {
    return this.#level.toScene(this.#level.toCentimetres(point));
  }

  /**
   * @param {Vector3[]} points
   * @param {number} seconds
   */
  #drawCoins(points, seconds) {
    this.#coins.splice(points.length).forEach(discard);
    points.forEach((point, i) => {
      if (!this.#coins[i]) this.#view.scene.add((this.#coins[i] = coin().rotateY(i % 2)));
      const { position, rotation, scale } = this.#coins[i];
      scale.setScalar(
        position.equals(point) ? MathUtils.damp(scale.x, this.#level.isFlat ? 1 : 0.7, 7, seconds) : 0.01,
      );
      position.copy(point);
      rotation.y += 3 * seconds;
    });
  }

  /**
   * @param {Vector3[]} coins
   * @param {Vector3} feet
   */
  #takeCoin(coins, feet) {
    const near = coins.filter((point) => point.distanceTo(feet) < COIN_REACH);
    // After a failure or a refusal, the same request from the same place would fail again.
    const take = JSON.stringify([near, feet.clone().divideScalar(8).round()]);
    if (this.#isTaking || take === this.#lastTake) return;
    this.#lastTake = take;
    if (near.length === 0) return;
    this.#isTaking = true;
    this.#client
      .call("take")
      .catch(this.#report)
      .finally(() => (this.#isTaking = false));
  }

  /**
   * Offers the nearest door within reach, which is the one that the script works. It is closed if an obstacle fills it.
   *
   * @param {Vector3} feet
   */
  #offerDoor(feet) {
    const level = this.#level;
    const [door] = this.#doors
      .map(({ position, reach }) => ({ position, reach, gap: this.#inScene(position).distanceTo(feet) / level.scale }))
      .filter(({ gap, reach }) => gap < reach)
      .sort((a, b) => a.gap - b.gap);
    const isClosed = door && this.#view.obstacles.over(level.toCentimetres(door.position)).length > 0;
    hud.offer(door && (isClosed ? "Open the door" : "Close the door"));
  }

  /** @param {Actor[]} guards */
  #drawLanterns(guards) {
    for (const [guard, lantern] of this.#lanterns.sync(guards)) {
      const sight = (numberOf(guard, "sight") ?? 0) * this.#level.scale;
      lantern.shine(this.#level.toScene(guard.position), sight, guard.properties.alarmed === true);
    }
  }
}
