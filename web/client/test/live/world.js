// On the courtyard, players start at (112, 0, 528) in the stable, whose west wall is at x = 32.
import assert from "node:assert/strict";
import { it } from "node:test";
import { assertNear, connected, inRoom, until } from "../support/clients.js";
import { startProxy } from "../support/proxy.js";

const START = [112, 0, 528];
const BY_INPUTS = { archetype: 7 };

const seen = (client, id) => client.world.actors().find((actor) => actor.id === id);
const snapshots = (client, count) =>
  new Promise((resolve) => client.world.onSnapshot(() => --count === 0 && resolve()));

async function player(t, url, spawn, options) {
  const client = await inRoom(t, url, options);
  const me = await client.world.spawn({ position: START, ...spawn });
  const corrections = [];
  me.onCorrection((correction) => corrections.push(correction));
  return { client, me, corrections };
}

export default function (server) {
  it("shows one player's move to another, and forgets one who leaves", async (t) => {
    const { client, me, corrections } = await player(t, server.url, { archetype: 3 }, { room: "pair" });
    const { client: other } = await player(t, server.url, {}, { room: "pair" });
    me.moveTo([150, 0, 500], { rotation: [0, 0.6, 0, 0.8] });
    const shown = await until(() => seen(other, me.id)?.position[0] === 150 && seen(other, me.id));
    assert.deepEqual([shown.archetype, shown.owner, shown.mine], [3, client.id, false]);
    assertNear(shown.rotation, [0, 0.6, 0, 0.8], 0.002);
    assert.equal(other.world.actors().filter((actor) => actor.archetype === 1 && actor.owner === 0).length, 2);
    assert.deepEqual([me.movesBy, corrections], ["positions", []]);

    await client.leave();
    assert.deepEqual([me.gone, client.world.avatar, client.world.actors()], [true, null, []]);
    await until(() => !seen(other, me.id));
  });

  it("learns its height on a layered grid, though it always sends 0", async (t) => {
    const { client, me } = await player(t, server.url, {}, { room: "stairs:height" });
    for (const [x, y] of [
      [50, 18.75],
      [250, 25],
    ]) {
      await until(async () => {
        me.moveTo([x, 0, 50]);
        await snapshots(client, 1);
        return me.position[0] === x && me.position[1] === y;
      });
      me.moveTo([x, 0, 50]);
      assert.deepEqual(me.position, [x, y, 50]);
      await until(() => Math.abs(seen(client, me.id).position[1] - y) < 0.1);
    }
  });

  it("blends between snapshots, which come as deltas", async (t) => {
    const client = await connected(t, server.url);
    await client.world.watch();
    const id = await client.call("launch", [600, 0, -300]);
    await until(() => seen(client, id));
    // The server moves it 10 cm a step, so any other place is a blend.
    const xs = [];
    await until(() => {
      const { position, velocity } = seen(client, id);
      assertNear([position[2], ...velocity], [-position[0] / 2, 600, 0, -300], 0.2);
      assert.ok(position[0] >= (xs.at(-1) ?? 0));
      xs.push(position[0]);
      return xs.filter((x) => Math.abs((x % 10) - 5) < 3).length > 20;
    });
    await client.call("despawn", id);
    await until(() => !seen(client, id));
  });

  it("takes back a reported move through a wall, softly, and follows a teleport at once", async (t) => {
    const { client, me, corrections } = await player(t, server.url);
    let drawn;
    me.onCorrection(() => (drawn = seen(client, me.id).position));
    me.moveTo([10, 0, 528]);
    await until(() => drawn);
    assert.deepEqual(corrections[0], { cause: "refused", from: [10, 0, 528], to: START });
    assert.ok(drawn[0] < 111);
    await until(() => seen(client, me.id).position[0] > 111.9);

    await client.call("place", [100, 0, 400]);
    await until(() => corrections.at(-1).cause === "placed");
    assert.deepEqual(
      [me.position, drawn],
      [
        [100, 0, 400],
        [100, 0, 400],
      ],
    );
  });

  it("replays the inputs that the server has not had, so that lag corrects nothing", async (t) => {
    const proxy = await startProxy(t, server.url);
    const { client, me, corrections } = await player(t, proxy.url, BY_INPUTS);
    assert.equal(me.movesBy, "inputs");
    assert.throws(() => me.moveTo(START), { code: "state" });
    me.move([100, 0, 0], 0.05);
    await client.call("where");
    proxy.up = "hold";
    me.move([100, 0, -40], 0.35);
    await snapshots(client, 3);
    assertNear(me.position, [152, 0, 514], 1e-9);
    proxy.release();
    assertNear(await client.call("where"), [152, 0, 514], 0.01);
    await snapshots(client, 2);
    assert.deepEqual(corrections, []);
  });

  it("replays later inputs on top of a refused one", async (t) => {
    const proxy = await startProxy(t, server.url);
    const { client, me, corrections } = await player(t, proxy.url, BY_INPUTS);
    const onlooker = await inRoom(t, server.url, { room: client.room.id });
    await onlooker.world.watch();
    proxy.down = "hold";
    me.move([-1000, 0, 0], 0.1);
    await snapshots(onlooker, 3);
    proxy.up = "hold";
    me.move([0, 0, -100], 0.1);
    assertNear(me.position, [12, 0, 518], 0.01);
    proxy.release();
    await until(() => corrections.length > 0);
    assertNear(corrections[0].to, [112, 0, 518], 0.01);
    assertNear(me.position, [112, 0, 518], 0.01);
  });

  for (const spawn of [{}, BY_INPUTS]) {
    it(`agrees with the server after losing moves with a connection, as archetype ${spawn.archetype ?? 0}`, async (t) => {
      const proxy = await startProxy(t, server.url);
      const { client, me } = await player(t, proxy.url, spawn);
      proxy.up = "lose";
      me.move([100, 0, 0], 0.2);
      await snapshots(client, 1);
      proxy.cut();
      await until(() => proxy.connections === 2 && client.status === "online");
      await snapshots(client, 2);
      const x = me.movesBy === "inputs" ? 112 : 132;
      assertNear(me.position, [x, 0, 528], 0.01);
      me.move([0, 0, -100], 0.1);
      assertNear(await client.call("where"), [x, 0, 518], 0.01);
    });
  }

  it("gets a new avatar in each room, and brings one along from no room", async (t) => {
    const client = await connected(t, server.url);
    let me = await client.world.spawn(BY_INPUTS);
    for (const room of ["first", "second"]) {
      me.move([0, 0, 0], 0);
      await client.join(room);
      assert.ok(me.gone);
      me = await client.world.spawn(BY_INPUTS);
      me.move([50, 0, 0], 0.1);
      assertNear(await client.call("where"), [117, 0, 528], 0.01);
      await snapshots(client, 2);
      assertNear(me.position, [117, 0, 528], 0.01);
      assert.equal(await client.world.spawn(), me);
    }
  });
}
