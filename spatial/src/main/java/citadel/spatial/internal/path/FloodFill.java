package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;

/** Finds all the polygons that can be reached from one, or that can reach it. It is scratch space for one thread. */
public final class FloodFill {
    private final IntMap reached = new IntMap();
    private int[] queue = new int[256];
    private int next;
    private boolean backward;

    /** Finds every polygon that a walker can get to. */
    public void spreadFrom(SearchContext context, int polygon) {
        begin(polygon, false);
        while (!isOver()) {
            advance(context);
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
    void advance(SearchContext context) {
        int polygon = queue[next++];
        PolygonMesh mesh = context.mesh();
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
            int twin = mesh.twin(edge);
            if (twin != PolygonMesh.WALL) {
                step(context, polygon, mesh.polygon(twin));
            }
        }
        LinkTable links = context.links();
        if (backward) {
            for (int way = links.byLandingPolygon.first(polygon);
                    way != LinkTable.NONE;
                    way = links.byLandingPolygon.next(way)) {
                step(context, polygon, links.way(way).from().polygon);
            }
        } else {
            for (int way = links.byEntryPolygon.first(polygon);
                    way != LinkTable.NONE;
                    way = links.byEntryPolygon.next(way)) {
                step(context, polygon, links.way(way).to().polygon);
            }
        }
    }

    private void step(SearchContext context, int here, int there) {
        if (!hasReached(there) && (backward ? context.allowsStep(there, here) : context.allowsStep(here, there))) {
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
