import { Ray, Vector3 } from "three";
import { mapPath, postJson } from "../console/lib/api.js";
import { ChaseCamera } from "./chase-camera.js";
import { Controls } from "./controls.js";
import { explain, isScriptError } from "./failures.js";
import { GridWalker } from "./grid-walker.js";
import * as hud from "./hud.js";
import { drawLabels } from "./labels.js";
import { Route } from "./route.js";
import { Sample } from "./sample.js";
import { View } from "./view.js";
import { Walker } from "./walker.js";

/** @import { Actor, Avatar, Client, Vec3 } from "../client/src/index.js" */
/** @import { Input } from "./controls.js" */
/** @import { Level } from "./level.js" */
/** @import { PathFinder } from "./route.js" */

/** In seconds. A fast screen must not exceed the server's limit on moves, and a stalled one must not leap ahead. */
const [SHORTEST_FRAME, LONGEST_FRAME] = [1 / 150, 0.25];
/** For the arrow keys, in radians a second. */
const TURN_SPEED = 2.2;
/** How long the player faces a shot. */
const AIM_SECONDS = 0.8;
/** A player who is this many of its heights below the level has fallen off it, and no script has brought it back. */
const LOST_DEPTH = 20;
/** The server puts a simulated player back from further down, so the page gives it this many seconds more. */
const RETURN_SECONDS = 3;
const NO_INPUT = { right: 0, forward: 0, up: 0, turn: 0 };

/** What the player does in a room, frame by frame. It assumes nothing about the room's script. */
export class Game {
  #client;
  #me;
  #level;
  #signal;
  #view;
  #route;
  #freeWalker;
  #gridWalker;
  /** Null on a flat map, whose camera the player does not control. */
  #chase;
  /** @type {Sample | undefined} Set once the room has said that it runs the sample. */
  #sample;
  /** For how many more seconds the player faces where the camera does. It starts so. */
  #aiming = AIM_SECONDS;
  /** Where the player was last drawn. */
  #feet;
  /** A player who has never stood would only fall again after a new start. */
  #hasStood = false;
  /** When the player was last above {@link LOST_DEPTH}, in ms. */
  #safeAt = performance.now();

  /**
   * @param {Client} client
   * @param {Avatar} me
   * @param {Level} level
   * @param {AbortSignal} signal ends it, so that another can take over the page
   */
  constructor(client, me, level, signal) {
    this.#signal = signal;
    this.#client = client;
    this.#me = me;
    this.#level = level;
    this.#feet = level.toScene(me.position);
    this.#view = new View(hud.canvas, level, me, signal);
    this.#chase = this.#view.camera instanceof ChaseCamera ? this.#view.camera : null;
    this.#route = new Route(level);
    this.#freeWalker = new Walker(me, level, this.#route);
    this.#gridWalker = level.cells && new GridWalker(me, level, this.#route, this.#view.obstacles, this.#report);
    // The server has moved the player, so the route starts in the wrong place.
    me.onCorrection(({ cause }) => cause !== "replayed" && this.#route.clear());
    this.#chase?.turn(-level.clearestYaw(me.position), 0);
    hud.showLevel(level);
  }

  /** A script may change the movement mode at any time. */
  get #walker() {
    return this.#gridWalker && this.#me.movesBy !== "intent" ? this.#gridWalker : this.#freeWalker;
  }

  run() {
    const controls = new Controls(hud.canvas, this.#level.isFlat, this.#signal, {
      click: (x, y) => this.#walkTo(this.#view.floorAt(x, y)).catch(this.#report),
      look: (right, down) => this.#chase?.turn(right, down),
      zoom: (factor) => this.#chase?.dolly(factor),
      shoot: () => this.#shoot().catch(this.#report),
      use: () => this.#sample?.workDoor(),
      // A hidden tab gets no frames, so it must stop now. Its connection needs no timer to stay alive.
      hide: () => {
        this.#route.clear();
        this.#walker.step(NO_INPUT, LONGEST_FRAME, 0, false);
      },
    });
    let last = performance.now();
    const frame = (/** @type {number} */ now) => {
      if (this.#signal.aborted) return;
      const seconds = Math.min((now - last) / 1000, LONGEST_FRAME);
      try {
        if (seconds >= SHORTEST_FRAME) {
          last = now;
          this.#move(controls.read(), seconds);
          this.#draw(seconds);
        }
        if (this.#hasFallenOff(now)) this.#startAgain();
        else if (!this.#me.gone) requestAnimationFrame(frame);
      } catch (error) {
        // Otherwise the picture would freeze with no explanation.
        hud.fail(explain(/** @type {Error} */ (error), null));
        throw error;
      }
    };
    requestAnimationFrame(frame);
  }

  /**
   * @param {Input} input
   * @param {number} seconds
   */
  #move(input, seconds) {
    this.#chase?.turn(input.turn * TURN_SPEED * seconds, 0);
    this.#aiming -= seconds;
    if (this.#client.status === "online") this.#walker.step(input, seconds, this.#view.camera.yaw, this.#aiming > 0);
    this.#hasStood ||= this.#me.grounded;
  }

  /** @param {number} seconds */
  #draw(seconds) {
    const [{ world }, level, view] = [this.#client, this.#level, this.#view];
    const actors = world.actors().map((actor) => ({ ...actor, position: this.#feetOf(actor) }));
    this.#feet = level.toScene(actors.find(({ mine }) => mine)?.position ?? this.#me.position);
    view.update(actors, world.obstacles(), this.#route.corners, seconds);
    if (world.properties.game === "sample") {
      this.#sample ??= new Sample(this.#client, level, view, this.#report, this.#signal);
      this.#sample.update(actors, this.#feet, seconds);
    }
    view.render(seconds);
    drawLabels(view, level, actors);
    hud.showScores(actors);
    hud.showPosition(this.#me, level);
  }

  /**
   * In a game made for Unreal, a player's position is its centre.
   *
   * @param {Actor} actor
   */
  #feetOf({ position, owner }) {
    const [{ limits }, { upAxis }] = [this.#me, this.#level.space];
    const lift = owner && limits?.origin === "center" && !this.#level.isFlat ? limits.height / 2 : 0;
    return /** @type {Vec3} */ (position.with(upAxis, position[upAxis] - lift));
  }

  /** @param {Vec3} goal */
  #walkTo(goal) {
    /** @type {PathFinder} */
    const overHttp = (from, to) => postJson(mapPath(this.#level.id, "path"), { start: from, goal: to, partial: true });
    return this.#route.plan(this.#walker.origin, goal, this.#sample?.findPath ?? overHttp);
  }

  async #shoot() {
    if (!this.#chase) return;
    const [level, view] = [this.#level, this.#view];
    const ray = new Ray(this.#chase.shoulder, this.#chase.getWorldDirection(new Vector3()));
    const end = ray.at(Math.min(view.distanceAlong(ray), this.#chase.far), new Vector3());
    this.#aiming = AIM_SECONDS;
    // From the chest. Along the line of sight, it would show only as a dot.
    view.trace(new Vector3(0, 0.6 * level.height, 0).add(this.#feet), end);
    if (await this.#me.shoot(level.fromScene(ray.origin), level.directionFromScene(ray.direction))) hud.showHit();
  }

  /** @param {number} now */
  #hasFallenOff(now) {
    const { bounds, height } = this.#level;
    if (this.#me.limits?.fly || this.#feet.y >= bounds.min.y - LOST_DEPTH * height) this.#safeAt = now;
    return now - this.#safeAt > (this.#me.movesBy === "intent" ? 1000 * RETURN_SECONDS : 0);
  }

  /** A client cannot teleport itself, but a new login is a new player. */
  #startAgain() {
    const title = "You fell off the level";
    if (this.#hasStood) {
      hud.notice(title, "Starting again…");
      location.reload();
    } else {
      hud.fail({ title, text: "There is no ground under the place where players start." });
      this.#client.close();
    }
  }

  #report = (/** @type {Error} */ error) => {
    // A lost connection has its own notice.
    if (this.#client.status !== "online" || this.#signal.aborted) return;
    const failure = explain(error, this.#client.room);
    if (isScriptError(error)) hud.warnOfScript(failure);
    else hud.toast(failure.text);
  };
}
