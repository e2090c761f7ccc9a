package citadel.spatial.internal.cut;

import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What obstacles leave of one polygon of the shared mesh: convex pieces, joined edge to edge. Each line of an
 * obstacle's outline splits off what lies beyond it, as in a binary space partition (Naylor, Amanatides and Thibault,
 * 1990), and what is left inside all the lines is dropped.
 */
final class CutPieces {
    static final int INNER = -1;

    static final class Corner {
        final float x;
        final float z;

        /** The edge of the shared mesh that it lies on, or {@link #INNER}. */
        final int side;

        final int mark;

        /** Its number in the cut mesh, which {@link Patcher} sets while it copies the pieces. */
        int number;

        Corner(float x, float z, int side, int mark) {
            this.x = x;
            this.z = z;
            this.side = side;
            this.mark = mark;
        }
    }

    static final class Edge {
        final Corner start;

        /** The edge of the shared mesh that this is a part of, or {@link #INNER}. */
        final int side;

        /** The mark on {@code side} at which it ends. */
        int toMark;

        Edge next = this;

        /** Null on the polygon's outline, and beside an obstacle. */
        @Nullable
        Edge twin;

        /** Its number in the cut mesh, which {@link Patcher} sets while it copies the pieces. */
        int number;

        Edge(Corner start, int side, int toMark) {
            this.start = start;
            this.side = side;
            this.toMark = toMark;
        }

        void pairWith(Edge other) {
            twin = other;
            other.twin = this;
        }
    }

    /** A ring of edges, and its box. */
    static final class Piece {
        final Edge first;
        private float minX = Float.POSITIVE_INFINITY;
        private float minZ = Float.POSITIVE_INFINITY;
        private float maxX = Float.NEGATIVE_INFINITY;
        private float maxZ = Float.NEGATIVE_INFINITY;

        Piece(Edge first) {
            this.first = first;
            for (Edge edge : ring(first)) {
                minX = Math.min(minX, edge.start.x);
                minZ = Math.min(minZ, edge.start.z);
                maxX = Math.max(maxX, edge.start.x);
                maxZ = Math.max(maxZ, edge.start.z);
            }
        }

        private boolean meets(ObstacleOutline footprint, double depth) {
            if (minX > footprint.maxX || maxX < footprint.minX || minZ > footprint.maxZ || maxZ < footprint.minZ) {
                return false;
            }
            List<Edge> edges = ring(first);
            double[] outline = new double[2 * edges.size()];
            for (int i = 0; i < edges.size(); i++) {
                outline[2 * i] = edges.get(i).start.x;
                outline[2 * i + 1] = edges.get(i).start.z;
            }
            return footprint.overlap(outline, depth).length > 0;
        }
    }

    private final EdgeSteps sides;
    private List<Piece> pieces;

    /** Starts with the whole polygon as one piece. */
    CutPieces(EdgeSteps sides, int polygon) {
        this.sides = sides;
        PolygonMesh mesh = sides.mesh();
        List<Edge> edges = new ArrayList<>();
        for (int side = mesh.firstEdge(polygon); side < mesh.edgeLimit(polygon); side++) {
            Corner corner = new Corner(mesh.x(mesh.start(side)), mesh.z(mesh.start(side)), side, 0);
            edges.add(new Edge(corner, side, sides.steps(side)));
        }
        for (int i = 0; i < edges.size(); i++) {
            edges.get(i).next = edges.get((i + 1) % edges.size());
        }
        pieces = List.of(new Piece(edges.get(0)));
    }

    List<Piece> all() {
        return pieces;
    }

    static List<Edge> ring(Edge first) {
        List<Edge> edges = new ArrayList<>();
        Edge edge = first;
        do {
            edges.add(edge);
            edge = edge.next;
        } while (edge != first);
        return edges;
    }

    void subtract(ObstacleOutline footprint) {
        List<Piece> left = new ArrayList<>(pieces.size() + footprint.lineCount());
        for (Piece piece : pieces) {
            if (piece.meets(footprint, sides.grain())) {
                carve(piece.first, footprint, left);
            } else {
                left.add(piece);
            }
        }
        pieces = left;
    }

    private void carve(Edge rest, ObstacleOutline footprint, List<Piece> left) {
        for (int line = 0; line < footprint.lineCount(); line++) {
            Edge deepest = rest;
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            Edge edge = rest;
            do {
                double beyond = footprint.beyond(line, edge.start.x, edge.start.z);
                deepest = beyond < least ? edge : deepest;
                least = Math.min(least, beyond);
                most = Math.max(most, beyond);
                edge = edge.next;
            } while (edge != rest);
            if (most > sides.grain()) {
                if (least >= -sides.grain()) {
                    left.add(new Piece(rest));
                    return;
                }
                left.add(new Piece(splitOff(deepest, footprint, line)));
                rest = deepest;
            }
        }
        for (Edge edge : ring(rest)) {
            if (edge.twin != null) {
                edge.twin.twin = null;
            }
        }
    }

    /** Divides a ring along a line. The deepest corner stays with the inner part; an edge of the outer is returned. */
    private Edge splitOff(Edge deepest, ObstacleOutline footprint, int line) {
        double grain = sides.grain();
        Edge outward = deepest;
        while (beyond(outward.next, footprint, line) < -grain) {
            outward = outward.next;
        }
        if (beyond(outward.next, footprint, line) > grain) {
            divide(outward, footprint, line);
        }
        Edge inward = outward.next;
        for (Edge edge = inward; edge != deepest; edge = edge.next) {
            inward = beyond(edge, footprint, line) > grain ? edge : inward;
        }
        while (Math.abs(beyond(inward.next, footprint, line)) <= grain
                && beyond(inward.next.next, footprint, line) >= -grain) {
            inward = inward.next;
        }
        if (beyond(inward.next, footprint, line) < -grain) {
            divide(inward, footprint, line);
        }
        // The outward edge now ends on the line, and so does the inward one.
        Edge inner = new Edge(outward.next.start, INNER, 0);
        Edge outer = new Edge(inward.next.start, INNER, 0);
        inner.pairWith(outer);
        inner.next = inward.next;
        outer.next = outward.next;
        outward.next = inner;
        inward.next = outer;
        return outer;
    }

    private static double beyond(Edge edge, ObstacleOutline footprint, int line) {
        return footprint.beyond(line, edge.start.x, edge.start.z);
    }

    /** Ends an edge where it crosses a line, and does the same for its twin. */
    private void divide(Edge edge, ObstacleOutline footprint, int line) {
        double before = beyond(edge, footprint, line);
        double fraction = before / (before - beyond(edge.next, footprint, line));
        if (edge.side != INNER) {
            int mark = (int) Math.round(Planar.lerp(edge.start.mark, edge.toMark, fraction));
            Corner corner = new Corner(sides.x(edge.side, mark), sides.z(edge.side, mark), edge.side, mark);
            insertAfter(edge, new Edge(corner, edge.side, edge.toMark));
            edge.toMark = mark;
            return;
        }
        Corner end = edge.next.start;
        Corner corner = new Corner(
                (float) Planar.lerp(edge.start.x, end.x, fraction),
                (float) Planar.lerp(edge.start.z, end.z, fraction),
                INNER,
                0);
        insertAfter(edge, new Edge(corner, INNER, 0));
        Edge twin = edge.twin;
        if (twin != null) {
            insertAfter(twin, new Edge(corner, INNER, 0));
            edge.pairWith(twin.next);
            twin.pairWith(edge.next);
        }
    }

    private static void insertAfter(Edge edge, Edge added) {
        added.next = edge.next;
        edge.next = added;
    }
}
