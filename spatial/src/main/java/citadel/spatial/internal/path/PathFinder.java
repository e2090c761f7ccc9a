package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import org.jspecify.annotations.Nullable;

/**
 * Finds a route, pulls it tight and gives it the heights of the ground. Each thread has one. Once its buffers have
 * grown, it allocates nothing on an unchanged map. A result includes both its ends, and is valid until the next call.
 */
public final class PathFinder {
    /** Pass this as the height tolerance to get what a walker needs: only the corners, and the portals between them. */
    public static final double CORNERS_AND_PORTALS = Double.POSITIVE_INFINITY;

    /** A shortcut is looked for when measuring by the gates' posts could be wrong by this share of the trip. */
    private static final float MAX_POST_ERROR = 0.05f;

    /** A shortcut must save this share of the trip, which keeps its search away from most of the mesh. */
    private static final float LEAST_SAVING = 0.04f;

    private final GateSearch search = new GateSearch();
    private final PortalSearch shortcuts = new PortalSearch();
    private final RoomSearchState state = new RoomSearchState();
    private final PricedRoute stretches = new PricedRoute();
    private final GoalEstimate linkEstimate = new GoalEstimate();
    private final StringPuller puller = new StringPuller();
    private final LegProfile profile = new LegProfile();
    private final Waypoints waypoints = new Waypoints();

    /**
     * Finds a route between two points of one island, on the map as it was baked.
     *
     * @param heightTolerance how far a leg may be from the heights of the mesh
     */
    public Waypoints find(PathGraph graph, MeshPoint start, MeshPoint goal, double heightTolerance) {
        PolygonMesh mesh = graph.mesh();
        if (StraightWalk.reaches(mesh, start, goal, puller.corridor())) {
            puller.keepStraight(mesh, goal);
        } else if (search.find(graph, start, goal, puller.corridor())) {
            tryShortcut(graph, mesh, start, goal, puller.pull(mesh, start, goal));
        } else {
            throw new IllegalArgumentException("the points are on different islands");
        }
        return layOut(graph, mesh, start, goal, heightTolerance);
    }

    public LinkEnd linkEndAt(PathGraph graph, PolygonMesh mesh, MeshPoint place) {
        return new LinkEnd(graph, mesh, place, linkEstimate);
    }

    /** Returns null if there is no route. */
    public @Nullable Waypoints find(SearchContext context, MeshPoint start, MeshPoint goal, double heightTolerance) {
        PathGraph graph = context.graph();
        boolean oneIsland = context.island(start.polygon) == context.island(goal.polygon);
        if (context.isPlain()) {
            return oneIsland ? find(graph, start, goal, heightTolerance) : null;
        }
        RoomEstimate estimate = new RoomEstimate(context, goal);
        float byLinks = estimate.byLinks(start.x, start.z);
        if (!oneIsland && byLinks == Float.POSITIVE_INFINITY) {
            return null;
        }
        if (oneIsland && isBestWalkedStraight(context, start, goal, byLinks)) {
            puller.keepStraight(context.mesh(), goal);
            return layOut(graph, context.mesh(), start, goal, heightTolerance);
        }
        boolean found = new RoomSearch(context, start, goal, estimate, search, state).find(stretches);
        search.end();
        if (!found) {
            return null;
        }
        if (stretches.count() > 1) {
            return layOutStretches(context, heightTolerance);
        }
        float length = stretches.pull(context, 0, puller);
        if (context.prices().isPlain()) {
            tryShortcut(graph, context.mesh(), start, goal, length);
        }
        return layOut(graph, context.mesh(), start, goal, heightTolerance);
    }

    /** Looks for a route that is shorter than the current one, whose length is given. */
    private void tryShortcut(PathGraph graph, PolygonMesh mesh, MeshPoint start, MeshPoint goal, float length) {
        float worthwhile = length * (1 - LEAST_SAVING);
        if (Planar.distance(start.x, start.z, goal.x, goal.z) < worthwhile
                && graph.mayErrBy(MAX_POST_ERROR * length, mesh, start, goal)
                && shortcuts.improve(mesh, start, goal, worthwhile, puller.corridor())) {
            puller.pull(mesh, start, goal);
        }
    }

    /** Whether the straight line is open, crosses only the cheapest ground, and cannot be bettered by a link. */
    private boolean isBestWalkedStraight(SearchContext context, MeshPoint start, MeshPoint goal, float byLinks) {
        float least = context.prices().least();
        Corridor corridor = puller.corridor();
        boolean best = context.price(start.polygon) == least
                && byLinks >= least * Planar.distance(start.x, start.z, goal.x, goal.z)
                && StraightWalk.reaches(context.mesh(), start, goal, corridor);
        for (int portal = 0; best && portal < corridor.length(); portal++) {
            best = context.price(context.mesh().polygon(corridor.edge(portal))) == least;
        }
        return best;
    }

    private Waypoints layOut(PathGraph graph, PolygonMesh mesh, MeshPoint start, MeshPoint goal, double tolerance) {
        waypoints.clear();
        waypoints.add(start);
        addPulled(graph, mesh, start, goal, tolerance);
        return waypoints;
    }

    private Waypoints layOutStretches(SearchContext context, double tolerance) {
        stretches.refract(context, puller);
        waypoints.clear();
        waypoints.add(stretches.get(0).start);
        for (int index = 0; index < stretches.count(); index++) {
            PricedRoute.Stretch stretch = stretches.get(index);
            if (index > 0 && stretches.get(index - 1).border == PricedRoute.NO_BORDER) {
                waypoints.add(stretch.start);
                waypoints.markLastAsLinkEnd(stretches.get(index - 1).linkIsFree);
            } else if (index > 0) {
                waypoints.addPortal(stretches.get(index - 1).border);
                waypoints.placeLast(stretch.start.polygon);
            }
            stretches.pull(context, index, puller);
            addPulled(context.graph(), context.mesh(), stretch.start, stretch.end, tolerance);
        }
        return waypoints;
    }

    /** Adds the points that follow the start. */
    private void addPulled(PathGraph graph, PolygonMesh mesh, MeshPoint start, MeshPoint goal, double tolerance) {
        if (tolerance == CORNERS_AND_PORTALS) {
            addCorners(mesh, goal);
            return;
        }
        Corridor corridor = puller.corridor();
        profile.begin(mesh.origin(start.polygon), tolerance);
        for (int point = 1; point < puller.pointCount() - 1; point++) {
            int end = puller.end(point);
            profile.addLeg(
                    graph, mesh, corridor, end / 2, corridor.x(end), corridor.y(end), corridor.z(end), waypoints);
        }
        profile.addLeg(graph, mesh, corridor, corridor.length(), goal.x, goal.y, goal.z, waypoints);
    }

    private void addCorners(PolygonMesh mesh, MeshPoint goal) {
        Corridor corridor = puller.corridor();
        int portal = 0;
        for (int point = 1; point < puller.pointCount() - 1; point++) {
            int end = puller.end(point);
            while (portal <= end / 2) {
                waypoints.addPortal(corridor.edge(portal++));
            }
            waypoints.add(corridor.x(end), corridor.y(end), corridor.z(end));
            waypoints.placeLast(mesh.polygon(corridor.edge(end / 2)));
        }
        while (portal < corridor.length()) {
            waypoints.addPortal(corridor.edge(portal++));
        }
        waypoints.add(goal);
    }
}
