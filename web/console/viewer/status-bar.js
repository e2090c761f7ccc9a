import { describeCell, standpoint } from "../grid/cells.js";
import { fill, h } from "../lib/dom.js";
import { decimalsOf, number, round } from "../lib/format.js";

/** @import { Pick, Viewer } from "./viewer.js" */

/**
 * Says what is under the pointer, or in the middle of the view while the keys move it.
 * @param {Viewer} viewer
 */
export function statusBar(viewer) {
  const reading = h("span", { class: "reading" });
  const hint = h("span", { class: "hint" });
  let isPointing = false;

  /** @param {Pick | null} pick */
  const show = (pick) => {
    if (!pick || !viewer.map) return void fill(reading, h("span", { class: "muted" }, "Point at the map to read it"));
    const decimals = pick.cell ? 0 : decimalsOf(viewer.map);
    const axes = (pick.cell ? standpoint(pick.cell) : pick.point).map((value, axis) =>
      h("span", { class: "axis" }, h("b", {}, "xyz"[axis]), ` ${round(value, decimals).toFixed(decimals)} `),
    );
    const footing = pick.island === null ? "off the navmesh" : `island ${pick.island}`;
    const cost = pick.cost !== null && pick.cost !== 1 && `cost ${number(pick.cost, 2)}`;
    const text = pick.cell ? describeCell(pick.cell) : [pick.surface, footing, cost].filter(Boolean).join(" · ");
    fill(reading, axes, h("span", { class: "clipped" }, text));
  };
  const advise = () => {
    hint.textContent = `${viewer.rig?.pose.top ? "Drag to move" : "Drag to turn · right-drag to move"} · scroll to zoom`;
  };

  viewer.on("hover", (pick) => {
    isPointing = pick !== null;
    show(pick);
  });
  viewer.on("map", advise);
  viewer.on("camera", () => {
    advise();
    if (!isPointing) show(viewer.element.querySelector(":focus-visible") && viewer.pickAt(0, 0));
  });
  show(null);
  return h("div", { class: "status-bar" }, reading, hint);
}
