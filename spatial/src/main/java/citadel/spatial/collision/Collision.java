package citadel.spatial.collision;

import citadel.map.GameMap;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.tree.BoxTree;
import org.jspecify.annotations.Nullable;

/** Ray and overlap queries on one map, in its own axes and units. Triangles are two-sided. Thread-safe. */
public final class Collision {
    private static final double SHORTEST_RAY = 1e-5;
    /** A millimetre for a person. Going by the agent suits maps of any scale. */
    private static final double CONTACT_RADII = 1.0 / 300;

    private final TriangleIndex solid;
    private final TriangleIndex ground;
    private final Surfaces surfaces;
    private final Vec3 up;
    /** A point this close to a surface counts as lying on it. */
    private final double contact;

    public Collision(GameMap map) {
        this.solid = new TriangleIndex(map.collision());
        this.ground = new TriangleIndex(map.ground());
        this.surfaces = map.surfaces();
        this.up = map.requireFrame().up().direction();
        this.contact = CONTACT_RADII * map.agentOrDefault().radius();
    }

    /** The first solid triangle on the segment, ends included. The lower index wins a tie. */
    public @Nullable Hit raycast(Vec3 origin, Vec3 displacement) {
        return cast(solid, origin, displacement);
    }

    /** Whether nothing solid lies between two points. A surface that either of them lies on does not count. */
    public boolean lineOfSight(Vec3 from, Vec3 to) {
        double dx = to.x() - from.x();
        double dy = to.y() - from.y();
        double dz = to.z() - from.z();
        double length = Math.sqrt(dx * dx + dy * dy + dz * dz);
        if (length <= 2 * contact) {
            return true;
        }
        double trim = contact / length;
        double kept = 1 - 2 * trim;
        return RayCaster.get()
                        .cast(
                                solid,
                                from.x() + dx * trim,
                                from.y() + dy * trim,
                                from.z() + dz * trim,
                                dx * kept,
                                dy * kept,
                                dz * kept,
                                true)
                == RayCaster.MISS;
    }

    /** The first surface at or straight below a point, whether solid or ground. */
    public @Nullable Hit groundBelow(Vec3 origin, double maxDistance) {
        // From a little above, or a point that rounding left just under its floor would fall through.
        Vec3 start = origin.plus(up.times(contact));
        Vec3 drop = up.times(-(maxDistance + contact));
        Hit hit = cast(solid, start, drop);
        Hit floor = cast(ground, start, drop);
        if (hit == null || (floor != null && floor.distance() < hit.distance() - contact)) {
            hit = floor;
        }
        if (hit == null) {
            return null;
        }
        double distance = Math.max(0, origin.minus(hit.point()).dot(up));
        return new Hit(hit.point(), hit.normal(), distance, hit.triangle(), hit.surface());
    }

    /** Whether a solid triangle lies within the radius, touching included. */
    public boolean sphereOverlap(Vec3 centre, double radius) {
        SphereProbe probe = new SphereProbe(solid.mesh, centre, radius * radius);
        solid.tree.search(centre.x(), centre.y(), centre.z(), radius * radius, probe);
        return probe.touches;
    }

    private @Nullable Hit cast(TriangleIndex index, Vec3 origin, Vec3 displacement) {
        double length = displacement.length();
        if (length <= SHORTEST_RAY) {
            return null;
        }
        RayCaster caster = RayCaster.get();
        int triangle = caster.cast(
                index, origin.x(), origin.y(), origin.z(), displacement.x(), displacement.y(), displacement.z(), false);
        if (triangle == RayCaster.MISS) {
            return null;
        }
        Vec3 a = index.mesh.corner(triangle, 0);
        Vec3 b = index.mesh.corner(triangle, 1);
        Vec3 c = index.mesh.corner(triangle, 2);
        Vec3 reached = origin.plus(displacement.times(caster.fraction()));
        Vec3 point = new Vec3(
                within(reached.x(), a.x(), b.x(), c.x()),
                within(reached.y(), a.y(), b.y(), c.y()),
                within(reached.z(), a.z(), b.z(), c.z()));
        Vec3 normal = b.minus(a).cross(c.minus(a));
        if (normal.dot(normal) == 0) {
            normal = displacement;
        }
        double scale = normal.dot(displacement) > 0 ? -normal.length() : normal.length();
        // Adding 0 turns -0 into 0.
        normal = new Vec3(normal.x() / scale + 0.0, normal.y() / scale + 0.0, normal.z() / scale + 0.0);
        double distance = Math.abs(caster.fraction() * length);
        return index == solid
                ? new Hit(point, normal, distance, triangle, surfaces.nameOf(triangle))
                : new Hit(point, normal, distance, Hit.GROUND, null);
    }

    /** Keeps a coordinate within the triangle's range, so that a hit on a level floor has exactly its height. */
    private static double within(double value, double a, double b, double c) {
        return Math.max(Math.min(a, Math.min(b, c)), Math.min(value, Math.max(a, Math.max(b, c))));
    }

    private static final class SphereProbe implements BoxTree.Visitor {
        private final TriangleMesh mesh;
        private final Vec3 centre;
        private final double radiusSquared;
        private boolean touches;

        SphereProbe(TriangleMesh mesh, Vec3 centre, double radiusSquared) {
            this.mesh = mesh;
            this.centre = centre;
            this.radiusSquared = radiusSquared;
        }

        @Override
        public double visit(int triangle) {
            touches = TriangleDistance.squared(
                            centre, mesh.corner(triangle, 0), mesh.corner(triangle, 1), mesh.corner(triangle, 2))
                    <= radiusSquared;
            return touches ? -1 : radiusSquared;
        }
    }
}
