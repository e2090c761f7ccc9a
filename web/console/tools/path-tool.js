import { mapPath, postJson } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { mapUnits, meters, number } from "../lib/format.js";
import { COLORS } from "../viewer/palette.js";
import { explain } from "./explanation.js";
import { luaString, luaVector } from "./lua.js";

/** @import { Vec3 } from "../lib/types.js" */
/** @import { Shape } from "../viewer/shapes.js" */
/** @import { Question, Tool } from "./tool.js" */

/** @typedef {{ points: Vec3[] | null, length: number, micros: number, link_ends?: number[] }} Path */

/** @type {Tool} */
export const pathTool = {
  title: "Path",
  key: "P",
  ends: ["Start", "Goal"],
  hint: "Click a start and a goal on the map, or type them. If there is no path, this says why.",
  place: (pick) => pick.point,

  lua({ map, from, to, agent }) {
    const options = agent === "default" ? "" : `, {agent = ${luaString(agent)}}`;
    return `local path, reason = citadel.find_path(${luaString(map.name)}, ${luaVector(from)}, ${luaVector(to)}${options})`;
  },

  async ask(question) {
    const { from, to, map, target, speed, signal } = question;
    /** @type {Path} */
    const path = await postJson(mapPath(target.id, "path"), { start: from, goal: to, agent: target.agent }, signal);
    if (!path.points) return explain(question);
    const points = [from, ...path.points];
    const seconds = walked(points, path.link_ends ?? [], question) / map.units_per_meter / speed;
    /** @type {Shape[]} */
    const corners = path.points.slice(0, -1).map((at) => ({ kind: "point", at, color: COLORS.path, radius: 3 }));
    return {
      content: [pathFigures(["Length", meters(path.length, map), mapUnits(path.length, map)], seconds, path.micros)],
      shapes: [{ kind: "line", points, color: COLORS.path, width: 3, fadeHidden: true }, ...corners],
    };
  },
};

/**
 * @param {[string, string, (string | null)?]} length its name, its value, and that in other units
 * @param {number} seconds of walking
 * @param {number} micros of searching
 */
export function pathFigures(length, seconds, micros) {
  const figures = [
    length,
    ["Walk", `${number(seconds, 1)} s`],
    ["Query", micros < 1000 ? `${micros} µs` : `${number(micros / 1000, 1)} ms`],
  ].map(([name, value, other]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value, other && h("small", {}, ` ${other}`))),
  );
  return h("dl", { class: "path-figures" }, figures);
}

/**
 * The distance that counts towards an NPC's travel time. Its speed is horizontal, and a link of cost 0 is a teleport.
 * @param {Vec3[]} points from the start on
 * @param {number[]} linkEnds the legs that are links
 * @param {Question} question
 */
function walked(points, linkEnds, { map }) {
  const upAxis = map.up === "z" ? 2 : 1;
  /** @type {(a: Vec3, b: Vec3) => number} */
  const apart = (a, b) => Math.hypot(...a.map((value, axis) => (axis === upAxis ? 0 : value - b[axis])));
  let distance = 0;
  for (let leg = 0; leg + 1 < points.length; leg++) {
    const [a, b] = [points[leg], points[leg + 1]];
    /** @param {{ from: Vec3, to: Vec3 }} link */
    const misfit = ({ from, to }) => Math.min(apart(from, a) + apart(to, b), apart(from, b) + apart(to, a));
    const link = linkEnds.includes(leg) ? map.links.reduce((x, y) => (misfit(y) < misfit(x) ? y : x)) : null;
    if (link?.cost !== 0) distance += apart(a, b);
  }
  return distance;
}
