import { randomUUID } from "node:crypto";
import { setImmediate, setTimeout } from "node:timers/promises";
import { connected } from "./clients.js";
import { script } from "./course.js";

export const STEP = 1 / 60;

/**
 * The server drops no step of a simulated player who is less than a quarter of its `lag` early, and adds none for one who
 * is less than three quarters late. The largest `lag` keeps the pauses of a busy machine from causing corrections.
 */
export const SIMULATED = { movement: "simulated", lag: 5 };

/** A client with an avatar, in a room of its own on a map, with these limits. */
export async function player(t, url, map, limits, options) {
  const client = await connected(t, url, options);
  await client.join(`${map}:${randomUUID()}`);
  await script(client, "set_player_limits", { movement: "reported", ...limits });
  return { client, me: await client.world.spawn() };
}

/** Calls `frame` once for each step of real time, until it returns true. */
export async function eachStep(frame, seconds = 20) {
  const start = performance.now();
  for (let step = 0; step * STEP < seconds; step++) {
    const early = start + 1000 * step * STEP - performance.now();
    await (early > 0 ? setTimeout(early) : setImmediate());
    if (frame(step)) return;
  }
  throw new Error(`never true: ${frame}`);
}

/** Steers with one intent until the condition holds, or for so many steps. */
export function steer(avatar, intent, end) {
  return eachStep((step) => {
    avatar.steer(intent, STEP);
    return typeof end === "number" ? step + 1 === end : end();
  });
}

/** Numbers from 0 to 1, by Park and Miller's generator. */
export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Gives the intent of each step: a new direction about twice a second, and a jump about every two. */
export function randomPlay(random, zUp = false) {
  let direction = [0, 0, 0];
  return () => {
    if (random() < 2 * STEP) {
      const [angle, share] = [2 * Math.PI * random(), Math.min(1, 2 * random())];
      const [x, depth, rise] = [share * Math.cos(angle), share * Math.sin(angle), random() - 0.5];
      direction = zUp ? [x, depth, rise] : [x, rise, depth];
    }
    return { direction, jump: random() < STEP / 2 };
  };
}
