import { catalog, skippedFile } from "../lib/catalog.js";
import { describeMismatch, followMismatches } from "../lib/cluster.js";
import { icon, notice, state, toast } from "../lib/components.js";
import { fill, focusOnClick, h, refill } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { href } from "../lib/routes.js";
import { mountTools } from "../tools/index.js";
import { hasExpired, isPreviewId } from "../tools/previews.js";
import { Stage } from "../viewer/stage.js";
import { badges } from "./figures.js";
import { downloads, mapDetails } from "./map-details.js";

/** @import { Page } from "../lib/routes.js" */
/** @import { Listing } from "../lib/types.js" */

/** @param {Page} page */
export function showMap(page) {
  const id = page.name ?? "";
  const isPreview = isPreviewId(id);
  if (isPreview) document.title = "Preview · Citadel";
  const stage = new Stage(page);
  const { viewer } = stage;
  const back = h("a", { class: "button quiet square", href: href("maps"), "aria-label": "All maps" }, icon("back"));
  const [title, tags] = [h("h1", { class: "clipped grow" }, isPreview ? "Preview" : id), h("div", { class: "row" })];
  const [tools, details] = [h("div", { class: "tools" }), h("div", { class: "map-details" })];
  const files = h("div");
  const stale = h("div", { class: "section", hidden: true });
  const differs = h("div", { class: "section", hidden: true });
  const header = h("header", { class: "panel-header" }, back, title, tags);
  const panel = h("aside", { class: "panel", "aria-label": "Map" }, header, stale, differs, tools, details);
  focusOnClick(panel);
  page.root.append(h("div", { class: "workspace" }, stage.element, panel));

  followMismatches((mismatches) => {
    const mismatch = mismatches.find(({ map }) => map === id);
    differs.hidden = !mismatch;
    fill(differs, mismatch && notice("warning", describeMismatch(mismatch)));
  }, page.signal);

  viewer.on("navmesh", () => refill(files, downloads(viewer)));

  let isFirst = true;
  viewer.on("map", (map) => {
    title.textContent = title.title = map.name;
    document.title = `${map.name} · Citadel`;
    fill(tags, badges(map));
    refill(details, mapDetails(map, viewer), files);
    if (isFirst) mountTools({ ...page, root: tools }, viewer);
    else toast(`${map.name} was reloaded`);
    isFirst = false;
  });

  /** @type {string | null} the revision that is on show or on its way */
  let wanted = null;
  catalog.follow(async (listing) => {
    const isHeld = isPreview && !(await hasExpired(id, page.signal));
    const revision = isHeld ? id : (listing.maps.find((map) => map.name === id)?.revision ?? null);
    tools.hidden = details.hidden = tags.hidden = revision === null;
    const skipped = skippedFile(listing, id);
    stale.hidden = !skipped || revision === null;
    fill(
      stale,
      skipped && notice("danger", h("strong", {}, "The latest file was skipped. "), sentence(skipped.reason)),
    );
    if (revision === null) {
      wanted = null;
      stage.cover(absence(id, skipped));
    } else if (revision !== wanted) {
      wanted = revision;
      if (!(await stage.show(id)) && wanted === revision) wanted = null;
    }
  }, page.signal);
}

/**
 * @param {string} name
 * @param {Listing["skipped"][number]} [skipped]
 */
function absence(name, skipped) {
  const back = h("a", { class: "button", href: href("maps") }, "All maps");
  if (isPreviewId(name)) return state("This preview has expired", "Drop the file again to make a new one.", back);
  return skipped
    ? state(`${skipped.file} was skipped`, sentence(skipped.reason), back)
    : state("No such map", `The server has no map named “${name}”. It opens here if one appears.`, back);
}
