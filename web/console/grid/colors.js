/** By height. These are the floor plan's colours too. */
export const HEIGHT_COLORS = [
  ...["#f7f3e8", "#bfe6ea", "#7fd6cf", "#b7e0a8", "#fbd988", "#d9bdf0", "#f7b9cb", "#d5de7c"],
  ...["#aebdf5", "#f5c3a0", "#86c79a", "#d79fd0", "#c9c39a", "#9fbfc9", "#e0a3a3", "#c49a6c"],
];

export const CELL_COLORS = { water: "#7fb8ec", blocked: "#444d5b", ledge: "#77836f", wall: "#8a1538" };
