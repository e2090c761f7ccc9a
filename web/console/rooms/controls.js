import { postJson, request } from "../lib/api.js";
import { toast } from "../lib/components.js";
import { confirmAction } from "../lib/confirm.js";
import { h } from "../lib/dom.js";
import { playerName } from "./labels.js";

/** @import { Player, Room } from "./types.js" */

/**
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export function askToClose(room, signal) {
  const reason = reasonField();
  const run = async () => {
    await request(`/v1/rooms/${room.id}/close`, {
      method: "POST",
      body: JSON.stringify({ reason: reason.input.value }),
    });
    toast("The room is closed");
  };
  const text = "The match ends now, and its players go back to the lobby.";
  confirmAction({ title: `Close “${room.name}”?`, text, fields: [reason.element], verb: "Close room", run }, signal);
}

/**
 * @param {Room} room
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function askToKick(room, player, signal) {
  const [name, reason] = [playerName(player), reasonField()];
  const disconnect = h("input", { type: "checkbox" });
  const run = async () => {
    const kick = { participant: player.id, reason: reason.input.value, disconnect: disconnect.checked };
    await postJson(`/v1/rooms/${room.id}/kick`, kick);
    toast(disconnect.checked ? "The player is disconnected" : "The player is kicked");
  };
  const text = "The player leaves the room. This is not a ban: the game decides who may join again.";
  const fields = [reason.element, h("label", { class: "check" }, disconnect, "Disconnect too")];
  confirmAction({ title: `Kick ${name}?`, text, fields, verb: "Kick", run }, signal);
}

function reasonField() {
  const input = h("input", { maxlength: 256, placeholder: "Optional", autocomplete: "off" });
  return { input, element: h("label", { class: "field" }, "Reason to show in the game", input) };
}
