package citadel.cook.blocks;

import java.util.List;

/**
 * Triangulates a convex loop that has extra points along its sides, and uses every point. A fan would skip those that
 * are in line with its first corner. This cuts ears across the face, always along the shorter diagonal, in linear time.
 */
final class LoopTriangulator {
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
