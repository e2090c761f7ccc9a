package citadel.spatial.internal.bake;

import citadel.spatial.internal.mesh.Planar;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.Poly;

/**
 * Finds where polygons of neighbouring tiles meet, by Detour's rule: their edges overlap along the border and come within
 * two steps in height. Detour's own links round the overlap to 8 bits and drop narrow ones, so they are not used.
 */
final class BorderLinks {
    private static final int SIDE_EAST = 0;
    private static final int SIDE_NORTH = 2;
    private static final int OPPOSITE = 4;

    /** One side of a tile's polygon, from {@code low} to {@code high} along the border. */
    static final class Edge {
        final List<Link> links = new ArrayList<>(2);
        private final float low;
        private final float high;
        private final float lowY;
        private final float highY;

        private Edge(float[] vertices, int a, int b, int axis) {
            int from = vertices[a + axis] <= vertices[b + axis] ? a : b;
            int to = a + b - from;
            low = vertices[from + axis];
            high = vertices[to + axis];
            lowY = vertices[from + 1];
            highY = vertices[to + 1];
        }

        private double heightAt(float position) {
            return Planar.lerp(lowY, highY, (position - low) / (high - low));
        }

        private boolean isFree(Link wanted) {
            return links.stream().allMatch(link -> link.high <= wanted.low || link.low >= wanted.high);
        }
    }

    /** A stretch of border that two edges share. */
    static final class Link {
        final float low;
        final float high;
        final float lowY;
        final float highY;
        /** The first of the two half-edges that are made for this link, or -1 before that. */
        int firstHalf = -1;

        private final Edge near;
        private final Edge far;
        private final double heightGap;

        private Link(Edge near, Edge far) {
            this.near = near;
            this.far = far;
            low = Math.max(near.low, far.low);
            high = Math.min(near.high, far.high);
            lowY = near.low == low ? near.lowY : far.lowY;
            highY = near.high == high ? near.highY : far.highY;
            double lowGap = near.heightAt(low) - far.heightAt(low);
            double highGap = near.heightAt(high) - far.heightAt(high);
            heightGap = lowGap * highGap < 0 ? 0 : Math.min(Math.abs(lowGap), Math.abs(highGap));
        }
    }

    private record Side(int tileX, int tileZ, int side) {}

    private record Place(int tile, int polygon, int corner) {}

    private final Map<Place, Edge> edges = new HashMap<>();

    BorderLinks(List<MeshData> tiles) {
        Map<Side, List<Edge>> sides = new HashMap<>();
        for (int tile = 0; tile < tiles.size(); tile++) {
            MeshData data = tiles.get(tile);
            for (Poly polygon : data.polys) {
                for (int corner = 0; corner < polygon.vertCount; corner++) {
                    if (isOnBorder(polygon, corner)) {
                        int from = 3 * polygon.verts[corner];
                        int to = 3 * polygon.verts[(corner + 1) % polygon.vertCount];
                        Edge edge = new Edge(data.verts, from, to, axisAlong(polygon, corner));
                        edges.put(new Place(tile, polygon.index, corner), edge);
                        Side side = new Side(data.header.x, data.header.y, polygon.neis[corner] & 0xf);
                        sides.computeIfAbsent(side, key -> new ArrayList<>()).add(edge);
                    }
                }
            }
        }
        for (MeshData data : tiles) {
            int x = data.header.x;
            int z = data.header.y;
            float reach = 2 * data.header.walkableClimb;
            link(sides, new Side(x, z, SIDE_EAST), new Side(x + 1, z, SIDE_EAST + OPPOSITE), reach);
            link(sides, new Side(x, z, SIDE_NORTH), new Side(x, z + 1, SIDE_NORTH + OPPOSITE), reach);
        }
    }

    static boolean isOnBorder(Poly polygon, int corner) {
        return (polygon.neis[corner] & NavMesh.DT_EXT_LINK) != 0;
    }

    /** The coordinate that varies along a border edge: 0 for X, 2 for Z. */
    static int axisAlong(Poly polygon, int corner) {
        return (polygon.neis[corner] & 0xf) % OPPOSITE == SIDE_EAST ? 2 : 0;
    }

    /** The links of a border edge, which do not overlap, from low to high. */
    List<Link> of(int tile, Poly polygon, int corner) {
        Edge edge = edges.get(new Place(tile, polygon.index, corner));
        return edge == null ? List.of() : edge.links;
    }

    private static void link(Map<Side, List<Edge>> sides, Side nearSide, Side farSide, float reach) {
        List<Link> candidates = new ArrayList<>();
        List<Edge> farEdges = sides.getOrDefault(farSide, List.of());
        for (Edge near : sides.getOrDefault(nearSide, List.of())) {
            for (Edge far : farEdges) {
                if (Math.max(near.low, far.low) < Math.min(near.high, far.high)) {
                    candidates.add(new Link(near, far));
                }
            }
        }
        // An edge that could join two floors joins the one that is closer in height.
        candidates.sort(Comparator.comparingDouble(link -> link.heightGap));
        for (Link link : candidates) {
            if (link.heightGap <= reach && link.near.isFree(link) && link.far.isFree(link)) {
                for (Edge edge : List.of(link.near, link.far)) {
                    edge.links.add(link);
                    edge.links.sort(Comparator.comparingDouble(each -> each.low));
                }
            }
        }
    }
}
