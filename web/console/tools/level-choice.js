import { BRIDGE, JOIN } from "../grid/cells.js";
import { segmented } from "../lib/components.js";
import { h } from "../lib/dom.js";

/** @import { Cells } from "../grid/cells.js" */
/** @import { Vec3 } from "../lib/types.js" */

/**
 * For an end of a path that is on a bridge, a button for each level there. Elsewhere the cell decides the height.
 * @param {Cells} cells
 * @param {Vec3 | null} at
 * @param {boolean} isGoal
 * @param {(moved: Vec3) => void} onchange
 */
export function levelChoice(cells, at, isGoal, onchange) {
  const cell = at && cells.at(at);
  if (!at || !cell || cell.isBlocked || cell.height !== BRIDGE) return null;
  const levels = cell.levels.filter((level) => level !== JOIN).toReversed();
  /** @type {[string, string][]} */
  const choices = levels.map((level, rank) => [String(level), `${rank === 0 ? "Over" : "Under"} · ${level}`]);
  if (isGoal || cell.levels.includes(JOIN)) choices.push([String(JOIN), isGoal ? "Any" : "No level"]);
  if (choices.length === 0) return null;
  const label = isGoal ? "Goal's level" : "Start's level";
  const buttons = segmented(label, choices, (level) => onchange([at[0], Number(level), at[2]]));
  buttons.select(String(at[1]));
  for (const button of buttons.element.children) button.setAttribute("data-key", `${label} ${button.textContent}`);
  return h(
    "div",
    { class: "row spread" },
    h("span", { class: "muted small" }, isGoal ? "Goal" : "Start"),
    buttons.element,
  );
}
