/** @import { Vec3 } from "../lib/types.js" */
/** @import { Figure, Snapshot } from "./types.js" */

/** In seconds. The view runs this far behind, so that there is a snapshot on each side of it. */
const DELAY = 0.25;
/** In seconds for each snapshot: lets the clock settle again after the network has become slower. */
const DRIFT = 0.002;
/** In metres a second. A faster move is a teleport. */
const FASTEST = 30;
const KEPT = 16;

/**
 * All the players and NPCs that have a position.
 * @param {Snapshot} snapshot
 * @returns {Figure[]}
 */
export function figuresOf({ players, npcs }) {
  return [...players.flatMap(({ avatar }) => avatar ?? []), ...npcs];
}

/** Turns snapshots that come a few times a second into places for every frame. Times are in seconds. */
export class Motion {
  /** @type {{ snapshot: Snapshot, feet: Map<number, Vec3> }[]} */
  #history = [];
  /** The page's clock minus the room's, taken from the fastest recent answer. */
  #offset = Infinity;

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   */
  add(snapshot, now) {
    if (snapshot.time <= (this.#history.at(-1)?.snapshot.time ?? -1)) return;
    this.#offset = Math.min(this.#offset + DRIFT, now - snapshot.time);
    const feet = new Map(figuresOf(snapshot).map((figure) => [figure.id, figure.feet]));
    this.#history = [...this.#history.slice(1 - KEPT), { snapshot, feet }];
  }

  /**
   * The next snapshot, and the interpolated positions of its figures.
   * @param {number} now
   */
  at(now) {
    if (this.#history.length === 0) return null;
    const time = now - this.#offset - DELAY;
    const ahead = this.#history.findIndex(({ snapshot }) => snapshot.time >= time);
    const to = this.#history.at(ahead) ?? this.#history[0];
    const from = ahead > 0 ? this.#history[ahead - 1] : to;
    const span = to.snapshot.time - from.snapshot.time;
    /** @type {Map<number, Vec3>} */
    const feet = new Map(to.feet);
    let isMoving = false;
    for (const [id, end] of to.feet) {
      const start = from.feet.get(id) ?? end;
      const distance = Math.hypot(...end.map((value, axis) => value - start[axis]));
      if (distance === 0 || distance > FASTEST * to.snapshot.units_per_meter * span) continue;
      const share = (time - from.snapshot.time) / span;
      feet.set(id, /** @type {Vec3} */ (start.map((value, axis) => value + share * (end[axis] - value))));
      isMoving = true;
    }
    return { snapshot: to.snapshot, feet, isMoving };
  }
}
