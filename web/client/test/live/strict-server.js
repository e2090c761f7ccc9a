import assert from "node:assert/strict";
import { it } from "node:test";
import { assertNear, connected, inRoom, until } from "../support/clients.js";
import { tokenFor } from "../support/server.js";

export default function (server) {
  it("tells a guest that it needs a token", async (t) => {
    await assert.rejects(connected(t, server.url), { code: "login", message: /pass a token/ });
  });

  it("plays in a slot", async (t) => {
    const client = await inRoom(t, server.url, { token: tokenFor("ann") });
    const me = await client.world.spawn();
    me.move([100, 0, 0], 0.1);
    assertNear(await client.call("where"), [122, 0, 528], 0.01);
    assert.deepEqual([me.id, me.movesBy, typeof client.id], [1, "inputs", "number"]);
  });

  it("joins where it is, though it would go direct", async (t) => {
    const client = await connected(t, server.url, { token: tokenFor("ann"), direct: true });
    const [room, level] = await Promise.all([client.join("courtyard:direct"), client.call("level")]);
    assert.deepEqual([room.map, level.units_per_meter, client.url], ["courtyard", 100, server.url]);
  });

  it("hears the server stop", async (t) => {
    const client = await inRoom(t, server.url, { token: tokenFor("ann") });
    const waiting = assert.rejects(client.rpc("ignored"), { code: "lost", message: /the server closed/ });
    const direct = await inRoom(t, server.url, { token: tokenFor("bob"), direct: true });
    const statuses = [];
    direct.on("status", (status) => statuses.push(status));
    await server.stop();
    await waiting;
    await until(() => direct.status === "reconnecting");
    direct.close();
    assert.deepEqual([statuses, direct.room], [["reconnecting", "closed"], null]);
    assert.equal(client.room, null);
  });
}
