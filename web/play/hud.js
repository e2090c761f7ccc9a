// The page round the scene and the labels over it.
import { colourOf, isChasing, nameOf } from "./cast.js";

/** @import { Actor, Room, Vec3 } from "../client/src/index.js" */
/** @import { Door, Level } from "./level.js" */
/** @import { View } from "./view.js" */

/** @typedef {{text: string, link?: {text: string, href: string}}} Message */

/** Clockwise from +x. */
const ARROWS = "→↘↓↙←↖↑↗";

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

export const canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));

/** @type {Map<number, HTMLElement>} By actor. */
const tags = new Map();
let shownScores = "";
let hasFailed = false;

/** @param {Room} room */
export function showRoom(room) {
  find("#map").textContent = room.map;
  document.title = `${room.map} · Citadel`;
  find("#console").setAttribute("href", `/#/rooms/${room.id}`);
  find("#second").setAttribute("href", location.href);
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
 * A notice that stays until the page is reloaded.
 *
 * @param {Message & {title: string}} failure
 */
export function fail(failure) {
  hasFailed = true;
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

/**
 * @param {View} view
 * @param {Level} level
 * @param {Actor[]} actors
 * @param {Record<string, number>} scores
 * @param {Door | undefined} door the one within reach
 */
export function draw(view, level, actors, scores, door) {
  const players = actors.filter((actor) => actor.owner).sort((a, b) => Number(b.mine) - Number(a.mine));
  const labels = updateTags([...players, ...actors.filter((actor) => isChasing(actor, level))]);
  drawScores(players, scores);
  const button = find("#use");
  button.hidden = !door;
  write(button, door?.closed ? "E · Open" : "E · Close");
  // The button comes first, so that it does not move under the pointer.
  place(view, door ? [{ tag: button, feet: door.position }, ...labels] : labels);
}

/**
 * Says where the nearest coin is while none is in sight, as happens on a large level.
 *
 * @param {View} view
 * @param {Vec3} from
 * @param {Vec3[]} coins
 */
export function pointToCoin(view, [x, , z], coins) {
  const compass = find("#compass");
  compass.hidden = coins.length === 0 || coins.some((coin) => view.shows(coin));
  if (compass.hidden) return;
  const ways = coins.map((coin) => [coin[0] - x, coin[2] - z]);
  const [dx, dz] = ways.reduce((a, b) => (Math.hypot(...a) <= Math.hypot(...b) ? a : b));
  const arrow = ARROWS.at(Math.round(Math.atan2(dz, dx) / (Math.PI / 4)));
  write(compass, `Nearest coin: ${Math.ceil(Math.hypot(dx, dz) / 100)} m ${arrow}`);
}

/** @param {Actor[]} actors */
function updateTags(actors) {
  for (const [id, tag] of tags) {
    if (actors.some((actor) => actor.id === id)) continue;
    tag.remove();
    tags.delete(id);
  }
  return actors.map((actor) => {
    const tag = tags.get(actor.id) ?? find("#tags").appendChild(document.createElement("span"));
    tags.set(actor.id, tag);
    tag.className = actor.owner ? "tag" : "tag alarm";
    tag.style.setProperty("--colour", colourOf(actor));
    tag.dataset.at = `${Math.round(actor.position[0])},${Math.round(actor.position[2])}`;
    write(tag, actor.owner ? nameOf(actor) : "!");
    return { tag, feet: actor.position };
  });
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Positions each label above its subject. One that would cover an earlier label moves up, or down where there is no
 * room.
 *
 * @param {View} view
 * @param {{tag: HTMLElement, feet: Vec3}[]} labels
 */
function place(view, labels) {
  /** @type {{x: number, y: number, width: number, height: number}[]} By the middle of the lower side, in pixels. */
  const boxes = [];
  for (const { tag, feet } of labels) {
    const [x, wanted] = view.pixelAbove(feet);
    // The sizes are rounded, so each gets a pixel to spare.
    const [width, height] = [tag.offsetWidth + 1, tag.offsetHeight + 1];
    const beside = boxes.filter((box) => Math.abs(box.x - x) < (box.width + width) / 2);
    const isFree = (/** @type {number} */ y) => beside.every((box) => y <= box.y - box.height || y >= box.y + height);
    const above = beside.map((box) => box.y - box.height).filter((y) => y < wanted && y >= height);
    const below = beside.map((box) => box.y + height);
    const y = [wanted, ...above.sort((a, b) => b - a), ...below.sort((a, b) => a - b)].find(isFree) ?? wanted;
    boxes.push({ x, y, width, height });
  }
  // Styles are set last, because each change would force a new layout at the next measurement.
  labels.forEach(({ tag }, i) => (tag.style.translate = `${boxes[i].x}px ${boxes[i].y}px`));
}

/**
 * @param {Actor[]} players
 * @param {Record<string, number>} scores
 */
function drawScores(players, scores) {
  const rows = players
    .map((player) => ({ name: nameOf(player), colour: colourOf(player), coins: scores[String(player.owner)] ?? 0 }))
    .sort((a, b) => b.coins - a.coins);
  if (shownScores === JSON.stringify(rows)) return;
  shownScores = JSON.stringify(rows);
  const items = rows.map(({ name, colour, coins }) => {
    const item = document.createElement("li");
    item.textContent = `${name}: ${coins}`;
    item.style.setProperty("--colour", colour);
    return item;
  });
  find("#scores").replaceChildren(...items);
}
