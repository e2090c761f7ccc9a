// The role and look of each actor, for the scene and for its labels.
import { shortId } from "../console/lib/format.js";

/** @import { Actor } from "../client/src/index.js" */
/** @import { Level } from "./level.js" */

const GUARD = 1;
const COLOURS = ["#5ad1ff", "#7dea8c", "#e79bff", "#ffa9c6", "#a9b4ff", "#63f0d5"];

/** @param {Actor} actor */
export const isGuard = (actor) => actor.owner === 0 && actor.archetype === GUARD;

/**
 * @param {Actor} actor
 * @param {Level} level
 */
export const isChasing = (actor, level) => isGuard(actor) && Math.hypot(...actor.velocity) > level.rules.chase_speed;

/** @param {Actor} player */
export const nameOf = (player) => (player.mine ? "You" : `Player ${shortId(player.owner ?? 0)}`);

/** @param {Actor} player */
export const colourOf = (player) => COLOURS[(player.id - 1) % COLOURS.length];
