import { mapPath, postJson } from "../lib/api.js";
import { facts, notice } from "../lib/components.js";
import { distance, point, round } from "../lib/format.js";
import { COLORS } from "../viewer/palette.js";
import { luaString, luaVector } from "./lua.js";

/** @import { Vec3 } from "../lib/types.js" */
/** @import { Tool } from "./tool.js" */

/** @typedef {{ point: Vec3, normal: Vec3, distance: number, triangle_index?: number, surface?: string }} Hit */

/** A fraction of the agent's height. */
const EYES = 0.9;

/** @type {(from: Vec3, direction: Vec3, times: number) => Vec3} */
const moved = ([x, y, z], [dx, dy, dz], times) => [x + dx * times, y + dy * times, z + dz * times];

/**
 * Rounded, so that 0.3 less 0.1 is copied as 0.2.
 * @type {(from: Vec3, to: Vec3) => Vec3}
 */
const displacement = (from, to) => /** @type {Vec3} */ (moved(to, from, -1).map((value) => round(value, 9)));

/** @type {Tool} */
export const rayTool = {
  title: "Ray",
  key: "R",
  ends: ["Origin", "Target"],
  hint: "Click two places for what lies between them. A click on the ground stands for the agent's eyes above it.",

  place({ point: at, normal }, end, map) {
    /** @type {Vec3} */
    const up = map.up === "z" ? [0, 0, 1] : [0, 1, 0];
    if (normal[up.indexOf(1)] > 0.5) return moved(at, up, EYES * map.agent.height);
    // A ray should leave the wall that it starts on, and reach the one that it is aimed at.
    return moved(at, normal, ((end === 0 ? 1 : -1) * map.agent.radius) / 10);
  },

  lua: ({ map, from, to }) =>
    `local hit = citadel.raycast(${luaString(map.name)}, ${luaVector(from)}, ${luaVector(displacement(from, to))})`,

  async ask({ from, to, map, target, signal }) {
    const ray = { origin: from, displacement: displacement(from, to) };
    /** @type {{ hit: Hit | null }} */
    const { hit } = await postJson(mapPath(target.id, "raycast"), ray, signal);
    if (!hit) {
      return {
        content: [notice("good", `Clear. Nothing is hit in ${distance(Math.hypot(...ray.displacement), map)}.`)],
        shapes: [{ kind: "line", points: [from, to], color: COLORS.good, width: 3 }],
      };
    }
    const rows = facts([
      ["Hit after", distance(hit.distance, map)],
      ["Point", point(hit.point, map)],
      ["Normal", hit.normal.map((value) => round(value, 3)).join(", ")],
      ["Surface", hit.surface ?? "Unnamed"],
      ["Triangle", hit.triangle_index],
    ]);
    return {
      content: [rows],
      shapes: [
        { kind: "line", points: [hit.point, to], color: COLORS.danger, dashed: true, opacity: 0.6 },
        { kind: "line", points: [from, hit.point], color: COLORS.path, width: 3 },
        {
          kind: "line",
          points: [hit.point, moved(hit.point, hit.normal, map.agent.height / 2)],
          color: COLORS.ink,
          arrow: "end",
        },
        { kind: "point", at: hit.point, color: COLORS.danger, label: "Hit" },
      ],
    };
  },
};
