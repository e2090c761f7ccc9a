import { MathUtils, Quaternion, Vector3 } from "three";
import { colourOf, healthOf, isGuard } from "./appearance.js";
import { RADIUS } from "./level.js";
import { discard, Figure } from "./models.js";
import { Pool } from "./pool.js";

/** @import { Scene } from "three" */
/** @import { Actor } from "../client/src/index.js" */
/** @import { Level } from "./level.js" */

/** @typedef {{figure: Figure, health: number, flash: number, phase: number, swing: number, rise: number}} Drawn */

/** Where a walker is drawn on a layered grid, in its own heights above the floor. Under a bridge, its head shows. */
const [UNDER_BRIDGE, OVER_LEDGE] = [-0.75, 0.6];
/** From above, a slim figure would be hard to see. */
const FLAT_GIRTH = 1.35;

/** Draws each actor as a person. */
export class Figures {
  #scene;
  #level;
  #sizeOf;
  /** @type {Pool<Actor, Drawn>} */
  #drawn = new Pool(
    (actor) => this.#add(actor),
    ({ figure }) => discard(figure),
  );

  /**
   * @param {Scene} scene
   * @param {Level} level
   * @param {(actor: Actor) => {radius: number, height: number}} sizeOf
   */
  constructor(scene, level, sizeOf) {
    this.#sizeOf = sizeOf;
    this.#scene = scene;
    this.#level = level;
  }

  /**
   * @param {Actor[]} actors
   * @param {Vector3} eye where the camera is
   * @param {number} seconds since the last call
   */
  draw(actors, eye, seconds) {
    // An actor's colour depends on its owner, which a snapshot may not yet have.
    const known = actors.filter(({ owner }) => owner !== null);
    for (const [actor, drawn] of this.#drawn.sync(known)) this.#update(drawn, actor, eye, seconds);
  }

  /** @param {Actor} actor */
  #add(actor) {
    const figure = new Figure(colourOf(actor), this.#level.height, isGuard(actor));
    figure.rotation.y = this.#heading(actor) ?? 0;
    this.#scene.add(figure);
    return { figure, health: healthOf(actor) ?? 1, flash: 0, phase: 0, swing: 0, rise: 0 };
  }

  /**
   * @param {Drawn} drawn
   * @param {Actor} actor
   * @param {Vector3} eye
   * @param {number} seconds
   */
  #update(drawn, actor, eye, seconds) {
    const [{ figure }, level] = [drawn, this.#level];
    figure.position.copy(level.toScene(actor.position));
    const { radius, height } = this.#sizeOf(actor);
    const girth = (radius / RADIUS) * (level.isFlat ? FLAT_GIRTH : 1);
    figure.scale.set(girth, height / level.height, girth);
    if (level.cells) {
      const at = level.toMap(actor.position);
      const rise = level.cells.isUnderBridge(at) ? UNDER_BRIDGE : level.cells.at(at)?.ledge ? OVER_LEDGE : 0;
      figure.position.y = drawn.rise = MathUtils.damp(drawn.rise, rise * level.height, 25, seconds);
    }
    // From inside, a figure would fill the view.
    figure.visible = eye.distanceTo(figure.position.clone().setY(figure.position.y + 0.8 * height)) > 4.5 * radius;

    const turn = (this.#heading(actor) ?? figure.rotation.y) - figure.rotation.y;
    figure.rotation.y += MathUtils.damp(0, Math.atan2(Math.sin(turn), Math.cos(turn)), 14, seconds);

    // In its own heights a second.
    const pace = (this.#velocity(actor).length() * level.perCentimetre) / height;
    const health = healthOf(actor) ?? 1;
    drawn.flash = health < drawn.health ? 1 : MathUtils.damp(drawn.flash, 0, 8, seconds);
    drawn.health = health;
    drawn.phase += Math.min(5 + 2.5 * pace, 16) * seconds;
    drawn.swing = MathUtils.damp(drawn.swing, Math.min(0.45 * pace, 0.8), 12, seconds);
    figure.pose(drawn.swing * Math.sin(drawn.phase), drawn.flash);
  }

  /** @param {Actor} actor */
  #velocity(actor) {
    return this.#level.directionToScene(actor.velocity).setY(0);
  }

  /**
   * About the scene's Y, from +Z. An actor that has never been turned faces the way that it goes.
   *
   * @param {Actor} actor
   */
  #heading(actor) {
    const level = this.#level;
    const front = level.map.up === "z" ? new Vector3(1, 0, 0) : new Vector3(0, 0, 1);
    const turned = level.directionToScene(front.applyQuaternion(new Quaternion(...actor.rotation)).toArray());
    const { x, z } = Math.abs(actor.rotation[3]) < 1 - 1e-6 ? turned : this.#velocity(actor);
    return x || z ? Math.atan2(x, z) : undefined;
  }
}
