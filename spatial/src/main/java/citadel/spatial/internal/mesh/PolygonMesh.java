package citadel.spatial.internal.mesh;

import citadel.map.MapException;
import citadel.spatial.internal.store.ArrayReader;
import citadel.spatial.internal.store.ArrayWriter;
import java.util.stream.IntStream;

/**
 * Convex polygons joined edge to edge, as half-edges in flat arrays. It is immutable, except for a room's cut copy.
 *
 * <p>A polygon's inside is to the left of its edges. A walker who leaves through an edge therefore has the edge's start
 * on the right and its end on the left. Polygons that only touch at a point do not share a vertex there.
 */
public class PolygonMesh {
    /** The twin of an edge with nothing behind it. */
    public static final int WALL = -1;

    private final float[] vertices;
    private final int[] firstEdges;
    /** The start, end, twin and polygon of each half-edge, side by side so that they share a cache line. */
    private final int[] edges;

    private final boolean[] onWall;

    /**
     * @param vertices x, y, z of each
     * @param firstEdges each polygon's first edge, then the number of edges
     */
    public PolygonMesh(float[] vertices, int[] firstEdges, int[] edgeStarts, int[] twins) {
        this.vertices = vertices;
        this.firstEdges = firstEdges;
        this.edges = new int[4 * twins.length];
        this.onWall = new boolean[vertices.length / 3];
        for (int polygon = 0; polygon + 1 < firstEdges.length; polygon++) {
            for (int edge = firstEdges[polygon]; edge < firstEdges[polygon + 1]; edge++) {
                edges[4 * edge] = edgeStarts[edge];
                edges[4 * edge + 1] = edgeStarts[edge + 1 < firstEdges[polygon + 1] ? edge + 1 : firstEdges[polygon]];
                edges[4 * edge + 2] = twins[edge];
                edges[4 * edge + 3] = polygon;
                onWall[edgeStarts[edge]] |= twins[edge] == WALL;
            }
        }
    }

    /** Shares another mesh's arrays. */
    protected PolygonMesh(PolygonMesh shared) {
        this.vertices = shared.vertices;
        this.firstEdges = shared.firstEdges;
        this.edges = shared.edges;
        this.onWall = shared.onWall;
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
            ArrayReader.require(
                    twin == WALL || (twin != edge && twins[twin] == edge && mesh.start(twin) == mesh.end(edge)));
        }
        return mesh;
    }

    public void write(ArrayWriter out) {
        out.floats(vertices);
        out.ints(IntStream.range(0, edgeCount()).map(this::start).toArray());
        out.ints(IntStream.range(0, edgeCount()).map(this::twin).toArray());
        out.ints(firstEdges);
    }

    public int polygonCount() {
        return firstEdges.length - 1;
    }

    public int edgeCount() {
        return edges.length / 4;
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
        return edges[4 * edge + 3];
    }

    /** The same edge as the neighbouring polygon has it, or {@link #WALL}. */
    public int twin(int edge) {
        return edges[4 * edge + 2];
    }

    public int next(int edge) {
        int polygon = polygon(edge);
        return edge + 1 == edgeLimit(polygon) ? firstEdge(polygon) : edge + 1;
    }

    public int previous(int edge) {
        int polygon = polygon(edge);
        return (edge == firstEdge(polygon) ? edgeLimit(polygon) : edge) - 1;
    }

    public int start(int edge) {
        return edges[4 * edge];
    }

    public int end(int edge) {
        return edges[4 * edge + 1];
    }

    /** The baked polygon that this one is, or was cut from. Heights and surfaces go by that number. */
    public int origin(int polygon) {
        return polygon;
    }

    /** The first of the polygons that replace a baked one. Under an obstacle there may be none. */
    public int firstPiece(int origin) {
        return origin;
    }

    public int pieceLimit(int origin) {
        return origin + 1;
    }

    /** The piece that holds a point of a baked polygon, or -1 if an obstacle covers the point. */
    public int pieceAt(int origin, double x, double z) {
        return origin;
    }

    /** Whether the polygon covers the point in plan, outline included. */
    public boolean contains(int polygon, double x, double z) {
        int from = start(edgeLimit(polygon) - 1);
        boolean hasArea = false;
        for (int edge = firstEdge(polygon); edge < edgeLimit(polygon); edge++) {
            int to = start(edge);
            double side = Planar.side(x(from), z(from), x(to), z(to), x, z);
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
            double fraction = Planar.closestFraction(x(from), z(from), x(to), z(to), x, z);
            double closestX = Planar.lerp(x(from), x(to), fraction);
            double closestZ = Planar.lerp(z(from), z(to), fraction);
            double distance = Planar.distanceSquared(x, z, closestX, closestZ);
            if (distance < best) {
                best = distance;
                result.set(polygon, closestX, 0, closestZ);
            }
        }
    }

    /** The length of a half-edge in plan. */
    public double length(int edge) {
        int a = start(edge);
        int b = end(edge);
        return Planar.distance(x(a), z(a), x(b), z(b));
    }

    public double distanceToEdge(int edge, double x, double z) {
        int a = start(edge);
        int b = end(edge);
        return Math.sqrt(Planar.toSegmentSquared(x(a), z(a), x(b), z(b), x, z));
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
