// Plays any room: it joins, loads the room's map, and runs the game. It follows a transfer to another room.
import { mapPath, postJson } from "../console/lib/api.js";
import { explain } from "./failures.js";
import { Game } from "./game.js";
import * as hud from "./hud.js";
import { enterRoom, newClient, showConnection, showRemovals } from "./join.js";
import { Level } from "./level.js";

/** @import { Client } from "../client/src/index.js" */

async function play() {
  const client = await newClient();
  const giveUp = (/** @type {Error} */ error) => {
    hud.fail(explain(error, client.room));
    client.close();
  };
  let inRoom = new AbortController();
  const start = () => {
    inRoom.abort();
    const { signal } = (inRoom = new AbortController());
    playRoom(client, signal).catch((error) => signal.aborted || giveUp(error));
  };
  showRemovals(client);
  try {
    await enterRoom(client);
  } catch (error) {
    return giveUp(/** @type {Error} */ (error));
  }
  showConnection(client);
  client.on("transferred", ({ to }) => {
    hud.notice("On your way", `The game has moved you to ${to.map}.`);
    start();
  });
  start();
}

/**
 * @param {Client} client
 * @param {AbortSignal} signal says that the player has been moved to another room
 */
async function playRoom(client, signal) {
  const room = client.room;
  if (!room) return;
  hud.showRoom(room);
  const level = await Level.load(room);
  // This place counts only if the map has no spawn marker and the script does not place the player.
  const { point } = await postJson(mapPath(level.id, "random_point"), {});
  signal.throwIfAborted();
  client.world.setGeometry(level.geometry);
  const me = await client.world.spawn({ position: point ? level.toCentimetres(point) : level.overMiddle });
  signal.throwIfAborted();
  new Game(client, me, level, signal).run();
  hud.hideNotice();
}

play().catch((error) => hud.fail(explain(error, null)));
