package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;

/** Finds all the polygons that can be reached from one, or that can reach it. It is scratch space for one thread. */
public final class Flood {
    private final IntMap reached = new IntMap();
    private int[] queue = new int[256];
    private int next;
    private boolean backward;

    /** Finds every polygon that a walker can get to. */
    public void spreadFrom(Conditions conditions, int polygon) {
        begin(polygon, false);
        while (!isOver()) {
            advance(conditions);
        }
    }

    public boolean hasReached(int polygon) {
        return reached.contains(polygon);
    }

    void begin(int polygon, boolean backward) {
        this.backward = backward;
        reached.clear();
        next = 0;
        add(polygon);
    }

    boolean isOver() {
        return next == reached.size();
    }

    /** Visits the neighbours of one more polygon. */
    void advance(Conditions conditions) {
        int polygon = queue[next++];
        PolygonMesh mesh = conditions.mesh();
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
            int twin = mesh.twin(edge);
            if (twin != PolygonMesh.WALL) {
                step(conditions, polygon, mesh.polygon(twin));
            }
        }
        LinkTable links = conditions.links();
        if (backward) {
            for (int way = links.byLandingPolygon.first(polygon);
                    way != LinkTable.NONE;
                    way = links.byLandingPolygon.next(way)) {
                step(conditions, polygon, links.way(way).from().polygon);
            }
        } else {
            for (int way = links.byEntryPolygon.first(polygon);
                    way != LinkTable.NONE;
                    way = links.byEntryPolygon.next(way)) {
                step(conditions, polygon, links.way(way).to().polygon);
            }
        }
    }

    private void step(Conditions conditions, int here, int there) {
        if (!hasReached(there)
                && (backward ? conditions.allowsStep(there, here) : conditions.allowsStep(here, there))) {
            add(there);
        }
    }

    private void add(int polygon) {
        if (reached.size() == queue.length) {
            queue = Arrays.copyOf(queue, 2 * queue.length);
        }
        queue[reached.size()] = polygon;
        reached.put(polygon, 1);
    }
}
