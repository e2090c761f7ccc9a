// What the page makes of an actor. Its properties come from any script, so each may be missing or of another type.
import { shortId } from "../console/lib/format.js";

/** @import { Actor } from "../client/src/index.js" */

const PLAYER_COLOURS = ["#5ad1ff", "#7dea8c", "#e79bff", "#ffa9c6", "#a9b4ff", "#63f0d5"];
/** By archetype. */
const NPC_COLOURS = ["#e8a33d", "#d8453c", "#a868d8", "#c9c25a", "#b87a56"];
const USUAL_HEALTH = 100;

/**
 * @param {Actor} actor
 * @param {string} key
 */
export function numberOf({ properties }, key) {
  const value = properties[key];
  return typeof value === "number" ? value : undefined;
}

/**
 * Empty for an NPC that has no `name`.
 *
 * @param {Actor} actor
 */
export function nameOf({ mine, owner, properties: { name } }) {
  if (mine) return "You";
  if (typeof name === "string") return name;
  return owner ? `Player ${shortId(owner)}` : "";
}

/** @param {Actor} actor */
export function colourOf({ id, owner, archetype }) {
  return owner ? PLAYER_COLOURS[(id - 1) % PLAYER_COLOURS.length] : NPC_COLOURS[(archetype ?? 0) % NPC_COLOURS.length];
}

/**
 * From 0 to 1, or undefined for an actor that has no `health`.
 *
 * @param {Actor} actor
 */
export function healthOf(actor) {
  const health = numberOf(actor, "health");
  if (health === undefined) return undefined;
  return Math.min(1, Math.max(0, health / (numberOf(actor, "max_health") || USUAL_HEALTH)));
}

/** @param {Actor} actor */
export const isGuard = (actor) => numberOf(actor, "sight") !== undefined;
