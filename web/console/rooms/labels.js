import { number, shortId } from "../lib/format.js";

/** @import { Npc, Player, Summary } from "./types.js" */

/** The id of a room's first NPC. Avatars have lower ones. */
const FIRST_NPC = 0x40000000;
const TROUBLES = ["stuck", "unreachable", "buried", "off_mesh"];

/** @type {Record<string, string>} */
const REASONS = {
  wall: "through a wall",
  obstacle: "through an obstacle",
  actor: "through a solid actor",
  unsupported: "in the air for too long, or too high",
  too_fast: "too fast",
  invalid: "not a place",
};

/** @param {Player} player */
export function playerName(player) {
  return player.user_id ?? `Player ${shortId(player.id)}`;
}

/** @param {Npc} npc */
export function npcName(npc) {
  return `NPC ${npc.id - FIRST_NPC + 1}`;
}

/** @param {Npc} npc */
export function isInTrouble(npc) {
  return TROUBLES.includes(npc.state);
}

/** @param {Npc} npc */
export function activity(npc) {
  const isRoutine = ["walking", "idle", "planning"].includes(npc.state);
  if (isRoutine && npc.following !== null) return "following";
  return isRoutine && npc.patrolling ? "on patrol" : npc.state.replace("_", " ");
}

/** @param {string} reason for which a move was refused */
export function refusal(reason) {
  return REASONS[reason] ?? reason;
}

/** @param {Summary} room */
export function occupancy(room) {
  return room.seats === 0 ? number(room.players) : `${number(room.players)} / ${number(room.seats)}`;
}

/** @param {number} micros */
export function millis(micros) {
  return `${(micros / 1000).toFixed(micros < 10_000 ? 2 : 0)} ms`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 120) return `${Math.floor(seconds)} s`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}
