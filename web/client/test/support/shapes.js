/** The corners of a block's faces, wound outwards. Bits 0, 1 and 2 of each choose its x, y and z. */
const FACES = [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6];

/** Four corners for each face of the box between two points, which are six numbers. */
export function blockCorners(n) {
  return FACES.map((bits) => [0, 1, 2].map((axis) => n[axis + 3 * ((bits >> axis) & 1)]));
}

/** Two triangles for each four corners. */
export function meshOf(corners) {
  const quads = Array.from({ length: corners.length / 4 }, (_, quad) => [0, 1, 2, 0, 2, 3].map((i) => 4 * quad + i));
  return { positions: corners.flat(), indices: quads.flat() };
}
