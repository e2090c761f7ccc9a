package citadel.cook.solid.csg;

import citadel.map.MapException;

/**
 * Limits the time and memory of all the booleans in a level. It counts steps, so that the limit is the same on every
 * machine. Not thread-safe.
 */
public final class CsgWorkLimit {
    private static final long MAX_STEPS = 200_000_000;
    private static final int MAX_FACES = 500_000;

    private long steps;

    /** A step is about one test of a face against a box or a plane. */
    void spend(long count) throws MapException {
        steps += count;
        if (steps > MAX_STEPS) {
            throw new MapException("the booleans take more than the limit of 200 million steps;"
                    + " give round operands fewer sides and steps, or use several small booleans for one large one");
        }
    }

    static void checkFaces(int count) throws MapException {
        if (count > MAX_FACES) {
            throw new MapException("a boolean has more than the limit of 500,000 faces;"
                    + " give round operands fewer sides and steps");
        }
    }
}
