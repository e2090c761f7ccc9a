package citadel.spatial.internal.path;

import static citadel.spatial.internal.path.GateGraph.POSTS;

import java.util.Arrays;

/** Dijkstra's algorithm (1959) on a {@link GateGraph}, a gate at a time. A gate is followed again if a post improves. */
final class GateFlood {
    /** In navigation units. A smaller gain is not passed on. */
    private static final float LEAST_GAIN = 0.01f;

    private GateFlood() {}

    /** Returns the distances from the middles of the source gates to every post. */
    static float[] from(GateGraph graph, int[] sources) {
        float[] distances = new float[POSTS * graph.gateCount()];
        Arrays.fill(distances, Float.POSITIVE_INFINITY);
        boolean[] waiting = new boolean[2 * graph.gateCount()];
        IntHeap heap = new IntHeap();
        for (int gate : sources) {
            float halfWidth =
                    (float) Math.hypot(graph.x(gate, 0) - graph.x(gate, 1), graph.z(gate, 0) - graph.z(gate, 1));
            distances[POSTS * gate] = halfWidth;
            distances[POSTS * gate + 1] = 0;
            distances[POSTS * gate + 2] = halfWidth;
            for (int exit = 2 * gate; exit < 2 * gate + 2; exit++) {
                waiting[exit] = true;
                heap.add(exit, 0);
            }
        }
        while (!heap.isEmpty()) {
            int exit = heap.poll();
            if (!waiting[exit]) {
                continue;
            }
            waiting[exit] = false;
            int from = POSTS * (exit >> 1);
            for (int link = graph.firstLink(exit); link < graph.linkLimit(exit); link += GateGraph.LINK_FLOATS) {
                int next = graph.target(link);
                int to = POSTS * (next >> 1);
                float gain = 0;
                for (int post = 0; post < POSTS; post++) {
                    float distance =
                            graph.extend(link, post, distances[from], distances[from + 1], distances[from + 2]);
                    gain = Math.max(gain, distances[to + post] - distance);
                    distances[to + post] = Math.min(distances[to + post], distance);
                }
                if (gain > LEAST_GAIN) {
                    waiting[next] = true;
                    heap.add(next, distances[to + 1]);
                }
            }
        }
        return distances;
    }
}
