/** @typedef {new (url: string) => object} WebSocketClass The browser's, or one like it, such as that of `ws`. */

/** The close code that asks the server to keep the session. */
const KEEP_SESSION = 4000;

/** One WebSocket. Once it has been dropped or closed, it reports nothing more. */
export class Link {
  #socket;

  /**
   * @param {WebSocketClass} Socket
   * @param {string} url
   * @param {{open(): void, message(data: ArrayBuffer): void, close(code: number, reason: string): void}} on
   */
  constructor(Socket, url, on) {
    const socket = /** @type {WebSocket & {terminate?(): void}} */ (new Socket(url));
    let failure = "";
    socket.binaryType = "arraybuffer";
    socket.onopen = () => on.open();
    socket.onmessage = (event) => on.message(event.data);
    // Browsers do not reveal the cause.
    socket.onerror = (event) => (failure = "message" in event ? String(event.message) : "");
    socket.onclose = (event) => on.close(event.code, event.reason || failure);
    this.#socket = socket;
  }

  /** @param {Uint8Array} frame */
  send(frame) {
    this.#socket.send(/** @type {Uint8Array<ArrayBuffer>} */ (frame));
  }

  /** In bytes. */
  get unsent() {
    return this.#socket.bufferedAmount;
  }

  /** Ends the session too, after what has been sent. */
  close() {
    this.#mute();
    this.#socket.close(1000);
  }

  /** Gives up on the connection, but not on the session. */
  drop() {
    this.#mute();
    // `ws` would wait half a minute for a dead peer to answer a close, and keep the process alive.
    if (this.#socket.terminate) this.#socket.terminate();
    else this.#socket.close(KEEP_SESSION);
  }

  #mute() {
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
  }
}
