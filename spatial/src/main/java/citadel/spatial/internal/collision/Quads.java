package citadel.spatial.internal.collision;

import citadel.map.IntList;
import citadel.map.TriangleMesh;

/**
 * A mesh's triangles, paired where two consecutive ones share an edge and fit a tight box. Exporters write most faces
 * that way, and a pair takes less memory and arithmetic than two triangles.
 */
final class Quads {
    /** Corners a, b, c and d, then the bits of the first triangle's index. The triangles are abc and, if d is not c, cbd. */
    static final int FLOATS = 13;

    private static final int LONE = -1;

    private final float[] coordinates;
    /** Per quad: the offsets of its four corners in the coordinates, and its first triangle. */
    private final IntList quads = new IntList();

    Quads(TriangleMesh mesh) {
        coordinates = mesh.coordinates();
        int[] indices = mesh.indices();
        for (int at = 0; at < indices.length; at += 3) {
            int first = at / 3;
            int apex = 0;
            int opposite = LONE;
            while (opposite == LONE && apex < 3 && at + 3 < indices.length) {
                opposite = farCorner(indices, at, apex++);
            }
            int a = opposite == LONE ? 0 : apex - 1;
            int c = 3 * indices[at + (a + 2) % 3];
            quads.add(3 * indices[at + a], 3 * indices[at + (a + 1) % 3], c);
            quads.add(opposite == LONE ? c : opposite);
            quads.add(first);
            at += opposite == LONE ? 0 : 3;
        }
    }

    /** The next triangle's third corner, if it has the edge facing {@code apex} and would make a compact pair. */
    private int farCorner(int[] indices, int at, int apex) {
        int b = 3 * indices[at + (apex + 1) % 3];
        int c = 3 * indices[at + (apex + 2) % 3];
        for (int corner = 0; corner < 3; corner++) {
            int from = 3 * indices[at + 3 + (corner + 1) % 3];
            int to = 3 * indices[at + 3 + (corner + 2) % 3];
            if ((isSame(from, c) && isSame(to, b)) || (isSame(from, b) && isSame(to, c))) {
                int d = 3 * indices[at + 3 + corner];
                boolean compact = separation(3 * indices[at + apex], d) <= 2 * separation(b, c);
                return compact && !isSame(d, c) ? d : LONE;
            }
        }
        return LONE;
    }

    private boolean isSame(int a, int b) {
        return a == b || separation(a, b) == 0;
    }

    private float separation(int a, int b) {
        return Math.abs(coordinates[a] - coordinates[b])
                + Math.abs(coordinates[a + 1] - coordinates[b + 1])
                + Math.abs(coordinates[a + 2] - coordinates[b + 2]);
    }

    int count() {
        return quads.size() / 5;
    }

    float[] boxes() {
        float[] boxes = new float[6 * count()];
        for (int quad = 0; quad < count(); quad++) {
            for (int axis = 0; axis < 3; axis++) {
                float a = coordinates[quads.get(5 * quad) + axis];
                float b = coordinates[quads.get(5 * quad + 1) + axis];
                float c = coordinates[quads.get(5 * quad + 2) + axis];
                float d = coordinates[quads.get(5 * quad + 3) + axis];
                boxes[6 * quad + axis] = Math.min(Math.min(a, b), Math.min(c, d));
                boxes[6 * quad + axis + 3] = Math.max(Math.max(a, b), Math.max(c, d));
            }
        }
        return boxes;
    }

    void copy(int quad, float[] target, int at) {
        for (int corner = 0; corner < 4; corner++) {
            int from = quads.get(5 * quad + corner);
            target[at + 3 * corner] = coordinates[from];
            target[at + 3 * corner + 1] = coordinates[from + 1];
            target[at + 3 * corner + 2] = coordinates[from + 2];
        }
        target[at + FLOATS - 1] = Float.intBitsToFloat(quads.get(5 * quad + 4));
    }
}
