package citadel.spatial.nav;

import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Hit;
import citadel.spatial.mesh.Heights;
import citadel.spatial.mesh.MeshPoint;
import citadel.spatial.mesh.NavFrame;
import citadel.spatial.mesh.Plan;
import citadel.spatial.mesh.PolygonMesh;
import citadel.spatial.mesh.WalkableSurface;
import citadel.spatial.tree.BoxTree;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Finds the place on the navmesh that a point stands for. Thread-safe. Lengths are in navigation units. */
final class Locator {
    /** People give a walker's feet, centre or eyes, so height above a floor counts for less than other distances. */
    private static final double ABOVE_WEIGHT = 0.5;

    private final NavFrame frame;
    private final PolygonMesh mesh;
    private final Heights heights;
    private final Collision collision;
    private final BoxTree tree;
    private final boolean flat;
    private final double sideReach;
    private final double height;
    /** How far under a floor a point still counts as on it: a step, or the error of the mesh's heights. */
    private final double step;

    Locator(GameMap map, WalkableSurface surface, Collision collision) {
        Agent agent = map.agentOrDefault();
        this.frame = surface.frame();
        this.mesh = surface.mesh();
        this.heights = surface.heights();
        this.collision = collision;
        this.flat = map.grid() != null;
        this.sideReach = surface.edgeMargin();
        this.height = agent.height() / frame.unit();
        this.step = flat ? 0 : Math.max(agent.climb() / frame.unit(), height / 6);
        this.tree = BoxTree.build(boxes());
    }

    private float[] boxes() {
        float[] boxes = new float[6 * mesh.polygonCount()];
        for (int polygon = 0; polygon < mesh.polygonCount(); polygon++) {
            int at = 6 * polygon;
            Arrays.fill(boxes, at, at + 3, Float.POSITIVE_INFINITY);
            Arrays.fill(boxes, at + 3, at + 6, Float.NEGATIVE_INFINITY);
            heights.forEachPoint(polygon, (x, y, z) -> {
                for (int axis = 0; axis < 3; axis++) {
                    float value = axis == 0 ? x : axis == 1 ? y : z;
                    boxes[at + axis] = Math.min(boxes[at + axis], value);
                    boxes[at + axis + 3] = Math.max(boxes[at + axis + 3], value);
                }
            });
        }
        return boxes;
    }

    /**
     * Finds the ground that a point is on or just beside, and returns false if there is none. It prefers the floor below
     * to the one above, and never reaches through a wall.
     */
    boolean snap(Vec3 point, Snap result) {
        result.begin(frame.x(point), flat ? 0 : frame.y(point), frame.z(point));
        collect(result, 0);
        if (result.cost > step * step) {
            collect(result, sideReach);
        }
        return result.cost < Double.POSITIVE_INFINITY;
    }

    private void collect(Snap snap, double reach) {
        float[] nodes = tree.nodes();
        float minX = (float) (snap.x - reach);
        float maxX = (float) (snap.x + reach);
        float minZ = (float) (snap.z - reach);
        float maxZ = (float) (snap.z + reach);
        float minY = (float) (snap.y - 2 * height);
        float maxY = (float) (snap.y + height);
        int[] stack = snap.stack;
        stack[0] = 0;
        for (int depth = 1; depth > 0; ) {
            int reference = stack[--depth];
            int at = BoxTree.offset(reference);
            for (int i = at; i < at + BoxTree.count(reference); i++) {
                consider(tree.items()[i], snap, reach);
            }
            for (int side = 0; side < 2 && BoxTree.count(reference) == 0; side++) {
                int box = at + side * BoxTree.SECOND_BOX;
                float outside = Math.max(
                        Math.max(
                                Math.max(nodes[box] - maxX, minX - nodes[box + 3]),
                                Math.max(nodes[box + 1] - maxY, minY - nodes[box + 4])),
                        Math.max(nodes[box + 2] - maxZ, minZ - nodes[box + 5]));
                if (outside <= 0) {
                    stack[depth++] = Float.floatToRawIntBits(nodes[at + BoxTree.REFERENCES + side]);
                }
            }
        }
    }

    private void consider(int polygon, Snap snap, double reach) {
        MeshPoint candidate = snap.candidate;
        if (mesh.contains(polygon, snap.x, snap.z)) {
            candidate.set(polygon, snap.x, 0, snap.z);
        } else if (reach > 0) {
            mesh.closestInPlan(polygon, snap.x, snap.z, candidate);
        } else {
            return;
        }
        double aside = Plan.distanceSquared(snap.x, snap.z, candidate.x, candidate.z);
        if (aside > reach * reach || aside >= snap.cost) {
            return;
        }
        double floor = heights.at(polygon, candidate.x, candidate.z);
        double rise = snap.y - floor;
        double vertical = ABOVE_WEIGHT * Math.abs(rise) + 2 * Math.max(0, -rise - step);
        double cost = aside + vertical * vertical;
        if (cost < snap.cost
                && rise >= -height
                && rise <= 2 * height
                && (aside == 0 || isInView(snap, candidate, floor))) {
            snap.cost = cost;
            snap.place.set(polygon, candidate.x, floor, candidate.z);
        }
    }

    private boolean isInView(Snap snap, MeshPoint candidate, double floor) {
        // Just over a step, which is no obstacle, and no higher, or a fence would be overlooked.
        double clear = 1.05 * step;
        return collision.lineOfSight(
                frame.toMap(snap.x, Math.max(floor, Math.min(snap.y, floor + step)) + clear, snap.z),
                frame.toMap(candidate.x, floor + clear, candidate.z));
    }

    /** The closest point in space among the polygons that pass the filter, of which there must be one. */
    MeshPoint nearest(Vec3 point, IntPredicate filter) {
        Nearest search = new Nearest(frame.toNav(point), filter);
        tree.search(search.from.x(), search.from.y(), search.from.z(), Double.POSITIVE_INFINITY, search);
        return search.best;
    }

    private final class Nearest implements BoxTree.Visitor {
        private final Vec3 from;
        private final IntPredicate filter;
        private final MeshPoint best = new MeshPoint();
        private final MeshPoint candidate = new MeshPoint();
        private double bestSquared = Double.POSITIVE_INFINITY;

        Nearest(Vec3 from, IntPredicate filter) {
            this.from = new Vec3(from.x(), flat ? 0 : from.y(), from.z());
            this.filter = filter;
        }

        @Override
        public double visit(int polygon) {
            if (filter.test(polygon)) {
                mesh.closestInPlan(polygon, from.x(), from.z(), candidate);
                double floor = heights.at(polygon, candidate.x, candidate.z);
                double squared = Plan.distanceSquared(from.x(), from.z(), candidate.x, candidate.z)
                        + (floor - from.y()) * (floor - from.y());
                if (squared < bestSquared) {
                    bestSquared = squared;
                    best.set(polygon, candidate.x, floor, candidate.z);
                }
            }
            return bestSquared;
        }
    }

    /** The map position of a place, moved from the mesh's approximate height to the real surface. */
    Vec3 onRealGround(MeshPoint place) {
        Vec3 rough = frame.toMap(place.x, place.y, place.z);
        if (flat) {
            return rough;
        }
        Hit hit = collision.groundBelow(frame.toMap(place.x, place.y + 1.5 * step, place.z), 3 * step * frame.unit());
        return hit == null ? rough : hit.point();
    }
}
