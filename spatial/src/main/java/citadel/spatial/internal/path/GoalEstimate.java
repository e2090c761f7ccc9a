package citadel.spatial.internal.path;

import static citadel.spatial.internal.path.GateGraph.POSTS;

import java.util.Arrays;

/** A lower bound on the walk from any gate to one goal, by landmarks and the straight line. Not thread-safe. */
final class GoalEstimate {
    /** Weighted A*: overestimating by 5% saves much of the search, and makes routes only slightly longer. */
    private static final float WEIGHT = 1.05f;

    /** The goal's distance from each landmark, in steps. */
    private final long[] atGoal = new long[Landmarks.WORDS];

    private final CellWalk cellWalk = new CellWalk();
    private float[] remainders = new float[POSTS * 16];
    private float goalX;
    private float goalZ;

    /** The goal is a point of a polygon of the shared mesh. */
    void aim(PathGraph graph, int polygon, float x, float z) {
        goalX = x;
        goalZ = z;
        Arrays.fill(atGoal, PackedInts.ALL_MAX);
        GateCells cells = graph.cells();
        int firstExit = cells.firstExit(cells.cell(polygon));
        int exits = cells.exitLimit(cells.cell(polygon)) - firstExit;
        if (remainders.length < POSTS * exits) {
            remainders = new float[POSTS * exits];
        }
        for (int i = 0; i < exits; i++) {
            int exit = cells.exit(firstExit + i);
            int gate = exit >> 1;
            cellWalk.walk(graph.mesh(), cells, polygon, x, z, cells.polygonBefore(exit));
            for (int post = 0; post < POSTS; post++) {
                remainders[POSTS * i + post] = cellWalk.distanceTo(
                        graph.gates().x(gate, post), graph.gates().z(gate, post));
            }
            addApproach(graph.landmarks(), gate, remainder(i, 0), remainder(i, 1), remainder(i, 2));
        }
    }

    /** The goal's distances from the landmarks, in a new array. */
    long[] landmarkDistances() {
        return atGoal.clone();
    }

    /** A lower bound on the walk, in landmark steps, from a place on the goal's island with these distances. */
    int stepsFrom(long[] landmarkDistances) {
        long gaps = 0;
        for (int word = 0; word < Landmarks.WORDS; word++) {
            gaps = PackedInts.max(PackedInts.gap(atGoal[word], landmarkDistances[word]), gaps);
        }
        return PackedInts.greatest(gaps);
    }

    /** The walk to the goal from a post of one of its cell's exits, counted within the cell. */
    float remainder(int exit, int post) {
        return remainders[POSTS * exit + post];
    }

    /** Updates the goal's landmark distances from one gate of its cell, given the walks from its three posts. */
    private void addApproach(Landmarks landmarks, int gate, float first, float middle, float last) {
        long fromFirst = steps(first, landmarks);
        long fromMiddle = steps(middle, landmarks);
        long fromLast = steps(last, landmarks);
        for (int word = 0; word < Landmarks.WORDS; word++) {
            long atFirst = landmarks.atFirstEnd(gate, word);
            long atLast = landmarks.atLastEnd(gate, word);
            long byEnds = PackedInts.min(PackedInts.add(atFirst, fromFirst), PackedInts.add(atLast, fromLast));
            atGoal[word] = PackedInts.min(
                    PackedInts.min(atGoal[word], byEnds), PackedInts.add(PackedInts.mean(atFirst, atLast), fromMiddle));
        }
    }

    private static long steps(float distance, Landmarks landmarks) {
        return PackedInts.all(Math.min(PackedInts.MAX, (int) (distance / landmarks.step())));
    }

    /** The best total by way of any post of a gate, given the distances to them. */
    float total(GateGraph graph, Landmarks landmarks, int gate, float first, float middle, float last) {
        long fromFirst = 0;
        long fromLast = 0;
        for (int word = 0; word < Landmarks.WORDS; word++) {
            fromFirst = PackedInts.max(PackedInts.gap(atGoal[word], landmarks.atFirstEnd(gate, word)), fromFirst);
            fromLast = PackedInts.max(PackedInts.gap(atGoal[word], landmarks.atLastEnd(gate, word)), fromLast);
        }
        float firstBound = PackedInts.greatest(fromFirst) * landmarks.step();
        float lastBound = PackedInts.greatest(fromLast) * landmarks.step();
        return Math.min(
                first + WEIGHT * Math.max(firstBound, straight(graph, gate, 0)),
                Math.min(
                        middle + WEIGHT * Math.max((firstBound + lastBound) / 2, straight(graph, gate, 1)),
                        last + WEIGHT * Math.max(lastBound, straight(graph, gate, 2))));
    }

    private float straight(GateGraph graph, int gate, int post) {
        float dx = graph.x(gate, post) - goalX;
        float dz = graph.z(gate, post) - goalZ;
        return (float) Math.sqrt(dx * dx + dz * dz);
    }
}
