import { mapPath } from "../lib/api.js";
import { catalog, skippedFile } from "../lib/catalog.js";
import { describeMismatch, followMismatches } from "../lib/cluster.js";
import { facts, icon, loadingState, problemList, state } from "../lib/components.js";
import { fill, h, refill } from "../lib/dom.js";
import { count, number } from "../lib/format.js";
import { href } from "../lib/routes.js";
import { shortcut } from "../lib/shortcuts.js";
import { badges, extent, layerFacts } from "./figures.js";

/** @import { Mismatch } from "../lib/cluster.js" */
/** @import { Page } from "../lib/routes.js" */
/** @import { Listing, MapInfo } from "../lib/types.js" */

const NO_MAPS =
  "Put a level in the server's maps folder, and it appears here. " +
  "To try one first, drop it on this page. ./citadel cook --help lists the formats.";

/** @param {Page} page */
export function showCatalog({ root, link, signal }) {
  /** @type {Listing | null} */
  let listing = null;
  /** @type {Mismatch[]} */
  let mismatches = [];
  const summary = h("p", { class: "row muted", role: "status" });
  const results = h("div", { class: "catalog" }, loadingState("Loading the maps…"));
  const filter = h("input", {
    type: "search",
    placeholder: "Filter by name",
    "aria-label": "Filter",
    value: link.get("q"),
  });

  const update = () => {
    if (!listing) return;
    const wanted = folded(filter.value.trim());
    const maps = listing.maps.filter((map) => folded(map.name).includes(wanted));
    const skipped = listing.skipped.filter(({ file }) => folded(file).includes(wanted));
    const onclick = () => results.querySelector("section")?.scrollIntoView();
    const problems =
      skipped.length > 0 && h("button", { class: "badge danger", onclick }, `${count(skipped.length, "file")} skipped`);
    fill(summary, `${wanted && `${number(maps.length)} of `}${count(listing.maps.length, "map")}`, problems);
    const nothing = wanted
      ? state("No map matches", `No name contains “${filter.value.trim()}”.`)
      : state("No maps yet", NO_MAPS);
    const cards = [];
    for (const map of maps) cards.push(card(map, mismatches, skippedFile(listing, map.name)));
    refill(
      results,
      maps.length > 0 ? h("div", { class: "cards" }, cards) : nothing,
      skippedFiles(skipped),
      warnings(maps, mismatches),
    );
  };

  filter.addEventListener("input", () => {
    link.set("q", filter.value || null);
    update();
  });
  filter.addEventListener("keydown", ({ key }) => key === "Enter" && results.querySelector("a")?.click());
  shortcut(
    { group: "Catalog", keys: ["/"], label: "Filter, then Enter for the first map", run: () => filter.select() },
    signal,
  );
  const header = h("header", { class: "page-header" }, h("div", {}, h("h1", {}, "Maps"), summary), filter);
  root.append(h("div", { class: "content" }, header, results));
  catalog.follow((latest) => {
    listing = latest;
    update();
  }, signal);
  followMismatches((latest) => {
    mismatches = latest;
    update();
  }, signal);
}

/** @param {string} text */
function folded(text) {
  return text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();
}

/**
 * @param {MapInfo} map
 * @param {Mismatch[]} mismatches
 * @param {Listing["skipped"][number]} [skipped] a file of the map's name, usually its last edit
 */
function card(map, mismatches, skipped) {
  const src = mapPath(map.name, `thumbnail.png?revision=${encodeURIComponent(map.revision)}`);
  /** @type {HTMLImageElement} */
  const picture = h("img", { loading: "lazy", src, alt: "", onerror: () => picture.replaceWith("No picture") });
  /** @type {[string, string][]} */
  const rows = map.layers
    ? layerFacts(map.layers)
    : [
        ["Triangles", number(map.triangle_count)],
        ["Walkable", map.navmesh ? `${number(map.navmesh.walkable_area_m2)} m²` : "No navmesh"],
        ["Islands", map.navmesh ? number(map.navmesh.island_count) : "–"],
      ];
  const figures = facts([["Size", extent(map)], ...rows]);
  const differs =
    mismatches.some((each) => each.map === map.name) &&
    h("span", { class: "badge warning" }, icon("warning"), "differs");
  const stale = skipped && h("span", { class: "badge danger", title: skipped.reason }, icon("warning"), "file skipped");
  const title = h(
    "div",
    { class: "row" },
    h("h2", { class: "clipped grow", title: map.name }, map.name),
    differs,
    badges(map),
  );
  return h(
    "a",
    { class: "card map-card", href: href("maps", map.name), "data-key": map.name },
    h("div", { class: "thumbnail" }, picture, stale),
    h("div", { class: "stack" }, title, figures),
  );
}

/** @param {Listing["skipped"]} skipped */
function skippedFiles(skipped) {
  return problemList(
    "Skipped files",
    "danger",
    skipped.map(({ file, reason }) => [h("span", {}, file), reason]),
  );
}

/**
 * @param {MapInfo[]} maps
 * @param {Mismatch[]} mismatches
 */
function warnings(maps, mismatches) {
  /** @type {[Node, string][]} */
  const rows = maps.flatMap(({ name, warnings }) =>
    [
      ...mismatches.filter(({ map }) => map === name).map(describeMismatch),
      ...warnings.map(({ message }) => message),
    ].map((message) => /** @type {[Node, string]} */ ([h("a", { href: href("maps", name) }, name), message])),
  );
  return problemList("Warnings", "warning", rows);
}
