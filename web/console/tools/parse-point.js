/** @import { Vec3 } from "../lib/types.js" */

/**
 * Reads a point as Lua, JSON or an editor writes it: three numbers in order, or named x, y and z in any order.
 * @param {string} text
 * @returns {Vec3 | null} null if it is anything else
 */
export function parsePoint(text) {
  const tidy = text.toLowerCase().replace(/["']?([xyz])["']?\s*[=:]\s*/g, " $1=");
  const words = [...(tidy.match(/[^\s,;()[\]{}]+/g) ?? [])];
  const named = ["x=", "y=", "z="].map((name) => words.find((word) => word.startsWith(name))?.slice(name.length));
  const numbers = (named.every(Boolean) ? named : words).map(Number);
  return words.length === 3 && numbers.every(Number.isFinite) ? /** @type {Vec3} */ (numbers) : null;
}
