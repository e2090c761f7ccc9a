package citadel.cook.solid;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures meshes that should be closed, by their triangles alone. */
public final class Closed {
    /** Places nearer than this are one, in map units. */
    private static final double NEAR = 2e-5;

    private Closed() {}

    /** Negative if the mesh is inside out. */
    public static double volume(TriangleMesh mesh) {
        return triangles(mesh).stream()
                .mapToDouble(t -> t[0].dot(t[1].cross(t[2])) / 6)
                .sum();
    }

    /** Every stretch of an edge is run as often one way as the other. A corner may lie on another face's edge. */
    public static void assertWatertight(TriangleMesh mesh) {
        assertThat(mesh.triangleCount()).isPositive();
        Map<List<Vec3>, Integer> edges = new HashMap<>();
        triangles(mesh).forEach(t -> {
            for (int i = 0; i < 3; i++) {
                run(edges, t[i], t[(i + 1) % 3]);
            }
        });
        List<Vec3> places = new ArrayList<>();
        edges.keySet().forEach(edge -> edge.forEach(end -> place(places, end)));
        Map<List<Vec3>, Integer> stretches = new HashMap<>();
        edges.forEach((edge, times) -> {
            List<Vec3> stops = stops(places, place(places, edge.get(0)), place(places, edge.get(1)));
            for (int i = 0; i < times * (stops.size() - 1); i++) {
                run(stretches, stops.get(i / times), stops.get(i / times + 1));
            }
        });
        assertThat(stretches.keySet()).as("open edges").isEmpty();
    }

    /** How many times the mesh wraps a point: 1 inside and 0 outside, by the sum of its solid angles. */
    public static double winding(TriangleMesh mesh, Vec3 point) {
        double angle = 0;
        for (Vec3[] t : triangles(mesh)) {
            Vec3 a = t[0].minus(point);
            Vec3 b = t[1].minus(point);
            Vec3 c = t[2].minus(point);
            double below = a.length() * b.length() * c.length()
                    + a.dot(b) * c.length()
                    + b.dot(c) * a.length()
                    + c.dot(a) * b.length();
            angle += 2 * Math.atan2(a.dot(b.cross(c)), below);
        }
        return angle / (4 * Math.PI);
    }

    public static List<Vec3[]> triangles(TriangleMesh mesh) {
        float[] xyz = mesh.coordinates();
        int[] indices = mesh.indices();
        List<Vec3[]> triangles = new ArrayList<>();
        for (int i = 0; i < indices.length; i += 3) {
            Vec3[] corners = new Vec3[3];
            for (int k = 0; k < 3; k++) {
                int at = 3 * indices[i + k];
                corners[k] = new Vec3(xyz[at] + 0f, xyz[at + 1] + 0f, xyz[at + 2] + 0f);
            }
            triangles.add(corners);
        }
        return triangles;
    }

    private static void run(Map<List<Vec3>, Integer> open, Vec3 from, Vec3 to) {
        if (open.containsKey(List.of(to, from))) {
            open.computeIfPresent(List.of(to, from), (edge, times) -> times == 1 ? null : times - 1);
        } else if (!from.equals(to)) {
            open.merge(List.of(from, to), 1, Integer::sum);
        }
    }

    private static Vec3 place(List<Vec3> places, Vec3 point) {
        for (Vec3 known : places) {
            if (known.minus(point).length() < NEAR) {
                return known;
            }
        }
        places.add(point);
        return point;
    }

    private static List<Vec3> stops(List<Vec3> places, Vec3 from, Vec3 to) {
        Vec3 way = to.minus(from);
        return places.stream()
                .filter(p -> p.minus(from).dot(way) >= 0 && p.minus(to).dot(way) <= 0)
                .filter(p -> p.minus(from).cross(way).length() < NEAR * way.length())
                .sorted(Comparator.comparingDouble(p -> p.minus(from).dot(way)))
                .toList();
    }
}
