package citadel.map;

/** Collects vertices and triangles, and stops at the limits of {@link TriangleMesh}. Not thread-safe. */
public final class MeshBuilder {
    private final FloatList coordinates = new FloatList();
    private final IntList indices = new IntList();

    /** Adds a vertex and returns its index. */
    public int vertex(double x, double y, double z) throws MapException {
        TriangleMesh.checkCounts(vertexCount() + 1L, 0);
        coordinates.add((float) x, (float) y, (float) z);
        return vertexCount() - 1;
    }

    public void triangle(int a, int b, int c) throws MapException {
        TriangleMesh.checkCounts(0, triangleCount() + 1L);
        indices.add(a, b, c);
    }

    /** Adds a flat convex quadrilateral, given in order round its edge. */
    public void quad(int a, int b, int c, int d) throws MapException {
        triangle(a, b, c);
        triangle(a, c, d);
    }

    public Vec3 position(int vertex) {
        return new Vec3(coordinates.get(3 * vertex), coordinates.get(3 * vertex + 1), coordinates.get(3 * vertex + 2));
    }

    public int vertexCount() {
        return coordinates.size() / 3;
    }

    public int triangleCount() {
        return indices.size() / 3;
    }

    public TriangleMesh build() throws MapException {
        return TriangleMesh.of(coordinates.toArray(), indices.toArray());
    }
}
