// Plays any room: it joins, loads the room's map, and runs the game until the room or the connection ends.
import { mapPath, postJson } from "../console/lib/api.js";
import { explain } from "./failures.js";
import { Game } from "./game.js";
import * as hud from "./hud.js";
import { enterRoom, newClient, showConnection } from "./join.js";
import { Level } from "./level.js";

async function play() {
  const client = await newClient();
  try {
    const level = await Level.load(await enterRoom(client));
    client.world.setGeometry(level.geometry);
    // This place counts only if the map has no spawn marker and the script does not place the player.
    const { point } = await postJson(mapPath(level.id, "random_point"), {});
    const position = point ? level.toCentimetres(point) : level.overMiddle;
    const me = await client.world.spawn({ position });
    new Game(client, me, level).run();
    showConnection(client);
    hud.hideNotice();
  } catch (error) {
    const failure = explain(/** @type {Error} */ (error), client.room);
    client.close();
    throw failure;
  }
}

play().catch((error) => hud.fail(explain(error, null)));
