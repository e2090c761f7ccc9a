import { Emitter } from "./emitter.js";
import { CitadelError } from "./errors.js";
import { Kind } from "./kinds.js";
import { Outbox } from "./outbox.js";
import { DETOUR_MS, Session } from "./session.js";
import { Waits } from "./waits.js";

/** @import { Body, Frame, Reader } from "./bytes.js" */
/** @import { Settings, Status } from "./session.js" */

/**
 * A join that is looking for its node.
 *
 * @typedef {object} Detour
 * @property {Uint8Array} join
 * @property {Outbox} held what the program has sent since, which must follow the join wherever that goes
 * @property {Session} [trial] the login at the other node
 */

/** Holds the client's current session, and replaces it when a direct client changes node. See docs/reference/js-client.md. */
export class Line {
  /**
   * `replaced` comes before the new session has sent or delivered anything, and `move` once it is in use.
   *
   * @type {Emitter<{status: Status, replaced: "join" | "loss", move: string, disconnected: {reason: string},
   *   close: CitadelError | null}>}
   */
  events = new Emitter();
  /** @type {Emitter<Record<number, Body>>} */
  messages = new Emitter();
  waits = new Waits();
  /** @type {Status} */
  status = "new";

  #entrance;
  #roams;
  #session;
  /** @type {Map<number, (body: Reader) => void>} */
  #handlers = new Map();
  /** @type {Detour | undefined} */
  #detour;
  /** @type {CitadelError | undefined} what ended the last session, until the next is online */
  #loss;

  /**
   * @param {string} url
   * @param {Settings} settings
   * @param {boolean} roams whether to log in at `url` again when a session's node has gone
   */
  constructor(url, settings, roams) {
    this.#entrance = url;
    this.settings = settings;
    this.#roams = roams;
    this.#session = this.#newSession(url);
  }

  get url() {
    return this.#session.url;
  }

  get userId() {
    return this.#session.userId;
  }

  get participant() {
    return this.#session.participant;
  }

  set participant(id) {
    this.#session.participant = id;
  }

  /**
   * @param {number} kind
   * @param {(body: Reader) => void} handler
   */
  handle(kind, handler) {
    this.#handlers.set(kind, handler);
  }

  open() {
    return this.#session.open();
  }

  close() {
    this.#session.close();
  }

  /** Throws unless a frame that is sent now can still arrive. */
  requireOpen() {
    this.#session.requireOpen();
  }

  /** @param {Frame} frame is kept until the server has read it */
  send(frame) {
    if (!this.#detour) return this.#session.send(frame.finish());
    this.#detour.held.requireSpace();
    this.#detour.held.add(frame.finish());
  }

  /** @param {Frame} frame is of use only now, and is lost with the connection */
  sendOnce(frame) {
    this.#session.sendOnce(frame);
  }

  /**
   * Sends a join to another node if it can, and otherwise to this one. The present session is given up only once the
   * other is in the room, so a client that is refused stays where it was.
   *
   * @param {Promise<unknown>} address of that node
   * @param {Frame} join
   * @returns {() => void} gives up, if the join is still on its way
   */
  sendTo(address, join) {
    const detour = { join: join.finish(), held: new Outbox() };
    this.#detour = detour;
    address.then((url) => this.#visit(url, detour)).catch(() => this.#stay(detour, [detour.join]));
    return () => this.#stay(detour, []);
  }

  /**
   * @param {unknown} url
   * @param {Detour} detour
   */
  async #visit(url, detour) {
    if (this.#detour !== detour) return;
    // The token must not go in the clear if the program connected with TLS.
    const allowed = /^wss:/i.test(this.#entrance) || /^wss:/i.test(this.url) ? /^wss:\/\//i : /^wss?:\/\//i;
    if (typeof url !== "string" || !allowed.test(url) || url === this.url) return this.#stay(detour, [detour.join]);
    /** @type {[number, Reader][]} */
    const early = [];
    const trial = this.#newSession(url, (kind, body) => {
      if (kind === Kind.REJECTED) return this.#deliver(kind, body);
      early.push([kind, body]);
      if (kind === Kind.JOINED) this.#adopt(trial, detour, early);
    });
    detour.trial = trial;
    trial.events.on("status", (status) => {
      if (status === "reconnecting" || status === "closed") this.#stay(detour, [detour.join]);
    });
    await trial.open({ timeout: DETOUR_MS });
    trial.send(detour.join);
  }

  /**
   * @param {Detour} detour
   * @param {Uint8Array[]} first
   */
  #stay(detour, first) {
    if (this.#detour !== detour) return;
    this.#endDetour();
    for (const frame of [...first, ...detour.held.frames]) this.#session.pass(frame);
  }

  #endDetour() {
    const trial = this.#detour?.trial;
    this.#detour = undefined;
    trial?.close();
  }

  /**
   * @param {Session} trial
   * @param {Detour} detour
   * @param {[number, Reader][]} early what it has been sent so far
   */
  #adopt(trial, detour, early) {
    const old = this.#session;
    this.#session = trial;
    this.#detour = undefined;
    old.close();
    this.events.emit("replaced", "join");
    for (const frame of detour.held.frames) trial.pass(frame);
    this.#setStatus("online");
    // A listener may close the client at any point.
    for (const [kind, body] of early) if (this.status !== "closed") this.#deliver(kind, body);
    if (this.status !== "closed") this.events.emit("move", trial.url);
  }

  /**
   * @param {string} url
   * @param {(kind: number, body: Reader) => void} [onTrial] gets its frames until it is the present session
   */
  #newSession(url, onTrial) {
    /** @type {Session} */
    const session = new Session(url, this.#entrance, this.settings, (kind, body) =>
      session === this.#session ? this.#deliver(kind, body) : onTrial?.(kind, body),
    );
    session.events.on("status", (status) => session === this.#session && this.#follow(status));
    session.events.on("close", (error) => session === this.#session && this.#ended(error));
    return session;
  }

  /**
   * @param {number} kind
   * @param {Reader} body
   */
  #deliver(kind, body) {
    const handler = this.#handlers.get(kind);
    if (handler) handler(body);
    else this.messages.emit(kind, body.rest());
  }

  /** @param {Status} status the present session's */
  #follow(status) {
    if (status === "closed" || (this.#loss && status === "connecting")) return;
    const isBack = this.#loss !== undefined;
    this.#loss = undefined;
    this.#setStatus(status);
    if (isBack && this.status === "online") this.events.emit("move", this.url);
  }

  /** @param {CitadelError | null} error null if the program asked */
  #ended(error) {
    this.#endDetour();
    if (error && this.#roams && this.#session.abandoned) return this.#startAgain(error);
    const cause =
      error && this.#loss && error.code !== "disconnected"
        ? new CitadelError("lost", `${this.#loss.message}; then ${error.message}`)
        : error;
    this.waits.rejectAll(cause ?? new CitadelError("closed", "the client has been closed"));
    this.#setStatus("closed");
    this.events.emit("close", cause);
    if (cause?.reason !== undefined) this.events.emit("disconnected", { reason: cause.reason });
  }

  /** @param {CitadelError} loss */
  #startAgain(loss) {
    this.#loss = loss;
    this.waits.rejectAll(loss);
    this.#session = this.#newSession(this.#entrance);
    // A failure comes as the session's `close`.
    this.#session.open({ persistent: true }).catch(() => {});
    this.events.emit("replaced", "loss");
    if (this.status !== "closed") this.#setStatus("reconnecting");
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.waits.setOnline(status !== "reconnecting");
    this.events.emit("status", status);
  }
}
