import { h, write } from "../lib/dom.js";
import { millis } from "./labels.js";

const SVG = "http://www.w3.org/2000/svg";
const TICKS = 120;
/** In microseconds. The scale is never finer, so that an idle room's noise looks flat. */
const LEAST_SCALE = 1000;

/** A sparkline of a room's latest tick times, with their mean and their worst. */
export function tickChart() {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${TICKS - 1} 100`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.ariaHidden = "true";
  const [area, line] = ["polygon", "polyline"].map((tag) => svg.appendChild(document.createElementNS(SVG, tag)));
  const [mean, worst, top] = [h("strong", {}, "–"), h("strong", {}, "–"), h("span", { class: "scale" })];
  const figures = h("p", { class: "row spread muted" }, h("span", {}, "Mean ", mean), h("span", {}, "Worst ", worst));
  return {
    element: h("div", { class: "stack tick-chart" }, h("div", { class: "plot" }, svg, top), figures),
    /** @param {number[]} micros oldest first */
    update(micros) {
      if (micros.length === 0) return;
      const most = Math.max(...micros);
      const scale = LEAST_SCALE * 2 ** Math.max(0, Math.ceil(Math.log2(most / LEAST_SCALE)));
      const left = TICKS - micros.length;
      const points = micros.map((time, i) => `${left + i},${(98 - (96 * time) / scale).toFixed(1)}`).join(" ");
      line.setAttribute("points", points);
      area.setAttribute("points", `${left},100 ${points} ${TICKS - 1},100`);
      write(top, `${scale / 1000} ms`);
      write(mean, millis(micros.reduce((sum, time) => sum + time) / micros.length));
      write(worst, millis(most));
    },
  };
}
