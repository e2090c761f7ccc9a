import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { it } from "node:test";
import { assertNear, inRoom, until } from "../support/clients.js";
import { startProxy } from "../support/proxy.js";

const seen = (client, id) => client.world.actors().find((actor) => actor.id === id);
const lua = (client, code) => client.call("lua", [code]);

export default function (server) {
  it("reads every kind of value, and keeps every key as data", async (t) => {
    const client = await inRoom(t, server.url);
    await client.world.watch();
    await lua(
      client,
      `citadel.set_property("room", "__proto__", {polluted = true})
      citadel.set_property("room", "all", {
        list = {1, -2.5, "é", false}, empty = {}, map = citadel.json.decode("{}"), bytes = "\\xff\\0", big = -(1 << 53),
        mixed = {"a", [5] = "b", __proto__ = {constructor = 1}}})`,
    );
    const { bytes, mixed, ...rest } = await until(() => client.world.properties.all);
    assert.deepEqual(rest, { list: [1, -2.5, "é", false], empty: [], map: {}, big: -(2 ** 53) });
    assert.deepEqual(bytes, new Uint8Array([255, 0]));
    assert.deepEqual(mixed, JSON.parse('{"1": "a", "5": "b", "__proto__": {"constructor": 1}}'));
    assert.deepEqual(Object.getOwnPropertyDescriptor(client.world.properties, "__proto__").value, { polluted: true });
    assert.deepEqual([client.world.properties.polluted, {}.polluted], [undefined, undefined]);
    assert.throws(() => rest.list.push(1), TypeError);
  });

  it("reports changes, and draws a despawned actor with its last values", async (t) => {
    const client = await inRoom(t, server.url);
    await client.world.spawn();
    const changes = [];
    client.world.onProperty(
      ({ actor, key, value, previous }) => key === "hp" && changes.push([actor, value, previous]),
    );
    const id = await lua(
      client,
      `citadel.set_interest{}
      local id = citadel.spawn_actor{} citadel.set_property(id, "hp", 9) return id`,
    );
    assert.deepEqual((await until(() => seen(client, id))).properties, { hp: 9 });

    await lua(client, `citadel.set_property(${id}, "hp", nil)`);
    await until(() => changes.length === 2);
    let drawn;
    client.world.onProperty(() => (drawn ??= seen(client, id)));
    await lua(client, `citadel.set_property(${id}, "hp", 0) citadel.despawn_actor(${id})`);

    assert.deepEqual(drawn.properties, { hp: 0 });
    assert.deepEqual(changes, [
      [id, 9, undefined],
      [id, undefined, 9],
      [id, 0, undefined],
    ]);
  });

  it("catches up after a resume, and starts afresh in the next room", async (t) => {
    const [proxy, room] = [await startProxy(t, server.url), randomUUID()];
    const [client, other] = [await inRoom(t, proxy.url, { room }), await inRoom(t, server.url, { room })];
    const me = await client.world.spawn();
    proxy.down = "lose";
    await other.world.watch();
    await lua(other, `citadel.set_property("room", "turn", 1)`);
    await until(() => other.world.properties.turn === 1);
    proxy.cut();
    await lua(other, `citadel.set_property(${me.id}, "gold", 5, {owner_only = true})`);
    await until(() => client.world.properties.turn === 1 && seen(client, me.id).properties.gold === 5);

    await client.join(randomUUID());
    assert.equal(client.world.properties.turn, undefined);
    await lua(client, `citadel.set_property("room", "turn", 2)`);
    await until(() => client.world.properties.turn === 2);
  });

  for (const movement of ["reported", "simulated"]) {
    it(`stays turned by the script, and is not moved by that, as a ${movement} player`, async (t) => {
      const client = await inRoom(t, server.url);
      await lua(client, `citadel.set_player_limits{movement = "${movement}"}`);
      const me = await client.world.spawn();
      const causes = [];
      me.onCorrection(({ cause }) => causes.push(cause));
      await lua(client, `citadel.set_rotation(${me.id}, {0, 0.6, 0, 0.8})`);
      me.steer({ direction: [0, 0, 0] }, 0.05);

      assertNear(seen(client, me.id).rotation, [0, 0.6, 0, 0.8], 1e-6);
      assertNear(await lua(client, `return citadel.actor(${me.id}).rotation`), [0, 0.6, 0, 0.8], 1e-6);
      assert.deepEqual(causes, []);
    });
  }

  it("hits a moving target where it is drawn, with 75 ms of delay each way", async (t) => {
    const proxy = await startProxy(t, server.url, { delay: () => 75 });
    const client = await inRoom(t, proxy.url);
    const me = await client.world.spawn();
    const [x, y, z] = me.position;
    // It crosses its own width in 40 ms.
    const id = await lua(
      client,
      `citadel.set_player_limits{rewind = 1} citadel.set_interest{}
      local id = citadel.spawn_actor{radius = 1}
      citadel.move_actor(id, {${x - 40}, ${y}, ${z - 30}}, {0, 0, 50})
      return id`,
    );
    const { position } = await until(() => seen(client, id)?.position[2] > z - 20 && seen(client, id));
    const aimAt = (ahead) => me.shoot([x, y + 1, z], [position[0] - x, 0, position[2] + ahead - z]);
    const [hit, miss] = await Promise.all([aimAt(0), aimAt(5)]);

    assert.equal(hit.actor, id);
    assertNear(hit.point, [position[0], y + 1, position[2]], 1.2);
    assert.equal(miss, null);
    assert.throws(() => me.shoot([0, 0], [1, 0, 0]), TypeError);
    await client.leave();
    assert.equal(await aimAt(0), null);
  });
}
