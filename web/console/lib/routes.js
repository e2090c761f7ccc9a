/**
 * What a page is given. It is built afresh whenever the user changes the address.
 * @typedef {object} Page
 * @property {HTMLElement} root an empty element to fill
 * @property {string | null} name the NAME of `#/maps/NAME` or the ID of `#/rooms/ID`
 * @property {LinkState} link the address's query
 * @property {AbortSignal} signal aborts when the user leaves
 */

/** Safari refuses more than 100 changes to the history in 30 seconds. */
const WRITE_MILLIS = 350;

/**
 * The address of a page, such as `href("maps", "tower")`.
 * @param {string} section
 * @param {string | number | null} [name]
 */
export function href(section, name = null) {
  return `#/${section}${name === null ? "" : `/${encodeURIComponent(name)}`}`;
}

/** @param {string} hash */
export function parseRoute(hash) {
  const [, section, name, query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { section: section || "maps", name: name ? decode(name) : null, query: new URLSearchParams(query) };
}

/** @param {string} name */
function decode(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    // The address was typed by hand and has a bare percent sign.
    return name;
  }
}

/** The state of a view, kept in the address's query without adding to the history. */
export class LinkState {
  #path;
  #query;
  #signal;
  #written = location.hash;
  #resting = false;

  /**
   * @param {string} path
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  constructor(path, query, signal) {
    this.#path = path;
    this.#query = query;
    this.#signal = signal;
  }

  /** @param {string} key */
  get(key) {
    return this.#query.get(key);
  }

  /**
   * The numbers under a key, or null unless there are exactly `count` and all are finite.
   * @param {string} key
   * @param {number} count
   */
  numbers(key, count) {
    const numbers = this.get(key)?.split(",").map(parseFloat);
    return numbers?.length === count && numbers.every(Number.isFinite) ? numbers : null;
  }

  /**
   * @param {string} key
   * @param {string | number | readonly (string | number)[] | null} value a list is joined by commas; null removes the
   * key
   */
  set(key, value) {
    if (value === null) this.#query.delete(key);
    else this.#query.set(key, String(value));
    this.#writeSoon();
  }

  /** Brings the address up to date now. */
  flush() {
    const query = String(this.#query).replaceAll("%2C", ",");
    const hash = query ? `${this.#path}?${query}` : this.#path;
    // The address changes a moment before the page gets the event.
    if (this.#signal.aborted || location.hash !== this.#written || hash === this.#written) return false;
    history.replaceState(null, "", hash);
    this.#written = location.hash;
    return true;
  }

  #writeSoon() {
    if (this.#resting || !this.flush()) return;
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.#writeSoon();
    }, WRITE_MILLIS);
  }
}
