import { h } from "../lib/dom.js";
import { decimalsOf, number, round } from "../lib/format.js";
import { shortcut } from "../lib/shortcuts.js";

/** @import { Viewer } from "./viewer.js" */

const STOPS = 200;
const KEY_STEP_METERS = 0.5;

/**
 * The slider that cuts away what is above a height. At its top, nothing is cut.
 * @param {Viewer} viewer
 * @param {AbortSignal} signal
 */
export function cutSlider(viewer, signal) {
  let [low, high] = [0, 1];
  /** @param {number} height */
  const cutAt = (height) => {
    if (!viewer.map || element.hidden) return;
    viewer.set({ cut: height >= high ? null : round(Math.max(low, height), decimalsOf(viewer.map)) });
  };
  const oninput = () => cutAt(high - (1 - slider.valueAsNumber / STOPS) * (high - low));
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", min: 0, max: STOPS, "aria-label": "Cut away above this height", oninput });
  const reading = h("output");
  const title = "Cut away what is above a height ([ and ])";
  const element = h("div", { class: "floating cut-slider", title, hidden: true }, h("h3", {}, "Cut"), slider, reading);

  const update = () => {
    const { map, space } = viewer;
    if (!map || !space) return;
    const { cut } = viewer.settings;
    [low, high] = [map.extent_min[space.upAxis], map.extent_max[space.upAxis]];
    element.hidden = cut === null && (space.isFlat || high <= low);
    slider.valueAsNumber = cut === null || high <= low ? STOPS : Math.round((STOPS * (cut - low)) / (high - low));
    reading.value = slider.ariaValueText = cut === null ? "Off" : number(cut, decimalsOf(map));
  };
  viewer.on("map", update);
  viewer.on("settings", update);

  /** @param {string} key */
  const step = (key) =>
    cutAt((viewer.settings.cut ?? high) + (key === "[" ? -1 : 1) * KEY_STEP_METERS * (viewer.space?.meter ?? 1));
  shortcut({ group: "Layers", keys: ["[", "]"], label: "Lower or raise the cut", run: step }, signal);
  shortcut({ group: "Layers", keys: ["0"], label: "Cut nothing", run: () => viewer.set({ cut: null }) }, signal);
  return element;
}
