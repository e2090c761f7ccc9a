import { Frame, Reader, toBytes } from "./bytes.js";
import { Emitter } from "./emitter.js";
import { CitadelError } from "./errors.js";
import { Cause, Kind } from "./kinds.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { Waits } from "./waits.js";

/** @import { WebSocketClass } from "./link.js" */
/** @import { Wait } from "./waits.js" */

/** @typedef {"new" | "connecting" | "online" | "reconnecting" | "closed"} Status */
/**
 * @typedef {{WebSocket: WebSocketClass, token: string, resume: boolean, timeout: number, joinTimeout: number,
 *   heartbeat: number}} Settings
 */

/** In a cluster, the longest wait for a room's address or for its node. Then the first address is used instead. */
export const DETOUR_MS = 3000;

/** After these the server has no session to resume. */
const FINAL_CLOSE_CODES = [1001, 1002, 1003, 1009, 4001];
/** The server is stopping, or has vanished without a close frame. */
const GONE_CLOSE_CODES = [1001, 1006];
const LOGIN_REFUSALS = ["the login was refused", "this server admits no guests; pass a token"];
/** The client's own RPCs count from 1. */
const RESUMABLE_REQUEST = 0;
/** The answer to a resume of a session that the game has ended. */
const DISCONNECTED_STATUS = 3;
const SILENT_BEATS = 4;
const LONGEST_RETRY_MS = 2000;
const LOGIN_RETRY_MS = 500;
/** Confirm after this much traffic, without waiting for a heartbeat. It is an eighth of what a server keeps. */
const CONFIRM_BYTES = 32 << 10;
/** What the server counts for each frame that it keeps, besides its bytes. */
const FRAME_OVERHEAD = 42;

/** A login that outlives its connections, as in docs/reference/sessions.md: each reliable frame arrives once, in order. */
export class Session {
  /** @type {Emitter<{status: Status, close: CitadelError | null}>} */
  events = new Emitter();
  /** @type {Status} */
  status = "new";
  /** @type {string | null} */
  userId = null;
  /** @type {number | null} */
  participant = null;
  /** Whether it ended because its server stopped or could not be reached, so that another node is worth trying. */
  abandoned = false;

  #settings;
  #entrance;
  #deliver;
  #waits = new Waits();
  #persistent = false;
  #outbox = new Outbox();
  /** @type {Link | undefined} */
  #link;
  /** @type {Wait<void> | undefined} */
  #login;
  /** @type {{token: string, graceMs: number} | undefined} */
  #ticket;
  /** @type {CitadelError | undefined} */
  #ending;
  #loginRefusal = "";
  #sent = 0;
  #lastNumber = 0;
  #unconfirmedBytes = 0;
  #silentBeats = 0;
  #unsentAtLastBeat = 0;
  #outage = { cause: "", attempts: 0 };
  /** @type {Partial<Record<"beat" | "attempt" | "grace", ReturnType<typeof setTimeout>>>} */
  #timers = {};

  /**
   * @param {string} url
   * @param {string} entrance also tried for a resume: any node passes that on, or says that the session's has gone
   * @param {Settings} settings
   * @param {(kind: number, body: Reader) => void} deliver gets every frame that is not about the session itself
   */
  constructor(url, entrance, settings, deliver) {
    this.url = url;
    this.#entrance = entrance;
    this.#settings = settings;
    this.#deliver = deliver;
  }

  /** @param {{timeout?: number, persistent?: boolean}} [options] A persistent login dials again until its time is up. */
  async open({ timeout = this.#settings.timeout, persistent = false } = {}) {
    if (this.status !== "new") throw new CitadelError("state", "a Client connects only once; make a new one");
    this.#persistent = persistent;
    this.#logIn();
    this.#login = this.#waits.add(`the login at ${this.url}`, timeout, {});
    this.#setStatus("connecting");
    await this.#login.promise.catch((error) => {
      this.#end(error);
      throw error;
    });
  }

  close() {
    this.#end(null);
  }

  /** Throws unless a frame that is sent now can still arrive. */
  requireOpen() {
    if (this.status === "new") throw new CitadelError("state", "not connected; call connect() first");
    if (this.#ending) throw this.#ending;
  }

  /** @param {Uint8Array} bytes a frame, which is kept until the server has read it */
  send(bytes) {
    this.requireOpen();
    this.#outbox.requireSpace();
    this.pass(bytes);
  }

  /** @param {Uint8Array} bytes a frame that has been accepted already, and so may not be refused */
  pass(bytes) {
    const entry = this.status === "online" && !this.#ticket ? undefined : this.#outbox.add(bytes);
    if (this.status !== "online") return;
    const count = this.#write(bytes);
    if (entry) {
      entry.count = count;
      this.#noteTraffic(bytes.length);
    }
  }

  /** @param {Frame} frame is of use only now, and is lost with the connection */
  sendOnce(frame) {
    if (this.status === "online") this.#write(frame.finish());
  }

  /** @param {Uint8Array} frame */
  #write(frame) {
    this.#link?.send(frame);
    return ++this.#sent;
  }

  #logIn() {
    this.#sent = 0;
    this.#dial(this.url, () => this.#write(new Frame(Kind.LOGIN).raw(toBytes(this.#settings.token)).finish()));
  }

  /**
   * @param {string} url
   * @param {() => void} open
   */
  #dial(url, open) {
    this.#link = new Link(this.#settings.WebSocket, url, {
      open,
      message: (data) => this.#receive(data),
      close: (code, reason) => this.#linkClosed(code, reason),
    });
  }

  /** @param {ArrayBuffer} data */
  #receive(data) {
    this.#silentBeats = 0;
    try {
      const body = new Reader(data);
      if (body.u32() !== data.byteLength - 4) throw new RangeError("its length is wrong");
      let kind = body.u16();
      if (kind === Kind.NUMBERED) {
        this.#lastNumber = body.u64();
        kind = body.u16();
        this.#noteTraffic(data.byteLength);
      }
      if (kind === Kind.RPC_REPLY && this.status === "connecting") this.#optedIn(body);
      else if (kind === Kind.LOGIN_RESULT) this.#loggedIn(body);
      else if (kind === Kind.RESUME) this.#resumed(body);
      else if (kind === Kind.CONFIRM) this.#outbox.confirm(body.u64());
      else if (kind === Kind.NOTICE && body.peek() === Cause.DISCONNECTED) this.#disconnected(body);
      else this.#deliver(kind, body);
    } catch (error) {
      this.#end(new CitadelError("protocol", `${this.url} sent a frame that is not Citadel's (${error})`));
    }
  }

  /** @param {Reader} body */
  #loggedIn(body) {
    const result = body.u8();
    if (result === 2) {
      // The close frame follows, and says which check failed, or gives the game's reason.
      this.#loginRefusal = LOGIN_REFUSALS[body.u8()] ?? "the login was refused";
      return;
    }
    this.userId = result === 0 ? body.rest().text() : null;
    if (this.#settings.resume)
      this.#write(new Frame(Kind.RPC).u64(RESUMABLE_REQUEST).str("citadel.resumable").finish());
    else this.#goOnline();
  }

  /** @param {Reader} body an error where the server has turned resuming off */
  #optedIn(body) {
    if (body.u64() === RESUMABLE_REQUEST && body.u8() === 0) {
      const reply = body.rest().json();
      this.#ticket = { token: reply.token, graceMs: Math.min(reply.grace_ms, 2 ** 31 - 1) };
      this.participant = reply.id;
    }
    this.#goOnline();
  }

  #goOnline() {
    this.#stopTimers();
    this.#outbox.flush((frame) => this.#write(frame));
    if (this.#ticket) this.#timers.beat = setInterval(() => this.#beat(), this.#settings.heartbeat);
    this.#login?.resolve();
    this.#setStatus("online");
  }

  /** Counts heartbeats and not time, so that a page that was frozen or throttled does not blame the connection. */
  #beat() {
    const unsent = this.#link?.unsent ?? 0;
    if (unsent < this.#unsentAtLastBeat) this.#silentBeats = 0;
    this.#unsentAtLastBeat = unsent;
    if (this.#silentBeats++ < SILENT_BEATS) this.#confirm();
    else this.#reconnect("the server fell silent");
  }

  /** @param {number} bytes */
  #noteTraffic(bytes) {
    this.#unconfirmedBytes += bytes + FRAME_OVERHEAD;
    if (this.#unconfirmedBytes >= CONFIRM_BYTES) this.#confirm();
  }

  #confirm() {
    this.#unconfirmedBytes = 0;
    this.#write(new Frame(Kind.CONFIRM).u64(this.#lastNumber).finish());
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #linkClosed(code, reason) {
    const detail = reason ? ` (${reason})` : "";
    if (this.#loginRefusal) {
      this.#end(new CitadelError("login", this.#loginRefusal + detail));
    } else if (this.status === "connecting" && this.#persistent) {
      this.#timers.attempt = setTimeout(() => this.#logIn(), LOGIN_RETRY_MS * (0.5 + Math.random()));
    } else if (this.status === "connecting") {
      this.#end(new CitadelError("unreachable", `cannot connect to ${this.url}${detail}`));
    } else if (this.#ticket && !FINAL_CLOSE_CODES.includes(code)) {
      this.#reconnect(`the connection was lost${detail}`);
    } else {
      const what = code === 1006 ? "the connection was lost" : "the server closed the connection";
      this.abandoned = GONE_CLOSE_CODES.includes(code);
      this.#end(new CitadelError("lost", what + detail));
    }
  }

  /** @param {string} cause */
  #reconnect(cause) {
    const ticket = this.#ticket;
    if (!ticket) return;
    this.#link?.drop();
    if (this.status === "online") {
      this.#stopTimers();
      this.#outage = { cause, attempts: 0 };
      this.#timers.grace = setTimeout(() => this.#giveUp(`did not come back in ${ticket.graceMs} ms`), ticket.graceMs);
    }
    // The delay is random, so that clients who dropped together do not all return together.
    const pause = Math.min(LONGEST_RETRY_MS, 100 * (2 ** this.#outage.attempts++ - 1)) * (1 - Math.random() / 2);
    clearTimeout(this.#timers.attempt);
    this.#timers.attempt = setTimeout(() => {
      const url = this.#outage.attempts % 2 === 0 ? this.#entrance : this.url;
      const patience = Math.min(this.#settings.timeout, url === this.#entrance ? Infinity : DETOUR_MS);
      this.#dial(url, () =>
        this.#link?.send(new Frame(Kind.RESUME).u64(this.#lastNumber).raw(toBytes(ticket.token)).finish()),
      );
      this.#timers.attempt = setTimeout(() => this.#reconnect(cause), patience);
    }, pause);
    this.#setStatus("reconnecting");
  }

  /** @param {Reader} body */
  #resumed(body) {
    if (body.peek() === DISCONNECTED_STATUS) return this.#disconnected(body);
    const status = body.u8();
    if (status !== 0 || !this.#ticket) {
      this.#giveUp(status === 2 ? "the server no longer has the messages that were missed" : "the session has ended");
      return;
    }
    this.#sent = body.u64();
    this.#ticket.token = body.rest().text();
    this.#outbox.confirm(this.#sent);
    // Confirm at once, because the old token stays valid until our next frame.
    this.#confirm();
    this.#goOnline();
  }

  /** @param {Reader} body a cause or a status, and then the reason */
  #disconnected(body) {
    body.u8();
    const reason = body.str();
    this.#end(new CitadelError("disconnected", `the game has ended the session${reason && ` (${reason})`}`, reason));
  }

  /** @param {string} why */
  #giveUp(why) {
    this.abandoned = true;
    this.#end(new CitadelError("lost", `${this.#outage.cause}, and ${why}`));
  }

  /** @param {CitadelError | null} error null if the program asked */
  #end(error) {
    if (this.#ending) return;
    this.#ending = error ?? new CitadelError("closed", "the client has been closed");
    this.#stopTimers();
    if (this.status === "online") this.#link?.close();
    else this.#link?.drop();
    this.#waits.rejectAll(this.#ending);
    this.#setStatus("closed");
    this.events.emit("close", error);
  }

  #stopTimers() {
    clearInterval(this.#timers.beat);
    clearTimeout(this.#timers.attempt);
    clearTimeout(this.#timers.grace);
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.events.emit("status", status);
  }
}
