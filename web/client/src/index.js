export { Avatar } from "./avatar.js";
export { Body } from "./bytes.js";
export { Client } from "./client.js";
export { CitadelError } from "./errors.js";
export { World } from "./world.js";

/** @typedef {import("./avatar.js").Correction} Correction */
/** @typedef {import("./avatar.js").Intent} Intent */
/** @typedef {import("./avatar.js").Limits} Limits */
/** @typedef {import("./client.js").ClientOptions} ClientOptions */
/** @typedef {import("./errors.js").ErrorCode} ErrorCode */
/** @typedef {import("./obstacles.js").Obstacle} Obstacle */
/** @typedef {import("./obstacles.js").Solid} Solid */
/** @typedef {import("./properties.js").Properties} Properties */
/** @typedef {import("./properties.js").PropertyChange} PropertyChange */
/** @typedef {import("./geometry.js").Geometry} Geometry */
/** @typedef {import("./rooms.js").ListedRoom} ListedRoom */
/** @typedef {import("./rooms.js").MatchedRoom} MatchedRoom */
/** @typedef {import("./rooms.js").MatchOptions} MatchOptions */
/** @typedef {import("./rooms.js").Removal} Removal */
/** @typedef {import("./rooms.js").Room} Room */
/** @typedef {import("./rooms.js").RoomFilter} RoomFilter */
/** @typedef {import("./rooms.js").Transfer} Transfer */
/** @typedef {import("./session.js").Status} Status */
/** @typedef {import("./shots.js").Hit} Hit */
/** @typedef {import("./vectors.js").Quat} Quat */
/** @typedef {import("./vectors.js").Vec3} Vec3 */
/** @typedef {import("./world.js").Actor} Actor */
