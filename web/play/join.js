// Connects, joins the room, and checks that it has a map to play on.
import { CitadelError, Client } from "../client/src/index.js";
import { getJson } from "../console/lib/api.js";
import { explain, scriptFailure } from "./failures.js";
import * as hud from "./hud.js";
import { checkMap, roomName } from "./map-choice.js";

/** @import { Listing } from "../console/lib/types.js" */
/** @import { ScriptError, Snapshot } from "../console/rooms/types.js" */

/** A client that has not yet connected. The game's port is not the page's, so the server says which it is. */
export async function newClient() {
  const { websocket } = await getJson("/v1/server");
  if (!websocket) throw new Error("This server has transport.websocket.enabled = false.");
  if (websocket.proxied && location.protocol === "https:") return new Client(`wss://${location.host}/ws`);
  return new Client(`${websocket.tls ? "wss" : "ws"}://${location.hostname}:${websocket.port}/`);
}

/** @param {Client} client */
export async function enterRoom(client) {
  /** @type {Listing} */
  const listing = await getJson("/v1/maps");
  const names = listing.maps.map(({ name }) => name);
  hud.offerMaps(names);
  const name = roomName(names);
  const room = await join(client, name);
  /** @type {{snapshot?: Snapshot | null}} */
  const { snapshot } = await getJson(`/v1/rooms/${room.id}`);
  const remark = checkMap(listing, name, room.map, snapshot);
  hud.showRoom(room);
  if (remark) hud.warn("map", remark);
  if (snapshot?.errors.some(({ level }) => level === "error")) hud.warnOfScript(scriptFailure(room));
}

/**
 * Says why the player is out of its room or its session. That can happen as early as its login.
 *
 * @param {Client} client
 */
export function showRemovals(client) {
  client.on("kicked", ({ reason }) => {
    hud.fail({ title: "You were removed from the room", text: reason || "The game gave no reason." });
  });
  client.on("room_closed", ({ reason }) => {
    hud.fail({ title: "The room has closed", text: reason || "The server has ended this game." });
  });
  client.on("close", (error) => error && hud.fail(explain(error, null), { replaces: true }));
  // A transfer that fails at its last step leaves the player in no room. The events above come first.
  const isStranded = () => client.status !== "closed" && !client.room;
  const stranded = { title: "You are in no room", text: "The game could not move you to the next one." };
  client.on("room", () => queueMicrotask(() => isStranded() && hud.fail(stranded)));
}

/** @param {Client} client */
export function showConnection(client) {
  client.on("status", (status) => {
    if (status === "reconnecting") hud.notice("Connection lost", "Trying to reconnect…");
    if (status === "online") hud.hideNotice();
  });
}

/**
 * @param {Client} client
 * @param {string} name
 */
async function join(client, name) {
  // A refusal does not say whether the script meant it, but a failure leaves a new error.
  const errorsBefore = await errorsOutsideRooms();
  try {
    await client.connect();
    return await client.join(name);
  } catch (error) {
    const isRefusal = error instanceof CitadelError && error.code === "refused";
    throw isRefusal && (await errorsOutsideRooms()) !== errorsBefore ? scriptFailure(null) : error;
  }
}

/** The script's errors that can refuse a join, as text to compare. */
async function errorsOutsideRooms() {
  /** @type {{errors: ScriptError[]}} */
  const { errors } = await getJson("/v1/script-errors");
  return JSON.stringify(errors.filter(({ level, where }) => level === "error" && where !== "room"));
}
