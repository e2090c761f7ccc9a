package citadel.spatial.mesh;

import citadel.map.MapException;

/** The height of the ground within each polygon, as Recast's detail triangles. A polygon with none is level. */
public final class Heights {
    private final PolygonMesh mesh;
    private final float[] points;
    private final int[] triangles;
    private final int[] firstTriangles;

    /**
     * @param points x, y, z of each
     * @param triangles three point indices each
     * @param firstTriangles each polygon's first triangle, then the number of triangles
     */
    public Heights(PolygonMesh mesh, float[] points, int[] triangles, int[] firstTriangles) {
        this.mesh = mesh;
        this.points = points;
        this.triangles = triangles;
        this.firstTriangles = firstTriangles;
    }

    public static Heights read(ArrayReader in, PolygonMesh mesh) throws MapException {
        float[] points = in.floats();
        int[] triangles = in.ints(0, points.length / 3);
        int[] firstTriangles = in.ints();
        ArrayReader.require(firstTriangles.length == mesh.polygonCount() + 1);
        ArrayReader.requireOffsets(firstTriangles, 0, triangles.length / 3);
        return new Heights(mesh, points, triangles, firstTriangles);
    }

    public void write(ArrayWriter out) {
        out.floats(points);
        out.ints(triangles);
        out.ints(firstTriangles);
    }

    /** The height at a point of the polygon. A point that rounding has put just outside takes the nearest triangle. */
    public double at(int polygon, double x, double z) {
        double height = mesh.y(mesh.start(mesh.firstEdge(polygon)));
        double bestMargin = Double.NEGATIVE_INFINITY;
        for (int i = 3 * firstTriangles[polygon]; i < 3 * firstTriangles[polygon + 1] && bestMargin < 0; i += 3) {
            int a = 3 * triangles[i];
            int b = 3 * triangles[i + 1];
            int c = 3 * triangles[i + 2];
            double area = Plan.side(points[a], points[a + 2], points[b], points[b + 2], points[c], points[c + 2]);
            double weightB = Plan.side(points[c], points[c + 2], points[a], points[a + 2], x, z) / area;
            double weightC = Plan.side(points[a], points[a + 2], points[b], points[b + 2], x, z) / area;
            double margin = Math.min(1 - weightB - weightC, Math.min(weightB, weightC));
            if (margin > bestMargin) {
                bestMargin = margin;
                weightB = Math.max(0, Math.min(1, weightB));
                weightC = Math.max(0, Math.min(1 - weightB, weightC));
                height = points[a + 1]
                        + weightB * (points[b + 1] - points[a + 1])
                        + weightC * (points[c + 1] - points[a + 1]);
            }
        }
        return height;
    }

    /** Receives one point of the ground. */
    public interface PointVisitor {
        void visit(float x, float y, float z);
    }

    /** Visits the polygon's corners and its detail points, some more than once. */
    public void forEachPoint(int polygon, PointVisitor visitor) {
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
            int vertex = mesh.start(edge);
            visitor.visit(mesh.x(vertex), mesh.y(vertex), mesh.z(vertex));
        }
        for (int i = 3 * firstTriangles[polygon]; i < 3 * firstTriangles[polygon + 1]; i++) {
            int point = 3 * triangles[i];
            visitor.visit(points[point], points[point + 1], points[point + 2]);
        }
    }

    /** The thickness of a slab, tilted as the polygon is, that holds all its ground. 0 for any plane. */
    public double unevenness(int polygon) {
        if (firstTriangles[polygon] == firstTriangles[polygon + 1]) {
            return 0;
        }
        // Newell's method gives the normal of a polygon that need not be flat.
        double normalX = 0;
        double normalY = 0;
        double normalZ = 0;
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
            int a = mesh.start(edge);
            int b = mesh.end(edge);
            normalX += ((double) mesh.y(a) - mesh.y(b)) * ((double) mesh.z(a) + mesh.z(b));
            normalY += ((double) mesh.z(a) - mesh.z(b)) * ((double) mesh.x(a) + mesh.x(b));
            normalZ += ((double) mesh.x(a) - mesh.x(b)) * ((double) mesh.y(a) + mesh.y(b));
        }
        double fallX = normalY == 0 ? 0 : normalX / normalY;
        double fallZ = normalY == 0 ? 0 : normalZ / normalY;
        double[] range = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
        forEachPoint(polygon, (x, y, z) -> {
            double level = y + fallX * x + fallZ * z;
            range[0] = Math.min(range[0], level);
            range[1] = Math.max(range[1], level);
        });
        return range[1] - range[0];
    }
}
