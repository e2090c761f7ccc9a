package citadel.spatial.internal.cut;

/**
 * The pieces that replace one polygon of the shared mesh.
 *
 * @param slot where its pieces, half-edges and inner vertices begin in the {@link CutMesh}
 * @param version of the mesh when it was made
 * @param borders for each edge of the polygon, the half-edges along it in order; a wall where an obstacle covers it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Patch(int origin, int slot, int pieceCount, int edgeCount, int version, int[][] borders) {}
