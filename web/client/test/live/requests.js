import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { it } from "node:test";
import { Client } from "../../src/index.js";
import { connected, inRoom, newClient, until } from "../support/clients.js";
import { startProxy } from "../support/proxy.js";
import { tokenFor } from "../support/server.js";

export default function (server) {
  it("logs in as a guest or by token, and hears what is sent at login", async (t) => {
    for (const [token, userId] of [
      [undefined, null],
      [tokenFor("zoë"), "zoë"],
    ]) {
      const client = newClient(t, server.url, { token });
      const heard = [];
      client.on("status", (status) => heard.push(status));
      client.onMessage(200, (body) => heard.push(body.text()));
      await client.connect();
      assert.equal(client.userId, userId);
      assert.deepEqual(heard, ["connecting", `welcome ${userId ?? "guest"}`, "online"]);
    }
  });

  it("lists rooms by their metadata", async (t) => {
    const name = randomUUID();
    const host = await inRoom(t, server.url, { room: name });
    await host.call("lua", [`citadel.set_room{open = false, metadata = {key = "${name}", level = 4}}`]);

    const [listed, ...others] = await host.listRooms({ metadata: { key: name, level: { min: 3 } } });

    assert.deepEqual([listed.name, listed.open, listed.metadata, others], [name, false, { key: name, level: 4 }, []]);
    assert.deepEqual(await host.listRooms({ metadata: { key: name, level: { max: 3 } } }), []);
  });

  it("matches a party into one room, and withdraws a request by a cancel or a join", async (t) => {
    const [ana, bob] = [await connected(t, server.url), await connected(t, server.url)];
    const request = { map: "courtyard", party: "friends", partySize: 2 };

    const cancelled = assert.rejects(ana.match(request), { code: "rpc", message: /was cancelled/ });
    assert.equal(await ana.cancelMatch(), true);
    await cancelled;
    const overtaken = assert.rejects(ana.match(request), { code: "rpc", message: /was cancelled/ });
    const home = await ana.join("courtyard:home");
    await overtaken;

    const [first, second] = await Promise.all([ana.match(request), bob.match(request)]);
    assert.deepEqual(first, second);
    assert.deepEqual([ana.room.id, bob.room.id], [first.id, first.id]);
    assert.notEqual(first.id, home.id);
    await assert.rejects(bob.match({ party_size: 2 }), new TypeError("there is no option party_size"));
    await assert.rejects(bob.listRooms({ free_seats: 2 }), new TypeError("there is no option free_seats"));
    await assert.rejects(bob.match({ mode: "unknown" }), { code: "rpc", message: /no room that fits/ });
  });

  it("says why it cannot connect", async (t) => {
    const token = tokenFor("eve", "another secret of over thirty-two bytes");
    await assert.rejects(connected(t, server.url, { token }), { code: "login", message: /login was refused \(.+\)/ });
    const proxy = await startProxy(t, server.url);
    proxy.down = "lose";
    await assert.rejects(connected(t, proxy.url, { timeout: 50 }), { code: "timeout", message: /the login at ws:/ });
    proxy.refusing = true;
    await assert.rejects(connected(t, proxy.url), { code: "unreachable", message: /cannot connect to ws:/ });
  });

  it("names a mistake in its use", async (t) => {
    assert.throws(() => new Client("http://127.0.0.1"), /must start with ws:/);
    assert.throws(() => new Client(server.url, { WebSocket: null }), /import one from "ws"/);
    const client = newClient(t, server.url);
    await assert.rejects(client.rpc("echo"), { code: "state" });
    await client.connect();
    await assert.rejects(client.connect(), { code: "state" });
    await assert.rejects(client.join(), TypeError);
    await assert.rejects(client.rpc("echo", "", { timeout: Infinity }), RangeError);
    await assert.rejects(client.world.spawn({ position: [1, NaN, 3] }), /position must be/);
    assert.throws(() => client.send(21, "room"), /kind must be/);
    assert.throws(() => client.on("message", () => {}), /onMessage/);
    assert.equal(client.status, "online");
  });

  it("joins by name and id, and answers overlapping requests in order", async (t) => {
    const host = await inRoom(t, server.url, { room: "tower:über" });
    const client = await connected(t, server.url);
    const maps = [];
    client.on("room", (room) => maps.push(room?.map));
    const asked = [client.leave(), client.join("yard"), client.join(1e9), client.join(host.room.id), client.leave()];
    const [, yard, missing, tower] = await Promise.allSettled(asked);
    assert.equal(yard.value.map, "courtyard");
    assert.equal(missing.reason.code, "refused");
    assert.match(missing.reason.message, /no such room/);
    assert.deepEqual(tower.value, host.room);
    assert.deepEqual(maps, ["courtyard", "tower", undefined]);
    assert.equal(client.room, null);
  });

  it("lists rooms over more than one page", async (t) => {
    const names = Array.from({ length: 101 }, (_, i) => `tower:list ${i}`);
    const [client] = await Promise.all(names.map((room) => inRoom(t, server.url, { room })));
    const rooms = await client.listRooms({ namePrefix: "tower:list", freeSeats: 15 });
    assert.deepEqual(rooms.map((room) => room.name).sort(), names.sort());
    assert.equal((await client.listRooms({ limit: 3 })).length, 3);
    assert.deepEqual(await client.listRooms({ namePrefix: "tower:list", map: "courtyard" }), []);
  });

  it("carries text, bytes and JSON", async (t) => {
    const client = await connected(t, server.url);
    const bytes = Uint8Array.from({ length: 70_000 }, (_, i) => i);
    assert.equal((await client.rpc("echo", "\ufeffé🏰")).text(), "\ufeffé🏰");
    assert.deepEqual((await client.rpc("echo", bytes.subarray(5))).bytes, bytes.slice(5));
    assert.deepEqual(await Promise.all([client.call("echo", "a"), client.call("echo")]), ["a", undefined]);
    const message = new Promise((resolve) => client.onMessage(201, resolve));
    client.send(201, { at: [1, 2] });
    assert.deepEqual((await message).json(), { at: [1, 2] });
  });

  it("rejects a call that fails or gets no answer, and goes on", async (t) => {
    const client = await connected(t, server.url);
    await assert.rejects(client.rpc("nope"), { code: "rpc", message: /unknown RPC method: nope/ });
    await assert.rejects(client.rpc("fail"), { code: "rpc", message: /"fail" failed: RPC handler error/ });
    await assert.rejects(client.rpc("ignored", "", { timeout: 20 }), { code: "timeout" });
    assert.equal(await client.call("echo", 1), 1);
  });

  it("waits longer for a join than a cluster takes to refuse one", async (t) => {
    const proxy = await startProxy(t, server.url);
    const client = await connected(t, proxy.url);
    proxy.up = "lose";
    t.mock.timers.enable({ apis: ["setTimeout"] });
    const joining = client.join("unanswered");
    await new Promise(setImmediate);
    t.mock.timers.tick(30_000);
    t.mock.timers.reset();
    await assert.rejects(joining, { code: "timeout", message: /in 30000 ms/ });
  });

  it("settles every promise when it is closed, and leaves its room at once", async (t) => {
    const client = await inRoom(t, server.url, { room: "closing" });
    const closes = [];
    client.on("close", (error) => closes.push(error));
    const waiting = [client.rpc("ignored"), client.join("ignored"), client.leave(), client.world.spawn()];
    client.close();
    client.close();
    const codes = (await Promise.allSettled([...waiting, client.listRooms()])).map(({ reason }) => reason.code);
    assert.deepEqual(codes, Array(5).fill("closed"));
    assert.deepEqual(closes, [null]);
    const other = await connected(t, server.url);
    await other.join("elsewhere");
    await until(async () => (await other.listRooms({ namePrefix: "closing" })).length === 0);
  });
}
