import { notice } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { isPreviewId, keepAlive } from "./previews.js";
import { QueryPanel } from "./query-panel.js";
import { TrialPanel } from "./trial-panel.js";

export { acceptLevelFiles as installTools } from "./drop.js";

/** @import { Page } from "../lib/routes.js" */
/** @import { Viewer } from "../viewer/viewer.js" */

const PREVIEW =
  "This is a preview, held in the server's memory. " +
  "To play on it, put the file in the maps folder; cook a .tscn, .ron or .json first.";

/**
 * Called once for each map page, when its viewer first has the map. `root` is the tools' place in the side panel.
 * @param {Page} page
 * @param {Viewer} viewer
 */
export function mountTools(page, viewer) {
  if (page.name !== null && isPreviewId(page.name)) {
    page.root.append(h("div", { class: "section small" }, notice("info", PREVIEW)));
    keepAlive(page.name, page.signal);
  }
  const trial = new TrialPanel(page, viewer);
  const queries = new QueryPanel(page, viewer, (changes) => trial.tryWith(changes));
  page.root.append(queries.element, trial.element);
}
