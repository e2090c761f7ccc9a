import { Frame } from "./bytes.js";
import { Kind } from "./kinds.js";

/** @import { Reader } from "./bytes.js" */
/** @import { Line } from "./line.js" */
/** @import { Vec3 } from "./vectors.js" */
/** @import { Wait } from "./waits.js" */

/** @typedef {{actor: number, point: Vec3}} Hit The id of the actor that a shot hit, and where. */

/** Sends shots, and matches the server's results to them. */
export class Shots {
  #line;
  #lastId = 0;
  /** @type {Map<number, Wait<Hit | null>>} */
  #waits = new Map();

  /** @param {Line} line */
  constructor(line) {
    this.#line = line;
    line.handle(Kind.SHOT_RESULT, (body) => this.#readResult(body));
  }

  /**
   * @param {number} avatarId
   * @param {Vec3} origin
   * @param {Vec3} direction
   * @param {{snapshotId: number, behind: number}} view The newest snapshot, and how many seconds before it was drawn.
   * @returns {Promise<Hit | null>}
   */
  fire(avatarId, origin, direction, { snapshotId, behind }) {
    const id = ++this.#lastId;
    const frame = new Frame(Kind.SHOT).u32(id).u32(avatarId).u32(snapshotId);
    // It is not sent again after a resume, because what it was aimed at has moved on by then.
    this.#line.sendOnce(frame.f32(behind, ...origin, ...direction));
    const settled = () => this.#waits.delete(id);
    const wait = this.#line.waits.add("a shot", this.#line.settings.timeout, { settled });
    this.#waits.set(id, wait);
    // A game may fire without looking at the result. A lost connection must not then be an unhandled rejection.
    wait.promise.catch(() => {});
    return wait.promise;
  }

  /** @param {Reader} body */
  #readResult(body) {
    const [id, hit, actor, point] = [body.u32(), body.u8(), body.u32(), body.vec3()];
    this.#waits.get(id)?.resolve(hit ? { actor, point } : null);
  }
}
