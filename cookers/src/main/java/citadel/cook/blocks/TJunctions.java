package citadel.cook.blocks;

import citadel.cook.blocks.FaceMerger.Face;
import citadel.cook.solid.Solid;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Removes T-junctions between merged faces. A corner in the middle of a neighbour's edge would move off that edge when
 * rounded to floats, and rays could pass through the crack. It therefore becomes a corner of the neighbour too.
 */
final class TJunctions {
    private final List<Face> faces;
    private final Corners corners;
    private final List<String> surfaces;
    private final Solid.Builder solid = new Solid.Builder();

    TJunctions(List<Face> faces) {
        this.faces = faces;
        this.corners = new Corners(faces.stream().flatMap(face -> face.outline().corners(face.plane()).stream()));
        this.surfaces =
                faces.stream().map(face -> face.plane().surface()).distinct().toList();
    }

    String surface(int group) {
        return surfaces.get(group);
    }

    /** In lattice units, with a group for each surface. Call it once. */
    Solid join() throws MapException {
        for (int number = 0; number < corners.count(); number++) {
            int[] point = corners.point(number);
            solid.vertex(point[0], point[1], point[2]);
        }
        Map<String, Integer> groups = new HashMap<>();
        long triangles = 0;
        for (Face face : faces) {
            List<int[]> own = face.outline().corners(face.plane());
            List<int[]> loop = new ArrayList<>();
            for (int i = 0; i < own.size(); i++) {
                corners.addAlong(own.get(i), own.get((i + 1) % own.size()), loop);
            }
            triangles += loop.size() - 2;
            TriangleMesh.checkCounts(0, triangles);
            int group = groups.computeIfAbsent(face.plane().surface(), unused -> groups.size());
            int[] numbers = loop.stream().mapToInt(corners::numberOf).toArray();
            if (loop.size() == own.size()) {
                solid.face(group, numbers);
            } else {
                new LoopTriangulator(face.plane(), loop)
                        .cut((a, b, c) -> solid.face(group, numbers[a], numbers[b], numbers[c]));
            }
        }
        return solid.build();
    }

    /**
     * Triangulates a convex loop that has extra points along its sides, and uses every point. A fan would skip those that
     * are in line with its first corner. This cuts ears across the face, always along the shorter diagonal, in linear time.
     */
    private static final class LoopTriangulator {
        /** Receives each triangle as three indices into the loop, in the loop's winding. */
        interface Triangles {
            void add(int a, int b, int c);
        }

        private final long[] u;
        private final long[] v;
        private final int[] next;
        private final int[] previous;
        private int pointsLeft;
        private long areaLeft;

        LoopTriangulator(Plane plane, List<int[]> loop) {
            pointsLeft = loop.size();
            u = loop.stream().mapToLong(point -> point[plane.axisU()]).toArray();
            v = loop.stream().mapToLong(point -> point[plane.axisV()]).toArray();
            next = new int[pointsLeft];
            previous = new int[pointsLeft];
            for (int i = 0; i < pointsLeft; i++) {
                next[i] = (i + 1) % pointsLeft;
                previous[next[i]] = i;
                areaLeft += area(0, i, next[i]);
            }
        }

        void cut(Triangles triangles) {
            for (int at = 0; pointsLeft > 2; ) {
                int other = next[at];
                int ear = isEar(at) && (!isEar(other) || diagonal(at) <= diagonal(other)) ? at : other;
                if (isEar(ear)) {
                    at = previous[ear];
                    triangles.add(at, ear, next[ear]);
                    areaLeft -= area(at, ear, next[ear]);
                    pointsLeft--;
                    next[at] = next[ear];
                    previous[next[ear]] = at;
                } else {
                    at = other;
                }
            }
        }

        /** Cutting an ear off must not leave points with no area between them. */
        private boolean isEar(int point) {
            long area = area(previous[point], point, next[point]);
            return area > 0 && (area < areaLeft || pointsLeft == 3);
        }

        private long diagonal(int point) {
            long du = u[next[point]] - u[previous[point]];
            long dv = v[next[point]] - v[previous[point]];
            return du * du + dv * dv;
        }

        /** Twice the area of the triangle. */
        private long area(int a, int b, int c) {
            return Math.abs((u[b] - u[a]) * (v[c] - v[a]) - (v[b] - v[a]) * (u[c] - u[a]));
        }
    }

    /** Numbers a set of lattice points, and finds those that lie on an edge. Not thread-safe. */
    private static final class Corners {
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
}
