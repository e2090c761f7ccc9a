import { Reader } from "./bytes.js";

/** @typedef {Readonly<Record<string, any>>} Properties A change makes a new object. */
/**
 * @typedef {object} PropertyChange
 * @property {number | null} actor The actor's id, or null for the room.
 * @property {string} key
 * @property {any} value Undefined if the property has been removed.
 * @property {any} previous Undefined if the client did not have it.
 */

const ROOM = 0;
/** @type {Properties} */
const NONE = Object.freeze({});
const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The properties of one room and its actors. */
export class PropertyStore {
  /** @type {Map<number, {values: Properties}>} */
  #holders = new Map();

  get room() {
    return this.holder(ROOM).values;
  }

  /**
   * The holder of an actor keeps its last values once the actor is gone, since it is still drawn for a moment.
   *
   * @param {number} id
   */
  holder(id) {
    let holder = this.#holders.get(id);
    if (!holder) this.#holders.set(id, (holder = { values: NONE }));
    return holder;
  }

  /**
   * Drops the holders of the actors that have gone without ever having a property. The server names only the others.
   *
   * @param {{has(id: number): boolean}} present
   */
  prune(present) {
    for (const [id, { values }] of this.#holders) if (values === NONE && !present.has(id)) this.#holders.delete(id);
  }

  /**
   * Applies a `properties` frame.
   *
   * @param {Reader} body
   * @returns {PropertyChange[]}
   */
  read(body) {
    const changes = [];
    while (body.remaining > 0) {
      const [id, key] = [body.u32(), body.str()];
      const value = readValue(new Reader(body.bytes(body.u16()).buffer));
      if (key === "") {
        this.#holders.delete(id);
        continue;
      }
      const holder = this.holder(id);
      // A Map and `fromEntries` treat every key as data, even `__proto__`.
      const values = new Map(Object.entries(holder.values));
      const previous = values.get(key);
      if (value === undefined) values.delete(key);
      else values.set(key, value);
      holder.values = Object.freeze(Object.fromEntries(values));
      if (!Object.is(value, previous)) changes.push({ actor: id === ROOM ? null : id, key, value, previous });
    }
    return changes;
  }
}

/**
 * @param {Reader} body
 * @returns {any} undefined for nil
 */
function readValue(body) {
  const tag = String.fromCharCode(body.u8());
  switch (tag) {
    case "n":
      return undefined;
    case "f":
    case "t":
      return tag === "t";
    case "i":
      return body.i64();
    case "d":
      return body.f64();
    case "s":
      return textOrBytes(body.bytes(body.u32()));
    case "T":
    case "A":
    case "O":
      return Object.freeze(readTable(body, tag === "O"));
    default:
      throw new RangeError(`a property has the unknown tag ${JSON.stringify(tag)}`);
  }
}

/**
 * A table with only items is an array. In any other, the items have the keys from 1 up, as in Lua.
 *
 * @param {Reader} body
 * @param {boolean} isMap
 */
function readTable(body, isMap) {
  const items = Array.from({ length: body.u32() }, () => readValue(body));
  const fields = [];
  for (let key = readValue(body); key !== undefined; key = readValue(body)) fields.push([String(key), readValue(body)]);
  if (!isMap && fields.length === 0) return items;
  const numbered = items.map((item, i) => [i + 1, item]).filter(([, item]) => item !== undefined);
  return Object.fromEntries([...numbered, ...fields]);
}

/** @param {Uint8Array} bytes */
function textOrBytes(bytes) {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return bytes;
  }
}
