import { mapPath, postJson } from "../lib/api.js";
import { notice, swatch } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { COLORS, islandColor } from "../viewer/palette.js";

/** @import { Vec3 } from "../lib/types.js" */
/** @import { Shape } from "../viewer/shapes.js" */
/** @import { Answer, Question, Size } from "./tool.js" */

/** @typedef {{ kind: string, text: string, from: Vec3, to: Vec3 }} Place */
/** @typedef {Place & { remedy: string, try_agent: Partial<Size>, islands?: [number, number] }} Cause */

/**
 * @typedef {object} Explanation
 * @property {string} summary
 * @property {Cause[]} causes
 * @property {{ island: number, area: number }[]} [islands]
 * @property {Place} [closest]
 * @property {Vec3} [nearest]
 * @property {boolean} [exhaustive]
 */

/** @type {Record<string, string>} */
const TITLES = {
  wall: "Wall",
  narrow_opening: "Narrow opening",
  narrow_ledge: "Narrow ground",
  floor_above: "No way up",
  low_ceiling: "Low ceiling",
  step: "High step",
  slope: "Steep slope",
  gap: "Gap",
  unwalkable_surface: "Not walkable",
  one_way_link: "One-way link",
  no_ground: "No ground",
  in_the_air: "In the air",
  inside_solid: "Inside a solid",
  near_wall: "Too near a wall",
  unknown: "No clear cause",
};
const CUT_SHORT = "The islands are too large to go all round, so there may be an easier way between them.";

/** @param {string} text in which no line is to break between a number and its unit */
const unbroken = (text) => text.replace(/(?<=\d) (?=c?m\b)/g, "\u00a0");

/**
 * Asks why there is no path.
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
export async function explain(question) {
  const { from, to, map, target, signal } = question;
  /** @type {Explanation} */
  const why = await postJson(mapPath(target.id, "explain"), { start: from, goal: to, agent: target.agent }, signal);
  const { causes, closest, islands = [] } = why;
  const areas = islands.map(({ island, area }, end) => {
    const size = h("span", { class: "tally" }, `${number(area / map.units_per_meter ** 2, 1)} m²`);
    return h(
      "div",
      { class: "row" },
      swatch(islandColor(island)),
      `Island ${island}, with the ${end ? "goal" : "start"}`,
      size,
    );
  });
  const isElsewhere = closest && !causes.some((cause) => isBeside(cause, closest, map.agent.radius));
  return {
    content: [
      notice("danger", h("strong", {}, "No path. "), unbroken(why.summary)),
      areas.length > 0 && h("div", {}, areas),
      causes.length > 0 &&
        h(
          "ol",
          { class: "causes", "aria-label": "Likely causes" },
          causes.map((cause) => card(cause, question)),
        ),
      isElsewhere && closestRow(closest, question),
      why.exhaustive === false && h("p", { class: "muted small" }, CUT_SHORT),
    ],
    shapes: why.nearest ? towardsMesh(causes[0]) : betweenIslands(causes, isElsewhere ? closest : undefined),
    islands: [...islands.map(({ island }) => island), ...causes.flatMap((cause) => cause.islands ?? [])],
  };
}

/**
 * @param {Place} first
 * @param {Place} second
 * @param {number} tolerance
 */
function isBeside(first, second, tolerance) {
  return Math.hypot(...first.from.map((value, axis) => value - second.from[axis])) <= tolerance;
}

/**
 * @param {Cause} cause
 * @param {Question} question
 */
function card({ kind, text, remedy, try_agent: changes, from, to, islands }, { show, tryAgent }) {
  const settings = Object.entries(changes).map((entry) => entry.join(" "));
  const label = settings.join(", ");
  return h(
    "li",
    {},
    h(
      "div",
      { class: "row" },
      h("strong", {}, TITLES[kind]),
      islands && h("span", { class: "tally" }, `island ${islands.join(" to ")}`),
    ),
    h("p", {}, unbroken(text)),
    h("p", { class: "muted" }, unbroken(remedy)),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button", onclick: () => show([from, to]) }, "Show"),
      label !== "" && h("button", { class: "button primary", onclick: () => tryAgent(changes) }, `Try ${label}`),
    ),
  );
}

/**
 * @param {Place} closest
 * @param {Question} question
 */
function closestRow({ kind, from, to }, { show }) {
  const text = h("span", { class: "grow muted" }, `Where they come closest: ${TITLES[kind].toLowerCase()}`);
  return h("div", { class: "row" }, text, h("button", { class: "button", onclick: () => show([from, to]) }, "Show"));
}

/**
 * @param {Cause} cause
 * @returns {Shape[]}
 */
function towardsMesh({ from, to }) {
  return [
    { kind: "line", points: [from, to], color: COLORS.danger, dashed: true },
    { kind: "point", at: to, color: COLORS.good, hollow: true, label: "Nearest walkable point" },
  ];
}

/**
 * @param {Cause[]} causes
 * @param {Place} [closest] unless one of the causes is there
 */
function betweenIslands(causes, closest) {
  /** @type {(place: Place, color: string, label: string) => Shape[]} */
  const mark = ({ from, to }, color, label) => [
    { kind: "line", points: [from, to], color, width: 4 },
    { kind: "point", at: from, color, radius: 4 },
    { kind: "point", at: to, color, radius: 4, label },
  ];
  // The most serious cause at a place comes first, but the shape that is drawn last gets the label.
  const marks = causes.toReversed().flatMap((cause) => mark(cause, COLORS.danger, TITLES[cause.kind]));
  return [
    ...(closest ? mark({ ...closest, from: closest.to, to: closest.from }, COLORS.ink, "Closest approach") : []),
    ...marks,
  ];
}
