import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { it } from "node:test";
import { connected, inRoom, lua, newClient, record, until } from "../support/clients.js";
import { startProxy } from "../support/proxy.js";
import { tokenFor } from "../support/server.js";

export default function (server) {
  /** A named room, and a client that keeps it open. */
  async function hosted(t, prefix = "") {
    const name = prefix + randomUUID();
    return { name, host: await inRoom(t, server.url, { room: name }) };
  }

  it("says why it was kicked, forgets the room's world, and can join again", async (t) => {
    const { name, host } = await hosted(t);
    const client = await inRoom(t, server.url, { room: name });
    const [me, room, events] = [await client.world.spawn(), client.room, record(client)];

    await lua(host, `return citadel.kick(${client.id}, "no running, s'il vous plaît")`);
    await until(() => events.length === 2);

    assert.deepEqual(events, [
      ["room", null],
      ["kicked", { room, reason: "no running, s'il vous plaît" }],
    ]);
    assert.deepEqual([me.gone, client.world.avatar, client.status], [true, null, "online"]);
    assert.deepEqual(await client.join(name), room);
    await client.leave();
    assert.deepEqual(events.slice(2), [
      ["room", room],
      ["room", null],
    ]);
  });

  it("learns on resuming of a kick that came while it was away", async (t) => {
    const { name, host } = await hosted(t);
    const proxy = await startProxy(t, server.url);
    const client = await inRoom(t, proxy.url, { room: name });
    const events = record(client);
    proxy.refusing = true;
    proxy.cut();

    await lua(host, `return citadel.kick(${client.id})`);
    proxy.refusing = false;

    await until(() => events.length === 2);
    assert.deepEqual(events[1], ["kicked", { room: host.room, reason: "" }]);
  });

  it("says why its room has closed", async (t) => {
    const client = await inRoom(t, server.url);
    const [room, events] = [client.room, record(client)];

    await lua(client, 'return citadel.close_room("red wins")');

    await until(() => events.length === 2);
    assert.deepEqual(events[1], ["room_closed", { room, reason: "red wins" }]);
  });

  it("follows a transfer, and starts the new room's world afresh", async (t) => {
    const { name, host } = await hosted(t, "stairs:");
    await lua(host, 'return citadel.set_property("room", "level", 2) or true');
    const client = await inRoom(t, server.url);
    const [old, from, events] = [await client.world.spawn(), client.room, record(client)];
    await lua(client, 'return citadel.set_property("room", "stale", true) or true');
    await until(() => client.world.properties.stale);

    assert.equal(await lua(client, `return citadel.transfer(me, "${name}")`), true);

    assert.deepEqual(events, [
      ["room", host.room],
      ["transferred", { from, to: host.room }],
    ]);
    assert.deepEqual([old.gone, client.world.avatar, client.world.properties.stale], [true, null, undefined]);
    await until(() => client.world.properties.level === 2);
    assert.notEqual(await client.world.spawn(), old);
  });

  it("does not take a transfer for the answer to its own join", async (t) => {
    const [chosen, asked] = [await hosted(t), await hosted(t)];
    const client = await inRoom(t, server.url);
    const events = record(client);

    const transfer = lua(client, `return citadel.transfer(me, "${chosen.name}")`);
    const joined = await client.join(asked.name);

    assert.deepEqual([await transfer, joined], [true, asked.host.room]);
    assert.deepEqual(
      events.map(([name]) => name),
      ["room", "transferred", "room"],
    );
  });

  it("ends with the game's reason when it is disconnected, and does not reconnect", async (t) => {
    const proxy = await startProxy(t, server.url);
    const client = await inRoom(t, proxy.url, { direct: true });
    const events = record(client);
    // This is too long for a close frame.
    const reason = "é".repeat(100);

    await assert.rejects(lua(client, `return citadel.disconnect(me, "${reason}")`), { code: "disconnected", reason });

    assert.deepEqual(events.at(-1), ["disconnected", { reason }]);
    assert.deepEqual([client.status, client.room, proxy.connections], ["closed", null, 1]);
  });

  it("learns on trying to resume that it was disconnected while it was away", async (t) => {
    const { name, host } = await hosted(t);
    const proxy = await startProxy(t, server.url);
    const client = await inRoom(t, proxy.url, { room: name });
    const closed = new Promise((resolve) => client.on("close", resolve));
    proxy.refusing = true;
    proxy.cut();

    await lua(host, `return citadel.disconnect(${client.id}, "banned")`);
    proxy.refusing = false;

    const { code, reason } = await closed;
    assert.deepEqual([code, reason], ["disconnected", "banned"]);
  });

  it("fails to connect if the game disconnects it at its login", async (t) => {
    const client = newClient(t, server.url, { token: tokenFor("unwelcome") });

    await assert.rejects(client.connect(), { code: "disconnected", reason: "not today" });
    assert.equal((await connected(t, server.url)).status, "online");
  });
}
