// Three bots that play one raid as a party. One of them stands idle, and is voted out.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import WebSocket from "ws";
import { Client } from "../../web/client/src/index.js";

const FRAME_MS = 16;
const CM_PER_METRE = 100;
const CORNER_REACH_CM = 30;

/** @typedef {{server: string, backend: string}} Addresses */

/**
 * Gets a token from the backend, and logs in with it.
 *
 * @param {Addresses} addresses
 * @param {string} user
 */
export async function logIn({ server, backend }, user) {
  const answer = await fetch(`${backend}/login`, { method: "POST", body: JSON.stringify({ user }) });
  const { token } = /** @type {{token: string}} */ (await answer.json());
  const client = new Client(server, { token, WebSocket });
  await client.connect();
  return client;
}

/**
 * The next event of that name. Ask for it before the step that causes it.
 *
 * @template {"kicked" | "room_closed" | "transferred"} Name
 * @param {Client} client
 * @param {Name} name
 * @returns {Promise<import("../../web/client/src/rooms.js").RoomEvents[Name]>}
 */
function next(client, name) {
  return new Promise((resolve) => client.on(name, resolve));
}

/**
 * Spawns the client's avatar, and waits for the level's loot and way out, which are in metres.
 *
 * @param {Client} client
 */
async function arrive(client) {
  await client.world.spawn();
  while (!client.world.properties.way_out) await sleep(FRAME_MS);
  return /** @type {{loot: number[][], way_out: number[]}} */ (client.world.properties);
}

/**
 * Walks along the server's path to a point. It stops early if the client is moved out of the room.
 *
 * @param {Client} client
 * @param {number[]} goal in metres
 */
async function walk(client, goal) {
  const { avatar } = client.world;
  /** @type {number[][]} */
  const corners = await client.call("route", goal);
  for (const corner of corners) {
    while (avatar && client.world.avatar === avatar) {
      const [x, , z] = corner.map((metres, axis) => metres * CM_PER_METRE - avatar.position[axis]);
      const distance = Math.hypot(x, z);
      const isThere = distance < CORNER_REACH_CM;
      avatar.steer({ direction: isThere ? [0, 0, 0] : [x / distance, 0, z / distance] }, FRAME_MS / 1000);
      await sleep(FRAME_MS);
      if (isThere) break;
    }
  }
}

/**
 * @param {Addresses} addresses
 * @param {(line: string) => void} say
 */
export async function playRaid(addresses, say) {
  const party = await Promise.all(["ann", "bob", "cal"].map((user) => logIn(addresses, user)));
  const [ann, bob, cal] = party;
  try {
    const code = randomUUID();
    await Promise.all(party.map((client) => client.match({ mode: "raid", party: code, partySize: 3 })));
    say(`the party is in the ${ann.room?.map}, in ${new Set(party.map((client) => client.room?.id)).size} room`);

    const votedOut = next(cal, "kicked");
    await Promise.all([ann.call("vote_kick", "cal"), bob.call("vote_kick", "cal")]);
    say(`cal is kicked: ${(await votedOut).reason}`);

    const [depot] = await Promise.all([arrive(ann), arrive(bob)]);
    const [north, west, south] = depot.loot;
    await Promise.all([walk(ann, north).then(() => walk(ann, west)), walk(bob, south)]);
    const transfers = [next(ann, "transferred"), next(bob, "transferred")];
    await Promise.all([walk(bob, depot.way_out), ...transfers]);
    say(`the portal leads to the ${ann.room?.map}`);

    const [vault] = await Promise.all([arrive(ann), arrive(bob)]);
    await walk(ann, vault.loot[0]);
    const [out] = await Promise.all([next(ann, "kicked"), walk(ann, vault.way_out)]);
    say(`ann: ${out.reason}`);
    const [over] = await Promise.all([next(bob, "room_closed"), walk(bob, vault.way_out)]);
    say(`bob: ${over.reason}`);

    await ann.call("give", { to: "bob", item: "battery" });
    /** @type {{user: string, score: number}[]} */
    const leaders = await cal.call("leaders");
    say(`the leaders: ${leaders.map(({ user, score }) => `${user} ${score}`).join(", ")}`);
  } finally {
    party.forEach((client) => client.close());
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await playRaid({ server: "ws://127.0.0.1:7352", backend: "http://127.0.0.1:9000" }, console.log);
}
