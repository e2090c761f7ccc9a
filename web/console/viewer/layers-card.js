import { cellLegend } from "../grid/legend.js";
import { icon, segmented, swatch } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { count, number, sentence } from "../lib/format.js";
import { shortcut } from "../lib/shortcuts.js";
import { COLORS, costColor, islandColor } from "./palette.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Viewer } from "./viewer.js" */

export const LAYERS = /** @type {const} */ (["collision", "navmesh", "links", "markers"]);

const TITLES = { collision: "Collision", navmesh: "Navmesh", links: "Links", markers: "Markers" };
const GRID_TITLES = { ...TITLES, collision: "Walls in 3D", navmesh: "Cells" };
const LISTED_ISLANDS = 4;
const LISTED_OTHERS = 100;
const ROOMY = "(min-width: 1000px)";

/**
 * A switch for each layer, with its legend.
 * @param {Viewer} viewer
 * @param {AbortSignal} signal
 */
export function layersCard(viewer, signal) {
  const colorBy = segmented(
    "Colour the navmesh by",
    [
      ["island", "Island"],
      ["cost", "Cost"],
    ],
    (by) => viewer.set({ colorBy: by }),
  );
  /** @type {HTMLSelectElement} */
  const agents = h("select", { "aria-label": "Agent", onchange: () => viewer.set({ agent: agents.value }) });
  const [surfaces, areas] = [h("ul", { class: "legend" }), h("ul", { class: "legend" })];
  const details = { collision: [surfaces], navmesh: [agents, colorBy.element, areas], links: [], markers: [] };
  const rows = LAYERS.map((layer, index) => {
    const toggle = () => viewer.set({ [layer]: !viewer.settings[layer] });
    shortcut({ group: "Layers", keys: [String(index + 1)], label: TITLES[layer], run: toggle }, signal);
    const box = h("input", { type: "checkbox", "aria-label": TITLES[layer], onchange: toggle });
    const [tally, body] = [h("span", { class: "tally" }), h("div", { class: "layer-body" }, details[layer])];
    const title = h("span", {}, TITLES[layer]);
    const element = h("div", { class: "layer" }, h("label", { class: "check" }, box, title, tally), body);
    return { layer, box, title, tally, body, element };
  });
  const recolor = () => viewer.set({ colorBy: viewer.settings.colorBy === "cost" ? "island" : "cost" });
  shortcut({ group: "Layers", keys: ["5"], label: "Navmesh by island or cost", run: recolor }, signal);

  /** @type {Child[]} stands in for the navmesh's legend */
  let status = [];
  const update = () => {
    const { settings } = viewer;
    for (const { layer, box, body } of rows) {
      box.checked = settings[layer];
      body.hidden = !settings[layer];
    }
    colorBy.select(settings.colorBy);
    agents.value = settings.agent;
    if (viewer.map?.layers) fill(areas, cellLegend(viewer.map.layers));
    else fill(areas, status.length > 0 ? h("li", { class: "muted" }, status) : navmeshLegend(viewer));
  };
  viewer.on("settings", update);
  viewer.on("navmesh", (failure) => {
    status = failure ? [sentence(failure.message)] : viewer.legend.islands.length === 0 ? ["No navmesh"] : [];
    update();
  });
  viewer.on("map", (map) => {
    status = ["Loading…"];
    fill(surfaces, surfaceLegend(viewer));
    fill(
      agents,
      map.agents.map(({ name }) => h("option", { value: name }, `Agent: ${name}`)),
    );
    const isGrid = map.layers !== null;
    agents.hidden = isGrid || map.agents.length < 2;
    colorBy.element.hidden = surfaces.hidden = rows[2].element.hidden = isGrid;
    areas.classList.toggle("cells", isGrid);
    for (const { layer, box, title } of rows)
      title.textContent = box.ariaLabel = (isGrid ? GRID_TITLES : TITLES)[layer];
    fill(rows[2].tally, number(map.links.length), swatch(COLORS.link));
    fill(rows[3].tally, number(map.markers.length), swatch(COLORS.marker));
    update();
  });

  const summary = h("summary", {}, icon("layers"), "Layers");
  const open = matchMedia(ROOMY).matches;
  return h(
    "details",
    { class: "floating layers", open },
    summary,
    rows.map((row) => row.element),
  );
}

/** @param {Viewer} viewer */
function surfaceLegend(viewer) {
  const { surfaces } = viewer.legend;
  // A block level has an underside for each skin. They are only counted.
  const listed = surfaces.filter(({ surface }) => !surface.endsWith(":underside"));
  const entries = listed.slice(0, LISTED_OTHERS).map(({ surface, ground, color }) => {
    const sample = swatch(color);
    sample.classList.toggle("checkered", surface === "");
    const rule = viewer.map?.surfaces.find(({ name }) => name === surface);
    const note = rule && (rule.walkable ? rule.cost !== 1 && `cost ${number(rule.cost, 2)}` : "no walking");
    return entry(sample, surface || (ground ? "Floor" : "Unnamed"), note);
  });
  return withRest(entries, surfaces.length, "more surface");
}

/** @param {Viewer} viewer */
function navmeshLegend(viewer) {
  const { islands, costs, figures } = viewer.legend;
  const { colorBy, highlight } = viewer.settings;
  if (colorBy === "cost") {
    const entries = costs
      .slice(0, LISTED_OTHERS)
      .map((cost) => entry(swatch(costColor(cost)), `Cost ${number(cost, 2)}`));
    return withRest(entries, costs.length, "more cost");
  }
  const listed = highlight.length > 0 ? [...new Set(highlight)] : islands.slice(0, LISTED_ISLANDS);
  const entries = listed.map((island) => {
    const area = figures?.islands.find(({ id }) => id === island)?.area_m2;
    const note = area !== undefined && `${number(area, area < 10 ? 1 : 0)} m²`;
    return entry(swatch(islandColor(island)), `Island ${island}`, note);
  });
  return withRest(entries, islands.length, "more island");
}

/**
 * @param {HTMLElement} sample
 * @param {string} name
 * @param {Child} [note]
 */
function entry(sample, name, note) {
  return h("li", {}, sample, h("span", { class: "clipped", title: name }, name), h("span", { class: "tally" }, note));
}

/**
 * @param {HTMLElement[]} entries
 * @param {number} total
 * @param {string} noun
 */
function withRest(entries, total, noun) {
  return [...entries, total > entries.length && h("li", { class: "muted" }, count(total - entries.length, noun))];
}
