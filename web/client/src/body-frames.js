import { isZero, upright } from "./body/math.js";

/** @import { BodySettings } from "./body/player-body.js" */
/** @import { Motion } from "./body/swept-body.js" */
/** @import { Reader } from "./bytes.js" */
/** @import { Offer } from "./geometry.js" */

/** @typedef {"positions" | "inputs" | "intent"} MovesBy */

/**
 * @typedef {object} AvatarSettings
 * @property {number} id
 * @property {number} epoch
 * @property {MovesBy} movesBy
 * @property {boolean} layered Whether the map is a layered grid.
 * @property {boolean} centred Whether the avatar's position is its centre, and not its feet.
 * @property {boolean} surf
 * @property {Offer} offer
 */

/** @typedef {AvatarSettings & BodySettings} Settings */
/** @typedef {{epoch: number, seq: number, tick: number, teleports: number, jumpsLeft: number, motion: Motion}} State */

/** @type {MovesBy[]} */
const MODES = ["positions", "inputs", "intent"];

/**
 * @param {Reader} body of a `body_settings`
 * @returns {Settings}
 */
export function readSettings(body) {
  const [id, epoch, movesBy, flags, airJumps] = [body.u32(), body.u32(), MODES[body.u8()], body.u8(), body.u8()];
  const [zUp, flat, layered, fly, centred, surf] = [1, 2, 4, 8, 16, 32].map((bit) => (flags & bit) !== 0);
  const [unitsPerMeter, radius, height, speed, jump, gravity, climb, slope] = Array.from(Array(8), () => body.f64());
  const limits = { radius, height, speed, jump, gravity, airJumps, fly, surf, climb, slope };
  const offer = { id: body.u64(), pieces: body.u32() };
  return { id, epoch, movesBy, zUp, flat, layered, centred, unitsPerMeter, ...limits, offer };
}

/**
 * @param {Reader} body of a `body_state`
 * @param {boolean} zUp
 * @returns {State} with its motion in the frame that has Y up
 */
export function readState(body, zUp) {
  const [epoch, seq, tick] = [body.u32(), body.u32(), body.u32()];
  const [teleports, grounded, jumpsLeft] = [body.u8(), body.u8() === 1, body.u8()];
  const [centre, velocity, floor] = Array.from(Array(3), () => upright(body.exactVec3(), zUp));
  const [level, carrier] = [body.f64(), body.u64()];
  const motion = { centre, velocity, floor: isZero(floor) ? null : floor, level, carrier, grounded };
  return { epoch, seq, tick, teleports, jumpsLeft, motion };
}
