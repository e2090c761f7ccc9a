package citadel.spatial.internal.path;

import java.util.Arrays;

/** The best distances to the three posts of each gate or portal that a search has crossed. Not thread-safe. */
final class BestCrossings {
    /** A place is crossed again only by a route that shortens the trip to one of its posts by this share. */
    static final float LEAST_GAIN = 0.004f;

    /** Per place: the search that last crossed it, as a float, and the three distances. */
    private float[] crossed = new float[0];

    private float generation;

    void reset(int places) {
        reserve(places);
        if (++generation == 1 << 24) {
            Arrays.fill(crossed, 0);
            generation = 1;
        }
    }

    void reserve(int places) {
        if (crossed.length < 4 * places) {
            crossed = Arrays.copyOf(crossed, Math.max(4 * places, 2 * crossed.length));
        }
    }

    boolean gains(int place, float first, float middle, float last) {
        int at = 4 * place;
        return crossed[at] != generation
                || Math.min(first - crossed[at + 1], Math.min(middle - crossed[at + 2], last - crossed[at + 3])) < 0;
    }

    void record(int place, float first, float middle, float last) {
        int at = 4 * place;
        boolean again = crossed[at] == generation;
        crossed[at] = generation;
        crossed[at + 1] = again ? Math.min(first, crossed[at + 1]) : first;
        crossed[at + 2] = again ? Math.min(middle, crossed[at + 2]) : middle;
        crossed[at + 3] = again ? Math.min(last, crossed[at + 3]) : last;
    }
}
