import { getJson, poll } from "./api.js";

/**
 * What the HTTP API says of the nodes. docs/reference/http-api.md describes the fields.
 * @typedef {object} ClusterNode
 * @property {string} id
 * @property {"ready" | "draining" | "claiming" | "silent" | "cut_off"} state
 * @property {boolean | null} lease_held
 * @property {number} rooms
 * @property {number} players
 * @property {number | null} connections
 * @property {boolean | null} full
 * @property {string} version
 * @property {string | null} public_url
 */

/** @typedef {{ map: string, versions: { hash: string, nodes: string[] }[] }} Mismatch */

/**
 * @typedef {object} Cluster
 * @property {string | null} name null for a server that runs alone
 * @property {string} node the one that answered
 * @property {ClusterNode[]} nodes
 * @property {Mismatch[]} map_mismatches
 */

const POLL_MILLIS = 1500;

/**
 * Calls the listener with the maps that differ between nodes, whenever those change.
 * @param {(mismatches: Mismatch[]) => unknown} listener
 * @param {AbortSignal} signal
 */
export function followMismatches(listener, signal) {
  let known = "[]";
  async function refresh() {
    /** @type {Cluster | null} The top bar reports a server that does not answer. */
    const cluster = await getJson("/v1/cluster", signal).catch(() => null);
    if (!cluster || JSON.stringify(cluster.map_mismatches) === known) return;
    known = JSON.stringify(cluster.map_mismatches);
    listener(cluster.map_mismatches);
  }
  poll(refresh, POLL_MILLIS, signal);
}

/** @param {Mismatch} mismatch */
export function describeMismatch({ versions }) {
  const places = versions.map(({ hash, nodes }) => `${hash.slice(0, 8)} on ${nodes.join(", ")}`);
  return `The nodes have different versions of this map: ${places.join("; ")}. A room gets that of its node.`;
}
