import { CELL, standpoint } from "../grid/cells.js";
import { levelChanges, levelShape, routeShapes } from "../grid/route.js";
import { mapPath, postJson } from "../lib/api.js";
import { notice } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { count, number } from "../lib/format.js";
import { COLORS } from "../viewer/palette.js";
import { luaString, luaVector } from "./lua.js";
import { pathFigures, pathTool } from "./path-tool.js";

/** @import { Cells } from "../grid/cells.js" */
/** @import { Vec3 } from "../lib/types.js" */
/** @import { Shape } from "../viewer/shapes.js" */
/** @import { Cause, Explanation } from "./explanation.js" */
/** @import { Path } from "./path-tool.js" */
/** @import { Answer, Question, Tool } from "./tool.js" */

/** @type {Record<string, string>} */
const TITLES = {
  off_grid: "Off the grid",
  blocked_cell: "Blocked",
  walled_edge: "Walled edge",
  height_mismatch: "Heights differ",
  wrong_level: "Wrong level",
  ledge: "One-way ledge",
  water: "Water",
};
const LISTED_LEVELS = 12;

/**
 * The path tool of a layered grid.
 * @param {Cells} cells
 * @returns {Tool}
 */
export function gridPathTool(cells) {
  return {
    ...pathTool,
    hint: "Click a start and a goal, or type them as x, height, z. If there is no path, this says why.",
    place: (pick) => (pick.cell ? standpoint(pick.cell) : pick.point),

    lua({ map, from, to, surf }) {
      const parts = [luaString(map.name), luaVector(from), luaVector(to), ...(surf ? ["{surf = true}"] : [])];
      return `local path, reason = citadel.find_path(${parts.join(", ")})`;
    },

    async ask(question) {
      const { from, to, surf, target, signal } = question;
      const query = { start: from, goal: to, surf };
      /** @type {Path} */
      const path = await postJson(mapPath(target.id, "path"), query, signal);
      if (path.points) return describeRoute([from, ...path.points], path.micros, cells, question);
      return describeCauses(await postJson(mapPath(target.id, "explain"), query, signal), question);
    },
  };
}

/**
 * @param {Vec3[]} points from the start on
 * @param {number} micros
 * @param {Cells} cells
 * @param {Question} question
 * @returns {Answer}
 */
function describeRoute(points, micros, cells, { speed }) {
  const legs = points.slice(1).map(([x, , z], i) => Math.hypot(x - points[i][0], z - points[i][2]) / CELL);
  const meters = legs.reduce((sum, leg) => sum + leg, 0);
  const changes = levelChanges(points);
  const levels = changes.slice(0, LISTED_LEVELS).map((point) => point[1]);
  const under = points.filter((point) => cells.isUnderBridge(point)).length;
  const remarks = [
    levels.length > 0 && `Height ${levels.join(" → ")}${changes.length > levels.length ? " → …" : ""}.`,
    under > 0 && `Dashed for ${count(under, "cell")} under a bridge.`,
  ];
  return {
    content: [
      pathFigures(["Steps", number(legs.filter(Boolean).length)], meters / speed, micros),
      h("p", { class: "muted small route-levels" }, remarks.filter(Boolean).join(" ")),
    ],
    shapes: [...routeShapes(points, cells, { color: COLORS.path, width: 4 }), ...changes.slice(1).map(levelShape)],
  };
}

/**
 * @param {Explanation} why
 * @param {Question} question
 * @returns {Answer}
 */
function describeCauses({ summary, causes }, { show }) {
  /** @param {Cause} cause */
  const card = ({ kind, text, remedy, from, to }) =>
    h(
      "li",
      {},
      h("strong", {}, TITLES[kind]),
      h("p", {}, text),
      h("p", { class: "muted" }, remedy),
      h("div", { class: "row" }, h("button", { class: "button", onclick: () => show([from, to]) }, "Show")),
    );
  /** @type {(cause: Cause) => Shape[]} */
  const mark = ({ kind, from, to }) => [
    { kind: "line", points: [from, to], color: COLORS.danger, width: 4 },
    { kind: "point", at: to, color: COLORS.danger, label: TITLES[kind] },
  ];
  return {
    content: [
      notice("danger", h("strong", {}, "No path. "), summary),
      causes.length > 0 && h("ol", { class: "causes", "aria-label": "Causes" }, causes.map(card)),
    ],
    shapes: causes.flatMap(mark),
  };
}
