// The names and health bars over the actors.
import { write } from "../console/lib/dom.js";
import { colourOf, healthOf, nameOf } from "./appearance.js";
import { Pool } from "./pool.js";

/** @import { Actor } from "../client/src/index.js" */
/** @import { Level } from "./level.js" */
/** @import { View } from "./view.js" */

/** Over a figure's head, in the scene's units. */
const GAP = 12;
/** Each label costs a ray and a layout in each frame. Players come first. */
const MAX_LABELS = 40;

const layer = /** @type {HTMLElement} */ (document.querySelector("#tags"));
/** @type {Pool<Actor, HTMLElement>} */
const tags = new Pool(
  () => layer.appendChild(document.createElement("span")),
  (tag) => tag.remove(),
);

/**
 * @param {View} view
 * @param {Level} level
 * @param {Actor[]} actors
 */
export function drawLabels(view, level, actors) {
  const labels = [];
  const rank = (/** @type {Actor} */ { mine, owner }) => (mine ? 0 : owner ? 1 : 2);
  // In a fixed order, or labels that are stacked would change places.
  const labelled = actors
    .filter((actor) => textOf(actor) || hasBar(actor, level))
    .sort((a, b) => rank(a) - rank(b) || a.id - b.id);
  for (const [actor, tag] of tags.sync(labelled.slice(0, MAX_LABELS))) {
    describe(tag, actor, level);
    const feet = level.toScene(actor.position);
    // In third person, the player's own name would only be in the way.
    const pixel =
      actor.mine && !level.isFlat ? null : view.pixelOf(feet.setY(feet.y + view.sizeOf(actor).height + GAP));
    tag.hidden = !pixel;
    if (pixel) labels.push({ tag, pixel });
  }
  place(labels);
}

/** @param {Actor} actor */
const textOf = (actor) => nameOf(actor) || (actor.properties.alarmed === true ? "!" : "");

/**
 * Whether it gets a health bar. On a flat map, where the page does not shoot, a full one is left out.
 *
 * @param {Actor} actor
 * @param {Level} level
 */
const hasBar = (actor, level) => (healthOf(actor) ?? Infinity) < (level.isFlat ? 1 : Infinity);

/**
 * @param {HTMLElement} tag
 * @param {Actor} actor
 * @param {Level} level
 */
function describe(tag, actor, level) {
  const text = textOf(actor);
  write(tag, text);
  tag.className = `tag ${text === "!" ? "alarm" : ""} ${hasBar(actor, level) ? "health" : ""}`;
  tag.style.setProperty("--colour", colourOf(actor));
  tag.style.setProperty("--health", String(healthOf(actor) ?? 1));
  tag.dataset.at = actor.position
    .filter((_, axis) => !level.isFlat || axis !== 1)
    .map(Math.round)
    .join();
}

/**
 * Positions each label above its subject. One that would cover an earlier label moves up, or down where there is no
 * room.
 *
 * @param {{tag: HTMLElement, pixel: number[]}[]} labels
 */
function place(labels) {
  /** @type {{x: number, y: number, width: number, height: number}[]} By the middle of the lower side, in pixels. */
  const boxes = [];
  for (const { tag, pixel } of labels) {
    const [x, wanted] = pixel;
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
