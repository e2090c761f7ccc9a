package citadel.spatial.internal.bake;

import citadel.map.IntList;
import citadel.map.Surfaces;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;
import java.util.List;

/** Divides a baked mesh by surface. The pieces cover the same ground, at the same heights, and join the same places. */
final class MeshDivider {
    private final HalfEdges edges;
    private final PolygonSplitter splitter;
    /** Three numbers for each piece: one of its half-edges, the undivided polygon and the surface. */
    private final IntList pieces = new IntList();

    private MeshDivider(BakedMesh whole, double tolerance) {
        edges = new HalfEdges(whole.mesh());
        splitter = new PolygonSplitter(edges, whole.heights(), tolerance);
    }

    /**
     * Carries out one division for each polygon.
     *
     * @param patches each polygon's heights, as {@link Heights.Builder} took them
     * @param tolerance the one that the divisions were planned with
     */
    static BakedMesh divide(BakedMesh whole, List<float[]> patches, List<Division> divisions, double tolerance) {
        MeshDivider divider = new MeshDivider(whole, tolerance);
        for (int polygon = 0; polygon < divisions.size(); polygon++) {
            divider.apply(divisions.get(polygon), whole.mesh().firstEdge(polygon), polygon);
        }
        return divider.finish(whole, patches);
    }

    private void apply(Division division, int polygon, int parent) {
        if (polygon == PolygonSplitter.NO_EDGE) {
            return;
        }
        if (division instanceof Division.Cut cut) {
            PolygonSplitter.Parts parts = splitter.cut(polygon, parent, cut.line());
            apply(cut.left(), parts.left(), parent);
            apply(cut.right(), parts.right(), parent);
        } else {
            pieces.add(polygon, parent, ((Division.Whole) division).surface());
        }
    }

    private BakedMesh finish(BakedMesh whole, List<float[]> patches) {
        IntList polygons = new IntList();
        IntList owners = new IntList();
        for (int piece = 0; piece < pieces.size(); piece += 3) {
            splitter.addConvexParts(pieces.get(piece), polygons);
            while (owners.size() < polygons.size()) {
                owners.add(piece);
            }
        }
        PolygonMesh mesh = edges.build(polygons);
        Heights.Builder heights = new Heights.Builder();
        char[] ids = new char[polygons.size()];
        for (int polygon = 0; polygon < ids.length; polygon++) {
            heights.add(cropped(patches.get(pieces.get(owners.get(polygon) + 1)), mesh.outline(polygon)));
            ids[polygon] = (char) pieces.get(owners.get(polygon) + 2);
        }
        Surfaces surfaces = new Surfaces(whole.surfaceNames(), ids);
        return new BakedMesh(whole.frame(), mesh, heights.build(), whole.edgeMargin(), surfaces);
    }

    /** Returns the part of a patch under an outline. A grid is cropped on its lines, so that no height changes. */
    private static float[] cropped(float[] patch, double[] outline) {
        boolean hasGrid = patch.length > Heights.PATCH_FLOATS;
        float[] part = Arrays.copyOf(patch, Heights.PATCH_FLOATS);
        for (int axis = 0; axis <= 2; axis += 2) {
            float min = patch[3 + axis];
            float max = patch[axis];
            for (int i = axis / 2; i < outline.length; i += 2) {
                min = Math.min(min, (float) outline[i]);
                max = Math.max(max, (float) outline[i]);
            }
            min = Math.max(min, patch[axis]);
            part[axis] = hasGrid ? min - (min - patch[axis]) % Heights.SPACING : min;
            part[3 + axis] = Math.min(max, patch[3 + axis]);
            part[6] += patch[7 + axis / 2] * (part[axis] - patch[axis]);
        }
        if (!hasGrid) {
            return part;
        }
        int allColumns = Heights.gridLines(patch[3] - patch[0]);
        int columns = Heights.gridLines(part[3] - part[0]);
        int rows = Heights.gridLines(part[5] - part[2]);
        int first = Heights.PATCH_FLOATS
                + Math.round((part[2] - patch[2]) / Heights.SPACING) * allColumns
                + Math.round((part[0] - patch[0]) / Heights.SPACING);
        float[] full = Arrays.copyOf(part, part.length + columns * rows);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(patch, first + row * allColumns, full, part.length + row * columns, columns);
        }
        return full;
    }
}
