package citadel.spatial.internal.bake;

import citadel.map.FloatList;
import citadel.map.IntList;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;

/** A copy of a mesh whose edges and polygons can be split. Any half-edge names its polygon. Not thread-safe. */
final class HalfEdges {
    private final FloatList vertices = new FloatList();
    private final IntList starts = new IntList();
    private final IntList nexts = new IntList();
    private final IntList twins = new IntList();

    /** The half-edges keep their numbers. */
    HalfEdges(PolygonMesh mesh) {
        for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
            vertices.add(mesh.x(vertex), mesh.y(vertex), mesh.z(vertex));
        }
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            add(mesh.start(edge), mesh.next(edge), mesh.twin(edge));
        }
    }

    private int add(int start, int next, int twin) {
        starts.add(start);
        nexts.add(next);
        twins.add(twin);
        return starts.size() - 1;
    }

    int next(int edge) {
        return nexts.get(edge);
    }

    int twin(int edge) {
        return twins.get(edge);
    }

    /** The x of the half-edge's start. */
    float x(int edge) {
        return vertices.get(3 * starts.get(edge));
    }

    float z(int edge) {
        return vertices.get(3 * starts.get(edge) + 2);
    }

    /** Positive if the point is on the inner side of the half-edge. */
    double side(int edge, double x, double z) {
        return Planar.side(x(edge), z(edge), x(next(edge)), z(next(edge)), x, z);
    }

    /** The half-edges of a polygon, from this one on. */
    int[] loop(int first) {
        IntList loop = new IntList();
        int edge = first;
        do {
            loop.add(edge);
            edge = next(edge);
        } while (edge != first);
        return loop.toArray();
    }

    /** Puts a vertex into an edge and its twin. Both keep their starts. Returns the half-edge that follows. */
    int splitEdge(int edge, float x, float y, float z) {
        int vertex = vertices.size() / 3;
        vertices.add(x, y, z);
        int twin = twin(edge);
        int rest = add(vertex, next(edge), twin);
        nexts.set(edge, rest);
        if (twin != PolygonMesh.WALL) {
            int restOfTwin = add(vertex, next(twin), edge);
            nexts.set(twin, restOfTwin);
            twins.set(edge, restOfTwin);
            twins.set(twin, rest);
        }
        return rest;
    }

    /** Joins the starts of two half-edges of a polygon. Afterwards each of them is in one of its two parts. */
    void splitPolygon(int first, int second) {
        int beforeFirst = previous(first);
        int beforeSecond = previous(second);
        int closesFirst = add(starts.get(second), first, starts.size() + 1);
        int closesSecond = add(starts.get(first), second, closesFirst);
        nexts.set(beforeSecond, closesFirst);
        nexts.set(beforeFirst, closesSecond);
    }

    private int previous(int edge) {
        int before = edge;
        while (next(before) != edge) {
            before = next(before);
        }
        return before;
    }

    /** Takes one half-edge of every polygon, in the order that the polygons are to have. */
    PolygonMesh build(IntList polygons) {
        int[] firstEdges = new int[polygons.size() + 1];
        int[] numbers = new int[starts.size()];
        int count = 0;
        for (int polygon = 0; polygon < polygons.size(); polygon++) {
            for (int edge : loop(polygons.get(polygon))) {
                numbers[edge] = count++;
            }
            firstEdges[polygon + 1] = count;
        }
        int[] newStarts = new int[count];
        int[] newTwins = new int[count];
        for (int edge = 0; edge < count; edge++) {
            newStarts[numbers[edge]] = starts.get(edge);
            newTwins[numbers[edge]] = twin(edge) == PolygonMesh.WALL ? PolygonMesh.WALL : numbers[twin(edge)];
        }
        return new PolygonMesh(vertices.toArray(), firstEdges, newStarts, newTwins);
    }
}
