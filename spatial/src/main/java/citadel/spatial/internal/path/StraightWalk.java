package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;

/** Follows a straight line over the mesh, from polygon to polygon. */
final class StraightWalk {
    private StraightWalk() {}

    /** Returns whether the line reaches the goal, on its own floor. If so, the corridor holds the portals crossed. */
    static boolean reaches(PolygonMesh mesh, MeshPoint start, MeshPoint goal, Corridor corridor) {
        corridor.clear();
        // A line never enters a convex polygon twice. The bound guards against a polygon that is not quite convex.
        for (int polygon = start.polygon; corridor.length() <= mesh.polygonCount(); ) {
            if (polygon == goal.polygon) {
                return true;
            }
            int entry = nextEntry(mesh, polygon, start, goal);
            if (entry == PolygonMesh.WALL) {
                break;
            }
            corridor.add(entry);
            polygon = mesh.polygon(entry);
        }
        return false;
    }

    /** The line leaves by the edge that starts on its right and ends on its left, unless the goal comes first. */
    private static int nextEntry(PolygonMesh mesh, int polygon, MeshPoint start, MeshPoint goal) {
        int edge = mesh.edgeLimit(polygon) - 1;
        int from = mesh.start(edge);
        boolean fromIsLeft = isLeft(mesh, from, start, goal);
        for (int next = mesh.firstEdge(polygon); next < mesh.edgeLimit(polygon); edge = next++) {
            int to = mesh.start(next);
            boolean toIsLeft = isLeft(mesh, to, start, goal);
            if (toIsLeft && !fromIsLeft) {
                boolean goalIsBeyond =
                        Planar.side(mesh.x(from), mesh.z(from), mesh.x(to), mesh.z(to), goal.x, goal.z) <= 0;
                return goalIsBeyond ? mesh.twin(edge) : PolygonMesh.WALL;
            }
            from = to;
            fromIsLeft = toIsLeft;
        }
        return PolygonMesh.WALL;
    }

    private static boolean isLeft(PolygonMesh mesh, int vertex, MeshPoint start, MeshPoint goal) {
        return Planar.side(start.x, start.z, goal.x, goal.z, mesh.x(vertex), mesh.z(vertex)) > 0;
    }
}
