package citadel.spatial.mesh;

import citadel.map.MapException;
import java.util.Arrays;

/**
 * Convex polygons joined edge to edge, as half-edges in flat arrays. Immutable.
 *
 * <p>A polygon's inside is to the left of its edges, so someone who leaves through an edge has its start on the right
 * and its end on the left. Polygons that only touch at a point do not share a vertex there.
 */
public final class PolygonMesh {
    /** The twin of an edge with nothing behind it. */
    public static final int WALL = -1;

    private final float[] vertices;
    private final int[] firstEdges;
    private final int[] edgeStarts;
    private final int[] twins;
    private final int[] edgePolygons;
    private final boolean[] onWall;

    /**
     * @param vertices x, y, z of each
     * @param firstEdges each polygon's first edge, then the number of edges
     */
    public PolygonMesh(float[] vertices, int[] firstEdges, int[] edgeStarts, int[] twins) {
        this.vertices = vertices;
        this.firstEdges = firstEdges;
        this.edgeStarts = edgeStarts;
        this.twins = twins;
        this.edgePolygons = new int[twins.length];
        this.onWall = new boolean[vertices.length / 3];
        for (int polygon = 0; polygon + 1 < firstEdges.length; polygon++) {
            Arrays.fill(edgePolygons, firstEdges[polygon], firstEdges[polygon + 1], polygon);
        }
        for (int edge = 0; edge < twins.length; edge++) {
            onWall[edgeStarts[edge]] |= twins[edge] == WALL;
        }
    }

    public static PolygonMesh read(ArrayReader in) throws MapException {
        float[] vertices = in.floats();
        int[] edgeStarts = in.ints(0, vertices.length / 3);
        int[] twins = in.ints(WALL, edgeStarts.length);
        int[] firstEdges = in.ints();
        ArrayReader.require(twins.length == edgeStarts.length);
        ArrayReader.requireOffsets(firstEdges, 3, twins.length);
        PolygonMesh mesh = new PolygonMesh(vertices, firstEdges, edgeStarts, twins);
        for (int edge = 0; edge < twins.length; edge++) {
            int twin = twins[edge];
            ArrayReader.require(twin == WALL || (twins[twin] == edge && mesh.start(twin) == mesh.end(edge)));
        }
        return mesh;
    }

    public void write(ArrayWriter out) {
        out.floats(vertices);
        out.ints(edgeStarts);
        out.ints(twins);
        out.ints(firstEdges);
    }

    public int polygonCount() {
        return firstEdges.length - 1;
    }

    public int edgeCount() {
        return twins.length;
    }

    public int vertexCount() {
        return onWall.length;
    }

    public float x(int vertex) {
        return vertices[3 * vertex];
    }

    public float y(int vertex) {
        return vertices[3 * vertex + 1];
    }

    public float z(int vertex) {
        return vertices[3 * vertex + 2];
    }

    /** Whether the vertex is on the outline. The others only join polygons, and no shortest path turns at one. */
    public boolean isOnWall(int vertex) {
        return onWall[vertex];
    }

    public int firstEdge(int polygon) {
        return firstEdges[polygon];
    }

    /** One past the polygon's last edge. */
    public int edgeLimit(int polygon) {
        return firstEdges[polygon + 1];
    }

    public int polygon(int edge) {
        return edgePolygons[edge];
    }

    /** The same edge as the neighbouring polygon has it, or {@link #WALL}. */
    public int twin(int edge) {
        return twins[edge];
    }

    public int next(int edge) {
        int polygon = edgePolygons[edge];
        return edge + 1 == firstEdges[polygon + 1] ? firstEdges[polygon] : edge + 1;
    }

    public int previous(int edge) {
        int polygon = edgePolygons[edge];
        return (edge == firstEdges[polygon] ? firstEdges[polygon + 1] : edge) - 1;
    }

    public int start(int edge) {
        return edgeStarts[edge];
    }

    public int end(int edge) {
        return edgeStarts[next(edge)];
    }

    /** Whether the polygon covers the point in plan, outline included. */
    public boolean contains(int polygon, double x, double z) {
        int from = edgeStarts[edgeLimit(polygon) - 1];
        boolean hasArea = false;
        for (int edge = firstEdge(polygon); edge < edgeLimit(polygon); edge++) {
            int to = edgeStarts[edge];
            double side = Plan.side(x(from), z(from), x(to), z(to), x, z);
            if (side < 0) {
                return false;
            }
            hasArea |= side > 0;
            from = to;
        }
        return hasArea;
    }

    /** Sets {@code result} to the point of the polygon that is closest in plan, at height 0. */
    public void closestInPlan(int polygon, double x, double z, MeshPoint result) {
        result.set(polygon, x, 0, z);
        if (contains(polygon, x, z)) {
            return;
        }
        double best = Double.POSITIVE_INFINITY;
        for (int edge = firstEdge(polygon); edge < edgeLimit(polygon); edge++) {
            int from = start(edge);
            int to = end(edge);
            double fraction = Plan.closestFraction(x(from), z(from), x(to), z(to), x, z);
            double closestX = Plan.lerp(x(from), x(to), fraction);
            double closestZ = Plan.lerp(z(from), z(to), fraction);
            double distance = Plan.distanceSquared(x, z, closestX, closestZ);
            if (distance < best) {
                best = distance;
                result.set(polygon, closestX, 0, closestZ);
            }
        }
    }

    /** The polygon's corners in plan, as x, z pairs. */
    public double[] outline(int polygon) {
        double[] outline = new double[2 * (edgeLimit(polygon) - firstEdge(polygon))];
        for (int i = 0; i < outline.length; i += 2) {
            int vertex = start(firstEdge(polygon) + i / 2);
            outline[i] = x(vertex);
            outline[i + 1] = z(vertex);
        }
        return outline;
    }
}
