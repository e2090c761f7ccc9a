import { swatch } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { BRIDGE, JOIN } from "./cells.js";
import { CELL_COLORS, HEIGHT_COLORS } from "./colors.js";

/** @import { LayerFigures } from "../lib/types.js" */

/**
 * A row for each kind of cell that the grid has, with how many there are.
 * @param {LayerFigures} layers
 */
export function cellLegend({ heights, water, blocked, ledges, walled, forced }) {
  /** @type {Record<number, string>} */
  const names = { [JOIN]: "0: joins levels", [BRIDGE]: "15: bridge" };
  /** @type {(sample: HTMLElement, name: string, cells: number) => HTMLElement | false} */
  const row = (sample, name, cells) =>
    cells > 0 && h("li", {}, sample, h("span", {}, name), h("span", { class: "tally" }, number(cells)));
  return [
    ...heights.map(({ height, cells }) =>
      row(swatch(HEIGHT_COLORS[height]), names[height] ?? `Height ${height}`, cells),
    ),
    row(swatch(CELL_COLORS.water), "Water", water),
    row(swatch(CELL_COLORS.blocked), "Blocked", blocked),
    row(swatch(CELL_COLORS.ledge), "Ledge, one way", ledges),
    row(swatch(CELL_COLORS.wall), "Walled edge", walled),
    row(h("span", { class: "swatch glyph" }, "›"), "Forced move", forced),
  ];
}
