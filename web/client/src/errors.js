/**
 * @typedef {"unreachable" | "login" | "refused" | "rpc" | "timeout" | "backlog" | "closed" | "lost" | "protocol"
 *   | "state" | "disconnected"} ErrorCode
 */

/** A failure of the connection or of a request. A wrong argument is a TypeError or RangeError instead. */
export class CitadelError extends Error {
  /**
   * @param {ErrorCode} code for programs
   * @param {string} message for people
   * @param {string} [reason] the game's own words, for the code "disconnected"
   */
  constructor(code, message, reason) {
    super(message);
    this.name = "CitadelError";
    this.code = code;
    this.reason = reason;
  }
}

/**
 * @param {string} name
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function requireWhole(name, value, min, max) {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new RangeError(`${name} must be a whole number from ${min} to ${max}, but is ${value}`);
  }
  return value;
}

/**
 * Timers fire at once if they are given more than 31 bits.
 *
 * @param {string} name
 * @param {number} ms
 */
export function requireMillis(name, ms) {
  return requireWhole(`${name}, in milliseconds,`, ms, 1, 2 ** 31 - 1);
}

/**
 * A misspelt filter would otherwise let every room through.
 *
 * @param {object} unknownOptions
 */
export function requireNone(unknownOptions) {
  const [name] = Object.keys(unknownOptions);
  if (name !== undefined) throw new TypeError(`there is no option ${name}`);
}
