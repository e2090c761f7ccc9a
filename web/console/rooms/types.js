/** What the HTTP API says of rooms. docs/operate/live-rooms.md describes the fields. */

/** @import { Link, Vec3 } from "../lib/types.js" */

/**
 * @typedef {object} Summary
 * @property {number} id
 * @property {string} name
 * @property {string} map
 * @property {string} mode
 * @property {number} players
 * @property {number} seats 0 for no limit
 * @property {boolean} listed
 * @property {boolean} open
 * @property {number} reserved
 * @property {Record<string, string | number | boolean>} metadata
 * @property {number} mean_tick_micros
 * @property {string} [node] only in a cluster
 */

/** @typedef {Record<string, string>} Properties */
/** @typedef {{ id: number, feet: Vec3, velocity: Vec3, radius: number, height: number, properties?: Properties }} Figure */
/** @typedef {{ id: number, user_id: string | null, suspended: boolean, avatar: Figure | null }} Player */

/**
 * @typedef {Figure & {
 *   archetype: number, state: string, patrolling: boolean, following: number | null, goal: Vec3 | null, path: Vec3[]
 * }} Npc
 */

/** @typedef {{ id: number, center: Vec3 } & ({ size: Vec3, yaw: number } | { radius: number, height: number })} Obstacle */
/** @typedef {{ player: number, reason: string, from: Vec3, to: Vec3, count: number, seconds_ago: number }} RefusedMove */

/**
 * @typedef {object} ScriptError
 * @property {"lobby" | "room" | "room_start" | "reload"} where
 * @property {number | null} room
 * @property {"error" | "warning"} level
 * @property {string} hook
 * @property {string} message
 * @property {string[]} traceback
 * @property {number} count
 * @property {string} last_at
 * @property {string} [node] only in a cluster
 */

/**
 * @typedef {object} Snapshot
 * @property {number} time in seconds
 * @property {"current" | "replaced" | "removed" | "none"} map_version
 * @property {number} units_per_meter
 * @property {Record<"players" | "npcs" | "obstacles" | "links", number>} totals
 * @property {Properties} [properties]
 * @property {Player[]} players
 * @property {Npc[]} npcs
 * @property {Obstacle[]} obstacles
 * @property {Link[]} links
 * @property {RefusedMove[]} refused_moves
 * @property {ScriptError[]} errors
 */

/**
 * @typedef {Summary & {
 *   status: "live" | "stale", tick_micros: number[], snapshot_age_ms: number | null, snapshot: Snapshot | null
 * }} Room
 */

export {};
