// Runs the cases that the Java body runs too. Their file explains its lines.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { upright } from "../src/body/math.js";
import { Mesh } from "../src/body/mesh.js";
import { PlayerBody } from "../src/body/player-body.js";
import { Prism } from "../src/body/prism.js";
import { mix } from "../src/vectors.js";
import { blockCorners, meshOf } from "./support/shapes.js";

const RECORDED_WITHIN = 1e-5;
const DEFAULTS = { radius: 0.3, height: 1.8, speed: 6, jump: 1.25, gravity: 10, airJumps: 0, climb: 0.4, slope: 45 };

class Case {
  corners = [];
  markers = [];
  solids = [];
  history = [];

  constructor(zUp) {
    this.zUp = zUp;
    this.settings = { ...DEFAULTS, unitsPerMeter: 1, zUp };
  }

  floor(half) {
    this.quad(-half, 0, -half, -half, 0, half, half, 0, half, half, 0, -half);
  }

  quad(...n) {
    this.corners.push(n.slice(0, 3), n.slice(3, 6), n.slice(6, 9), n.slice(9));
  }

  block(...n) {
    this.corners.push(...blockCorners(n));
  }

  ladder(...n) {
    const rotation = [Math.sin((this.zUp ? -n[6] : n[6]) / 2), 0, 0, Math.cos(n[6] / 2)].map(Math.fround);
    const [position, size] = [upright(n, this.zUp), upright(n.slice(3), this.zUp)];
    this.markers.push({ type: "ladder", position, size, rotation });
  }

  water(...n) {
    this.ladder(...n);
    this.markers.at(-1).type = "water";
  }

  start(...feet) {
    const { positions, indices } = meshOf(this.corners.map((corner) => upright(corner, this.zUp)));
    const mesh = new Mesh();
    mesh.add(Float32Array.from(positions), indices);
    this.player = new PlayerBody({ mesh, markers: this.markers }, this.settings);
    this.player.place(feet);
  }

  box(...n) {
    this.#add(this.solids.length + 1, false, n);
  }

  cylinder(...n) {
    this.#add(this.solids.length + 1, true, n);
  }

  actor(...n) {
    this.#add(-1, true, [...n, 0]);
  }

  #add(id, round, n) {
    const shape = { id, round, size: n.slice(3, 6) };
    this.solids.push({ shape, prism: new Prism({ ...shape, centre: n.slice(0, 3), angle: -n[6] }) });
    this.player.surround(this.solids.map(({ prism }) => prism));
  }

  move(id, x, y, z, yaw, steps) {
    const solid = this.solids[id - 1];
    solid.move = { from: solid.prism, centre: [x, y, z], angle: -yaw, steps: Math.max(1, steps), done: 0 };
  }

  push(...change) {
    this.player.push(change);
  }

  go(steps, ...wanted) {
    for (let step = 0; step < steps; step++) this.#step(wanted, false);
  }

  jump(steps, ...wanted) {
    this.#step(wanted, true);
    this.go(steps - 1, ...wanted);
  }

  wander(steps, seed) {
    for (let step = 0; step < steps; step += 20) {
      seed = (seed * 48271) % 2147483647;
      this[seed % 3 === 0 ? "jump" : "go"](20, (seed % 13) - 6, 0, (seed % 11) - 5);
    }
  }

  #step(wanted, jump) {
    for (const solid of this.solids.filter(({ move }) => move && move.done < move.steps)) {
      const { from, centre, angle, steps } = solid.move;
      const share = ++solid.move.done / steps;
      const pose = { centre: mix(from.centre, centre, share), angle: from.angle + (angle - from.angle) * share };
      solid.prism = new Prism({ ...solid.shape, ...pose, moving: share < 1 });
    }
    this.history.unshift(this.solids.map(({ prism }) => prism));
    this.player.follow(this.history[0]);
    this.player.step(wanted, jump, 1 / 60, (ago) => this.history[ago] ?? this.history[0]);
  }
}

function assertFeet({ feet }, expected, tolerance, line) {
  const near = feet.every((value, axis) => expected[axis] === "*" || Math.abs(value - expected[axis]) <= tolerance);
  assert.ok(near, `${line}, but the feet are at ${feet}`);
}

const [, ...cases] = readFileSync(new URL("body-cases.txt", import.meta.url), "utf8").split(/^case /m);
for (const zUp of [false, true]) {
  for (const [name, ...lines] of cases.map((text) => text.split(/\r?\n/))) {
    test(`${name}, with ${zUp ? "Z" : "Y"} up`, () => {
      const running = new Case(zUp);
      for (const line of lines.filter((line) => /^\w/.test(line))) {
        const [[command, ...words], recorded] = line.split(" -> ").map((half) => half.split(" "));
        if (command === "set") running.settings[words[0]] = Number(words[1]);
        else if (command === "check") assertFeet(running.player, words, words[3], line);
        else running[command](...words.map(Number));
        if (recorded) {
          assertFeet(running.player, recorded, RECORDED_WITHIN, line);
          assert.equal(running.player.body.motion.grounded, recorded[3] === "1", line);
        }
      }
    });
  }
}
