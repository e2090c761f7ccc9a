import { Frame } from "./bytes.js";
import { Emitter } from "./emitter.js";
import { Kind } from "./kinds.js";
import { addScaled, distance } from "./vectors.js";

/** @import { Correction } from "./avatar.js" */
/** @import { Line } from "./line.js" */
/** @import { ObjectState } from "./snapshots.js" */
/** @import { Pose, Vec3 } from "./vectors.js" */

/** In seconds. The server cuts a longer input short. */
const LONGEST_INPUT = 0.1;
/** In cm. A snapshot's rounding is less. */
const TOLERANCE = 1;
/** In cm. A larger correction is shown at once, since gliding there would cross walls. */
const LONGEST_GLIDE = 200;
const GLIDE_HALF_LIFE_MS = 50;
/** Inputs that no snapshot has answered. Older ones are not replayed. */
const MOST_PENDING = 2048;

/** Where the client believes its avatar is: ahead of the server by the moves that are on their way. */
export class Prediction {
  /** @type {Emitter<{correction: Correction}>} */
  events = new Emitter();
  gone = false;
  /** True on a layered grid, where no move changes y until a snapshot says so. */
  serverKeepsHeight = false;

  #line;
  /** @type {{seq: number, velocity: Vec3, seconds: number}[]} */
  #pending = [];
  #lastSeq = 0;
  /** @type {{by: Vec3, since: number}} How far the drawn avatar was from the real one at the last correction. */
  #glide = { by: [0, 0, 0], since: 0 };

  /**
   * @param {Line} line
   * @param {number} id
   * @param {Pose} pose
   */
  constructor(line, id, pose) {
    this.#line = line;
    this.id = id;
    /** @type {Pose} */
    this.pose = pose;
    /** @type {number | null} From the `assignment`, if the avatar moves by inputs. */
    this.epoch = null;
  }

  get canMove() {
    return !this.gone && this.#line.status === "online";
  }

  /** @param {number} now in ms */
  drawnAt(now) {
    const left = 0.5 ** (Math.max(0, now - this.#glide.since) / GLIDE_HALF_LIFE_MS);
    return addScaled(this.pose.position, this.#glide.by, left);
  }

  /**
   * @param {Vec3} velocity
   * @param {number} seconds
   */
  advance(velocity, seconds) {
    if (this.serverKeepsHeight) velocity = [velocity[0], 0, velocity[2]];
    const steps = Math.max(1, Math.ceil(seconds / LONGEST_INPUT));
    for (let step = 0; step < steps; step++) {
      this.pose = { ...this.pose, velocity, position: addScaled(this.pose.position, velocity, seconds / steps) };
      if (this.epoch === null) this.report();
      else this.#sendInput(this.epoch, velocity, seconds / steps);
    }
  }

  /** @param {Pose} pose Its y is sent even if the server keeps the height, since it may choose between levels. */
  moveTo(pose) {
    const height = this.pose.position[1];
    this.pose = pose;
    this.report();
    this.#takeHeight(height);
  }

  /** @param {number} y */
  #takeHeight(y) {
    const [x, , z] = this.pose.position;
    if (this.serverKeepsHeight) this.pose = { ...this.pose, position: [x, y, z] };
  }

  report() {
    this.#line.sendOnce(new Frame(Kind.MOVE).u32(this.id).pose(this.pose));
  }

  /**
   * @param {number} epoch
   * @param {Vec3} velocity
   * @param {number} seconds
   */
  #sendInput(epoch, velocity, seconds) {
    const seq = ++this.#lastSeq;
    if (this.#pending.push({ seq, velocity, seconds }) > MOST_PENDING) this.#pending.shift();
    // A bundle of one that acknowledges nothing: WebSocket loses no frame, and each snapshot gets its own `acknowledge`.
    const frame = new Frame(Kind.INPUTS).u32(0).u32(0).u8(1);
    frame.u32(seq).u32(0).f32(seconds).u32(this.id).u32(epoch);
    frame.f32(...velocity);
    this.#line.sendOnce(frame.u8(0).u16(0));
  }

  /**
   * Replays the inputs that the server had not applied, from where it had the avatar.
   *
   * @param {ObjectState} state from a snapshot
   */
  reconcile({ position, inputSeq }) {
    this.#takeHeight(position[1]);
    if (this.epoch === null || inputSeq === undefined) return;
    this.#pending = this.#pending.filter((input) => input.seq > inputSeq);
    const replayed = this.#pending.reduce((at, input) => addScaled(at, input.velocity, input.seconds), position);
    if (distance(replayed, this.pose.position) > TOLERANCE) this.correct(replayed, "replayed");
  }

  /**
   * @param {Vec3} to
   * @param {Correction["cause"]} cause
   */
  correct(to, cause) {
    const now = performance.now();
    const from = this.pose.position;
    const drawn = this.drawnAt(now);
    const glides = cause !== "placed" && distance(drawn, to) <= LONGEST_GLIDE;
    this.#glide = { by: glides ? addScaled(drawn, to, -1) : [0, 0, 0], since: now };
    this.pose = { ...this.pose, position: to, velocity: cause === "replayed" ? this.pose.velocity : [0, 0, 0] };
    this.events.emit("correction", { cause, from, to: [...to] });
  }

  /** The moves that were on their way have been lost with the connection. */
  resumed() {
    this.#pending = [];
    this.pose = { ...this.pose, velocity: [0, 0, 0] };
    if (this.epoch === null) this.report();
  }
}
