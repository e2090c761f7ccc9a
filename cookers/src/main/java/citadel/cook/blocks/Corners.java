package citadel.cook.blocks;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Numbers a set of lattice points, and finds those that lie on an edge. Not thread-safe. */
final class Corners {
    /** Holds the difference of any two coordinates, at {@link CellBox#REACH} and 50 lattice units to a cell. */
    private static final int BITS = 21;

    private static final int BIAS = 1 << (BITS - 1);
    private static final int MASK = (1 << BITS) - 1;

    /**
     * A direction along the lattice or its diagonals. It advances by 1 on the leading axis, and by -1, 0 or 1 on the
     * next two.
     */
    private record Direction(int lead, int second, int third) {
        /** Sorts by the line that the point is on, and then by its place along it. */
        long key(int[] point) {
            int along = point[lead];
            return pack(point[(lead + 1) % 3] - second * along, point[(lead + 2) % 3] - third * along, along);
        }
    }

    private final long[] points;
    private final Map<Direction, long[]> lines = new HashMap<>();

    Corners(Stream<int[]> all) {
        points = all.mapToLong(point -> pack(point[0], point[1], point[2]))
                .sorted()
                .distinct()
                .toArray();
    }

    int count() {
        return points.length;
    }

    int[] point(int number) {
        return new int[] {unpack(points[number], 2), unpack(points[number], 1), unpack(points[number], 0)};
    }

    int numberOf(int[] point) {
        return Arrays.binarySearch(points, pack(point[0], point[1], point[2]));
    }

    /** Adds the known points that lie on an edge, in order. It includes {@code from} but not {@code to}. */
    void addAlong(int[] from, int[] to, List<int[]> loop) {
        int lead = from[0] != to[0] ? 0 : from[1] != to[1] ? 1 : 2;
        int length = to[lead] - from[lead];
        int[] step = new int[3];
        Arrays.setAll(step, axis -> (to[axis] - from[axis]) / length);
        Direction direction = new Direction(lead, step[(lead + 1) % 3], step[(lead + 2) % 3]);
        long[] keys = lines.computeIfAbsent(direction, this::sortedAlong);
        long last = direction.key(to);
        for (int i = Arrays.binarySearch(keys, direction.key(from)); keys[i] != last; i += Integer.signum(length)) {
            int gone = unpack(keys[i], 0) - from[lead];
            loop.add(new int[] {from[0] + gone * step[0], from[1] + gone * step[1], from[2] + gone * step[2]});
        }
    }

    private long[] sortedAlong(Direction direction) {
        long[] keys = new long[points.length];
        Arrays.setAll(keys, number -> direction.key(point(number)));
        Arrays.sort(keys);
        return keys;
    }

    private static long pack(int high, int middle, int low) {
        return ((long) (high + BIAS) << (2 * BITS)) | ((long) (middle + BIAS) << BITS) | (low + BIAS);
    }

    private static int unpack(long packed, int field) {
        return (int) ((packed >> (field * BITS)) & MASK) - BIAS;
    }
}
