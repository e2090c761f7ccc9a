import { CitadelError } from "./errors.js";

// Just under the burst that a server allows by default, so that sending them all again cannot end the session.
const MOST_FRAMES = 4000;
const MOST_BYTES = 4 << 20;

/** The reliable frames that the server is not known to have read. */
export class Outbox {
  /** @type {{frame: Uint8Array, count: number}[]} `count` is its place among all frames sent; infinite until then. */
  #entries = [];
  #bytes = 0;

  requireSpace() {
    if (this.#entries.length >= MOST_FRAMES || this.#bytes >= MOST_BYTES) {
      const waiting = `${this.#entries.length} messages of ${this.#bytes} bytes`;
      throw new CitadelError("backlog", `not sent: ${waiting} still wait for the server; send less, or later`);
    }
  }

  /** @param {Uint8Array} frame */
  add(frame) {
    const entry = { frame, count: Infinity };
    this.#entries.push(entry);
    this.#bytes += frame.length;
    return entry;
  }

  get frames() {
    return this.#entries.map((entry) => entry.frame);
  }

  /** @param {number} framesRead the server's count */
  confirm(framesRead) {
    this.#entries = this.#entries.filter((entry) => entry.count > framesRead);
    this.#bytes = this.#entries.reduce((sum, entry) => sum + entry.frame.length, 0);
  }

  /** @param {(frame: Uint8Array) => number} write sends a frame, and gives its count */
  flush(write) {
    for (const entry of this.#entries) entry.count = write(entry.frame);
  }
}
