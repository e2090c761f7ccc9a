package citadel.spatial.internal.nav;

import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.NavFrame;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonGrid;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.tree.BoxTree;
import citadel.spatial.internal.tree.Partition;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Snaps points to the navmesh. Lengths are in navigation units. Thread-safe. */
final class Locator {
    /** Callers may give a walker's feet, centre or eyes, so height above a floor counts less than other distances. */
    private static final double ABOVE_WEIGHT = 0.25;

    private final NavFrame frame;
    private final PolygonMesh shared;

    /** The mesh that results are on: the shared one, or a room's cut copy. */
    private final PolygonMesh mesh;

    private final Heights heights;
    private final LevelCollision collision;
    private final PolygonGrid grid;
    private final BoxTree tree;
    private final boolean flat;
    private final double sideReach;
    private final double height;
    /** How far from a floor a point still counts as on it: a step, or the error of the mesh's heights. */
    private final double step;

    Locator(GameMap map, BakedMesh surface, Partition polygons, LevelCollision collision) {
        Agent agent = map.agentOrDefault();
        this.frame = surface.frame();
        this.shared = surface.mesh();
        this.mesh = shared;
        this.heights = surface.heights();
        this.collision = collision;
        this.flat = map.grid() != null;
        this.sideReach = surface.edgeMargin();
        this.height = agent.height() / frame.unit();
        this.step = flat ? 0 : Math.max(agent.climb() / frame.unit(), height / 6);
        this.grid = new PolygonGrid(heights, mesh.polygonCount());
        this.tree = new BoxTree(heights.boxes(), polygons);
    }

    /** A locator for one room's thread, which shares another's index. */
    Locator(Locator base, PolygonMesh mesh, LevelCollision collision) {
        this.frame = base.frame;
        this.shared = base.shared;
        this.mesh = mesh;
        this.heights = base.heights;
        this.collision = collision;
        this.flat = base.flat;
        this.sideReach = base.sideReach;
        this.height = base.height;
        this.step = base.step;
        this.grid = base.grid;
        this.tree = base.tree;
    }

    PolygonGrid grid() {
        return grid;
    }

    BoxTree tree() {
        return tree;
    }

    /**
     * Finds the ground that a point is on, above or just beside, and returns false if there is none. It never reaches
     * through a wall or a floor.
     */
    boolean snap(Vec3 point, Snap result) {
        result.begin(frame.x(point), flat ? 0 : frame.y(point), frame.z(point));
        int polygon = closestInColumn(result.x, result.z, result.y - step, result.y + step, result.y);
        int piece = polygon < 0 ? -1 : mesh.pieceAt(polygon, result.x, result.z);
        if (piece >= 0) {
            result.place.set(piece, result.x, heights.at(polygon, result.x, result.z), result.z);
            return true;
        }
        if (!flat) {
            Hit support = collision.groundBelow(
                    frame.toMap(result.x, result.y + step, result.z), (2 * height + step) * frame.unit());
            result.support = support == null ? Double.NEGATIVE_INFINITY : frame.y(support.point());
        }
        for (int row = grid.line(result.z - sideReach); row <= grid.line(result.z + sideReach); row++) {
            for (int column = grid.line(result.x - sideReach); column <= grid.line(result.x + sideReach); column++) {
                int square = grid.square(column, row);
                for (int entry = grid.firstEntry(square); entry < grid.entryLimit(square); entry++) {
                    consider(grid.polygon(entry), result);
                }
            }
        }
        return result.cost < Double.POSITIVE_INFINITY;
    }

    /** Returns the baked polygon at (x, z) whose ground is between two heights and closest to {@code y}, or -1. */
    int closestInColumn(double x, double z, double lowest, double highest, double y) {
        int square = grid.square(grid.line(x), grid.line(z));
        int closest = -1;
        double closestGap = Double.POSITIVE_INFINITY;
        // Floors are more than a step apart, so the first one within a step is the closest.
        for (int entry = grid.firstEntry(square); entry < grid.entryLimit(square) && closestGap > step; entry++) {
            int polygon = grid.polygon(entry);
            if (outsideBox(polygon, x, z) <= 0 && shared.contains(polygon, x, z)) {
                double floor = heights.at(polygon, x, z);
                if (floor >= lowest && floor <= highest && Math.abs(floor - y) < closestGap) {
                    closest = polygon;
                    closestGap = Math.abs(floor - y);
                }
            }
        }
        return closest;
    }

    private double outsideBox(int polygon, double x, double z) {
        return Math.max(
                Math.max(heights.min(polygon, 0) - x, x - heights.max(polygon, 0)),
                Math.max(heights.min(polygon, 2) - z, z - heights.max(polygon, 2)));
    }

    private void consider(int polygon, Snap snap) {
        if (outsideBox(polygon, snap.x, snap.z) <= sideReach) {
            for (int piece = mesh.firstPiece(polygon), limit = mesh.pieceLimit(polygon); piece < limit; piece++) {
                considerPiece(polygon, piece, snap);
            }
        }
    }

    private void considerPiece(int polygon, int piece, Snap snap) {
        MeshPoint candidate = snap.candidate;
        mesh.closestInPlan(piece, snap.x, snap.z, candidate);
        double aside = Planar.distance(snap.x, snap.z, candidate.x, candidate.z);
        double floor = heights.at(polygon, candidate.x, candidate.z);
        double rise = snap.y - floor;
        if (aside > sideReach || rise < -height || rise > 2 * height) {
            return;
        }
        if (snap.support > Double.NEGATIVE_INFINITY) {
            // Either the floor continues what is under the point, or the point is level with it and overhangs its edge.
            boolean continues = Math.abs(floor - snap.support) <= step + aside;
            if (!continues && (rise > step || rise < -step / 2 || floor < snap.support)) {
                return;
            }
        }
        double vertical = ABOVE_WEIGHT * Math.abs(rise) + Math.max(0, -rise - step);
        double cost = aside * aside + vertical * vertical;
        if (cost < snap.cost
                && (aside == 0
                        || isInView(
                                snap.x, Math.max(floor, Math.min(snap.y, floor + step)), snap.z, candidate, floor))) {
            snap.cost = cost;
            snap.place.set(piece, candidate.x, floor, candidate.z);
        }
    }

    /** Whether a point at ground level can see a place whose ground is at the height {@code floor}. */
    boolean isInView(double x, double y, double z, MeshPoint candidate, double floor) {
        // The line runs just above step height. Any lower and a step would block it, and any higher and it would miss a
        // fence.
        double clear = 1.05 * step;
        return collision.lineOfSight(
                frame.toMap(x, y + clear, z), frame.toMap(candidate.x, floor + clear, candidate.z));
    }

    /** The closest place in space among the polygons that pass the filter, or null if none does. */
    @Nullable
    MeshPoint nearest(Vec3 point, IntPredicate filter) {
        return nearest(frame.x(point), frame.y(point), frame.z(point), filter);
    }

    /** The same, from a point in the navigation frame. */
    @Nullable
    MeshPoint nearest(double x, double y, double z, IntPredicate filter) {
        Nearest search = new Nearest(new Vec3(x, flat ? 0 : y, z), filter);
        Vec3 from = search.from;
        // A point on the ground is its own nearest point, even if the mesh's rough heights favour the next polygon.
        int under = closestInColumn(from.x(), from.z(), from.y() - step, from.y() + step, from.y());
        int piece = under < 0 ? -1 : mesh.pieceAt(under, from.x(), from.z());
        if (piece >= 0 && filter.test(piece)) {
            search.visit(under);
        } else {
            tree.search(from.x(), from.y(), from.z(), Double.POSITIVE_INFINITY, search);
        }
        return search.bestSquared < Double.POSITIVE_INFINITY ? search.best : null;
    }

    private final class Nearest implements BoxTree.Visitor {
        private final Vec3 from;
        private final IntPredicate filter;
        private final MeshPoint best = new MeshPoint();
        private final MeshPoint candidate = new MeshPoint();
        private double bestSquared = Double.POSITIVE_INFINITY;

        Nearest(Vec3 from, IntPredicate filter) {
            this.from = from;
            this.filter = filter;
        }

        @Override
        public double visit(int polygon) {
            for (int piece = mesh.firstPiece(polygon), limit = mesh.pieceLimit(polygon); piece < limit; piece++) {
                if (!filter.test(piece)) {
                    continue;
                }
                mesh.closestInPlan(piece, from.x(), from.z(), candidate);
                double floor = heights.at(polygon, candidate.x, candidate.z);
                double squared = Planar.distanceSquared(from.x(), from.z(), candidate.x, candidate.z)
                        + (floor - from.y()) * (floor - from.y());
                if (squared < bestSquared) {
                    bestSquared = squared;
                    best.set(piece, candidate.x, floor, candidate.z);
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
