import { routeShapes } from "../grid/route.js";
import { linkShapes } from "../viewer/landmarks.js";
import { COLORS } from "../viewer/palette.js";
import { activity, isInTrouble, npcName, playerName } from "./labels.js";

/** @import { Cells } from "../grid/cells.js" */
/** @import { Vec3 } from "../lib/types.js" */
/** @import { Shape } from "../viewer/shapes.js" */
/** @import { Space } from "../viewer/space.js" */
/** @import { Figure, Npc, Obstacle, RefusedMove, Snapshot } from "./types.js" */

export const ROOM_COLORS = { player: COLORS.good, npc: COLORS.path, obstacle: COLORS.ink, trouble: COLORS.danger };

/** Above these numbers of NPCs, ordinary ones lose first their label and then their body. */
const MOST = { labelled: 12, solid: 150 };
/** A refused move's mark fades over this many seconds. */
const MARK_SECONDS = 30;
const LABEL_SECONDS = 4;

/**
 * All that is drawn over the map.
 * @param {Snapshot} snapshot
 * @param {Map<number, Vec3>} feet where each figure is drawn
 * @param {Space} space
 * @param {Cells | null} cells of a layered grid
 * @param {number | null} chosen the id of the figure that stands out
 * @returns {Shape[]}
 */
export function roomShapes(snapshot, feet, space, cells, chosen) {
  const { npcs, players } = snapshot;
  // White would be invisible on the pale cells.
  const obstacleColor = cells ? COLORS.background : ROOM_COLORS.obstacle;
  /** @param {Figure} figure */
  const placeOf = (figure) => feet.get(figure.id) ?? figure.feet;

  /**
   * @param {Figure} figure
   * @param {string} color
   * @param {string | undefined} label
   * @param {boolean} isSolid
   * @returns {Shape[]}
   */
  function body(figure, color, label, isSolid) {
    const [at, { radius, height }] = [placeOf(figure), figure];
    const isUnder = cells?.isUnderBridge(at);
    /** @type {Shape[]} */
    const shapes = [{ kind: "point", at, color: isUnder ? COLORS.background : color, radius: isSolid ? 4.5 : 3 }];
    if (isSolid || label) {
      const text = label && isUnder ? `${label} · under` : label;
      shapes.push({ kind: "cylinder", base: at, radius, height, color, label: text, dashed: isUnder });
    }
    if (figure.id === chosen) shapes.push({ kind: "point", at, color: COLORS.ink, radius: 14, hollow: true });
    return shapes;
  }

  return [
    ...snapshot.obstacles.map((obstacle) => obstacleShape(obstacle, space, obstacleColor)),
    ...snapshot.links.flatMap((link) => linkShapes(link, space)),
    ...npcs.flatMap((npc) => pathShapes(npc, placeOf(npc), npc.id === chosen, space, cells)),
    ...npcs.flatMap((npc) => {
      const isNamed = npcs.length <= MOST.labelled || npc.id === chosen || isInTrouble(npc);
      const color = isInTrouble(npc) ? ROOM_COLORS.trouble : ROOM_COLORS.npc;
      return body(npc, color, isNamed ? `${npcName(npc)} · ${activity(npc)}` : undefined, npcs.length <= MOST.solid);
    }),
    ...players.flatMap((player) =>
      player.avatar ? body(player.avatar, ROOM_COLORS.player, playerName(player), true) : [],
    ),
    ...snapshot.refused_moves.filter((move) => move.seconds_ago < MARK_SECONDS).flatMap(markShapes),
  ];
}

/**
 * @param {Obstacle} obstacle
 * @param {Space} space
 * @param {string} color
 * @returns {Shape}
 */
function obstacleShape(obstacle, { upAxis }, color) {
  const style = { color, width: 2 };
  if ("size" in obstacle) return { ...obstacle, ...style, kind: "box" };
  const base = /** @type {Vec3} */ (obstacle.center.with(upAxis, obstacle.center[upAxis] - obstacle.height / 2));
  return { ...obstacle, ...style, kind: "cylinder", base };
}

/**
 * The route that an NPC holds, and a dashed line over whatever lies between its end and the goal.
 * @param {Npc} npc
 * @param {Vec3} at
 * @param {boolean} isChosen
 * @param {Space} space
 * @param {Cells | null} cells
 * @returns {Shape[]}
 */
function pathShapes(npc, at, isChosen, space, cells) {
  const { path, goal } = npc;
  const color = isInTrouble(npc) ? ROOM_COLORS.trouble : ROOM_COLORS.npc;
  /** @type {Shape[]} */
  const shapes = [];
  const points = [at, npc.feet, ...path];
  // A line of width 3 has a dark edge, which it needs on the pale cells.
  if (path.length > 0 && cells) shapes.push(...routeShapes(points, cells, { color, width: isChosen ? 4 : 3 }));
  else if (path.length > 0) shapes.push({ kind: "line", points, color, width: isChosen ? 4 : 2 });
  if (!goal || (path.length === 0 && !isChosen && !isInTrouble(npc))) return shapes;
  const end = path.at(-1) ?? at;
  if (Math.hypot(...goal.map((value, axis) => (axis === space.upAxis ? 0 : value - end[axis]))) > npc.radius) {
    shapes.push({ kind: "line", points: [end, goal], color, width: 1.5, dashed: true, opacity: 0.8 });
  }
  return [...shapes, { kind: "point", at: goal, color, radius: 4, hollow: true }];
}

/**
 * @param {RefusedMove} move
 * @returns {Shape[]}
 */
function markShapes({ from, to, reason, seconds_ago }) {
  const style = { color: ROOM_COLORS.trouble, opacity: 1 - seconds_ago / MARK_SECONDS };
  const label = seconds_ago < LABEL_SECONDS ? `Refused: ${reason.replace("_", " ")}` : undefined;
  return [
    { ...style, kind: "line", points: [from, to], arrow: "end" },
    { ...style, kind: "point", at: from, radius: 9, hollow: true },
    { ...style, kind: "point", at: to, radius: 1, hollow: true, label },
  ];
}
