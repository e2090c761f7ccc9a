package citadel.spatial.internal.path;

import citadel.map.IntList;
import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.PolygonMesh;

/** Finds all the polygons that can be reached from one, or that can reach it. It is scratch space for one thread. */
public final class FloodFill {
    private final IntMap reached = new IntMap();
    private final IntList queue = new IntList();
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
        queue.clear();
        next = 0;
        add(polygon);
    }

    boolean isOver() {
        return next == reached.size();
    }

    /** Visits the neighbours of one more polygon. */
    void advance(SearchContext context) {
        int polygon = queue.get(next++);
        PolygonMesh mesh = context.mesh();
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
            int twin = mesh.twin(edge);
            if (twin != PolygonMesh.WALL) {
                step(context, polygon, mesh.polygon(twin));
            }
        }
        LinkTable links = context.links();
        LinkTable.Index ways = backward ? links.byLandingPolygon : links.byEntryPolygon;
        for (int way = ways.first(polygon); way != LinkTable.NONE; way = ways.next(way)) {
            step(
                    context,
                    polygon,
                    (backward ? links.way(way).from() : links.way(way).to()).polygon);
        }
    }

    private void step(SearchContext context, int here, int there) {
        if (!hasReached(there) && (backward ? context.allowsStep(there, here) : context.allowsStep(here, there))) {
            add(there);
        }
    }

    private void add(int polygon) {
        queue.add(polygon);
        reached.put(polygon, 1);
    }
}
