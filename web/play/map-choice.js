// Compares the map that the address asks for with the one that the room has, so that nobody plays the wrong map without
// knowing.
import { Failure } from "./failures.js";

/** @import { Listing } from "../console/lib/types.js" */
/** @import { Snapshot } from "../console/rooms/types.js" */
/** @import { Message } from "./hud.js" */

/** File systems encode accents in either of two ways. */
const same = (/** @type {string} */ a, /** @type {string} */ b) => a.normalize() === b.normalize();
const alike = (/** @type {string} */ a, /** @type {string} */ b) => same(a.toLowerCase(), b.toLowerCase());
const stem = (/** @type {string} */ file) => file.replace(/\.[^.]*$/, "");

/** @param {string} room */
export const addressOf = (room) => `/play?${new URLSearchParams({ room })}`;

/**
 * The room that the page's address names. Without one it is the sample's first map, or else the server's.
 *
 * @param {string[]} names of the maps
 */
export function roomName(names) {
  const asked = new URLSearchParams(location.search).get("room");
  return asked || (names.includes("courtyard") ? "courtyard" : (names[0] ?? "courtyard"));
}

/**
 * Gives what the player should know about the room's map, if anything. Throws if the requested map is not available.
 *
 * @param {Listing} listing
 * @param {string} room its name
 * @param {string} playing the name of the room's map
 * @param {Snapshot | null | undefined} snapshot of the room, if it has answered
 * @returns {Message | undefined}
 */
export function checkMap({ maps, skipped }, room, playing, snapshot) {
  const version = snapshot?.map_version;
  // The sample takes the map from the part before a colon. With no on_room_create, the whole name is the map's.
  const [wanted] = room === playing ? [room] : room.split(":");
  const names = maps.map(({ name }) => name);
  // Only the sample is known to give a second room on a map.
  const href = addressOf(`${wanted}:${Date.now().toString(36)}`);
  const newRoom = snapshot?.properties?.game === "sample" ? { text: "Open a new room", href } : undefined;

  if (same(wanted, playing) && version !== "none") {
    const edit = skipped.find(({ map }) => map === wanted.normalize());
    if (edit) return { text: `This is an earlier version of the map. ${edit.file} was skipped: ${edit.reason}` };
    if (version === "removed") return { text: "The map has been removed. This room keeps its own copy." };
    if (version !== "replaced") return undefined;
    return { text: "The map has changed. This room keeps the version that it started with.", link: newRoom };
  }
  if (version !== "none" && names.some((name) => same(name, wanted))) {
    const why = "It opened before that map had loaded, or the script chose so.";
    return { text: `This room plays on "${playing}", not on "${wanted}". ${why}`, link: newRoom };
  }

  const isMeant = (/** @type {string} */ name) => alike(name, wanted) || alike(name, stem(wanted));
  const meant = names.find((name) => isMeant(name) && !same(name, wanted));
  const broken = skipped.find(({ map }) => map !== null && (meant ? same(map, wanted) : isMeant(map)));
  if (broken) throw new Failure("The map was skipped", { text: `The server skipped ${broken.file}: ${broken.reason}` });
  if (meant) {
    throw new Failure("No such map", {
      text: `There is no map "${wanted}", but there is "${meant}". Letter case matters, and a name has no extension.`,
      link: { text: `Play ${meant}`, href: addressOf(meant + room.slice(wanted.length)) },
    });
  }
  if (version === "none") {
    throw new Failure("This room has no map", {
      text: `The server had no map "${playing}" when the room opened.`,
      link: { text: "See the maps", href: "/#/maps" },
    });
  }
  return { text: `There is no map "${wanted}", so this room plays on "${playing}".` };
}
