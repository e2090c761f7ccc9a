import { Frame } from "./bytes.js";
import { Emitter } from "./emitter.js";
import { Kind } from "./kinds.js";
import { addScaled, distance } from "./vectors.js";

/** @import { Correction } from "./avatar.js" */
/** @import { MovesBy } from "./body-frames.js" */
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
/** The flags of an input. */
const [JUMPS, FACES] = [2, 4];

/**
 * Where the client believes its avatar is: ahead of the server by the moves that are on their way. It sends the moves of
 * every mode, and softens corrections. It replays only straight moves, since Steering replays the steps of a body.
 */
export class Prediction {
  /** @type {Emitter<{correction: Correction, impulse: Vec3}>} */
  events = new Emitter();
  gone = false;
  /** True on a layered grid, where no move changes y until a snapshot says so. */
  serverKeepsHeight = false;
  /** @type {MovesBy} */
  movesBy = "positions";
  /** @type {(now: number) => Vec3} Where to draw the avatar, apart from the glide after a correction. */
  drawn = () => this.pose.position;

  #line;
  /** @type {{seq: number, velocity: Vec3, seconds: number}[]} */
  #pending = [];
  #lastSeq = 0;
  #epoch = 0;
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
  }

  /**
   * @param {MovesBy} movesBy
   * @param {number} epoch
   */
  setMode(movesBy, epoch) {
    if (movesBy !== this.movesBy) this.#pending = [];
    this.movesBy = movesBy;
    this.#epoch = epoch;
  }

  /** @param {number} epoch from an `assignment`. A simulated player gets one too. */
  assign(epoch) {
    if (this.movesBy !== "intent") this.setMode("inputs", epoch);
  }

  get canMove() {
    return !this.gone && this.#line.status === "online";
  }

  /** @param {number} now in ms */
  drawnAt(now) {
    const left = 0.5 ** (Math.max(0, now - this.#glide.since) / GLIDE_HALF_LIFE_MS);
    return addScaled(this.drawn(now), this.#glide.by, left);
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
      if (this.movesBy === "positions") this.report();
      else this.#pending.push({ seq: this.sendInput(velocity, seconds / steps), velocity, seconds: seconds / steps });
      if (this.#pending.length > MOST_PENDING) this.#pending.shift();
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
   * @param {Vec3} velocity
   * @param {number} seconds
   * @param {{jump: boolean, facing: number}} [intent] of a simulated player
   * @returns {number} the input's number
   */
  sendInput(velocity, seconds, intent) {
    const seq = ++this.#lastSeq;
    // A bundle of one that acknowledges nothing: WebSocket loses no frame, and each snapshot gets its own `acknowledge`.
    const frame = new Frame(Kind.INPUTS).u32(0).u32(0).u8(1);
    frame.u32(seq).u32(0).f32(seconds).u32(this.id).u32(this.#epoch);
    frame.f32(...velocity);
    if (intent)
      frame
        .u8(FACES + (intent.jump ? JUMPS : 0))
        .u16(4)
        .f32(intent.facing);
    else frame.u8(0).u16(0);
    this.#line.sendOnce(frame);
    return seq;
  }

  /**
   * Replays the inputs that the server had not applied, from where it had the avatar.
   *
   * @param {ObjectState} state from a snapshot
   */
  reconcile({ position, inputSeq }) {
    if (this.movesBy === "intent") return;
    this.#takeHeight(position[1]);
    if (this.movesBy === "positions" || inputSeq === undefined) return;
    this.#pending = this.#pending.filter((input) => input.seq > inputSeq);
    const replayed = this.#pending.reduce((at, input) => addScaled(at, input.velocity, input.seconds), position);
    if (distance(replayed, this.pose.position) > TOLERANCE) this.correct(replayed, "replayed");
  }

  /**
   * @param {Vec3} to
   * @param {Correction["cause"]} cause
   */
  correct(to, cause) {
    const from = this.pose.position;
    const now = performance.now();
    const drawn = this.drawnAt(now);
    this.pose = { ...this.pose, position: to, velocity: cause === "replayed" ? this.pose.velocity : [0, 0, 0] };
    this.glideFrom(cause === "placed" ? null : drawn, now);
    this.corrected(from, cause);
  }

  /**
   * @param {Vec3} from
   * @param {Correction["cause"]} cause
   */
  corrected(from, cause) {
    this.events.emit("correction", { cause, from, to: [...this.pose.position] });
  }

  /**
   * @param {Vec3 | null} drawn where the avatar was drawn before a change, or null to show the change at once
   * @param {number} now the time for which it was drawn there
   */
  glideFrom(drawn, now) {
    const to = this.drawn(now);
    const glides = drawn && distance(drawn, to) <= LONGEST_GLIDE;
    this.#glide = { by: glides ? addScaled(drawn, to, -1) : [0, 0, 0], since: now };
  }

  /** The moves that were on their way have been lost with the connection. */
  resumed() {
    this.#pending = [];
    this.pose = { ...this.pose, velocity: [0, 0, 0] };
    if (this.movesBy === "positions") this.report();
  }
}
