package citadel.spatial.collision;

import citadel.map.TriangleMesh;
import citadel.spatial.tree.BoxTree;

/** A mesh's triangles in a {@link BoxTree}, with their corners copied into leaf order so that a leaf is one read. */
final class TriangleIndex {
    final TriangleMesh mesh;
    final BoxTree tree;
    /** Nine floats a triangle, in the order of the tree's items. */
    final float[] corners;

    TriangleIndex(TriangleMesh mesh) {
        this.mesh = mesh;
        this.tree = BoxTree.build(boxes(mesh));
        this.corners = new float[9 * mesh.triangleCount()];
        float[] coordinates = mesh.coordinates();
        int at = 0;
        for (int triangle : tree.items()) {
            for (int corner = 0; corner < 3; corner++) {
                int vertex = 3 * mesh.indices()[3 * triangle + corner];
                corners[at++] = coordinates[vertex];
                corners[at++] = coordinates[vertex + 1];
                corners[at++] = coordinates[vertex + 2];
            }
        }
    }

    private static float[] boxes(TriangleMesh mesh) {
        float[] coordinates = mesh.coordinates();
        int[] indices = mesh.indices();
        float[] boxes = new float[6 * mesh.triangleCount()];
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            for (int axis = 0; axis < 3; axis++) {
                float a = coordinates[3 * indices[3 * triangle] + axis];
                float b = coordinates[3 * indices[3 * triangle + 1] + axis];
                float c = coordinates[3 * indices[3 * triangle + 2] + axis];
                boxes[6 * triangle + axis] = Math.min(a, Math.min(b, c));
                boxes[6 * triangle + axis + 3] = Math.max(a, Math.max(b, c));
            }
        }
        return boxes;
    }
}
