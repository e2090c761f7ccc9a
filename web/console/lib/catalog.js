import { ApiError, getJson, poll } from "./api.js";
import { Emitter } from "./emitter.js";

/** @import { Listing } from "./types.js" */

/** @typedef {{ listing: Listing, connection: Error | null }} Events */

const POLL_MILLIS = 1500;
const PATIENCE_MILLIS = 15_000;

/**
 * The server's maps, kept fresh for every page. Its requests also show whether the server is reachable.
 * @extends {Emitter<Events>}
 */
class Catalog extends Emitter {
  /** @type {Listing | null} */
  #listing = null;
  /** @type {Error | null | undefined} undefined until the first request ends */
  #failure;

  start() {
    poll(() => this.#refresh(), POLL_MILLIS);
  }

  /**
   * Calls the listener with the listing as soon as there is one, and after each reload.
   * @param {(listing: Listing) => unknown} listener
   * @param {AbortSignal} signal
   */
  follow(listener, signal) {
    this.on("listing", listener, signal);
    if (this.#listing) listener(this.#listing);
  }

  async #refresh() {
    /** @type {Listing} */
    let listing;
    try {
      listing = await getJson("/v1/maps", AbortSignal.timeout(PATIENCE_MILLIS));
    } catch (error) {
      const refused = error instanceof ApiError && error.status !== 0;
      this.#report(new Error(refused ? `The server refuses: ${error.message}.` : "The server is not answering."));
      return;
    }
    // After an outage, pages get the listing again so that they retry what failed meanwhile.
    const isNews = this.#failure !== null || listing.revision !== this.#listing?.revision;
    this.#listing = listing;
    this.#report(null);
    if (isNews) this.emit("listing", listing);
  }

  /** @param {Error | null} failure */
  #report(failure) {
    const changed = this.#failure === undefined || failure?.message !== this.#failure?.message;
    this.#failure = failure;
    if (changed) this.emit("connection", failure);
  }
}

/**
 * The file of a map's name that the server could not use, if there is one.
 * @param {Listing} listing
 * @param {string} name
 */
export function skippedFile(listing, name) {
  return listing.skipped.find(({ map }) => map === name.normalize());
}

export const catalog = new Catalog();
