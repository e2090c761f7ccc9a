/** The frames of docs/reference/protocol.md that this client sends or reads. */
export const Kind = Object.freeze({
  RPC: 3,
  RPC_REPLY: 4,
  LOGIN: 5,
  LOGIN_RESULT: 6,
  SUBSCRIBE: 7,
  HELLO: 7,
  SNAPSHOT: 8,
  INPUTS: 9,
  ACKNOWLEDGE: 10,
  ASSIGNMENT: 11,
  SHOT_RESULT: 12,
  ANNOUNCE: 16,
  SPAWN: 17,
  SPAWNS: 18,
  DESPAWN: 19,
  MOVE: 20,
  JOIN_BY_NAME: 21,
  JOIN_BY_ID: 22,
  JOINED: 23,
  LEAVE: 24,
  ROOM_CLOSED: 32,
  REJECTED: 33,
  CORRECTION: 0xf000,
  RESUME: 0xf001,
  NUMBERED: 0xf002,
  CONFIRM: 0xf003,
  HEIGHT_KEPT: 0xf004,
  WATCH: 0xf005,
  OBSTACLES: 0xf007,
  SOLIDS: 0xf00d,
  IMPULSE: 0xf006,
  PROPERTIES: 0xf008,
  SHOT: 0xf009,
  BODY_SETTINGS: 0xf00a,
  BODY_STATE: 0xf00b,
  GEOMETRY: 0xf00c,
  NOTICE: 0xf00e,
});

/** The causes in a `notice`. */
export const Cause = Object.freeze({ KICKED: 1, ROOM_CLOSED: 2, TRANSFERRED: 3, DISCONNECTED: 4 });

/**
 * A game may use `position` (1) and `peer_position` (2) too. The server relays them when it has no script.
 *
 * @param {number} kind
 */
export function requireGameKind(kind) {
  if (!Number.isInteger(kind) || !(kind === 1 || kind === 2 || (kind >= 100 && kind <= 0xefff))) {
    throw new RangeError(`a message's kind must be 1, 2 or from 100 to 61439, but is ${kind}`);
  }
  return kind;
}
