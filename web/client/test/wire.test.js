import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, it } from "node:test";
import { Bits } from "../src/bits.js";
import { historyBits, Snapshots } from "../src/snapshots.js";
import { assertNear } from "./support/clients.js";
import { ROOT } from "./support/server.js";

const range = (limit, stepsPerCm) => ({ min: Array(3).fill(-limit), max: Array(3).fill(limit), stepsPerCm });

it("reads the protocol page's snapshot", () => {
  const page = readFileSync(resolve(ROOT, "docs/reference/protocol.md"), "utf8");
  const hex = page.match(/^00000006 00000001 .*/m)[0].replaceAll(" ", "");
  const snapshots = new Snapshots({ positions: range(262_144, 8), velocities: range(32_768, 4), rotationBits: 10 });
  const { tick, objects } = snapshots.read(Buffer.from(hex, "hex"));
  const { position, rotation, velocity } = objects.get(1);
  assert.deepEqual([tick, position, velocity], [6, [100, 0, -50], [0, 0, 0]]);
  assertNear(rotation, [0, 0, 0, 1], 0.001);
});

it("applies a delta to its base, and not to the snapshot before it", () => {
  // Each axis is one byte, and a rotation is too.
  const bytes = { min: [0, 0, 0], max: [255, 255, 255], stepsPerCm: 1 };
  const snapshots = new Snapshots({ positions: bytes, velocities: bytes, rotationBits: 2 });
  const word = (value) => value.toString(16).padStart(8, "0");
  const read = (id, base, rest) => {
    const hex = `${word(id)}${word(id)}${word(base)}14${rest}0`.replaceAll(" ", "");
    return snapshots.read(Buffer.from(hex, "hex"))?.objects;
  };
  read(1, 0, "0000 0001 ffffffff 0000 7 010203 c0 040506");
  const moved = read(2, 1, "0000 0001 ffffffff 0000 4 090909").get(0xffffffff);
  assert.deepEqual(
    [moved.position, moved.velocity],
    [
      [9, 9, 9],
      [4, 5, 6],
    ],
  );
  assert.deepEqual(read(3, 1, "0000 0000").get(0xffffffff).position, [1, 2, 3]);
  assert.equal(read(5, 2, "0001 0000 ffffffff").size, 0);
  assert.equal(read(4, 1, "0000 0000"), undefined, "out of date");
  assert.equal(read(6, 4, "0000 0000"), undefined, "an unknown base");
  assert.equal(snapshots.history, 0b1110);
});

const file = resolve(ROOT, process.env.CITADEL_CORPUS ?? "../shared/corpus", "../formats/wire_vectors.json");

describe("the Rust Citadel's test data", { skip: !existsSync(file) && `no ${file}` }, () => {
  const each = (name, check) =>
    it(name, () => {
      const vectors = JSON.parse(readFileSync(file, "utf8"))[name];
      assert.ok(vectors.length > 0);
      for (const vector of vectors) check(vector, new Bits(Buffer.from(vector.bytes_hex ?? "", "hex")));
    });
  each("scalar", (v, bits) => assert.equal(Math.fround(bits.scalar(v.min, v.max, v.values_per_unit)), v.decoded));
  each("vector", (v, bits) => {
    assert.deepEqual(bits.vector({ min: v.bounds_min, max: v.bounds_max, stepsPerCm: v.values_per_unit }), v.decoded);
  });
  each("quat", (v, bits) => assertNear(bits.rotation((v.total_bits - 2) / 3), v.decoded, 1e-6));
  each("ack", (v) => assert.equal(historyBits(v.latest, v.acks), v.history));
});
