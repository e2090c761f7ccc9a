import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { it } from "node:test";
import { assertNear, connected, until } from "../support/clients.js";
import { script } from "../support/course.js";
import { startProxy } from "../support/proxy.js";

async function spectator(t, url, room = `course:${randomUUID()}`) {
  const client = await connected(t, url);
  await client.join(room);
  await client.world.watch();
  return client;
}

export default function (server) {
  it("draws a lift smoothly, with its rider on it, and starts afresh in the next room", async (t) => {
    const client = await spectator(t, server.url);
    const lift = await script(client, "add_obstacle", { center: [-6, 0, 0], size: [2, 0.2, 2] });
    const rider = await script(client, "spawn_actor", { position: [-6, 0.1, 0], solid: true, radius: 0.5, height: 2 });
    await until(() => client.world.obstacles().length && client.world.actors()[0]?.solid);
    assert.deepEqual(client.world.obstacles(), [
      { id: lift, shape: "box", center: [-600, 0, 0], size: [200, 20, 200], yaw: 0, moving: false },
    ]);
    assert.deepEqual(client.world.actors()[0].solid, { radius: 50, height: 200, lift: 0 });

    await script(client, "move_obstacle", lift, { center: [-6, 2, 0], yaw: 7, seconds: 1 });
    const gaps = [];
    await until(() => {
      const now = performance.now();
      const [{ center, moving, yaw }] = client.world.obstacles(now);
      const { position } = client.world.actors(now).find(({ id }) => id === rider);
      if (moving) gaps.push(Math.abs(position[1] - center[1] - 10));
      return yaw === 7;
    });
    // A snapshot that comes late holds the rider back for a moment.
    assert.ok(gaps.filter((gap) => gap < 1).length > gaps.length / 2, `${gaps}`);

    await client.join(`course_z:${randomUUID()}`);
    assert.deepEqual(client.world.obstacles(), []);
    await script(client, "add_obstacle", { center: [0, 0, 500], radius: 100, height: 30 });
    const [disc] = await until(() => client.world.obstacles().length && client.world.obstacles());
    assert.deepEqual([disc.shape, disc.size], ["cylinder", [200, 200, 30]]);
  });

  it("catches up with what changed while it had no connection", async (t) => {
    const room = `course:${randomUUID()}`;
    const proxy = await startProxy(t, server.url);
    const [away, there] = [await spectator(t, proxy.url, room), await spectator(t, server.url, room)];
    const add = () => script(there, "add_obstacle", { center: [0, 9, 0], size: [1, 1, 1] });
    const [gone, moved] = [await add(), await add()];
    await until(() => away.world.obstacles().length === 2);

    proxy.refusing = true;
    proxy.cut();
    await until(() => away.status !== "online");
    await script(there, "remove_obstacle", gone);
    await script(there, "move_obstacle", moved, { center: [3, 9, 0] });
    const added = await add();
    await until(() => there.world.obstacles().at(-1).id === added);
    proxy.refusing = false;

    await until(() => away.world.obstacles().at(-1).id === added && away.world.obstacles()[0].center[0] > 0);
    assert.deepEqual(
      away.world.obstacles().map(({ id }) => id),
      [moved, added],
    );
    assertNear(away.world.obstacles()[0].center, [300, 900, 0], 0);
  });
}
