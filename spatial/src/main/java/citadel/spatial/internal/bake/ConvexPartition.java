package citadel.spatial.internal.bake;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.simplify.DouglasPeuckerSimplifier;
import org.locationtech.jts.triangulate.polygon.ConstrainedDelaunayTriangulator;
import org.locationtech.jts.triangulate.tri.Tri;

/**
 * Cuts an area into convex polygons by the method of Hertel and Mehlhorn (1983): triangulate, then remove each diagonal
 * that is not needed, longest first.
 */
final class ConvexPartition {
    static final int MAX_CORNERS = VoxelSettings.POLYGON_CORNERS;

    /** An edge between two vertices, given by index. */
    record Edge(int from, int to) {
        Edge reversed() {
            return new Edge(to, from);
        }
    }

    private final List<Coordinate> vertices = new ArrayList<>();
    private final Map<Coordinate, Integer> indices = new HashMap<>();
    /** Corners run clockwise, as Detour has them. A polygon that was merged into another is left empty. */
    private final List<List<Integer>> polygons = new ArrayList<>();

    private final Map<Edge, List<Integer>> owners = new HashMap<>();

    ConvexPartition(Geometry area) {
        // With no tolerance this drops only the points that lie on a straight edge.
        DouglasPeuckerSimplifier simplifier = new DouglasPeuckerSimplifier(area);
        simplifier.setEnsureValid(false);
        LinkedHashSet<Edge> edges = new LinkedHashSet<>();
        for (Tri triangle : new ConstrainedDelaunayTriangulator(simplifier.getResultGeometry()).getTriangles()) {
            int turn =
                    Orientation.index(triangle.getCoordinate(0), triangle.getCoordinate(1), triangle.getCoordinate(2));
            List<Integer> polygon = new ArrayList<>();
            for (int corner = 0; corner < 3; corner++) {
                polygon.add(
                        indexOf(triangle.getCoordinate(turn == Orientation.COUNTERCLOCKWISE ? 2 - corner : corner)));
            }
            polygons.add(polygon);
            claimEdges(polygon);
            edges.addAll(edgesOf(polygon));
        }
        edges.stream()
                .filter(edge -> edge.from() < edge.to() && owners.containsKey(edge.reversed()))
                .sorted(Comparator.comparingDouble(
                        edge -> -vertices.get(edge.from()).distance(vertices.get(edge.to()))))
                .toList()
                .forEach(this::removeIfConvex);
        polygons.removeIf(List::isEmpty);
    }

    List<Coordinate> vertices() {
        return vertices;
    }

    List<List<Integer>> polygons() {
        return polygons;
    }

    static List<Edge> edgesOf(List<Integer> polygon) {
        List<Edge> edges = new ArrayList<>();
        for (int i = 0; i < polygon.size(); i++) {
            edges.add(new Edge(polygon.get(i), polygon.get((i + 1) % polygon.size())));
        }
        return edges;
    }

    private int indexOf(Coordinate point) {
        return indices.computeIfAbsent(point, key -> {
            vertices.add(key);
            return vertices.size() - 1;
        });
    }

    private void claimEdges(List<Integer> polygon) {
        for (Edge edge : edgesOf(polygon)) {
            owners.put(edge, polygon);
        }
    }

    private void removeIfConvex(Edge diagonal) {
        List<Integer> first = owners.getOrDefault(diagonal, List.of());
        List<Integer> second = owners.getOrDefault(diagonal.reversed(), List.of());
        if (first.size() + second.size() - 2 > MAX_CORNERS) {
            return;
        }
        List<Integer> merged = allButLastFrom(first, diagonal.to());
        merged.addAll(allButLastFrom(second, diagonal.from()));
        if (isConvexAt(merged, 0)
                && isConvexAt(merged, first.size() - 1)
                && new LinkedHashSet<>(merged).size() == merged.size()) {
            second.clear();
            first.clear();
            first.addAll(merged);
            claimEdges(first);
        }
    }

    private static List<Integer> allButLastFrom(List<Integer> polygon, int vertex) {
        List<Integer> run = new ArrayList<>();
        for (int i = polygon.indexOf(vertex); run.size() < polygon.size() - 1; i++) {
            run.add(polygon.get(i % polygon.size()));
        }
        return run;
    }

    private boolean isConvexAt(List<Integer> polygon, int corner) {
        Coordinate before = vertices.get(polygon.get((corner + polygon.size() - 1) % polygon.size()));
        Coordinate after = vertices.get(polygon.get((corner + 1) % polygon.size()));
        return Orientation.index(before, vertices.get(polygon.get(corner)), after) != Orientation.COUNTERCLOCKWISE;
    }
}
