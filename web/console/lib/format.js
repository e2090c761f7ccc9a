/** @import { MapInfo } from "./types.js" */

/**
 * A number for reading, with thousands grouped.
 * @param {number} value
 * @param {number} [decimals] at most
 */
export function number(value, decimals = 0) {
  return round(value, decimals).toLocaleString("en-US", { maximumFractionDigits: decimals });
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function round(value, decimals) {
  // Adding zero turns -0 into 0.
  return Number(value.toFixed(decimals)) + 0;
}

/**
 * Such as "1 island" or "1,200 islands".
 * @param {number} amount
 * @param {string} noun
 */
export function count(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/**
 * How many decimals of a map unit give a centimetre.
 * @param {MapInfo} map
 */
export function decimalsOf(map) {
  return Math.max(0, Math.ceil(2 - Math.log10(map.units_per_meter)));
}

/**
 * A point in map units, to the centimetre: "3, 0, 12.25".
 * @param {readonly number[]} position
 * @param {MapInfo} map
 */
export function point(position, map) {
  return position.map((value) => round(value, decimalsOf(map))).join(", ");
}

/**
 * A length in map units, shown in metres.
 * @param {number} length
 * @param {MapInfo} map
 */
export function meters(length, map) {
  return `${number(length / map.units_per_meter, 2)} m`;
}

/**
 * A length as a script gets it, such as "144 units", or null if the map is in metres.
 * @param {number} length
 * @param {MapInfo} map
 */
export function mapUnits(length, map) {
  return map.units_per_meter === 1 ? null : `${number(length, 2)} units`;
}

/**
 * A length in map units, shown in metres and as a script gets it: "1.44 m (144 units)".
 * @param {number} length
 * @param {MapInfo} map
 */
export function distance(length, map) {
  const units = mapUnits(length, map);
  return units ? `${meters(length, map)} (${units})` : meters(length, map);
}

/**
 * The server's messages start in lower case, to follow a file's name.
 * @param {string} message
 */
export function sentence(message) {
  return message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/(?<![.?!])$/, ".");
}

/**
 * A cluster's participant ids have up to 16 digits, and differ in the last ones.
 * @param {number} id
 */
export function shortId(id) {
  return id < 1e6 ? String(id) : `…${String(id).slice(-5)}`;
}
