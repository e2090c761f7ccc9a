package citadel.spatial.path;

import java.util.Arrays;

/** Bounds the walk from any gate to one goal, by the landmarks and the straight line. Scratch space for one thread. */
final class GoalEstimate {
    /** Trusting the estimate a little more than it deserves saves much of the search, for a little length. */
    private static final float WEIGHT = 1.05f;

    /** The goal's distance from each landmark, in steps. */
    private final long[] atGoal = new long[Landmarks.WORDS];

    private float goalX;
    private float goalZ;

    void aim(float x, float z) {
        goalX = x;
        goalZ = z;
        Arrays.fill(atGoal, Lanes.ALL_MAX);
    }

    /** Takes in one gate of the goal's cell, with the walks from its three posts to the goal. */
    void addApproach(Landmarks landmarks, int gate, float first, float middle, float last) {
        long fromFirst = steps(first, landmarks);
        long fromMiddle = steps(middle, landmarks);
        long fromLast = steps(last, landmarks);
        for (int word = 0; word < Landmarks.WORDS; word++) {
            long atFirst = landmarks.atFirstEnd(gate, word);
            long atLast = landmarks.atLastEnd(gate, word);
            long byEnds = Lanes.min(Lanes.add(atFirst, fromFirst), Lanes.add(atLast, fromLast));
            atGoal[word] =
                    Lanes.min(Lanes.min(atGoal[word], byEnds), Lanes.add(Lanes.mean(atFirst, atLast), fromMiddle));
        }
    }

    private static long steps(float distance, Landmarks landmarks) {
        return Lanes.all(Math.min(Lanes.MAX, (int) (distance / landmarks.step())));
    }

    /** The best total by way of any post of a gate, given the distances to them. */
    float total(GateGraph graph, Landmarks landmarks, int gate, float first, float middle, float last) {
        long fromFirst = 0;
        long fromLast = 0;
        for (int word = 0; word < Landmarks.WORDS; word++) {
            fromFirst = Lanes.max(Lanes.gap(atGoal[word], landmarks.atFirstEnd(gate, word)), fromFirst);
            fromLast = Lanes.max(Lanes.gap(atGoal[word], landmarks.atLastEnd(gate, word)), fromLast);
        }
        float firstBound = Lanes.greatest(fromFirst) * landmarks.step();
        float lastBound = Lanes.greatest(fromLast) * landmarks.step();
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
