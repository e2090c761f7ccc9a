import { Frame, toBytes } from "./bytes.js";
import { CitadelError, requireMillis, requireNone, requireWhole } from "./errors.js";
import { Kind, requireGameKind } from "./kinds.js";
import { Line } from "./line.js";
import { Rooms } from "./rooms.js";
import { DETOUR_MS } from "./session.js";
import { World } from "./world.js";

/** @import { Body } from "./bytes.js" */
/** @import { WebSocketClass } from "./link.js" */
/** @import { ListedRoom, MatchedRoom, MatchOptions, Room, RoomEvents, RoomFilter } from "./rooms.js" */
/** @import { Status } from "./session.js" */
/** @import { Wait } from "./waits.js" */

/**
 * @typedef {object} ClientOptions
 * @property {string} [token] A signed login token. Without one the client is a guest.
 * @property {WebSocketClass} [WebSocket] Needed where there is no global one, as in Node 20.
 * @property {number} [timeout] How long to wait for an answer, in ms. The default is 10,000.
 * @property {number} [joinTimeout] The same for a join. The default is 30,000, or `timeout` if that is longer.
 * @property {boolean} [resume] Whether to go on over a new connection when one is lost. The default is true.
 * @property {number} [heartbeat] The ms between checks of the connection. The default is 2,000.
 * @property {boolean} [direct] In a cluster, whether a join moves the client to its room's node. The default is false.
 */

/**
 * @typedef {RoomEvents & {status: Status, move: string, disconnected: {reason: string}, close: CitadelError | null}}
 *   ClientEvents
 */

const ROOM_EVENTS = /** @type {const} */ (["room", "kicked", "room_closed", "transferred"]);
const LINE_EVENTS = /** @type {const} */ (["status", "move", "disconnected", "close"]);

/** One player's session with a Citadel server. Add listeners first, and then call {@link Client#connect}. */
export class Client {
  #line;
  #rooms;
  #world;
  /** @type {Map<number, {method: string, wait: Wait<Body>}>} */
  #calls = new Map();
  #lastCall = 0;
  #matchCalls = 0;

  /**
   * @param {string} url such as `ws://127.0.0.1:7352`
   * @param {ClientOptions} [options]
   */
  constructor(url, options = {}) {
    const { WebSocket = globalThis.WebSocket, token = "", resume = true, timeout = 10_000, heartbeat = 2000 } = options;
    // A cluster can take two leases, 12 s by default, to refuse a join.
    const { direct = false, joinTimeout = Math.max(timeout, 30_000) } = options;
    if (!/^wss?:\/\//i.test(url)) throw new TypeError(`the address must start with ws:// or wss://, but is ${url}`);
    if (typeof token !== "string") throw new TypeError("the token must be a string");
    if (!WebSocket) {
      throw new TypeError('there is no global WebSocket; import one from "ws", and pass the option { WebSocket }');
    }
    requireMillis("timeout", timeout);
    requireMillis("joinTimeout", joinTimeout);
    requireMillis("heartbeat", heartbeat);
    this.#line = new Line(url, { WebSocket, token, resume, timeout, joinTimeout, heartbeat }, direct);
    this.#rooms = new Rooms(this.#line, direct ? (room) => this.#locate(room) : undefined);
    this.#world = new World(this.#line, this.#rooms);
    this.#line.handle(Kind.RPC_REPLY, (body) => {
      const call = this.#calls.get(body.u64());
      if (body.u8() === 0) call?.wait.resolve(body.rest());
      else call?.wait.reject(new CitadelError("rpc", `the RPC "${call.method}" failed: ${body.rest().text()}`));
    });
  }

  /** @param {string | number} room */
  async #locate(room) {
    const question = typeof room === "number" ? { id: room } : { name: room };
    return (await this.call("citadel.locate", question, { timeout: DETOUR_MS })).url;
  }

  /** The address that the client logged in at. Only the option `direct` changes it. */
  get url() {
    return this.#line.url;
  }

  /** @returns {Status} */
  get status() {
    return this.#line.status;
  }

  /** The token's subject, or null for a guest. */
  get userId() {
    return this.#line.userId;
  }

  /** What scripts see as `ctx.sender`. Where resuming is off, it is null until there is an avatar. */
  get id() {
    return this.#line.participant;
  }

  /** @returns {Room | null} */
  get room() {
    return this.#rooms.current;
  }

  /** The actors of the room that the client is in. */
  get world() {
    return this.#world;
  }

  /** Connects and logs in. */
  connect() {
    return this.#line.open();
  }

  /** Ends the session. Every promise that still waits is rejected. */
  close() {
    this.#line.close();
  }

  /**
   * @template {keyof ClientEvents} Name
   * @param {Name} name
   * @param {(value: ClientEvents[Name]) => void} listener
   * @returns {() => void} removes the listener
   */
  on(name, listener) {
    const untyped = /** @type {(value: any) => void} */ (listener);
    const [ofRooms, ofLine] = [ROOM_EVENTS.find((each) => each === name), LINE_EVENTS.find((each) => each === name)];
    if (ofRooms) return this.#rooms.events.on(ofRooms, untyped);
    if (ofLine) return this.#line.events.on(ofLine, untyped);
    const known = [...ROOM_EVENTS, ...LINE_EVENTS].join(", ");
    throw new TypeError(`there is no event ${name}; use one of ${known}, or onMessage for a message`);
  }

  /**
   * Leaves the current room for another.
   *
   * @param {string | number} room a name, which creates the room if need be, or an id
   */
  async join(room) {
    // Otherwise the room of the match could be taken for the answer to this join.
    if (this.#matchCalls > 0) await this.cancelMatch();
    return this.#rooms.join(room);
  }

  leave() {
    return this.#rooms.leave();
  }

  /**
   * Leaves the current room for the fullest one that fits, or for a new one. Each member of a party calls it.
   *
   * @param {MatchOptions} [options]
   * @returns {Promise<MatchedRoom>}
   */
  async match({ map, mode, metadata, party, partySize, timeout = 30_000, ...others } = {}) {
    requireNone(others);
    requireMillis("timeout", timeout);
    const request = { map, mode, metadata, party, party_size: partySize, timeout: Math.ceil(timeout / 1000) };
    // A join that has begun by the server's deadline is finished.
    const patience = Math.min(timeout + this.#line.settings.joinTimeout, 2 ** 31 - 1);
    this.#matchCalls++;
    try {
      return await this.call("citadel.match", request, { timeout: patience });
    } finally {
      this.#matchCalls--;
    }
  }

  /**
   * Withdraws from a match, whose promise is then rejected.
   *
   * @returns {Promise<boolean>} false if none was waiting any more
   */
  async cancelMatch() {
    return (await this.call("citadel.cancel_match", undefined, { timeout: this.#line.settings.joinTimeout })).cancelled;
  }

  /**
   * The listed rooms that pass every filter, oldest first.
   *
   * @param {RoomFilter} [filter]
   * @returns {Promise<ListedRoom[]>}
   */
  async listRooms({ map, mode, namePrefix, metadata, freeSeats, limit = 1000, ...others } = {}) {
    requireNone(others);
    requireWhole("limit", limit, 1, Number.MAX_SAFE_INTEGER);
    const filter = { map, mode, name_prefix: namePrefix, metadata, free_seats: freeSeats };
    const rooms = [];
    let after;
    do {
      const page = await this.call("citadel.rooms", { ...filter, after, limit: Math.min(100, limit - rooms.length) });
      rooms.push(...page.rooms);
      after = page.next;
    } while (after !== null && rooms.length < limit);
    return rooms;
  }

  /**
   * Calls the script's `on_rpc` hook of that name.
   *
   * @param {string} method
   * @param {unknown} [data] bytes, a string, or another value to send as JSON
   * @param {{timeout?: number}} [options] in ms
   * @returns {Promise<Body>}
   */
  async rpc(method, data, { timeout = this.#line.settings.timeout } = {}) {
    requireMillis("timeout", timeout);
    const id = ++this.#lastCall;
    this.#line.send(new Frame(Kind.RPC).u64(id).str(method).raw(toBytes(data)));
    const wait = this.#line.waits.add(`the RPC "${method}"`, timeout, { settled: () => this.#calls.delete(id) });
    this.#calls.set(id, { method, wait });
    return wait.promise;
  }

  /**
   * An RPC with JSON both ways. An empty reply gives `undefined`.
   *
   * @param {string} method
   * @param {unknown} [value]
   * @param {{timeout?: number}} [options] in ms
   * @returns {Promise<any>}
   */
  async call(method, value, options) {
    const reply = await this.rpc(method, JSON.stringify(value), options);
    try {
      return reply.bytes.length === 0 ? undefined : reply.json();
    } catch {
      throw new CitadelError("rpc", `the reply to "${method}" is not JSON; use rpc() to read text or bytes`);
    }
  }

  /**
   * Sends a message to the script's `on_message` hook. It arrives once and in order, also across a resume.
   *
   * @param {number} kind from 100 to 0xEFFF, or 1 or 2
   * @param {unknown} [data] bytes, a string, or another value to send as JSON
   */
  send(kind, data) {
    this.#line.send(new Frame(requireGameKind(kind)).raw(toBytes(data)));
  }

  /**
   * @param {number} kind
   * @param {(body: Body) => void} listener
   * @returns {() => void} removes the listener
   */
  onMessage(kind, listener) {
    return this.#line.messages.on(requireGameKind(kind), listener);
  }
}
