/** Collision is muted and the navmesh is bright, so that one reads on top of the other. Orange is kept for paths. */
export const COLORS = {
  background: "#12161d",
  ink: "#f2f5f9",
  unnamed: "#9aa0b0",
  ground: "#3a404f",
  path: "#ff8a3d",
  good: "#4cd694",
  danger: "#ff6b7a",
  marker: "#ffd866",
  link: "#d09bff",
};

const ISLANDS = ["#3fb6f5", "#f7c948", "#5fdc8b", "#c58cff", "#ff8fb8", "#3fe0d0", "#c9e04f", "#8f9bff"];
const SURFACES = ["#8f86ad", "#b0937a", "#6f9c9a", "#ad8290", "#9aa36f", "#7590b3", "#b5a878", "#7fa387"];

/** @type {[RegExp, string][]} */
const MATERIALS = [
  [/grass|lawn|leaf|hedge/i, "#62865a"],
  [/water|river|lake/i, "#4a7bab"],
  [/wood|plank|timber|crate|fence/i, "#a8825a"],
  [/mud|dirt|soil/i, "#7d624c"],
  [/sand/i, "#c4b285"],
  [/stone|rock|concrete/i, "#b9b7b4"],
  [/road|asphalt|street/i, "#626873"],
  [/brick|roof|lava/i, "#a96a5b"],
  [/snow/i, "#d5dde5"],
];

/**
 * The first colour is never used again, so that a small island is never mistaken for part of the largest.
 * @param {number} island from 1, the largest
 */
export function islandColor(island) {
  return ISLANDS[island <= 1 ? 0 : 1 + ((island - 2) % (ISLANDS.length - 1))];
}

/**
 * Green at the usual cost of 1, blue below it, and through yellow to red at 8.
 * @param {number} cost
 */
export function costColor(cost) {
  const doublings = Math.min(3, Math.max(-1, Math.log2(cost)));
  return `hsl(${Math.round(150 - 70 * Math.min(doublings, 1) - 40 * Math.max(doublings - 1, 0))}, 72%, 58%)`;
}

/**
 * The colour of the material that a surface is named for, if any.
 * @param {string} name
 */
export function materialColor(name) {
  return MATERIALS.find(([pattern]) => pattern.test(name))?.[1];
}

/**
 * A colour for each surface: that of the material it is named for, unless an earlier surface took it.
 * @param {string[]} names
 */
export function surfaceColors(names) {
  /** @type {Map<string, string>} */
  const colors = new Map();
  const free = new Set(MATERIALS);
  let others = 0;
  for (const name of names) {
    const material = [...free].find(([pattern]) => pattern.test(name));
    if (material) free.delete(material);
    colors.set(name, material?.[1] ?? SURFACES[others] ?? `hsl(${(others * 137) % 360}, 24%, 56%)`);
    if (!material) others++;
  }
  return colors;
}
