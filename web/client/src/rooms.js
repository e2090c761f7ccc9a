import { Frame } from "./bytes.js";
import { Emitter } from "./emitter.js";
import { CitadelError, requireWhole } from "./errors.js";
import { Cause, Kind } from "./kinds.js";
import { DETOUR_MS } from "./session.js";

/** @import { Line } from "./line.js" */
/** @import { Wait } from "./waits.js" */

/** @typedef {{id: number, map: string, mode: string}} Room */
/** @typedef {Record<string, string | number | boolean>} Metadata */
/**
 * `seats` is 0 for no limit, and `reserved` of them are kept for players who have not entered yet.
 * @typedef {Room & {name: string, players: number, seats: number, open: boolean, reserved: number, metadata: Metadata}} ListedRoom
 */
/** @typedef {Record<string, string | number | boolean | {min?: number, max?: number}>} MetadataFilter */
/** @typedef {{map?: string, mode?: string, namePrefix?: string, metadata?: MetadataFilter, freeSeats?: number, limit?: number}} RoomFilter */

/**
 * @typedef {object} MatchOptions
 * @property {string} [map]
 * @property {string} [mode]
 * @property {MetadataFilter} [metadata]
 * @property {string} [party] A code that the members of a party share, and nobody else can guess.
 * @property {number} [partySize] How many members it has.
 * @property {number} [timeout] How long the server waits for the party and a room, in ms. The default is 30,000.
 */
/** @typedef {{id: number, name: string, created: boolean}} MatchedRoom */

/** @typedef {{room: Room, reason: string}} Removal The room that the client was in, and the game's reason or "". */
/** @typedef {{from: Room | null, to: Room}} Transfer */
/** @typedef {{room: Room | null, kicked: Removal, room_closed: Removal, transferred: Transfer}} RoomEvents */

/** Joins and leaves. The answers carry no request id, so only one request is sent at a time. */
export class Rooms {
  /** @type {Emitter<RoomEvents>} */
  events = new Emitter();
  /** @type {Room | null} */
  current = null;

  #line;
  #locate;
  /** @type {string | number | undefined} what the current room was joined by */
  #joinedAs;
  /** @type {{what: string, target: string | number | null, wait: Wait<any>} | undefined} */
  #asked;
  /** @type {{cause: number, reason: string} | undefined} explains the next change of room */
  #notice;

  /**
   * @param {Line} line
   * @param {(room: string | number) => Promise<unknown>} [locate] asks for the address of the room's node
   */
  constructor(line, locate) {
    this.#line = line;
    this.#locate = locate;
    line.handle(Kind.NOTICE, (body) => (this.#notice = { cause: body.u8(), reason: body.str() }));
    line.handle(Kind.JOINED, (body) => this.#joined({ id: body.u64(), map: body.str(), mode: body.str() }));
    line.handle(Kind.LEAVE, () => this.#removed("kicked", this.#takeReason(Cause.KICKED)));
    line.handle(Kind.ROOM_CLOSED, () => this.#removed("room_closed", this.#takeReason(Cause.ROOM_CLOSED) ?? ""));
    line.handle(Kind.REJECTED, (body) => {
      body.u16();
      this.#asked?.wait.reject(new CitadelError("refused", `${this.#asked.what} was refused: ${body.str()}`));
    });
    // A join follows at once. Report it even if the room is the same, because the participant id is new.
    line.events.on("replaced", (why) => (why === "join" ? (this.current = null) : this.#moveTo(null)));
    line.events.on("close", () => this.#moveTo(null));
  }

  /**
   * @param {string | number} room
   * @returns {Promise<Room>}
   */
  async join(room) {
    const frame =
      typeof room === "number"
        ? new Frame(Kind.JOIN_BY_ID).u64(requireWhole("a room's id", room, 1, Number.MAX_SAFE_INTEGER))
        : new Frame(Kind.JOIN_BY_NAME).str(room);
    return this.#ask(`joining room ${JSON.stringify(room)}`, frame, room);
  }

  async leave() {
    await this.#ask("leaving the room", new Frame(Kind.LEAVE).u64(0), null);
  }

  /**
   * @param {string} what
   * @param {Frame} frame
   * @param {string | number | null} target null to leave
   */
  async #ask(what, frame, target) {
    while (this.#asked) await this.#asked.wait.promise.catch(() => {});
    this.#line.requireOpen();
    // The server would not answer.
    if (target === null && !this.current) return null;
    const isInIt = this.current && (target === this.current.id || target === this.#joinedAs);
    const address = target === null || isInIt ? undefined : this.#locate?.(target);
    const cancel = address && this.#line.sendTo(address, frame);
    if (!address) this.#line.send(frame);
    const settled = () => {
      this.#asked = undefined;
      cancel?.();
    };
    const { timeout, joinTimeout } = this.#line.settings;
    const ms = Math.min((target === null ? timeout : joinTimeout) + (address ? 2 * DETOUR_MS : 0), 2 ** 31 - 1);
    const wait = this.#line.waits.add(what, ms, { patient: true, settled });
    this.#asked = { what, target, wait };
    return wait.promise;
  }

  /**
   * Returns undefined unless a notice of that cause has come.
   *
   * @param {number} cause
   */
  #takeReason(cause) {
    const notice = this.#notice;
    this.#notice = undefined;
    return notice?.cause === cause ? notice.reason : undefined;
  }

  /** @param {Room} to */
  #joined(to) {
    const from = this.current;
    const isTransfer = this.#takeReason(Cause.TRANSFERRED) !== undefined;
    this.#moveTo(to, !isTransfer);
    // A listener may have closed the client.
    if (isTransfer && to.id !== from?.id && this.current) this.events.emit("transferred", { from, to });
  }

  /**
   * @param {"kicked" | "room_closed"} event
   * @param {string | undefined} reason undefined if the client has left by itself
   */
  #removed(event, reason) {
    const room = this.current;
    this.#moveTo(null);
    if (room && reason !== undefined) this.events.emit(event, { room, reason });
  }

  /**
   * @param {Room | null} room
   * @param {boolean} [mayBeAnswer] false for a transfer, which can overtake the client's own request
   */
  #moveTo(room, mayBeAnswer = true) {
    const changed = room?.id !== this.current?.id;
    const asked = mayBeAnswer ? this.#asked : undefined;
    this.current = room;
    if (changed) this.#joinedAs = asked?.target ?? undefined;
    if (asked && (asked.target === null) === !room) asked.wait.resolve(room);
    if (changed) this.events.emit("room", room);
  }
}
