package citadel.spatial.path;

import citadel.map.MapException;
import citadel.spatial.mesh.ArrayReader;
import citadel.spatial.mesh.ArrayWriter;
import citadel.spatial.mesh.Islands;
import citadel.spatial.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * Walking distances from a few far-apart places on each island to every vertex. By the triangle inequality they bound
 * the distance between any two places (Goldberg and Harrelson, 2005), and still do when ground is blocked. Immutable.
 */
public final class Landmarks {
    static final int COUNT = 16;

    /** {@link #COUNT} distances a vertex, in steps. */
    private final char[] distances;
    /** In navigation units. */
    private final float step;

    private Landmarks(char[] distances, float step) {
        this.distances = distances;
        this.step = step;
    }

    /** Places each landmark as far as possible from those before it. */
    public static Landmarks place(PolygonMesh mesh) {
        Islands islands = new Islands(mesh);
        DistanceField field = new DistanceField(mesh);
        float[] nearest = field.from(farthestEdges(mesh, islands, new float[mesh.vertexCount()]));
        float radius = 1;
        for (float distance : nearest) {
            radius = Math.max(radius, distance);
        }
        float step = 2 * radius / Character.MAX_VALUE;
        char[] distances = new char[COUNT * mesh.vertexCount()];
        for (int landmark = 0; landmark < COUNT; landmark++) {
            float[] measured = field.from(farthestEdges(mesh, islands, nearest));
            for (int vertex = 0; vertex < measured.length; vertex++) {
                distances[COUNT * vertex + landmark] =
                        (char) Math.min(Character.MAX_VALUE, Math.round(measured[vertex] / step));
                nearest[vertex] = landmark == 0 ? measured[vertex] : Math.min(nearest[vertex], measured[vertex]);
            }
        }
        return new Landmarks(distances, step);
    }

    private static int[] farthestEdges(PolygonMesh mesh, Islands islands, float[] distances) {
        int[] farthest = new int[islands.count()];
        Arrays.fill(farthest, -1);
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            int island = islands.of(mesh.polygon(edge));
            if (farthest[island] < 0 || distances[mesh.start(edge)] > distances[mesh.start(farthest[island])]) {
                farthest[island] = edge;
            }
        }
        return farthest;
    }

    public static Landmarks read(ArrayReader in, PolygonMesh mesh) throws MapException {
        float step = (float) in.number();
        char[] distances = in.chars();
        ArrayReader.require(step > 0 && distances.length == (long) COUNT * mesh.vertexCount());
        return new Landmarks(distances, step);
    }

    public void write(ArrayWriter out) {
        out.number(step);
        out.chars(distances);
    }

    float step() {
        return step;
    }

    /** In steps. */
    int distance(int vertex, int landmark) {
        return distances[COUNT * vertex + landmark];
    }
}
