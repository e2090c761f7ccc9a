// The real server on free ports, with the sample game and hooks.lua.
import { execFileSync, spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
const SECRET = "a secret of more than thirty-two bytes";
// CITADEL_JAR names a jar to use as it is. Otherwise the launcher builds one if need be.
const [COMMAND, ...ARGS] = process.env.CITADEL_JAR
  ? ["java", "-jar", process.env.CITADEL_JAR]
  : [join(ROOT, "citadel")];

/** A Porymap project of three cells in a row, whose heights are 3, 0 and 4. Returns the path of its map. */
function writeStairs(folder) {
  for (const name of ["data/maps/stairs", "data/layouts"]) mkdirSync(join(folder, name), { recursive: true });
  const layouts = [{ id: "STAIRS", width: 3, height: 1, blockdata_filepath: "map.bin" }];
  writeFileSync(join(folder, "data/layouts/layouts.json"), JSON.stringify({ layouts }));
  writeFileSync(join(folder, "map.bin"), Buffer.from("003000000040", "hex"));
  const map = join(folder, "data/maps/stairs/map.json");
  writeFileSync(map, '{"layout": "STAIRS"}');
  return map;
}

/** `files` gives the content of more files by their paths, and may replace the game. */
export async function startServer(settings, { stairs = false, files = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "citadel-client-"));
  for (const name of ["game", "maps"]) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  appendFileSync(join(folder, "game/main.lua"), readFileSync(new URL("hooks.lua", import.meta.url)));
  for (const [path, content] of Object.entries(files)) writeFileSync(join(folder, path), content);
  const toml = `
    http.bind = "127.0.0.1:0"
    server.drain_ms = 0
    runtime.deadline_ms = 20000
    runtime.tick_deadline_ms = 20000
    transport.websocket.bind = "127.0.0.1:0"
    transport.auth.jwt.secret = "${SECRET}"
    ${settings}`;
  writeFileSync(join(folder, "citadel.toml"), toml);

  if (stairs) execFileSync(COMMAND, [...ARGS, "cook", writeStairs(folder), "-o", "maps/stairs.map"], { cwd: folder });
  const server = await serve(folder);
  return {
    ...server,
    stop: (signal) => server.stop(signal).then(() => rmSync(folder, { recursive: true, force: true })),
  };
}

/** Runs the server in a folder that has its settings. */
export async function serve(folder, { flags = [], env = {} } = {}) {
  const child = spawn(COMMAND, [...ARGS, ...flags], { cwd: folder, env: { ...process.env, ...env } });
  process.on("exit", () => child.kill());
  const exited = once(child, "close");
  let output = "";
  const url = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      const found = (output += chunk).match(/(ws:\/\/[\d.]+:\d+)\D/);
      if (found) resolve(found[1]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(`the server did not start:\n${output}`)), reject);
  });
  return { url, output: () => output, stop: (signal) => (child.kill(signal), exited) };
}

/** A Redis that keeps nothing on disk, or null if redis-server is not installed. */
export async function startRedis() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const user = ["--user", "node", "on", ">word", "~citadel:*", "+@all", "-@dangerous"];
  const child = spawn("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", "", ...user], {
    cwd: tmpdir(),
  });
  process.on("exit", () => child.kill());
  return new Promise((resolve, reject) => {
    let output = "";
    const redis = { url: `redis://node:word@127.0.0.1:${port}`, stop: () => child.kill() };
    child.stdout.on("data", (chunk) => (output += chunk).includes("Ready to accept") && resolve(redis));
    child.on("error", () => resolve(null));
    child.on("close", () => reject(new Error(`Redis did not start:\n${output}`)));
  });
}

export function tokenFor(sub, secret = SECRET) {
  const parts = [{ alg: "HS256" }, { sub, exp: Math.floor(Date.now() / 1000) + 600 }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}
