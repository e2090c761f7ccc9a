import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

/** Returns a writer that waits `delay()` ms before each write, and keeps their order. */
function delayed(socket, delay) {
  let last = Promise.resolve();
  return (bytes) => (last = Promise.all([last, setTimeout(delay())]).then(() => socket.write(bytes)));
}

/**
 * A TCP proxy that can delay, hold back, lose and cut what passes through. It ends with the test. `target` can be set
 * later.
 */
export async function startProxy(t, serverUrl, { delay } = {}) {
  const sockets = new Set();
  const held = [];
  // "pass", "hold" or "lose", for what goes up to the server and what comes down.
  const proxy = { up: "pass", down: "pass", target: serverUrl, refusing: false, connections: 0 };
  const listener = createServer((near) => {
    if (proxy.refusing) return near.destroy();
    proxy.connections++;
    const far = connect(Number(new URL(proxy.target).port), "127.0.0.1");
    for (const [from, to, way] of [
      [near, far, "up"],
      [far, near, "down"],
    ]) {
      sockets.add(from.setNoDelay());
      const pass = delay ? delayed(to, delay) : (bytes) => to.write(bytes);
      from.on("data", (bytes) => {
        if (proxy[way] === "pass") pass(bytes);
        if (proxy[way] === "hold") held.push(() => to.write(bytes));
      });
      from.on("error", () => {});
      from.on("close", () => (sockets.delete(from), to.end()));
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  proxy.url = `ws://127.0.0.1:${listener.address().port}`;
  proxy.release = () => {
    proxy.up = proxy.down = "pass";
    held.splice(0).forEach((write) => write());
  };
  proxy.cut = () => {
    sockets.forEach((socket) => socket.destroy());
    held.length = 0;
    proxy.release();
  };
  t.after(() => (proxy.cut(), listener.close()));
  return proxy;
}
