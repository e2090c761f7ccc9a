package citadel.spatial.internal.path;

import static citadel.spatial.internal.path.GateGraph.POSTS;

import citadel.map.MapException;
import citadel.spatial.internal.store.ArrayReader;
import citadel.spatial.internal.store.ArrayWriter;
import java.util.Arrays;

/**
 * Walking distances from a few far-apart gates of each island to both ends of every gate. By the triangle inequality
 * they bound the distance between any two places (Goldberg and Harrelson, 2005). Immutable.
 */
final class Landmarks {
    static final int COUNT = 32;
    /** The longs that hold one distance from each landmark. */
    static final int WORDS = COUNT / PackedInts.COUNT;

    /** The distances in steps: {@link #WORDS} longs for a gate's first end, and then as many for its last. */
    private final long[] distances;
    /** The unit of the stored distances, in navigation units. */
    private final float step;

    private Landmarks(long[] distances, float step) {
        this.distances = distances;
        this.step = step;
    }

    /** Places each landmark as far as possible from those before it on its island. */
    static Landmarks place(GateGraph graph, int[] gateIslands, int islandCount) {
        float[] nearest = new float[POSTS * graph.gateCount()];
        nearest = GateFlood.from(graph, farthest(nearest, gateIslands, islandCount));
        float radius = 1;
        for (float distance : nearest) {
            radius = Math.max(radius, distance);
        }
        float step = 2 * radius / PackedInts.MAX;
        long[] distances = new long[2 * WORDS * graph.gateCount()];
        for (int landmark = 0; landmark < COUNT; landmark++) {
            float[] measured = GateFlood.from(graph, farthest(nearest, gateIslands, islandCount));
            for (int end = 0; end < 2 * graph.gateCount(); end++) {
                long steps = Math.min(PackedInts.MAX, Math.round(measured[POSTS * (end / 2) + 2 * (end % 2)] / step));
                distances[WORDS * end + landmark / PackedInts.COUNT] |= steps << (16 * (landmark % PackedInts.COUNT));
            }
            for (int post = 0; post < measured.length; post++) {
                nearest[post] = landmark == 0 ? measured[post] : Math.min(nearest[post], measured[post]);
            }
        }
        return new Landmarks(distances, step);
    }

    /** Returns, for each island that has gates, the gate whose middle is farthest. */
    private static int[] farthest(float[] distances, int[] gateIslands, int islandCount) {
        int[] farthest = new int[islandCount];
        Arrays.fill(farthest, -1);
        for (int gate = 0; gate < gateIslands.length; gate++) {
            int best = farthest[gateIslands[gate]];
            if (best < 0 || distances[POSTS * gate + 1] > distances[POSTS * best + 1]) {
                farthest[gateIslands[gate]] = gate;
            }
        }
        return Arrays.stream(farthest).filter(gate -> gate >= 0).toArray();
    }

    static Landmarks read(ArrayReader in, GateGraph graph) throws MapException {
        float step = (float) in.number();
        long[] distances = in.longs();
        ArrayReader.require(step > 0 && distances.length == 2L * WORDS * graph.gateCount());
        return new Landmarks(distances, step);
    }

    void write(ArrayWriter out) {
        out.number(step);
        out.longs(distances);
    }

    float step() {
        return step;
    }

    long atFirstEnd(int gate, int word) {
        return distances[2 * WORDS * gate + word];
    }

    long atLastEnd(int gate, int word) {
        return distances[2 * WORDS * gate + WORDS + word];
    }
}
