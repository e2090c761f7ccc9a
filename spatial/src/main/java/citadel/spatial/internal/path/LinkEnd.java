package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.PolygonMesh;

/** A place where a link starts or lands, with what a search needs to know of it. Immutable. */
public final class LinkEnd {
    public final int polygon;
    public final double x;
    public final double y;
    public final double z;

    final int cell;
    final int island;

    /** Its distance from each landmark. */
    final long[] landmarkDistances;

    LinkEnd(PathGraph graph, PolygonMesh mesh, MeshPoint place, GoalEstimate linkEstimate) {
        polygon = place.polygon;
        x = place.x;
        y = place.y;
        z = place.z;
        int origin = mesh.origin(polygon);
        cell = graph.cellOf(origin);
        island = graph.islands().of(origin);
        linkEstimate.aim(graph, origin, (float) x, (float) z);
        landmarkDistances = linkEstimate.landmarkDistances();
    }
}
