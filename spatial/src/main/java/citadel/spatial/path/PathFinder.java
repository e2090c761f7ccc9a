package citadel.spatial.path;

import citadel.spatial.mesh.MeshPoint;
import citadel.spatial.mesh.PolygonMesh;

/** Finds a route, pulls it tight and lays it on the ground. One per thread; once warm it allocates nothing. */
public final class PathFinder {
    private final PortalSearch search = new PortalSearch();
    private final TautPath taut = new TautPath();
    private final LegProfile profile = new LegProfile();
    private final Waypoints waypoints = new Waypoints();

    /** Returns the path with both its ends, valid until the next call. The two points must be on one island. */
    public Waypoints find(PathGraph graph, MeshPoint start, MeshPoint goal) {
        PolygonMesh mesh = graph.mesh();
        if (!search.find(graph, start, goal, taut.corridor())) {
            throw new IllegalArgumentException("the points are on different islands");
        }
        taut.pull(mesh, start, goal);
        Corridor corridor = taut.corridor();
        waypoints.clear();
        waypoints.add(start.x, start.y, start.z);
        int portal = 0;
        for (int point = 1; point < taut.pointCount(); point++) {
            int polygon = portal == 0 ? start.polygon : mesh.polygon(corridor.edge(portal - 1));
            int limit = taut.portal(point);
            if (point == taut.pointCount() - 1) {
                profile.add(graph, corridor, polygon, portal, limit, goal.x, goal.y, goal.z, waypoints);
            } else {
                int vertex = taut.vertex(mesh, point);
                profile.add(
                        graph,
                        corridor,
                        polygon,
                        portal,
                        limit,
                        mesh.x(vertex),
                        mesh.y(vertex),
                        mesh.z(vertex),
                        waypoints);
            }
            portal = limit;
        }
        return waypoints;
    }
}
