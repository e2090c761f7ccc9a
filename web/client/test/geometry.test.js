import assert from "node:assert/strict";
import { test } from "node:test";
import { Frame, Reader } from "../src/bytes.js";
import { GeometryStore } from "../src/geometry.js";

const EVERYWHERE = { min: [-1000, -1000, -1000], max: [1000, 1000, 1000] };

/** A store on a manual clock. Each piece of its server is one triangle. */
function fetching(t) {
  const server = { now: 10_000, requests: [] };
  t.mock.method(performance, "now", () => server.now);
  let deliver;
  const store = new GeometryStore({
    handle: (kind, handler) => (deliver = handler),
    sendOnce: (frame) => server.requests.push(Buffer.from(frame.finish()).readUInt32BE(6)),
  });
  server.answer = (level, piece) => {
    const frame = new Frame(0).u64(level).u32(piece).u8(0).u16(1).u16(0).u16(1).u16(2).u16(3);
    deliver(
      new Reader(
        frame
          .f32(piece, 0, 0, piece, 0, 1, piece + 1, 0, 0)
          .finish()
          .slice(6).buffer,
      ),
    );
  };
  return { store, server };
}

test("fetches a level of many pieces within the server's rate, and keeps it for the next room", (t) => {
  const { store, server } = fetching(t);
  const [offer, start] = [{ id: 7, pieces: 300 }, server.now];
  let answered = 0;

  for (; !store.obtain(offer); server.now += 10) {
    assert.ok(server.requests.length - answered <= 8);
    assert.ok(server.requests.length <= 64 + 0.064 * (server.now - start));
    while (answered < server.requests.length) server.answer(7, server.requests[answered++]);
  }
  store.leaveRoom();

  assert.equal(store.obtain(offer).mesh.near(EVERYWHERE, false).length, 300);
  assert.equal(server.requests.length, 300);
  assert.equal(store.obtain({ id: 8, pieces: 0 }), null);
});

test("asks again for a lost piece, and ignores a repeat and a piece of another level", (t) => {
  const { store, server } = fetching(t);
  const offer = { id: 7, pieces: 2 };
  store.obtain(offer);
  server.answer(7, 0);
  server.answer(7, 0);
  server.answer(6, 1);

  server.now += 3001;
  assert.equal(store.obtain(offer), null);
  server.answer(7, 1);

  assert.deepEqual(server.requests, [0, 1, 1]);
  assert.equal(store.obtain(offer).mesh.near(EVERYWHERE, false).length, 2);
});
