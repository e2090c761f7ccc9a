import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { it } from "node:test";
import { promisify } from "node:util";
import { distance } from "../../src/vectors.js";
import { assertNear, until } from "../support/clients.js";
import { COURSE, PAGE, script } from "../support/course.js";
import { eachStep, player, randomPlay, seeded, SIMULATED, steer, STEP } from "../support/play.js";
import { startProxy } from "../support/proxy.js";
import { ROOT } from "../support/server.js";

const RUNNER = { ...SIMULATED, speed: 6, jump: 1.25 };

/** The causes of the corrections from now on. */
function corrections(avatar) {
  const causes = [];
  avatar.onCorrection(({ cause }) => causes.push(cause));
  return causes;
}

/** Stands still until the server has the avatar where the client has. */
async function assertAgreed(client, me) {
  const cmPerUnit = 100 / (await script(client, "map_info")).units_per_meter;
  await steer(me, {}, () => me.grounded);
  await steer(me, {}, 45);
  const { position } = await script(client, "actor", "avatar");
  assertNear(
    me.position,
    position.map((value) => value * cmPerUnit),
    0.1,
  );
}

export default function steeringTests(server) {
  it("runs the manual's example, which prints what it says", async () => {
    const source = /```js\n(.*?)```/s
      .exec(PAGE)[1]
      .replace("citadel-map-client", "./web/client/src/index.js")
      .replace("ws://127.0.0.1:7352", server.url);

    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", source], {
      cwd: ROOT,
    });

    assert.equal(stdout, [...source.matchAll(/\/\/ → (.*)/g)].map((match) => `${match[1]}\n`).join(""));
  });

  it("fetches the level, and walks up to a wall with no correction", async (t) => {
    const { client, me } = await player(t, server.url, "course", RUNNER);
    assert.deepEqual([me.movesBy, me.limits.speed, me.limits.jump, me.predicting], ["intent", 600, 125, false]);
    await steer(me, {}, () => me.predicting);
    const causes = corrections(me);

    await steer(me, { direction: [-1, 0, 0], facing: 1 }, 130);

    assertNear(me.position, [-1000 + me.limits.radius, 0, 0], 0.1);
    await assertAgreed(client, me);
    assertNear([(await script(client, "actor", "avatar")).yaw, me.facing], [1, 1], 1e-6);
    assert.deepEqual(causes, []);
    assert.throws(() => me.moveTo([0, 0, 0]), { code: "state" });
  });

  it("predicts a climb up a ladder", async (t) => {
    const { client, me } = await player(t, server.url, "course", RUNNER);
    await steer(me, {}, () => me.predicting);
    const causes = corrections(me);

    await steer(me, { direction: [0, 0.7, -0.7] }, () => me.position[2] < -850);

    await assertAgreed(client, me);
    assertNear([me.position[1]], [400], 0.1);
    assert.deepEqual(causes, []);
  });

  it("is drawn at a steady speed at any frame rate", async (t) => {
    const { client, me } = await player(t, server.url, "course", RUNNER);
    await steer(me, {}, () => me.predicting);
    await steer(me, { direction: [-0.5, 0, 0] }, 60);
    const drawn = () => client.world.actors().find(({ mine }) => mine).position[0];

    for (const seconds of [1 / 144, 1 / 144, 1 / 144, 1 / 25, 1 / 1000, 1 / 90]) {
      const before = drawn();
      me.steer({ direction: [-0.5, 0, 0] }, seconds);
      assertNear([drawn() - before], [-300 * seconds], 0.01);
    }
  });

  it("takes a knockback and a teleport from the server", async (t) => {
    const { client, me } = await player(t, server.url, "course", RUNNER);
    await steer(me, {}, () => me.predicting);
    const [causes, impulses] = [corrections(me), []];
    me.onImpulse((velocity) => impulses.push(velocity));

    await script(client, "apply_impulse", "avatar", [-12, 0, 0]);
    await assertAgreed(client, me);
    // It loses a fifth of its speed in each step.
    assertNear(me.position, [-100, 0, 0], 0.2);
    await script(client, "place_player", "player", [8, 1.6, 3]);
    await assertAgreed(client, me);

    assertNear(me.position, [800, 160, 300], 0.1);
    assert.deepEqual([causes.at(-1), impulses], ["placed", [[-1200, 0, 0]]]);
  });

  it("follows the server if the program never steers", async (t) => {
    const { client, me } = await player(t, server.url, "course", RUNNER);
    const drawn = () => client.world.actors().find(({ mine }) => mine).position;

    await script(client, "place_player", "player", [8, 5, 3]);
    await until(() => me.grounded && me.position[0] > 700);

    await until(() => distance(drawn(), [800, 160, 300]) < 0.1);
    assert.equal(me.predicting, false);
  });

  it("predicts obstacles and solid actors", async (t) => {
    const { client, me } = await player(t, server.url, "course", RUNNER);
    await script(client, "add_obstacle", { center: [-3, 1, 0], size: [2, 2, 2] });
    await script(client, "spawn_actor", { position: [0, 0, -3], radius: 0.5, solid: true });
    await steer(me, {}, () => me.predicting && client.world.actors().length === 2);
    const causes = corrections(me);

    await steer(me, { direction: [0, 0, -1] }, 45);
    assertNear(me.position, [0, 0, -250 + me.limits.radius], 0.1);
    await script(client, "place_player", "player", [0, 0, 0]);
    await steer(me, {}, () => causes.length > 0);
    await steer(me, { direction: [-1, 0, 0] }, 45);

    assertNear(me.position, [-200 + me.limits.radius, 0, 0], 0.1);
    assert.deepEqual(causes, ["placed"]);
  });

  it("reports the moves of a body on the program's own triangles, and none is refused", async (t) => {
    const { client, me } = await player(t, server.url, "course", { speed: 6, jump: 1.25, air_jumps: 1 });
    client.world.setGeometry(COURSE);
    const [causes, play] = [corrections(me), randomPlay(seeded(15485863))];
    let highest = 0;

    await eachStep((step) => {
      me.steer(play(), STEP);
      highest = Math.max(highest, me.position[1]);
      return step === 400;
    });
    await script(client, "apply_impulse", "avatar", [0, 12, 0]);
    await steer(me, {}, () => me.position[1] > 600);

    await assertAgreed(client, me);
    assert.deepEqual([me.movesBy, causes], ["positions", []]);
    assert.ok(highest > 100);
  });

  it("reports a ride on a lift, and a jump from it", async (t) => {
    const { client, me } = await player(t, server.url, "course", { speed: 6 });
    client.world.setGeometry(COURSE);
    const lift = await script(client, "add_obstacle", { center: [-3, 0.1, -0.5], size: [2, 0.2, 2] });
    const causes = corrections(me);
    await steer(me, { direction: [-0.5, 0, 0] }, () => me.position[0] < -280);

    await script(client, "move_obstacle", lift, { center: [-3, 4.1, -0.5], seconds: 1 });
    await steer(me, {}, () => me.position[1] > 100);
    await steer(me, { jump: true }, () => me.position[1] > 419.9);

    await assertAgreed(client, me);
    assert.deepEqual(causes, []);
  });

  it("refuses geometry that is not a mesh, and a malformed intent", async (t) => {
    const { world } = (await player(t, server.url, "course", {})).client;
    assert.throws(() => world.setGeometry({ positions: [0, 0, NaN], indices: [] }), TypeError);
    assert.throws(() => world.setGeometry({ positions: [0, 0, 0], indices: [0, 0, 1] }), RangeError);
    assert.throws(() => world.avatar.steer({ direction: [1, 0] }, STEP), TypeError);
    assert.throws(() => world.avatar.steer({ dir: [1, 0, 0] }, STEP), /but not "dir"/);
  });

  it("goes on through changes of mode, of limits and of room", async (t) => {
    const { client, me } = await player(t, server.url, "course", { speed: 6 });
    await script(client, "set_player_limits", RUNNER);
    await steer(me, {}, () => me.movesBy === "intent" && me.predicting);
    await script(client, "set_player_limits", { height: 1, radius: 0.2, origin: "center" });
    await steer(me, { direction: [-1, 0, 0] }, () => me.position[0] < -300);
    await assertAgreed(client, me);
    assertNear([me.position[1]], [50], 0.1);

    await script(client, "set_player_limits", { movement: "reported" });
    await steer(me, {}, () => me.movesBy === "positions");
    await steer(me, { direction: [-1, 0, 0] }, 100);
    await assertAgreed(client, me);
    assertNear(me.position, [-980, 50, 0], 0.1);

    await client.join(`course:${randomUUID()}`);
    await script(client, "set_player_limits", RUNNER);
    const next = await client.world.spawn();
    await steer(next, { direction: [-1, 0, 0] }, () => next.position[0] < -300);
    await assertAgreed(client, next);
    assert.deepEqual([me.gone, next.predicting], [true, true]);
  });

  it("goes on after a resume, even one in the middle of the download", async (t) => {
    const proxy = await startProxy(t, server.url);
    const { client, me } = await player(t, proxy.url, "course", RUNNER);
    proxy.up = "lose";
    await steer(me, { direction: [1, 0, 0] }, 10);
    proxy.cut();
    await until(() => proxy.connections === 2 && client.status === "online");

    await steer(me, {}, () => me.predicting);
    await steer(me, { direction: [-1, 0, 0] }, () => me.position[0] < -300);

    await assertAgreed(client, me);
  });

  it("stays on a 2D map", async (t) => {
    const { client, me } = await player(t, server.url, "courtyard", { ...SIMULATED, speed: 300 });
    await steer(me, {}, () => me.predicting);
    const [start, causes, play] = [me.position, corrections(me), randomPlay(seeded(32452843))];

    await eachStep((step) => (me.steer(play(), STEP), assert.ok(me.position[1] < 1), step === 180));

    await assertAgreed(client, me);
    assert.ok(distance(start, me.position) > 10);
    assert.deepEqual(causes, []);
  });

  it("follows the server on a layered grid", async (t) => {
    const { me } = await player(t, server.url, "stairs", { ...SIMULATED, speed: 64 });

    await steer(me, { direction: [1, 0, 0] }, () => me.position[0] > 250);

    assertNear([me.position[1]], [25], 0.1);
    assert.equal(me.predicting, false);
  });

  it("floats where there is no map", async (t) => {
    const { client, me } = await player(t, server.url, "nowhere", { ...SIMULATED, speed: 600 });
    await steer(me, {}, () => me.predicting);

    await steer(me, { direction: [0, 0.6, 0.8] }, 30);
    await steer(me, {}, 60);

    assertNear(me.position, [0, 180, 240], 0.2);
    assertNear((await script(client, "actor", "avatar")).position, me.position, 0.1);
  });
}
