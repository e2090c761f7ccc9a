// How near predictions are to the server, over a slow link. CITADEL_SECONDS makes the play longer.
import assert from "node:assert/strict";
import { it } from "node:test";
import WebSocket from "ws";
import { distance } from "../../src/vectors.js";
import { script } from "../support/course.js";
import { eachStep, player, randomPlay, seeded, steer, STEP } from "../support/play.js";
import { startProxy } from "../support/proxy.js";

const STEPS = Number(process.env.CITADEL_SECONDS ?? 10) / STEP;
const [INPUTS, BODY_STATE] = [9, 0xf00b];

/** A simulated player behind a link that delays each direction by 150 to 200 ms. `wire` is read from its frames. */
async function remotePlayer(t, server, map, seed) {
  const jitter = seeded(seed);
  const proxy = await startProxy(t, server.url, { delay: () => 150 + 50 * jitter() });
  const wire = { lastSent: 0, centres: new Map() };
  class Tapped extends WebSocket {
    constructor(url) {
      super(url);
      this.on("message", (data) => {
        const frame = Buffer.from(data);
        if (frame.readUInt16BE(4) !== BODY_STATE) return;
        wire.centres.set(
          frame.readUInt32BE(10),
          [21, 29, 37].map((at) => frame.readDoubleBE(at)),
        );
      });
    }

    send(frame) {
      if (Buffer.from(frame).readUInt16BE(4) === INPUTS) wire.lastSent = Buffer.from(frame).readUInt32BE(15);
      super.send(frame);
    }
  }
  const [zUp, meter] = map === "course_z" ? [true, 100] : [false, 1];
  const limits = { movement: "simulated", speed: 7 * meter, jump: 1.3 * meter, air_jumps: seed % 2 };
  const { client, me } = await player(t, proxy.url, map, limits, { WebSocket: Tapped });
  await steer(me, {}, () => me.predicting);
  return { client, me, wire, zUp, cmPerUnit: 100 / meter };
}

/** Plays, and returns each input's first prediction beside the server's position for it, where the server has said. */
async function play({ me, wire, zUp, cmPerUnit }, nextIntent) {
  const predicted = new Map();
  await eachStep((step) => {
    me.steer(nextIntent(), STEP);
    predicted.set(wire.lastSent, me.position);
    return step >= STEPS;
  }, Infinity);
  await steer(me, {}, 30);
  const toFeet = (value, axis) => value * cmPerUnit - (axis === (zUp ? 2 : 1) ? me.limits.height / 2 : 0);
  return [...wire.centres]
    .filter(([seq]) => predicted.has(seq))
    .map(([seq, centre]) => [predicted.get(seq), centre.map(toFeet)]);
}

function shareWithinOneCm(t, what, errors) {
  const share = errors.filter((error) => error <= 1).length / errors.length;
  const worst = errors.reduce((a, b) => Math.max(a, b)).toPrecision(2);
  t.diagnostic(`${what}: ${(100 * share).toFixed(2)}% of ${errors.length} within 1 cm, and the worst ${worst} cm`);
  return share;
}

export default function accuracyTests(server) {
  it("has 99% of predictions within 1 cm on static geometry", async (t) => {
    const maps = ["course", "course", "course_z", "course_z"];
    const runs = maps.map(async (map, i) => {
      const remote = await remotePlayer(t, server, map, 1001 + i);
      const pairs = await play(remote, randomPlay(seeded(7919 * (i + 1)), remote.zUp));
      const travel = pairs.slice(1).reduce((sum, [, at], j) => sum + distance(at, pairs[j][1]), 0);
      assert.ok(travel > 100 * STEPS * STEP, `the player went only ${travel} cm`);
      return pairs;
    });
    const errors = (await Promise.all(runs)).flat().map(([predicted, actual]) => distance(predicted, actual));

    assert.ok(errors.length > STEPS / 2);
    assert.ok(shareWithinOneCm(t, "static geometry", errors) >= 0.99);
  });

  it("keeps a rider where it is on a lift", async (t) => {
    const remote = await remotePlayer(t, server, "course", 5);
    const { client, me } = remote;
    const standing = steer(me, {}, () => me.grounded && me.position[1] > 4100);
    const lift = await script(client, "add_obstacle", { center: [0, 40, 0], size: [60, 1, 60] });
    await script(client, "place_player", "player", [0, 40.5, 0]);
    // It moves at 4 m/s, and stays within what a snapshot can give.
    const legs = setInterval(nextLeg, 5000);
    t.after(() => clearInterval(legs));
    let rising = false;
    function nextLeg() {
      rising = !rising;
      script(client, "move_obstacle", lift, { center: [0, rising ? 60 : 40, 0], seconds: 5 }).catch(() => {});
    }
    nextLeg();
    await standing;

    const [walk, heights] = [randomPlay(seeded(104729)), []];
    const pairs = await play(remote, () => {
      const now = performance.now();
      heights.push(client.world.actors(now).at(-1).position[1] - client.world.obstacles(now)[0].center[1] - 50);
      const [x, , z] = me.position;
      return { direction: Math.hypot(x, z) > 2000 ? [-x, 0, -z] : walk().direction };
    });

    const acrossLift = pairs.map(([predicted, actual]) =>
      Math.hypot(predicted[0] - actual[0], predicted[2] - actual[2]),
    );
    assert.ok(shareWithinOneCm(t, "relative to the lift", acrossLift) >= 0.99);
    assert.ok(shareWithinOneCm(t, "drawn on the lift", heights.slice(30).map(Math.abs)) >= 0.99);
    shareWithinOneCm(
      t,
      "relative to the map",
      pairs.map(([predicted, actual]) => distance(predicted, actual)),
    );
  });
}
