package citadel.spatial.internal.cut;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * Finds the nearest open ground for a walker whom an obstacle may have covered. The way there is straight, and passes
 * no wall and no obstacle except those that cover the walker. An instance is used once.
 */
final class ExitFinder {
    /** Bounds the time under a vast obstacle. */
    private static final int MAX_POLYGONS = 256;

    /** A walker who is no deeper than this inside an outline is only touching the obstacle. In radii. */
    private static final double TOUCHING = 0.1;

    private record Visit(int polygon, double distance) {}

    private final PolygonMesh shared;
    private final PolygonMesh mesh;
    private final IntFunction<Collection<ObstacleOutline>> footprints;
    private final double radius;
    private final Set<ObstacleOutline> met = new LinkedHashSet<>();

    ExitFinder(
            PolygonMesh shared, PolygonMesh mesh, IntFunction<Collection<ObstacleOutline>> footprints, double radius) {
        this.shared = shared;
        this.mesh = mesh;
        this.footprints = footprints;
        this.radius = radius;
    }

    /** Takes a place on the shared mesh, and leaves its height as it was. */
    boolean find(MeshPoint place, Predicate<MeshPoint> inView) {
        double x = place.x;
        double z = place.z;
        Queue<Visit> waiting =
                new PriorityQueue<>(Comparator.comparingDouble(Visit::distance).thenComparingInt(Visit::polygon));
        Set<Integer> seen = new HashSet<>(Set.of(place.polygon));
        waiting.add(new Visit(place.polygon, 0));
        MeshPoint candidate = new MeshPoint();
        double best = Double.POSITIVE_INFINITY;
        for (int visits = 0;
                visits < MAX_POLYGONS && !waiting.isEmpty() && waiting.element().distance < best;
                visits++) {
            int polygon = waiting.remove().polygon;
            met.addAll(footprints.apply(polygon));
            for (int piece = mesh.firstPiece(polygon); piece < mesh.pieceLimit(polygon); piece++) {
                mesh.closestInPlan(piece, x, z, candidate);
                double distance = Planar.distance(x, z, candidate.x, candidate.z);
                if (distance < best && isClear(x, z, candidate) && (distance == 0 || inView.test(candidate))) {
                    best = distance;
                    place.set(piece, candidate.x, place.y, candidate.z);
                }
            }
            for (int edge = shared.firstEdge(polygon); edge < shared.edgeLimit(polygon); edge++) {
                int twin = shared.twin(edge);
                if (twin != PolygonMesh.WALL && seen.add(shared.polygon(twin))) {
                    waiting.add(new Visit(shared.polygon(twin), shared.distanceToEdge(edge, x, z)));
                }
            }
        }
        return best < Double.POSITIVE_INFINITY;
    }

    private boolean isClear(double x, double z, MeshPoint to) {
        double[] here = {x, z};
        double[] way = {x, z, to.x, to.z};
        return met.stream()
                .noneMatch(footprint -> footprint.overlap(here, TOUCHING * radius).length == 0
                        && footprint.overlap(way, (1 - TOUCHING) * radius).length > 0);
    }
}
