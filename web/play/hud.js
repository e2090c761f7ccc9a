// The page around the scene.
import { h, write } from "../console/lib/dom.js";
import { round } from "../console/lib/format.js";
import { colourOf, healthOf, nameOf, numberOf } from "./appearance.js";
import { addressOf } from "./map-choice.js";

/** @import { Vector3 } from "three" */
/** @import { Actor, Avatar, Room } from "../client/src/index.js" */
/** @import { Level } from "./level.js" */

/** @typedef {{text: string, link?: {text: string, href: string}}} Message */

/** Clockwise from +x. */
const ARROWS = "→↘↓↙←↖↑↗";

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

export const canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));

let shownScores = "";
let hasFailed = false;

/** @param {string[]} names */
export function offerMaps(names) {
  const list = /** @type {HTMLSelectElement} */ (find("#maps"));
  list.append(...names.map((name) => h("option", { value: name }, name)));
  list.hidden = names.length === 0;
  list.addEventListener("change", () => {
    const name = list.value;
    // The browser's Back button brings the page back as it was left.
    list.selectedIndex = 0;
    location.assign(addressOf(name));
  });
}

/** @param {Room} room */
export function showRoom(room) {
  find("#map").textContent = room.map;
  document.title = `${room.map} · Citadel`;
  find("#console").setAttribute("href", `/#/rooms/${room.id}`);
  find("#second").setAttribute("href", location.href);
}

/**
 * Shows the keys that suit the level, and clears what belonged to the last one.
 *
 * @param {Level} level
 */
export function showLevel({ isFlat }) {
  document.body.classList.remove("flat", "third-person", "sample");
  document.body.classList.add(isFlat ? "flat" : "third-person");
  for (const selector of ["#door-key", "#use", "#compass"]) find(selector).hidden = true;
  write(find("#goal"), "");
  if (isFlat) document.exitPointerLock?.();
}

/**
 * @param {boolean} hasDoors
 * @param {string} advice
 */
export function showSample(hasDoors, advice) {
  document.body.classList.add("sample");
  find("#door-key").hidden = !hasDoors;
  write(find("#goal"), `Take the coins. ${advice}`);
}

/**
 * Covers the scene until {@link hideNotice}.
 *
 * @param {string} title
 * @param {string} detail
 */
export function notice(title, detail) {
  if (hasFailed) return;
  find("#notice h2").textContent = title;
  show("#notice", { text: detail });
}

export function hideNotice() {
  find("#notice").hidden = !hasFailed;
}

/**
 * A notice that stays until the page is reloaded. Most later failures only follow from the first, and are not shown.
 *
 * @param {Message & {title: string}} failure
 * @param {{replaces?: boolean}} [options] whether to show it even so
 */
export function fail(failure, { replaces = false } = {}) {
  if (hasFailed && !replaces) return;
  hasFailed = true;
  document.exitPointerLock?.();
  find("#notice h2").textContent = failure.title;
  show("#notice", failure);
  find("#again").hidden = false;
}

/**
 * A line above the scene that stays while the game goes on.
 *
 * @param {"map" | "script"} subject each has a line of its own
 * @param {Message} message
 */
export function warn(subject, message) {
  show(`#${subject}-warning`, message);
}

/** @param {Message & {title: string}} failure */
export function warnOfScript({ title, link }) {
  warn("script", { text: `${title}, so parts of the game may not work.`, link });
}

/**
 * @param {string} box a selector
 * @param {Message} message
 */
function show(box, { text, link }) {
  find(`${box} p`).textContent = text;
  Object.assign(find(`${box} a`), { hidden: !link, textContent: link?.text, href: link?.href ?? "" });
  find(box).hidden = false;
}

/**
 * @param {string} text
 * @param {{alarm?: boolean}} [options]
 */
export function toast(text, { alarm = false } = {}) {
  const line = find("#toast");
  line.textContent = text;
  line.classList.toggle("alarm", alarm);
  line.animate({ opacity: [1, 1, 0], offset: [0, 0.85, 1] }, alarm ? 3000 : 1800);
}

/** @param {string | undefined} action what the key E would do now */
export function offer(action) {
  find("#use").hidden = !action;
  if (action) write(find("#use span"), action);
}

export function showHit() {
  find("#crosshair").animate({ scale: [2.2, 1], borderColor: ["#ff5c5c", "#fff"] }, 300);
}

/** @param {Vector3 | undefined} way to the nearest coin in metres, while none is in sight */
export function pointToCoin(way) {
  find("#compass").hidden = !way;
  if (!way) return;
  const arrow = ARROWS.at(Math.round(Math.atan2(way.z, way.x) / (Math.PI / 4)));
  write(find("#compass"), `Nearest coin: ${Math.ceil(way.length())} m ${arrow}`);
}

/**
 * Says where the player is, as a script would write it, and who moves it.
 *
 * @param {Avatar} me
 * @param {Level} level
 */
export function showPosition(me, level) {
  const digits = level.centimetres > 10 ? 1 : 0;
  const parts = level.toMap(me.position).map((value) => round(value, digits).toFixed(digits));
  write(find("#position"), `{${parts.join(", ")}} ${me.movesBy === "intent" ? "simulated" : "reported"}`);
}

/**
 * Lists the players who have a `score`, and shows the player's own `health`.
 *
 * @param {Actor[]} actors
 */
export function showScores(actors) {
  const health = actors
    .filter((actor) => actor.mine)
    .map(healthOf)
    .at(0);
  Object.assign(find("#health"), { hidden: health === undefined, value: health ?? 0 });
  const rows = actors
    .filter((actor) => actor.owner && numberOf(actor, "score") !== undefined)
    .map((actor) => ({ name: nameOf(actor), colour: colourOf(actor), score: numberOf(actor, "score") ?? 0, actor }))
    .sort((a, b) => b.score - a.score || Number(b.actor.mine) - Number(a.actor.mine))
    .map(({ name, colour, score }) => ({ text: `${name}: ${score}`, colour }));
  if (shownScores === JSON.stringify(rows)) return;
  shownScores = JSON.stringify(rows);
  const items = rows.map(({ text, colour }) => {
    const item = h("li", {}, text);
    item.style.setProperty("--colour", colour);
    return item;
  });
  find("#scores").replaceChildren(...items);
}
