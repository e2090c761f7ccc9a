import { distance, mix, mixRotations } from "./vectors.js";

/** @import { Properties } from "./properties.js" */
/** @import { Pose } from "./vectors.js" */

/** @typedef {Pose & {id: number, generation: number, archetype: number | null, owner: number | null, holder?: {values: Properties}}} Sample */

const FRAMES_KEPT = 64;
/** The share of a snapshot's delay that is attributed to a slower route or clock, and not to jitter. */
const DRIFT = 0.05;
/** In cm/s: the server's default limit for players. What seems to go at twice this, or twice its velocity, has jumped. */
const FAST = 2000;

/** Plays snapshots back a little late, so that there is usually one on each side to blend. Times are in ms. */
export class Timeline {
  /** @type {{time: number, actors: Map<number, Sample>}[]} By the server's clock. */
  #frames = [];
  /** Our clock minus the server's, for a snapshot that came without delay. */
  #offset = Infinity;
  #shownTime = -Infinity;

  /**
   * @param {number} time by the server's clock
   * @param {number} now by ours
   * @param {Map<number, Sample>} actors
   */
  add(time, now, actors) {
    this.setClock(time, now);
    if (this.#frames.push({ time, actors }) > FRAMES_KEPT) this.#frames.shift();
  }

  /**
   * Takes note of the server's clock, from a frame that has just come.
   *
   * @param {number} time by the server's clock
   * @param {number} now by ours
   */
  setClock(time, now) {
    const offset = now - time;
    this.#offset = offset < this.#offset ? offset : this.#offset + (offset - this.#offset) * DRIFT;
  }

  /**
   * The server's time in a frame that would come at a time of ours.
   *
   * @param {number} now
   */
  serverTime(now) {
    return now - this.#offset;
  }

  /** How far the last result of `at` is behind the newest snapshot. */
  get behind() {
    const newest = this.#frames.at(-1);
    return newest && this.#shownTime > -Infinity ? newest.time - this.#shownTime : 0;
  }

  /**
   * Never goes back in time, and never guesses beyond the newest snapshot.
   *
   * @param {number} now
   * @param {number} delay
   * @returns {Sample[]} copies
   */
  at(now, delay) {
    const newest = this.#frames.at(-1);
    if (!newest) return [];
    const time = Math.min(newest.time, Math.max(this.#shownTime, now - this.#offset - delay));
    this.#shownTime = time;
    const next = this.#frames.findIndex((frame) => frame.time > time);
    const to = this.#frames.at(next) ?? newest;
    const from = next > 0 ? this.#frames[next - 1] : to;
    // After a gap, go on from the pose that was shown during it.
    const start = Math.max(from.time, to.time - delay);
    const share = time > start && from !== to ? (time - start) / (to.time - start) : 0;
    return Array.from(from.actors.values(), (actor) => {
      const later = to.actors.get(actor.id);
      return blend(actor, later && !jumps(actor, later, to.time - start) ? later : actor, share);
    });
  }
}

/**
 * @param {Sample} a
 * @param {Sample} b
 * @param {number} ms between them
 */
function jumps(a, b, ms) {
  const speed = Math.max(FAST, Math.hypot(...a.velocity), Math.hypot(...b.velocity));
  return a.generation !== b.generation || distance(a.position, b.position) > (2 * speed * ms) / 1000;
}

/**
 * @param {Sample} a
 * @param {Sample} b
 * @param {number} share
 */
function blend(a, b, share) {
  return {
    ...a,
    position: mix(a.position, b.position, share),
    rotation: mixRotations(a.rotation, b.rotation, share),
    velocity: mix(a.velocity, b.velocity, share),
  };
}
