package citadel.spatial.internal.mesh;

import java.util.Arrays;

/** Connected-component labels: two polygons have a route between them exactly when their labels are equal. */
public final class Islands {
    private final int[] labels;
    private final int count;

    public Islands(PolygonMesh mesh) {
        labels = new int[mesh.polygonCount()];
        Arrays.fill(labels, -1);
        int[] pending = new int[labels.length];
        int next = 0;
        for (int seed = 0; seed < labels.length; seed++) {
            if (labels[seed] >= 0) {
                continue;
            }
            labels[seed] = next++;
            pending[0] = seed;
            for (int size = 1; size > 0; ) {
                int polygon = pending[--size];
                for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
                    int twin = mesh.twin(edge);
                    if (twin != PolygonMesh.WALL && labels[mesh.polygon(twin)] < 0) {
                        labels[mesh.polygon(twin)] = labels[seed];
                        pending[size++] = mesh.polygon(twin);
                    }
                }
            }
        }
        count = next;
    }

    public int count() {
        return count;
    }

    public int of(int polygon) {
        return labels[polygon];
    }
}
