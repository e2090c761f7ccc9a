// How near predictions are to the server, over a slow link. CITADEL_SECONDS makes the play longer.
import assert from "node:assert/strict";
import { it } from "node:test";
import { setTimeout } from "node:timers/promises";
import WebSocket from "ws";
import { distance } from "../../src/vectors.js";
import { script } from "../support/course.js";
import { player, randomPlay, seeded, SIMULATED, STEP } from "../support/play.js";
import { startProxy } from "../support/proxy.js";

/** The server sends 20 states a second, so it gives its position for one input in three. */
const COMPARISONS = 20 * Number(process.env.CITADEL_SECONDS ?? 10);
const [INPUTS, BODY_STATE] = [9, 0xf00b];
/** A second's worth. A slow machine may deliver them all at once, and the server must have time for them. */
const MOST_UNANSWERED = 60;
/** In ms. As in a game, more time than this is not made up after a pause. */
const LONGEST_FRAME = 100;

/** A simulated player behind a link that delays each direction by 150 to 200 ms. `wire` is read from its frames. */
async function remotePlayer(t, server, map, seed) {
  const jitter = seeded(seed);
  const proxy = await startProxy(t, server.url, { delay: () => 150 + 50 * jitter() });
  const wire = { lastSent: 0, lastAnswered: 0, onState: () => {} };
  class Tapped extends WebSocket {
    constructor(url) {
      super(url);
      this.on("message", (data) => {
        const frame = Buffer.from(data);
        if (frame.readUInt16BE(4) !== BODY_STATE || frame.readUInt32BE(10) === wire.lastAnswered) return;
        wire.lastAnswered = frame.readUInt32BE(10);
        const centre = [21, 29, 37].map((at) => frame.readDoubleBE(at));
        wire.onState(wire.lastAnswered, centre);
      });
    }

    send(frame) {
      if (Buffer.from(frame).readUInt16BE(4) === INPUTS) wire.lastSent = Buffer.from(frame).readUInt32BE(15);
      super.send(frame);
    }
  }
  const [zUp, meter] = map === "course_z" ? [true, 100] : [false, 1];
  const limits = { ...SIMULATED, speed: 7 * meter, jump: 1.3 * meter, air_jumps: seed % 2 };
  const { client, me } = await player(t, proxy.url, map, limits, { WebSocket: Tapped });
  const remote = { client, me, wire, zUp, cmPerUnit: 100 / meter, signal: t.signal };
  await steerUntil(remote, () => me.predicting);
  return remote;
}

/** Steers in real time. Where the client, the link or the server falls behind, the play slows down. */
async function steerUntil({ me, wire, signal }, done, frame = () => me.steer({}, STEP)) {
  for (let due = 0; !done(); due = Math.max(due + 1000 * STEP, performance.now() - LONGEST_FRAME)) {
    await setTimeout(Math.max(0, due - performance.now()), undefined, { signal });
    if (wire.lastSent - wire.lastAnswered < MOST_UNANSWERED) frame();
  }
}

/** Plays, and returns each input's first prediction beside the server's position for it, where the server has said. */
async function play(remote, nextIntent) {
  const { me, wire, zUp, cmPerUnit } = remote;
  const toFeet = (value, axis) => value * cmPerUnit - (axis === (zUp ? 2 : 1) ? me.limits.height / 2 : 0);
  const [predicted, pairs] = [new Map(), []];
  wire.onState = (seq, centre) => predicted.has(seq) && pairs.push([predicted.get(seq), centre.map(toFeet)]);
  await steerUntil(
    remote,
    () => pairs.length >= COMPARISONS,
    () => {
      me.steer(nextIntent(), STEP);
      predicted.set(wire.lastSent, me.position);
    },
  );
  wire.onState = () => {};
  return pairs;
}

/**
 * Plays at random on a wide lift, which goes up and down at 4 m/s, within what a snapshot can give. `heights` says how far
 * above it the avatar was drawn in each frame.
 */
async function ride(t, server, jumps) {
  const remote = await remotePlayer(t, server, "course", 4);
  const { client, me } = remote;
  const lift = await script(client, "add_obstacle", { center: [0, 40, 0], size: [60, 1, 60] });
  await script(client, "place_player", "player", [0, 40.5, 0]);
  await steerUntil(remote, () => me.grounded && me.position[1] > 4000);
  let legsDone = 0;
  const nextLeg = () => script(client, "move_obstacle", lift, { center: [0, legsDone++ % 2 ? 40 : 60, 0], seconds: 5 });
  const legs = setInterval(() => nextLeg().catch(() => {}), 5000);
  t.after(() => clearInterval(legs));
  await nextLeg();

  const [walk, heights, corrections] = [randomPlay(seeded(104729)), [], []];
  me.onCorrection(({ from, to }) => corrections.push(distance(from, to)));
  const pairs = await play(remote, () => {
    const now = performance.now();
    heights.push(client.world.actors(now).at(-1).position[1] - client.world.obstacles(now)[0].center[1] - 50);
    const [x, , z] = me.position;
    const { direction, jump } = walk();
    return { direction: Math.hypot(x, z) > 2000 ? [-x, 0, -z] : direction, jump: jump && jumps };
  });
  return { pairs, heights: heights.slice(30), corrections };
}

const errorOf = ([predicted, actual]) => distance(predicted, actual);
const errorInPlan = ([predicted, actual]) => Math.hypot(predicted[0] - actual[0], predicted[2] - actual[2]);

function shareWithinOneCm(t, what, errors) {
  const share = errors.filter((error) => error <= 1).length / errors.length;
  const worst = errors.reduce((a, b) => Math.max(a, b)).toPrecision(2);
  t.diagnostic(`${what}: ${(100 * share).toFixed(2)}% of ${errors.length} within 1 cm, and the worst ${worst} cm`);
  return share;
}

export default function accuracyTests(server) {
  const options = { timeout: 60_000 + 500 * COMPARISONS };

  it("has 99% of predictions within 1 cm on static geometry", options, async (t) => {
    const maps = ["course", "course", "course_z", "course_z"];
    const runs = maps.map(async (map, i) => {
      const remote = await remotePlayer(t, server, map, 1001 + i);
      const pairs = await play(remote, randomPlay(seeded(7919 * (i + 1)), remote.zUp));
      const travel = pairs.slice(1).reduce((sum, [, at], j) => sum + distance(at, pairs[j][1]), 0);
      assert.ok(travel > 5 * COMPARISONS, `the player went only ${travel} cm`);
      return pairs;
    });

    assert.ok(shareWithinOneCm(t, "static geometry", (await Promise.all(runs)).flat().map(errorOf)) >= 0.99);
  });

  it("keeps a rider where it is on a lift", options, async (t) => {
    const { pairs, heights } = await ride(t, server, false);

    assert.ok(shareWithinOneCm(t, "relative to the lift", pairs.map(errorInPlan)) >= 0.99);
    assert.ok(shareWithinOneCm(t, "drawn on the lift", heights.map(Math.abs)) >= 0.99);
    shareWithinOneCm(t, "relative to the map", pairs.map(errorOf));
  });

  it("keeps a rider who jumps on the lift", options, async (t) => {
    const { pairs, heights, corrections } = await ride(t, server, true);

    // How long a jump lasts depends on when its inputs reach the server, so these figures vary with the machine.
    shareWithinOneCm(t, "jumping, along the lift", pairs.map(errorInPlan));
    shareWithinOneCm(
      t,
      "jumping, drawn no lower than the lift",
      heights.map((height) => Math.max(0, -height)),
    );
    const sizes = corrections.map(Math.round).sort((a, b) => a - b);
    t.diagnostic(
      `jumping: ${sizes.length} corrections, with a median of ${sizes[sizes.length >> 1]} cm, up to ${sizes.at(-1)}`,
    );
    assert.ok(
      heights.some((height) => height > 100),
      "it never left the lift",
    );
    assert.ok(
      pairs.every(([, [, y]]) => y > 4049),
      "it fell through the lift",
    );
  });
}
