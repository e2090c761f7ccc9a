import { AvatarBody, positionOf, toWire } from "./avatar-body.js";
import { readSettings, readState } from "./body-frames.js";
import { capped, clamp, inPlan, minus, plus, times, upright, ZERO } from "./body/math.js";
import { distance } from "./vectors.js";

/** @import { Outcome } from "./avatar-body.js" */
/** @import { Settings, State } from "./body-frames.js" */
/** @import { Reader } from "./bytes.js" */
/** @import { GeometryStore } from "./geometry.js" */
/** @import { Prediction } from "./prediction.js" */
/** @import { Surroundings } from "./surroundings.js" */
/** @import { Quat, Vec3 } from "./vectors.js" */

/** In seconds. The rest of a longer frame is dropped, since the server has gone on without it. */
const LONGEST_FRAME = 0.5;
/** In seconds. With more inputs than this on their way, a replay would take too long, so it waits. */
const LONGEST_REPLAY = 3;
/** In radians a second, for an avatar that faces the way it walks. */
const TURN_RATE = 4 * Math.PI;
/** In cm. A replay that changes less is not reported. */
const TOLERANCE = 1;
/** In ms. After this long with no step, the avatar is no longer drawn between its last two. */
const IDLE_MS = 100;

/**
 * Turns what a player wants into fixed steps of the avatar's body. In simulated mode it sends each step's intent, and
 * replays those that the server has not yet run. Otherwise it reports where the body has gone.
 */
export class Steering {
  /** @type {Settings | null} */
  settings = null;
  grounded = false;
  /** The yaw, in radians. */
  facing = 0;

  #own;
  #room;
  #geometry;
  /** @type {AvatarBody | null} */
  #body = null;
  /** @type {State | null} */
  #state = null;
  #stateAt = 0;
  /** @type {State | null} A newer one, which is about to be taken. */
  #arrived = null;
  /** @type {{seq: number, wanted: Vec3, jump: boolean, outcome?: Outcome}[]} */
  #pending = [];
  /** The time that has not yet made a whole step, in seconds. */
  #spare = 0;
  #jumpHeld = false;
  #jumpDue = false;
  /** In simulated mode, the tick at which the server is expected to run the newest input. */
  #tick = 0;
  /** The obstacle that it last stood on, or 0. It is drawn relative to that, even during a jump. */
  #carrier = 0;
  /** @type {Vec3} Its own part of the last step. */
  #stride = ZERO;
  #steppedAt = -Infinity;
  /** @type {Vec3 | null} If the avatar's position is not this very array, something else has moved it. */
  #leftAt = null;

  /**
   * @param {Prediction} own
   * @param {Surroundings} room
   * @param {GeometryStore} geometry
   */
  constructor(own, room, geometry) {
    this.#geometry = geometry;
    this.#own = own;
    this.#room = room;
    own.drawn = (now) => this.#drawnAt(now);
  }

  get predicting() {
    return this.#body !== null;
  }

  get #simulated() {
    return this.settings?.movesBy === "intent";
  }

  get #step() {
    return 1 / this.#room.hello.simHz;
  }

  /** @param {Reader} body */
  readSettings(body) {
    const settings = readSettings(body);
    if (settings.id !== this.#own.id) return;
    if (!this.settings) this.facing = yawOf(this.#own.pose.rotation, settings.zUp);
    if (settings.movesBy !== this.settings?.movesBy) [this.#body, this.#state, this.#pending] = [null, null, []];
    this.settings = settings;
    this.#own.setMode(settings.movesBy, settings.epoch);
    if (this.#body) this.#prepare(settings);
  }

  /** @param {Reader} body */
  readState(body) {
    const { settings } = this;
    const state = settings && this.#simulated && readState(body, settings.zUp);
    if (!state || state.epoch !== settings.epoch) return;
    // After a stall many states come at once, and only the last is worth a replay.
    if (!this.#arrived) setTimeout(() => this.#takeState());
    this.#arrived = state;
  }

  #takeState() {
    const [state, settings] = [this.#arrived, this.settings];
    this.#arrived = null;
    if (!state || !settings || !this.#simulated || this.#own.gone) return;
    const placed = this.#state !== null && state.teleports !== this.#state.teleports;
    this.#state = state;
    const outcome = this.#pending.find(({ seq }) => seq === state.seq)?.outcome;
    this.#pending = this.#pending.filter(({ seq }) => seq > state.seq);
    const tick = state.tick + this.#pending.length;
    const solids = [state.tick, tick].map((when) => this.#room.solidsAt(when, settings.zUp));
    if (!placed && outcome && this.#body?.isConfirmed(outcome, state, solids)) this.#tick = tick;
    else this.#reconcile(state, settings, placed);
  }

  /** The inputs that were on their way have been lost with the connection. */
  resumed() {
    this.#pending = [];
    this.#own.resumed();
  }

  /** @param {Quat} rotation that the script has set */
  turned(rotation) {
    this.#own.pose = { ...this.#own.pose, rotation };
    if (this.settings) this.facing = yawOf(rotation, this.settings.zUp);
  }

  /** @param {Vec3} velocity that the server has added. In simulated mode its state has that already. */
  push(velocity) {
    if (!this.#simulated) this.#body?.push(velocity);
    this.#own.events.emit("impulse", velocity);
  }

  /**
   * @param {Vec3} wanted in cm/s
   * @param {number | undefined} facing
   * @param {boolean} jump whether the button is down
   * @param {number} seconds
   */
  steer(wanted, facing, jump, seconds) {
    const { settings } = this;
    if (!settings) return;
    this.#prepare(settings);
    this.#jumpDue ||= jump && !this.#jumpHeld;
    this.#jumpHeld = jump;
    this.#spare += Math.min(seconds, Math.max(LONGEST_FRAME, this.#step));
    this.#turnTo(facing ?? this.#turnedTowards(upright(wanted, settings.zUp), seconds, settings.zUp), settings);
    // The server gets floats, and both bodies must have the same numbers.
    const rounded = /** @type {Vec3} */ (wanted.map(Math.fround));
    for (; this.#spare > this.#step - 1e-9; this.#spare -= this.#step) {
      const intent = { wanted: rounded, jump: this.#jumpDue };
      const turn = this.#simulated ? this.#sendIntent(intent) : this.#report(intent, settings);
      if (facing === undefined) this.#turnTo(this.facing + turn, settings);
      this.#jumpDue = false;
      this.#steppedAt = performance.now();
    }
    // The change of what it is drawn relative to would otherwise show as a jump.
    const now = performance.now();
    const drawn = this.#own.drawnAt(now);
    if (this.#takeCarrier()) this.#own.glideFrom(drawn, now);
  }

  /**
   * Makes the body once the geometry is here, and again when that or the settings change.
   *
   * @param {Settings} settings
   */
  #prepare(settings) {
    const level = settings.layered ? null : this.#geometry.obtain(settings.offer);
    const earlier = this.#body;
    if (!level || (this.#simulated && !this.#state)) {
      this.#body = null;
    } else if (earlier?.level !== level || earlier.settings !== settings) {
      this.#body = new AvatarBody(level, settings, earlier);
      if (this.#state) this.#reconcile(this.#state, settings, false, earlier);
      else if (!earlier) this.#leftAt = null;
    }
  }

  /** @param {{wanted: Vec3, jump: boolean}} intent */
  #sendIntent(intent) {
    const seq = this.#own.sendInput(intent.wanted, this.#step, { jump: intent.jump, facing: this.facing });
    const input = { seq, ...intent };
    if (this.#pending.push(input) > 2 * LONGEST_REPLAY * this.#room.hello.simHz) this.#pending.shift();
    if (!this.#body) return 0;
    const turn = this.#run(this.#body, input, this.#tick + 1);
    this.#show(this.#body.position, this.#body.velocity);
    return turn;
  }

  /**
   * @param {{wanted: Vec3, jump: boolean}} intent
   * @param {Settings} settings
   */
  #report(intent, { fly, zUp, flat, speed, unitsPerMeter }) {
    const [body, from] = [this.#body, this.#own.pose.position];
    let turn = 0;
    if (body) {
      // The server allows for a rider who sees the obstacles late, so they count where they are drawn.
      const tick = this.#room.shownTick(performance.now());
      if (from !== this.#leftAt) body.place(from, this.#room.solidsAt(tick, body.settings.zUp));
      turn = this.#run(body, intent, tick);
    } else {
      const usable = fly && !flat ? intent.wanted : upright(inPlan(upright(intent.wanted, zUp)), zUp);
      this.#stride = times(capped(usable, (speed * 100) / unitsPerMeter), this.#step);
    }
    this.#own.advance(times(body ? minus(body.position, from) : this.#stride, 1 / this.#step), this.#step);
    this.#leftAt = this.#own.pose.position;
    return turn;
  }

  /**
   * @param {AvatarBody} body
   * @param {{wanted: Vec3, jump: boolean, outcome?: Outcome}} intent
   * @param {number} tick
   * @returns {number} the yaw by which an obstacle has turned the avatar
   */
  #run(body, intent, tick) {
    /** @param {number} steps */
    const solidsAgo = (steps) => this.#room.solidsAt(tick - steps, body.settings.zUp);
    const turn = body.follow(solidsAgo(0));
    const from = body.position;
    intent.outcome = body.step(intent, this.#step, this.#room.hello.positions, solidsAgo);
    this.#tick = tick;
    this.#stride = minus(body.position, from);
    this.grounded = body.motion.grounded;
    return turn;
  }

  /**
   * Goes back to the server's state, and replays the inputs after it if there is a body.
   *
   * @param {State} state
   * @param {Settings} settings
   * @param {boolean} placed
   * @param {AvatarBody | null} predictor the body that gave the avatar its present position
   */
  #reconcile(state, settings, placed, predictor = this.#body) {
    const [body, now] = [this.#body, performance.now()];
    if (body && !placed && predictor && this.#pending.length > LONGEST_REPLAY * this.#room.hello.simHz) return;
    const [drawn, carrier] = [this.#own.drawnAt(now), body?.poseOf(this.#carrier)];
    const before = this.#own.pose.position;
    [this.#tick, this.#stateAt, this.grounded] = [state.tick, now, state.motion.grounded];
    if (now - this.#steppedAt > IDLE_MS || placed || !body) this.#stride = ZERO;
    if (placed) this.#carrier = 0;
    if (body) {
      body.restore(state, this.#room.solidsAt(state.tick, settings.zUp));
      for (const intent of this.#pending) this.#run(body, intent, this.#tick + 1);
      this.#takeCarrier();
      this.#show(body.position, body.velocity);
    } else {
      this.#show(positionOf(state.motion.centre, settings), toWire(state.motion.velocity, settings));
    }
    this.#own.glideFrom(placed ? null : drawn, now);
    // An avatar that is where it was on its platform has not been corrected.
    const from = body && carrier ? body.carry(before, carrier, body.poseOf(carrier.id)) : before;
    if (placed || (predictor && distance(from, this.#own.pose.position) > TOLERANCE)) {
      this.#own.corrected(from, placed ? "placed" : "replayed");
    }
  }

  /** Returns whether it has changed. */
  #takeCarrier() {
    const [motion, before] = [this.#body?.motion, this.#carrier];
    if (!motion || motion.grounded) this.#carrier = motion?.carrier ?? 0;
    return this.#carrier !== before;
  }

  /**
   * @param {Vec3} position
   * @param {Vec3} velocity
   */
  #show(position, velocity) {
    this.#own.pose = { ...this.#own.pose, position, velocity };
    this.#leftAt = position;
  }

  /**
   * @param {number} now
   * @returns {Vec3}
   */
  #drawnAt(now) {
    const { position, velocity } = this.#own.pose;
    if (position !== this.#leftAt) return position;
    if (this.#simulated && !this.#body) {
      // With no prediction, it goes on from the server's state until the next is due.
      return plus(position, times(velocity, clamp((now - this.#stateAt) / 1000, 0, 1 / this.#room.hello.sendHz)));
    }
    const between = minus(position, times(this.#stride, 1 - this.#spare / this.#step));
    if (!this.#body || !this.#carrier) return between;
    return this.#body.carry(between, this.#body.poseOf(this.#carrier), this.#room.shownPose(this.#carrier, now));
  }

  /**
   * @param {Vec3} wanted with Y up
   * @param {number} seconds
   * @param {boolean} zUp
   */
  #turnedTowards([x, , depth], seconds, zUp) {
    if (x === 0 && depth === 0) return this.facing;
    const left = (zUp ? Math.atan2(depth, x) : Math.atan2(x, depth)) - this.facing;
    const shortest = left - 2 * Math.PI * Math.round(left / (2 * Math.PI));
    return this.facing + clamp(shortest, -TURN_RATE * seconds, TURN_RATE * seconds);
  }

  /**
   * @param {number} yaw
   * @param {Settings} settings
   */
  #turnTo(yaw, { zUp }) {
    this.facing = yaw;
    const axis = upright([0, Math.sin(yaw / 2), 0], zUp);
    this.#own.pose = { ...this.#own.pose, rotation: [...axis, Math.cos(yaw / 2)] };
  }
}

/**
 * @param {Quat} rotation
 * @param {boolean} zUp
 */
function yawOf([, y, z, w], zUp) {
  return 2 * Math.atan2(zUp ? z : y, w);
}
