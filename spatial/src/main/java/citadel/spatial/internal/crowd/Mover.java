package citadel.spatial.internal.crowd;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.List;

/** Sweeps a walker over the mesh and slides it along whatever it meets, so that no speed takes it through anything. */
final class Mover {
    private static final int MAX_SLIDES = 3;
    private static final int MAX_POLYGONS = 256;
    /** A move may end this far outside an edge, so that it does not catch on a wall. In navigation units. */
    private static final double SKIN = 1e-4;
    /** A portal is not crossed by a move that passes this far beyond its end. */
    private static final double ASTRAY = 5e-3;
    /**
     * Walkers that are closer than this share of their radii were placed overlapping. They do not block each other, so
     * that they can separate.
     */
    private static final double OVERLAPPING = 0.99;

    /** The unit normal of what was last hit. */
    private double normalX;

    private double normalZ;
    private double exitFraction;
    /** Whether the move crosses the line of a portal beside the portal itself, as when it runs along a wall in that line. */
    private boolean grazed;

    /** Returns whether nothing was in the way. */
    boolean move(Walker walker, double moveX, double moveZ, List<CrowdMember> neighbours) {
        double dx = moveX;
        double dz = moveZ;
        for (int slide = 0; slide < MAX_SLIDES; slide++) {
            double free = untilNeighbour(walker, dx, dz, neighbours);
            double done = free * overMesh(walker, dx * free, dz * free);
            if (done == 1) {
                return slide == 0;
            }
            double into = dx * normalX + dz * normalZ;
            dx = (dx - into * normalX) * (1 - done);
            dz = (dz - into * normalZ) * (1 - done);
        }
        return false;
    }

    private double untilNeighbour(Walker walker, double dx, double dz, List<CrowdMember> neighbours) {
        double first = 1;
        double squared = dx * dx + dz * dz;
        for (int i = 0; i < neighbours.size(); i++) {
            CrowdMember other = neighbours.get(i);
            double toX = other.x - walker.x;
            double toZ = other.z - walker.z;
            double closing = toX * dx + toZ * dz;
            double apart = toX * toX + toZ * toZ;
            double touching = (walker.radius + other.radius) * (walker.radius + other.radius);
            if (closing <= 1e-9 * touching || (apart < OVERLAPPING * touching && other instanceof Walker)) {
                continue;
            }
            double discriminant = closing * closing - squared * (apart - touching);
            double fraction = discriminant <= 0 ? 1 : Math.max(0, (closing - Math.sqrt(discriminant)) / squared);
            if (fraction < first) {
                first = fraction;
                double distance = CrowdMember.length(dx * fraction - toX, dz * fraction - toZ);
                normalX = (dx * fraction - toX) / distance;
                normalZ = (dz * fraction - toZ) / distance;
            }
        }
        return first;
    }

    /** Moves the walker as far as the first wall, and returns the share of the move that this was. */
    private double overMesh(Walker walker, double moveX, double moveZ) {
        CrowdMesh ground = walker.ground;
        PolygonMesh mesh = ground.mesh;
        MeshPoint place = walker.place;
        double dx = moveX / ground.unit;
        double dz = moveZ / ground.unit;
        double done = 0;
        for (int visited = 0; visited < MAX_POLYGONS; visited++) {
            int exit = exit(mesh, place, dx, dz, done);
            done = exitFraction;
            if (exit < 0) {
                break;
            }
            if (mesh.twin(exit) == PolygonMesh.WALL) {
                double alongX = (double) mesh.x(mesh.end(exit)) - mesh.x(mesh.start(exit));
                double alongZ = (double) mesh.z(mesh.end(exit)) - mesh.z(mesh.start(exit));
                double length = CrowdMember.length(alongX, alongZ);
                normalX = -alongZ / length;
                normalZ = alongX / length;
                walker.priority.touchedWall(normalX, normalZ, walker.crowd.now);
                break;
            }
            place.polygon = mesh.polygon(mesh.twin(exit));
            if (walker.route.exists) {
                walker.route.crossed(mesh, exit);
            }
        }
        place.x += dx * done;
        place.z += dz * done;
        if (grazed && done == 1) {
            mesh.closestInPlan(place.polygon, place.x, place.z, place);
        }
        walker.x = ground.crowdX(place.x);
        walker.z = ground.crowdZ(place.z);
        return done;
    }

    /**
     * Returns the edge by which a move leaves the place's polygon, or -1. Several edges can lie on one line, so it
     * picks the one nearest to the crossing point, and at a corner the one that is open.
     */
    private int exit(PolygonMesh mesh, MeshPoint place, double dx, double dz, double entered) {
        int exit = -1;
        double leastMiss = Double.POSITIVE_INFINITY;
        exitFraction = 1;
        grazed = false;
        for (int edge = mesh.firstEdge(place.polygon); edge < mesh.edgeLimit(place.polygon); edge++) {
            double fromX = mesh.x(mesh.start(edge));
            double fromZ = mesh.z(mesh.start(edge));
            double alongX = mesh.x(mesh.end(edge)) - fromX;
            double alongZ = mesh.z(mesh.end(edge)) - fromZ;
            double inside = alongX * (place.z - fromZ) - alongZ * (place.x - fromX);
            double leaving = alongZ * dx - alongX * dz;
            if (leaving <= 0 || inside >= leaving) {
                continue;
            }
            double length = CrowdMember.length(alongX, alongZ);
            boolean wall = mesh.twin(edge) == PolygonMesh.WALL;
            if (leaving < 1e-9 * length || leaving - inside < SKIN * length) {
                continue;
            }
            double fraction = Math.max(entered, inside / leaving);
            double along =
                    ((place.x + dx * fraction - fromX) * alongX + (place.z + dz * fraction - fromZ) * alongZ) / length;
            double miss = Math.max(0, Math.max(-along, along - length)) + (wall ? SKIN : 0);
            if (!wall && miss > ASTRAY) {
                grazed = true;
            } else if (miss < leastMiss) {
                leastMiss = miss;
                exit = edge;
                exitFraction = fraction;
            }
        }
        return exit;
    }
}
