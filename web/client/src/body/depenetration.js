import { length, minus, plus, times, UP } from "./math.js";
import { Probe } from "./probe.js";

/** @import { Vector } from "./math.js" */

const PUSHES = 6;
const HEADINGS = 8;
const RINGS = 12;
const RING_GROWTH = 1.45;
/** How far to look for the side of an obstacle, in radii. */
const FARTHEST_SIDE = 1000;

/**
 * Finds the nearest free place for a capsule that overlaps something, by a way that leads through no surface. It agrees
 * with Depenetration, except that it leaves a capsule inside a wall of the map to the server.
 *
 * @param {Probe} probe
 * @param {Vector} start
 * @param {boolean} zUp decides between directions that are equally good, as the server does
 * @returns {Vector | null} the start itself if it is free, and null if there is no way out
 */
export function freePlaceNear(probe, start, zUp) {
  if (!probe.overlap(start)) return start;
  const { radius } = probe.capsule;
  const small = { radius: radius / 2, core: 0 };
  const centreProbe = new Probe(small, probe.solids).keeping((prism) => prism.measure(small, start).size >= 0);

  /** @type {Vector | null} */
  let best = null;
  let least = Infinity;
  /** @param {Vector} guess */
  const offer = (guess) => {
    const place = pushOut(probe, guess);
    const way = place && minus(place, start);
    if (way && length(way) < least && !centreProbe.sweep(start, way)) [best, least] = [place, length(way)];
  };
  offer(start);
  if (best) return best;

  /** @type {Vector[]} */
  const directions = Array.from({ length: HEADINGS }, (_, heading) => {
    const angle = (2 * Math.PI * heading) / HEADINGS;
    return [Math.cos(angle), 0, (zUp ? 1 : -1) * Math.sin(angle)];
  });
  directions.push(UP);
  const obstacles = new Probe(probe.capsule, { triangles: () => [], prisms: probe.solids.prisms });
  for (const direction of directions) {
    // The side of a large obstacle lies beyond the rings.
    const side = obstacles.raycast(start, times(direction, FARTHEST_SIDE * radius));
    if (side <= 1) offer(plus(start, times(direction, (side * FARTHEST_SIDE + 1) * radius)));
  }
  let distance = radius / 2;
  for (let ring = 0; ring < RINGS && distance < RING_GROWTH * least; ring++) {
    for (const direction of directions) offer(plus(start, times(direction, distance)));
    distance *= RING_GROWTH;
  }
  return best;
}

/**
 * @param {Probe} probe
 * @param {Vector} place
 */
function pushOut(probe, place) {
  for (let push = 0; push < PUSHES; push++) {
    const overlap = probe.overlap(place);
    if (!overlap) return place;
    place = plus(place, times(overlap.normal, probe.skin - overlap.gap));
  }
  return null;
}
