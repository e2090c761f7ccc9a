import { CELL } from "../grid/cells.js";
import { mapPath } from "../lib/api.js";
import { facts, notice, section } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { count, number, point, sentence } from "../lib/format.js";
import { extent, layerFacts } from "./figures.js";

/** @import { MapInfo, Marker } from "../lib/types.js" */
/** @import { Viewer } from "../viewer/viewer.js" */

const LISTED_MARKERS = 200;

/**
 * The side panel's sections about a map.
 * @param {MapInfo} map
 * @param {Viewer} viewer
 */
export function mapDetails(map, viewer) {
  const warnings = map.warnings.map(({ message }) => notice("warning", sentence(message)));
  const notes = map.notes.map((note) => h("p", { class: "muted small" }, sentence(note)));
  return [
    warnings.length > 0 && section("Warnings", warnings),
    section("Figures", figures(map), notes),
    !map.layers && section("Agents", agents(map)),
    map.markers.length > 0 && section("Markers", markers(map, viewer)),
  ];
}

/** @param {MapInfo} map */
function figures(map) {
  if (map.layers) return facts([["Size", extent(map)], ...layerFacts(map.layers)]);
  const { navmesh, units_per_meter: meter } = map;
  const unit = { 1: "metres", 100: "centimetres" }[meter] ?? `${number(meter, 3)} units a metre`;
  return facts([
    ["Size", extent(map)],
    ["Frame", `${map.up.toUpperCase()} up, ${unit}`],
    ["From", point(map.extent_min, map)],
    ["To", point(map.extent_max, map)],
    ["Triangles", number(map.triangle_count)],
    [
      "Walkable",
      navmesh ? `${number(navmesh.walkable_area_m2)} m² in ${count(navmesh.island_count, "island")}` : "No navmesh",
    ],
  ]);
}

/** @param {MapInfo} map */
function agents(map) {
  const headings = ["Radius", "Height", "Climb", "Slope"].map((text) => h("th", { class: "number" }, text));
  const rows = map.agents.map(({ name, radius, height, climb, slope }) => {
    const sizes = [number(radius, 2), number(height, 2), number(climb, 2), `${number(slope)}°`];
    return h(
      "tr",
      {},
      h("td", {}, name),
      sizes.map((size) => h("td", { class: "number" }, size)),
    );
  });
  const head = h("thead", {}, h("tr", {}, h("th", {}, "Name"), headings));
  return h("table", { class: "table compact" }, head, h("tbody", {}, rows));
}

/**
 * @param {MapInfo} map
 * @param {Viewer} viewer
 */
function markers(map, viewer) {
  /** @type {(marker: Marker, index: number) => HTMLElement} */
  const row = ({ name, type, position, points, island }, index) =>
    h(
      "button",
      {
        class: "list-row",
        title: point(position, map),
        "data-key": index,
        onclick: () => viewer.fit(points ?? [position]),
      },
      h("span", { class: "clipped" }, name || type || "Unnamed"),
      h("span", { class: "clipped grow muted" }, name && type),
      map.layers ? cellOf(position) : islandOf(island),
    );
  const rest = map.markers.length - LISTED_MARKERS;
  const more = rest > 0 && h("p", { class: "muted small" }, count(rest, "more marker"));
  return h("div", {}, map.markers.slice(0, LISTED_MARKERS).map(row), more);
}

/** @param {number | null} island */
function islandOf(island) {
  return island === null
    ? h("span", { class: "badge warning" }, "off the navmesh")
    : h("span", { class: "tally" }, `island ${island}`);
}

/** @param {Marker["position"]} position */
function cellOf([x, height, z]) {
  return h("span", { class: "tally" }, `${Math.floor(x / CELL)}, ${Math.floor(z / CELL)} · height ${height}`);
}

/**
 * The side panel's section for downloading what the viewer shows.
 * @param {Viewer} viewer
 */
export function downloads({ id, map, navmeshPath, settings }) {
  if (id === null || !map) return null;
  /** @type {(text: string, href: string, suffix: string) => HTMLElement} */
  const link = (text, href, suffix) =>
    h("a", { class: "button", href, download: map.name + suffix, "data-key": text }, text);
  const links = [
    link("Collision", mapPath(id, "geometry.glb"), ".glb"),
    navmeshPath && link("Navmesh", navmeshPath, settings.trial ? "-trial-navmesh.glb" : "-navmesh.glb"),
    map.layers && link("Layers", mapPath(id, "layers"), "-layers.json"),
  ];
  return section(map.layers ? "Download" : "Download as glTF", h("div", { class: "row" }, links));
}
