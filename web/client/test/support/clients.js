import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import WebSocket from "ws";
import { Client } from "../../src/index.js";

/** A client that is closed with the test. */
export function newClient(t, url, options) {
  const client = new Client(url, { WebSocket, ...options });
  t.after(() => client.close());
  return client;
}

export async function connected(t, url, options) {
  const client = newClient(t, url, options);
  await client.connect();
  return client;
}

/** A client in a room on the courtyard: by default, a room of its own. */
export async function inRoom(t, url, { room = randomUUID(), ...options } = {}) {
  const client = await connected(t, url, options);
  await client.join(room);
  return client;
}

/** Polls until the condition gives a true value, and returns that. */
export async function until(condition) {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await setTimeout(2)) {
    const value = await condition();
    if (value) return value;
  }
  assert.fail(`never true: ${condition}`);
}

export function assertNear(actual, expected, tolerance) {
  const near =
    actual.length === expected.length && actual.every((part, i) => Math.abs(part - expected[i]) <= tolerance);
  assert.ok(near, `[${actual}] is not within ${tolerance} of [${expected}]`);
}

/** The events about a client's room and session, in order, as `[name, value]`. */
export function record(client) {
  const events = [];
  for (const name of ["room", "kicked", "room_closed", "transferred", "disconnected"]) {
    client.on(name, (value) => events.push([name, value]));
  }
  return events;
}

/** Runs Lua where the client is. In the code, `me` is its id. */
export const lua = (client, code) => client.call("lua", [code]);
