package citadel.console.api;

import citadel.map.FloatList;
import citadel.map.GameMap;
import citadel.map.IntList;
import citadel.map.Vec3;
import citadel.spatial.WalkableArea;
import java.util.List;
import java.util.Map;

/** A navmesh as glTF: its triangles, with each one's island and cost, and the outlines of its polygons. */
final class NavmeshGlb {
    /** On a hill a polygon's corners do not describe it, so it is halved up to this many times to follow the ground. */
    private static final int MAX_HALVINGS = 6;

    private record Vertex(int index, Vec3 point) {}

    private static final class Mesh {
        final FloatList positions = new FloatList();
        final IntList indices = new IntList();

        Vertex vertex(Vec3 point) {
            positions.add((float) point.x());
            positions.add((float) point.y());
            positions.add((float) point.z());
            return new Vertex(vertexCount() - 1, point);
        }

        int vertexCount() {
            return positions.size() / 3;
        }

        void join(Vertex... vertices) {
            for (Vertex vertex : vertices) {
                indices.add(vertex.index);
            }
        }
    }

    private final WalkableArea area;
    /** In map units: how far a triangle may be from the ground. */
    private final double tolerance;

    private final Mesh faces = new Mesh();
    private final Mesh lines = new Mesh();

    private NavmeshGlb(WalkableArea area, double tolerance) {
        this.area = area;
        this.tolerance = tolerance;
    }

    /** @param map as the navmesh's agent has it */
    static byte[] of(GameMap map, WalkableArea area) {
        return new NavmeshGlb(area, map.agentOrDefault().height() / 12).write(map);
    }

    private byte[] write(GameMap map) {
        FloatList islands = new FloatList();
        FloatList costs = new FloatList();
        for (int polygon = 0; polygon < area.polygonCount(); polygon++) {
            add(polygon);
            int surface = area.surfaceOf(polygon);
            double cost = surface == 0
                    ? 1
                    : map.surfaceCosts().getOrDefault(map.surfaces().names().get(surface - 1), 1.0);
            while (islands.size() < faces.vertexCount()) {
                islands.add((float) area.islandOf(polygon));
                costs.add((float) cost);
            }
        }
        Glb glb = new Glb(map.requireFrame());
        if (area.polygonCount() > 0) {
            Map<String, float[]> scalars = Map.of("_ISLAND", islands.toArray(), "_COST", costs.toArray());
            glb.add("navmesh", "", Glb.TRIANGLES, faces.positions.toArray(), faces.indices.toArray(), scalars);
            glb.add("outlines", "", Glb.LINES, lines.positions.toArray(), lines.indices.toArray(), Map.of());
        }
        return glb.toBytes();
    }

    private void add(int polygon) {
        List<Vec3> points = area.corners(polygon);
        List<Vertex> corners = points.stream().map(faces::vertex).toList();
        for (int i = 2; i < corners.size(); i++) {
            triangle(polygon, corners.get(0), corners.get(i - 1), corners.get(i), MAX_HALVINGS);
        }
        List<Vertex> ends = points.stream().map(lines::vertex).toList();
        for (int i = 0; i < ends.size(); i++) {
            line(polygon, ends.get(i), ends.get((i + 1) % ends.size()), MAX_HALVINGS / 2);
        }
    }

    private void triangle(int polygon, Vertex a, Vertex b, Vertex c, int halvings) {
        if (halvings == 0 || !(strays(polygon, a, b) || strays(polygon, b, c) || strays(polygon, c, a))) {
            faces.join(a, b, c);
        } else if (span(a, b) < Math.max(span(b, c), span(c, a))) {
            triangle(polygon, b, c, a, halvings);
        } else {
            Vertex middle = faces.vertex(area.groundAt(polygon, middle(a, b)));
            triangle(polygon, a, middle, c, halvings - 1);
            triangle(polygon, middle, b, c, halvings - 1);
        }
    }

    private void line(int polygon, Vertex a, Vertex b, int halvings) {
        if (halvings == 0 || !strays(polygon, a, b)) {
            lines.join(a, b);
        } else {
            Vertex middle = lines.vertex(area.groundAt(polygon, middle(a, b)));
            line(polygon, a, middle, halvings - 1);
            line(polygon, middle, b, halvings - 1);
        }
    }

    private boolean strays(int polygon, Vertex a, Vertex b) {
        Vec3 middle = middle(a, b);
        return area.groundAt(polygon, middle).distanceTo(middle) > tolerance;
    }

    private static double span(Vertex a, Vertex b) {
        return a.point.distanceTo(b.point);
    }

    private static Vec3 middle(Vertex a, Vertex b) {
        return a.point.plus(b.point).times(0.5);
    }
}
