/** @import { Vec3 } from "../lib/types.js" */

/**
 * A Lua string. JSON's quoting cannot be used, since Lua writes `\u` escapes in another way.
 * @param {string} text
 */
export function luaString(text) {
  /** @param {string} character */
  const escaped = (character) =>
    Array.from(new TextEncoder().encode(character), (byte) => `\\${String(byte).padStart(3, "0")}`).join("");
  return `"${text.replace(/["\\]/g, "\\$&").replace(/\p{Cc}/gu, escaped)}"`;
}

/** @param {Vec3} vector */
export function luaVector(vector) {
  return `{${vector.join(", ")}}`;
}
