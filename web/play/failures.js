// Rewords errors for the player.
import { CitadelError } from "../client/src/index.js";

/** @import { Room } from "../client/src/index.js" */
/** @import { Message } from "./hud.js" */

/** An error that is fit to show as it is. */
export class Failure extends Error {
  /**
   * @param {string} title
   * @param {Message} message
   */
  constructor(title, { text, link }) {
    super(text);
    this.title = title;
    this.text = text;
    this.link = link;
  }
}

/** @param {Room | null} room null if the script failed before there was one */
export function scriptFailure(room) {
  return new Failure("The script failed", {
    text: "The game's script on the server has an error.",
    link: { text: "See the error", href: room ? `/#/rooms/${room.id}` : "/#/rooms" },
  });
}

/**
 * Whether a hook raised an error or ran out of time. The protocol specifies these messages.
 *
 * @param {Error} error
 */
export function isScriptError(error) {
  return error instanceof CitadelError && error.code === "rpc" && error.message.includes("RPC handler");
}

/**
 * @param {Error} error
 * @param {Room | null} room
 */
export function explain(error, room) {
  if (error instanceof Failure) return error;
  if (isScriptError(error)) return scriptFailure(room);
  const code = error instanceof CitadelError ? error.code : null;
  if (code === "timeout") return new Failure("No answer", { text: "The server is taking too long to answer." });
  if (error instanceof CitadelError && code === "disconnected") {
    return new Failure("Disconnected", { text: error.reason || "The game has ended your session." });
  }
  if (code === "lost") return new Failure("Disconnected", { text: "The connection to the server has ended." });
  return new Failure("Cannot play", { text: error.message });
}
