// A stand-in for a studio's backend. It gives a login token to anyone who asks, and keeps everything in memory.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const BANNED = new Set(["mallory"]);

/** @typedef {{id: string, extracted: Record<string, number>}} Result */

/**
 * @param {string} user
 * @param {string} secret
 */
function tokenFor(user, secret) {
  const claims = { sub: user, name: user.toUpperCase(), exp: Math.floor(Date.now() / 1000) + 600 };
  const signed = [{ alg: "HS256" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

/**
 * @param {object} options
 * @param {number} options.port 0 for any free port
 * @param {string} options.jwtSecret signs the login tokens
 * @param {string} options.key what the game server must send with its calls
 * @param {(result: Result) => void} options.onResult is called once for each raid
 */
export async function startBackend({ port, jwtSecret, key, onResult }) {
  const raids = new Set();
  /** @type {Record<string, (body: any) => object>} */
  const routes = {
    "/login": ({ user }) => ({ token: tokenFor(user, jwtSecret) }),
    "/game/standing": ({ user }) => ({ banned: BANNED.has(user) }),
    "/game/results": (result) => {
      if (!raids.has(result.id)) onResult(result);
      raids.add(result.id);
      return {};
    },
  };

  const server = createServer(async ({ url = "", headers }, response) => {
    if (!Object.hasOwn(routes, url)) return response.writeHead(404).end();
    if (url.startsWith("/game/") && headers.authorization !== `Bearer ${key}`) return response.writeHead(401).end();
    try {
      response.end(JSON.stringify(routes[url](await json(response.req))));
    } catch {
      response.writeHead(400).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { CITADEL_JWT_SECRET: jwtSecret, BACKEND_KEY: key } = process.env;
  if (!jwtSecret || !key) throw new Error("set CITADEL_JWT_SECRET and BACKEND_KEY, as for the server");
  await startBackend({ port: 9000, jwtSecret, key, onResult: (result) => console.log("result:", result) });
}
