/** @import { Pose, Vec3 } from "./vectors.js" */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** What a message or an RPC's reply holds. */
export class Body {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** The bytes as UTF-8. */
  text() {
    return decoder.decode(this.bytes);
  }

  /** @returns {any} */
  json() {
    return JSON.parse(this.text());
  }
}

/**
 * Bytes go as they are, a string as UTF-8, `undefined` as nothing, and any other value as JSON.
 *
 * @param {unknown} data
 * @returns {Uint8Array}
 */
export function toBytes(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  return encoder.encode(typeof data === "string" ? data : JSON.stringify(data));
}

/** Builds one frame. Numbers are big-endian. */
export class Frame {
  #bytes = new Uint8Array(64);
  #view = new DataView(this.#bytes.buffer);
  #size = 4;

  /** @param {number} kind */
  constructor(kind) {
    this.u16(kind);
  }

  /** @param {number} value */
  u8(value) {
    return this.#put(1, (at) => this.#view.setUint8(at, value));
  }

  /** @param {number} value */
  u16(value) {
    return this.#put(2, (at) => this.#view.setUint16(at, value));
  }

  /** @param {number} value */
  u32(value) {
    return this.#put(4, (at) => this.#view.setUint32(at, value));
  }

  /** @param {number} value */
  u64(value) {
    return this.#put(8, (at) => this.#view.setBigUint64(at, BigInt(value)));
  }

  /** @param {number[]} values */
  f32(...values) {
    return this.#put(4 * values.length, (at) => values.forEach((value, i) => this.#view.setFloat32(at + 4 * i, value)));
  }

  /** @param {Pose} pose */
  pose({ position, rotation, velocity }) {
    return this.f32(...position, ...rotation, ...velocity);
  }

  /** @param {string} name of a room or a method */
  str(name) {
    if (typeof name !== "string") throw new TypeError(`a name must be a string, but is ${name}`);
    const bytes = toBytes(name);
    if (bytes.length > 0xffff) throw new RangeError(`a name of ${bytes.length} bytes is too long for a frame`);
    return this.u16(bytes.length).raw(bytes);
  }

  /** @param {Uint8Array} bytes */
  raw(bytes) {
    return this.#put(bytes.length, (at) => this.#bytes.set(bytes, at));
  }

  /** @returns {Uint8Array} */
  finish() {
    this.#view.setUint32(0, this.#size - 4);
    return this.#bytes.subarray(0, this.#size);
  }

  /**
   * @param {number} count
   * @param {(at: number) => void} write
   */
  #put(count, write) {
    if (this.#size + count > this.#bytes.length) {
      const larger = new Uint8Array(this.#size + count + 64);
      larger.set(this.#bytes);
      this.#bytes = larger;
      this.#view = new DataView(larger.buffer);
    }
    write(this.#size);
    this.#size += count;
    return this;
  }
}

/** Reads a frame's fields in turn, and throws a RangeError past its end. */
export class Reader {
  #view;
  #at = 0;

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.#view = new DataView(buffer);
  }

  u8() {
    return this.#view.getUint8(this.#skip(1));
  }

  /** The next byte, which stays unread. */
  peek() {
    return this.#view.getUint8(this.#at);
  }

  u16() {
    return this.#view.getUint16(this.#skip(2));
  }

  u32() {
    return this.#view.getUint32(this.#skip(4));
  }

  /** The server's ids and counts are below 2^53, so they fit a number. */
  u64() {
    return Number(this.#view.getBigUint64(this.#skip(8)));
  }

  /** It is rounded if it is beyond 2^53. */
  i64() {
    return Number(this.#view.getBigInt64(this.#skip(8)));
  }

  f32() {
    return this.#view.getFloat32(this.#skip(4));
  }

  f64() {
    return this.#view.getFloat64(this.#skip(8));
  }

  /** @returns {Vec3} */
  vec3() {
    return [this.f32(), this.f32(), this.f32()];
  }

  /** @returns {Vec3} */
  exactVec3() {
    return [this.f64(), this.f64(), this.f64()];
  }

  /** @returns {Pose} */
  pose() {
    return { position: this.vec3(), rotation: [...this.vec3(), this.f32()], velocity: this.vec3() };
  }

  str() {
    const count = this.u16();
    return decoder.decode(new Uint8Array(this.#view.buffer, this.#skip(count), count));
  }

  /** @param {number} count */
  bytes(count) {
    return new Uint8Array(this.#view.buffer, this.#skip(count), count).slice();
  }

  get remaining() {
    return this.#view.byteLength - this.#at;
  }

  /** A copy, so that `bytes.buffer` holds nothing else. */
  rest() {
    return new Body(new Uint8Array(this.#view.buffer.slice(this.#at)));
  }

  /** @param {number} count */
  #skip(count) {
    this.#at += count;
    return this.#at - count;
  }
}
