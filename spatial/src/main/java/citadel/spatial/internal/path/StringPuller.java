package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Pulls a route tight, so that it turns only at walls. The funnel algorithm gives the shortest line within a corridor.
 * Where that line turns at a vertex in open ground, the corridor is moved to the vertex's other side and pulled again.
 * It is scratch space for one thread.
 */
final class StringPuller {
    private Corridor corridor = new Corridor();
    private Corridor spare = new Corridor();
    /** Each point's end in the corridor. The first stands for the start, and the last is just past the corridor. */
    private int[] corners = new int[64];

    private int cornerCount;

    Corridor corridor() {
        return corridor;
    }

    /** Returns the length in plan. */
    float pull(PolygonMesh mesh, MeshPoint start, MeshPoint goal) {
        return pull(mesh, start, goal, null);
    }

    /** @param open the only polygons that the corridor may be moved onto; null for all */
    float pull(PolygonMesh mesh, MeshPoint start, MeshPoint goal, @Nullable IntPredicate open) {
        float length = funnel(mesh, start, goal);
        while (releaseOpenCorners(mesh, open)) {
            float before = length;
            length = funnel(mesh, start, goal);
            if (length >= before) {
                break;
            }
        }
        return length;
    }

    /** Skips the funnel, for a corridor that is known to hold the straight line. */
    void keepStraight(PolygonMesh mesh, MeshPoint goal) {
        corridor.gather(mesh, goal);
        cornerCount = 2;
    }

    /** The number of points, the start and the goal included. */
    int pointCount() {
        return cornerCount;
    }

    /** The end of a portal that a corner is at, as {@link Corridor#x} takes it. */
    int end(int point) {
        return corners[point];
    }

    private int portal(int point) {
        return corners[point] >> 1;
    }

    private boolean isOnRight(int point) {
        return (corners[point] & 1) != 0;
    }

    private int vertex(PolygonMesh mesh, int portal, boolean onRight) {
        int edge = corridor.edge(portal);
        return onRight ? mesh.end(edge) : mesh.start(edge);
    }

    /** Mononen's form of the funnel, which starts again from each corner that it finds. Returns the length in plan. */
    private float funnel(PolygonMesh mesh, MeshPoint start, MeshPoint goal) {
        corridor.gather(mesh, goal);
        corridor.shrinkTouched(start, goal);
        int last = 2 * corridor.length();
        if (corners.length < last + 2) {
            corners = new int[2 * last + 2];
        }
        cornerCount = 1;
        double length = 0;
        double x = (float) start.x;
        double z = (float) start.z;
        for (int from = 0; from <= last; ) {
            int corner = nextCorner(x, z, from, last);
            corners[cornerCount++] = corner;
            length += Planar.distance(x, z, corridor.x(corner), corridor.z(corner));
            x = corridor.x(corner);
            z = corridor.z(corner);
            from = (corner | 1) + 1;
        }
        return (float) length;
    }

    /** Narrows the view from a point through the portals, and returns the end that first hides one, or else the goal. */
    private int nextCorner(double x, double z, int from, int last) {
        int left = from;
        int right = from + 1;
        // A side of no length rules nothing out, so a portal that ends at the point itself leaves that side open.
        double leftX = 0;
        double leftZ = 0;
        double rightX = 0;
        double rightZ = 0;
        for (int end = from; end <= last; end += 2) {
            double newLeftX = corridor.x(end) - x;
            double newLeftZ = corridor.z(end) - z;
            double newRightX = corridor.x(end + 1) - x;
            double newRightZ = corridor.z(end + 1) - z;
            boolean narrowsLeft = (newLeftX != leftX || newLeftZ != leftZ) && leftX * newLeftZ <= leftZ * newLeftX;
            boolean narrowsRight =
                    (newRightX != rightX || newRightZ != rightZ) && rightX * newRightZ >= rightZ * newRightX;
            if (narrowsRight && leftX * newRightZ > leftZ * newRightX) {
                return left;
            }
            if (narrowsLeft && rightX * newLeftZ < rightZ * newLeftX) {
                return right;
            }
            if (narrowsLeft) {
                left = end;
                leftX = newLeftX;
                leftZ = newLeftZ;
            }
            if (narrowsRight) {
                right = end + 1;
                rightX = newRightX;
                rightZ = newRightZ;
            }
        }
        return last;
    }

    /** Moves the corridor past each corner that is not on a wall, and returns whether there was one. */
    private boolean releaseOpenCorners(PolygonMesh mesh, @Nullable IntPredicate open) {
        spare.clear();
        int copied = 0;
        for (int point = 1; point < cornerCount - 1; point++) {
            int vertex = vertex(mesh, portal(point), isOnRight(point));
            // A corner that shares a portal with the previous one waits for the next round.
            if (mesh.isOnWall(vertex) || portal(point) < copied || (open != null && !isRingedBy(mesh, point, open))) {
                continue;
            }
            while (copied < portal(point)) {
                spare.cross(mesh, corridor.edge(copied++));
            }
            boolean onRight = isOnRight(point);
            while (copied < corridor.length() && vertex(mesh, copied, onRight) == vertex) {
                copied++;
            }
            goRound(mesh, mesh.twin(corridor.edge(portal(point))), mesh.polygon(corridor.edge(copied - 1)), onRight);
        }
        if (copied == 0) {
            return false;
        }
        while (copied < corridor.length()) {
            spare.cross(mesh, corridor.edge(copied++));
        }
        Corridor freed = spare;
        spare = corridor;
        corridor = freed;
        return true;
    }

    /** Whether all the polygons round a corner, which is not on a wall, are open. */
    private boolean isRingedBy(PolygonMesh mesh, int point, IntPredicate open) {
        int entry = corridor.edge(portal(point));
        int first = isOnRight(point) ? mesh.twin(entry) : entry;
        int edge = first;
        do {
            edge = mesh.twin(mesh.previous(edge));
        } while (edge != first && open.test(mesh.polygon(edge)));
        return edge == first;
    }

    /** Turns away from the old exit, and circles the vertex the other way until the old route is met. */
    private void goRound(PolygonMesh mesh, int oldExit, int targetPolygon, boolean wasOnRight) {
        for (int edge = oldExit; mesh.polygon(edge) != targetPolygon; ) {
            edge = mesh.twin(wasOnRight ? mesh.previous(edge) : mesh.next(edge));
            spare.cross(mesh, edge);
        }
    }
}
