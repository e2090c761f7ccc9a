package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Plan;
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
    private static final float DOUBT = 0.05f;

    /** A shortcut must save this share of the trip, which keeps its search away from most of the mesh. */
    private static final float LEAST_SAVING = 0.04f;

    private final GateSearch search = new GateSearch();
    private final PortalSearch shortcuts = new PortalSearch();
    private final Funnels funnels = new Funnels();
    private final Stretches stretches = new Stretches();
    private final GoalEstimate surveyor = new GoalEstimate();
    private final TautPath taut = new TautPath();
    private final LegProfile profile = new LegProfile();
    private final Waypoints waypoints = new Waypoints();

    /**
     * Finds a route between two points of one island, on the map as it was baked.
     *
     * @param heightTolerance how far a leg may be from the heights of the mesh
     */
    public Waypoints find(PathGraph graph, MeshPoint start, MeshPoint goal, double heightTolerance) {
        PolygonMesh mesh = graph.mesh();
        if (StraightWalk.reaches(mesh, start, goal, taut.corridor())) {
            taut.keepStraight(mesh, goal);
        } else if (search.find(graph, start, goal, taut.corridor())) {
            tryShortcut(graph, mesh, start, goal, taut.pull(mesh, start, goal));
        } else {
            throw new IllegalArgumentException("the points are on different islands");
        }
        return layOut(graph, mesh, start, goal, heightTolerance);
    }

    public LinkEnd survey(PathGraph graph, PolygonMesh mesh, MeshPoint place) {
        return new LinkEnd(graph, mesh, place, surveyor);
    }

    /** Returns null if there is no route. */
    public @Nullable Waypoints find(Conditions conditions, MeshPoint start, MeshPoint goal, double heightTolerance) {
        PathGraph graph = conditions.graph();
        boolean oneIsland = conditions.island(start.polygon) == conditions.island(goal.polygon);
        if (conditions.arePlain()) {
            return oneIsland ? find(graph, start, goal, heightTolerance) : null;
        }
        RoomEstimate estimate = new RoomEstimate(conditions, goal);
        float byLinks = estimate.byLinks(start.x, start.z);
        if (!oneIsland && byLinks == Float.POSITIVE_INFINITY) {
            return null;
        }
        if (oneIsland && isBestWalkedStraight(conditions, start, goal, byLinks)) {
            taut.keepStraight(conditions.mesh(), goal);
            return layOut(graph, conditions.mesh(), start, goal, heightTolerance);
        }
        boolean found = new RoomSearch(conditions, start, goal, estimate, search, funnels).find(stretches);
        search.end();
        if (!found) {
            return null;
        }
        if (stretches.count() > 1) {
            return layOutStretches(conditions, heightTolerance);
        }
        float length = stretches.pull(conditions, 0, taut);
        if (conditions.prices().isPlain()) {
            tryShortcut(graph, conditions.mesh(), start, goal, length);
        }
        return layOut(graph, conditions.mesh(), start, goal, heightTolerance);
    }

    /** Looks for a route that is shorter than the current one, whose length is given. */
    private void tryShortcut(PathGraph graph, PolygonMesh mesh, MeshPoint start, MeshPoint goal, float length) {
        float worthwhile = length * (1 - LEAST_SAVING);
        if (Plan.distance(start.x, start.z, goal.x, goal.z) < worthwhile
                && graph.mayErrBy(DOUBT * length, mesh, start, goal)
                && shortcuts.improve(mesh, start, goal, worthwhile, taut.corridor())) {
            taut.pull(mesh, start, goal);
        }
    }

    /** Whether the straight line is open, crosses only the cheapest ground, and cannot be bettered by a link. */
    private boolean isBestWalkedStraight(Conditions conditions, MeshPoint start, MeshPoint goal, float byLinks) {
        float least = conditions.prices().least();
        Corridor corridor = taut.corridor();
        boolean best = conditions.price(start.polygon) == least
                && byLinks >= least * Plan.distance(start.x, start.z, goal.x, goal.z)
                && StraightWalk.reaches(conditions.mesh(), start, goal, corridor);
        for (int portal = 0; best && portal < corridor.length(); portal++) {
            best = conditions.price(conditions.mesh().polygon(corridor.edge(portal))) == least;
        }
        return best;
    }

    private Waypoints layOut(PathGraph graph, PolygonMesh mesh, MeshPoint start, MeshPoint goal, double tolerance) {
        waypoints.clear();
        waypoints.add(start);
        addTaut(graph, mesh, start, goal, tolerance);
        return waypoints;
    }

    private Waypoints layOutStretches(Conditions conditions, double tolerance) {
        stretches.refract(conditions, taut);
        waypoints.clear();
        waypoints.add(stretches.get(0).start);
        for (int index = 0; index < stretches.count(); index++) {
            Stretches.Stretch stretch = stretches.get(index);
            if (index > 0 && stretches.get(index - 1).border == Stretches.NO_BORDER) {
                waypoints.add(stretch.start);
                waypoints.markLastAsLinkEnd(stretches.get(index - 1).linkIsFree);
            } else if (index > 0) {
                waypoints.addPortal(stretches.get(index - 1).border);
                waypoints.placeLast(stretch.start.polygon);
            }
            stretches.pull(conditions, index, taut);
            addTaut(conditions.graph(), conditions.mesh(), stretch.start, stretch.end, tolerance);
        }
        return waypoints;
    }

    /** Adds the points that follow the start. */
    private void addTaut(PathGraph graph, PolygonMesh mesh, MeshPoint start, MeshPoint goal, double tolerance) {
        if (tolerance == CORNERS_AND_PORTALS) {
            addCorners(mesh, goal);
            return;
        }
        Corridor corridor = taut.corridor();
        profile.begin(mesh.origin(start.polygon), tolerance);
        for (int point = 1; point < taut.pointCount() - 1; point++) {
            int end = taut.end(point);
            profile.addLeg(
                    graph, mesh, corridor, end / 2, corridor.x(end), corridor.y(end), corridor.z(end), waypoints);
        }
        profile.addLeg(graph, mesh, corridor, corridor.length(), goal.x, goal.y, goal.z, waypoints);
    }

    private void addCorners(PolygonMesh mesh, MeshPoint goal) {
        Corridor corridor = taut.corridor();
        int portal = 0;
        for (int point = 1; point < taut.pointCount() - 1; point++) {
            int end = taut.end(point);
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
