// Plays examples/extraction from its first login to a restart of the server.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { startBackend } from "../../../examples/extraction/backend.js";
import { logIn, playRaid } from "../../../examples/extraction/bots.js";
import { until } from "./support/clients.js";
import { ROOT, serve } from "./support/server.js";

const EXAMPLE = join(ROOT, "examples/extraction");
const env = {
  CITADEL_JWT_SECRET: "a secret of more than thirty-two bytes",
  CITADEL_HTTP_TOKEN: "a-token-of-more-than-thirty-two-bytes",
  BACKEND_KEY: "the key of the backend",
};

it("the extraction example", { timeout: 120_000 }, async (t) => {
  const results = [];
  const options = { jwtSecret: env.CITADEL_JWT_SECRET, key: env.BACKEND_KEY, onResult: (one) => results.push(one) };
  const backend = await startBackend({ port: 0, ...options });
  t.after(() => backend.close().closeAllConnections());
  const { port } = backend.address();

  const folder = mkdtempSync(join(tmpdir(), "citadel-extraction-"));
  for (const name of ["citadel.toml", "game", "maps"]) {
    cpSync(join(EXAMPLE, name), join(folder, name), { recursive: true });
  }
  for (const file of [join(folder, "citadel.toml"), join(folder, "game/backend.lua")]) {
    writeFileSync(file, readFileSync(file, "utf8").replace(":9000/", `:${port}/`));
  }
  const start = () => serve(folder, { flags: ["serve", "--bind", "127.0.0.1:0", "--ws-bind", "127.0.0.1:0"], env });
  let server = await start();
  t.after(() => server.stop("SIGKILL").then(() => rmSync(folder, { recursive: true })));
  const addresses = () => ({ server: server.url, backend: `http://127.0.0.1:${port}` });

  await t.test("refuses a user whom the backend has banned", async () => {
    await assert.rejects(logIn(addresses(), "mallory"), /you are banned/);
  });

  await t.test("plays a raid as its README shows, and posts the result", async () => {
    const lines = [];
    await playRaid(addresses(), (line) => lines.push(line));

    const shown = readFileSync(join(EXAMPLE, "README.md"), "utf8").match(/```text\n(.*?)\n```/s)[1];
    assert.equal(lines.join("\n"), shown);
    await until(() => results.length > 0);
    // The maps give the worth: scrap 10, the battery 25 and the core 100.
    assert.deepEqual(
      results.map((result) => result.extracted),
      [{ ann: 135, bob: 10 }],
    );
    assert.doesNotMatch(server.output(), /ERROR/);
  });

  await t.test("takes a purchase from the backend", async () => {
    const http = server.output().match(/http:\/\/[\d.]+:\d+/)[0];
    const answer = await fetch(`${http}/v1/lobby/admin`, {
      method: "POST",
      headers: { authorization: `Bearer ${env.CITADEL_HTTP_TOKEN}`, "content-type": "application/json" },
      body: JSON.stringify({ id: 1, user: "bob", item: "torch" }),
    });
    assert.equal(answer.status, 200, await answer.text());
  });

  await t.test("has the inventories and the leaderboard after it was killed", async (t) => {
    await server.stop("SIGKILL");
    server = await start();
    const [ann, bob] = await Promise.all([logIn(addresses(), "ann"), logIn(addresses(), "bob")]);
    t.after(() => [ann, bob].forEach((client) => client.close()));

    assert.deepEqual(await ann.call("stash"), { scrap: 1, core: 1 });
    assert.deepEqual(await bob.call("stash"), { scrap: 1, battery: 1, torch: 1 });
    assert.deepEqual(await bob.call("leaders"), [
      { user: "ann", score: 135 },
      { user: "bob", score: 10 },
    ]);
  });
});
