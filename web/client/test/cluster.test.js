import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { it } from "node:test";
import WebSocket from "ws";
import { assertNear, connected, inRoom, lua, newClient, record, until } from "./support/clients.js";
import { steer } from "./support/play.js";
import { startProxy } from "./support/proxy.js";
import { startRedis, startServer, tokenFor } from "./support/server.js";

it("against two nodes", async (t) => {
  const redis = await startRedis();
  if (!redis) return t.skip("redis-server is not installed");
  // The far node's public address is a proxy's, which the tests can shut.
  const door = await startProxy(t);
  const settings = `cluster.redis_url = "${redis.url}"\ncluster.lease_ms = 1500\ncluster.drain_ms = 0\n`;
  const [near, far] = await Promise.all([
    startServer(settings),
    startServer(`${settings}cluster.public_url = "${door.url}"`),
  ]);
  t.after(() => Promise.all([near.stop("SIGKILL"), far.stop("SIGKILL")]).then(redis.stop));
  door.target = far.url;

  /** A room on the far node, and its creator, who is forwarded there. */
  function farRoom(t) {
    return until(async () => {
      const [host, name] = [await connected(t, near.url), randomUUID()];
      // A new Redis grants no name at first.
      if (!(await host.join(name).catch(() => null))) return host.close();
      return (await host.call("citadel.locate", { name })).url && { host, name };
    });
  }

  const { host, name } = await farRoom(t);

  await t.test("gets properties and the results of shots while it is forwarded", async (t) => {
    const client = await inRoom(t, near.url, { room: name });
    const me = await client.world.spawn();
    await client.call("lua", ['citadel.set_player_property(me, "gold", 5, {owner_only = true})']);
    await until(() => client.world.actors().find((actor) => actor.mine).properties.gold === 5);
    assert.equal(await me.shoot(me.position, [0, 1, 0]), null);
  });

  await t.test("is transferred to a room on the other node, and kicked from it", async (t) => {
    const client = await connected(t, near.url);
    const events = record(client);
    await client.world.watch();

    assert.equal(await lua(client, `return citadel.transfer(me, "${name}")`), true);
    const me = await client.world.spawn();
    await lua(host, `return citadel.kick(${client.id}, "enough")`);

    await until(() => me.gone);
    assert.deepEqual(events[1], ["transferred", { from: null, to: host.room }]);
    assert.deepEqual(events[3], ["kicked", { room: host.room, reason: "enough" }]);
  });

  await t.test("steers a simulated player through the node that forwards it", async (t) => {
    const client = await connected(t, near.url);
    await client.join(name);
    await client.rpc("simulate");
    const me = await client.world.spawn();
    const start = me.position;

    await steer(me, {}, () => me.predicting);
    await steer(me, { direction: [1, 0, 0] }, 20);
    await steer(me, {}, 60);

    assert.ok(me.position[0] > start[0] + 10);
    assertNear(await client.call("where"), me.position, 0.1);
  });

  await t.test("is told of obstacles and solid actors while it is forwarded, and after a resume", async (t) => {
    const proxy = await startProxy(t, near.url);
    const client = await connected(t, proxy.url);
    await client.join(name);
    const lua = (code) => host.call("lua", [code]);
    const lift = await lua("return citadel.add_obstacle{center = {0, 900, 0}, size = {1, 1, 1}}");
    const boss = await lua("return citadel.spawn_actor{solid = true}");
    const seen = () => client.world.obstacles().find(({ id }) => id === lift);

    await client.world.watch();
    await until(() => seen() && client.world.actors().find(({ id }) => id === boss)?.solid);
    await lua(`return citadel.move_obstacle(${lift}, {yaw = 2, seconds = 1})`);
    await until(() => seen().moving);
    await until(() => seen().yaw === 2);

    proxy.refusing = true;
    proxy.cut();
    await until(() => client.status !== "online");
    await lua(`return citadel.move_obstacle(${lift}, {yaw = 3})`);
    proxy.refusing = false;
    await until(() => seen()?.yaw === 3);
    await lua(`citadel.despawn_actor(${boss}) return citadel.remove_obstacle(${lift})`);
    await until(() => !seen());
  });

  await t.test("moves to the room's node, with what it sent meanwhile and its subscription", async (t) => {
    const client = await connected(t, near.url, { direct: true, token: tokenFor("ann") });
    const [before, events] = [client.id, []];
    await client.world.watch();
    client.on("move", (url) => events.push(url));
    client.on("status", (status) => events.push(status));

    const [room, level] = await Promise.all([client.join(name), client.call("level")]);

    assert.deepEqual([room, events, client.url, client.userId], [host.room, [door.url], door.url, "ann"]);
    assert.deepEqual(level, await host.call("level"));
    assert.notEqual(client.id, before);
    await host.world.spawn();
    await until(() => client.world.actors().some((actor) => actor.id === host.world.avatar.id));
    await client.world.spawn();
    await until(() => host.world.actors().some((actor) => actor.owner === client.id));
    assert.equal(await client.rpc("whoami").then((body) => body.text()), String(client.id));

    const id = client.id;
    door.cut();
    assert.equal(await client.call("echo", 5), 5);
    door.refusing = true;
    t.after(() => (door.refusing = false));
    door.cut();
    assert.equal(await client.call("echo", 6), 6, "a resume by way of the first address");
    assert.deepEqual([client.id, client.room], [id, room]);
  });

  await t.test("stays in its room and session when the other node refuses it", async (t) => {
    const client = await inRoom(t, near.url, { direct: true, token: tokenFor("banned") });
    const before = [client.id, client.room, client.url];
    await assert.rejects(client.join(host.room.id), { code: "refused", message: /join refused/ });
    assert.deepEqual([client.id, client.room, client.url], before);
    assert.equal(await client.call("echo", 5), 5);
  });

  await t.test("is forwarded when the node cannot be reached", async (t) => {
    const client = await connected(t, near.url, { direct: true });
    door.refusing = true;
    t.after(() => (door.refusing = false));
    const [room, level] = await Promise.all([client.join(name), client.call("level")]);
    assert.deepEqual([room, level, client.url], [host.room, await host.call("level"), near.url]);
  });

  await t.test("never goes from wss to ws", async (t) => {
    const dialled = [];
    class BehindTls extends WebSocket {
      constructor(url) {
        super(url.replace("wss:", "ws:"));
        dialled.push(url);
      }
    }
    const secure = near.url.replace("ws:", "wss:");
    const client = newClient(t, secure, { direct: true, WebSocket: BehindTls });
    await client.connect();
    assert.deepEqual([await client.join(name), dialled], [host.room, [secure]]);
  });

  await t.test("plays on at its first address when its node is killed", async (t) => {
    const client = await inRoom(t, near.url, { room: name, direct: true });
    const lostRoom = client.room.id;
    await client.world.spawn();
    const waiting = assert.rejects(client.rpc("ignored", "ignored", { timeout: 20_000 }), { code: "lost" });

    await far.stop("SIGKILL");

    await waiting;
    await until(() => client.room === null && host.room === null);
    for (const each of [client, host]) {
      assert.notEqual((await each.join(name)).id, lostRoom);
      await each.world.spawn();
    }
    assert.deepEqual([client.url, client.status, client.room], [near.url, "online", host.room]);
    await until(() => client.world.actors().some((actor) => actor.owner === host.id));
    await until(() => host.world.actors().some((actor) => actor.owner === client.id));
  });
});
