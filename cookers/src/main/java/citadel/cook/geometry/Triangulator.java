package citadel.cook.geometry;

import citadel.map.IntList;
import java.util.Arrays;
import java.util.Optional;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.triangulate.polygon.PolygonTriangulator;
import org.locationtech.jts.triangulate.tri.Tri;

/** Cuts a polygon, given as x, y pairs, into triangles of corner numbers that keep its winding. */
public final class Triangulator {
    /** Ear clipping is quadratic at worst. */
    public static final int MAX_CORNERS = 10_000;

    /**
     * A ring that aborts JTS's ear clipping if it stalls, by throwing the exception that JTS throws when it finds no ear.
     *
     * <p>JTS 1.20 counts only concave corners when it decides to give up. It loops for ever on a remainder such as a
     * pentagram, where every corner is convex and none is an ear. The loop cannot be interrupted, but it compares corners
     * in every ear test, so these corners count the comparisons.
     */
    static final class StallDetectingRing {
        private final Polygon polygon;
        private long comparisonsLeft;

        private StallDetectingRing(Coordinate[] ring) {
            Coordinate[] corners = new Coordinate[ring.length];
            for (int i = 0; i < ring.length; i++) {
                corners[i] = new Corner(ring[i]);
            }
            comparisonsLeft = 1000 + 8L * ring.length * ring.length;
            polygon = new GeometryFactory().createPolygon(corners);
        }

        static Polygon polygonOf(Coordinate[] ring) {
            return new StallDetectingRing(ring).polygon;
        }

        private final class Corner extends Coordinate {
            private static final long serialVersionUID = 1L;

            Corner(Coordinate place) {
                super(place);
            }

            @Override
            public boolean equals2D(Coordinate other) {
                // A simple ring always has an ear, so it may take as long as it needs.
                if (--comparisonsLeft == 0 && !polygon.isSimple()) {
                    throw new IllegalStateException("no corner is an ear");
                }
                return super.equals2D(other);
            }

            @Override
            public Coordinate copy() {
                return new Corner(this);
            }
        }
    }

    private Triangulator() {}

    /** Returns nothing if the outline crosses itself so that no triangles cover it once. */
    public static Optional<int[]> triangulate(double[] outline) {
        return isConvex(outline) ? Optional.of(fan(outline.length / 2)) : clipEars(outline);
    }

    public static int[] fan(int corners) {
        int[] triangles = new int[3 * (corners - 2)];
        for (int i = 0; i < corners - 2; i++) {
            triangles[3 * i + 1] = i + 1;
            triangles[3 * i + 2] = i + 2;
        }
        return triangles;
    }

    /** Whether every triangle of the fan turns the same way, and every corner too. */
    private static boolean isConvex(double[] outline) {
        int corners = outline.length / 2;
        boolean left = false;
        boolean right = false;
        for (int i = 0; i < corners; i++) {
            int next = (i + 1) % corners;
            double corner = turn(outline, i, next, (i + 2) % corners);
            double blade = turn(outline, 0, i, next);
            left |= corner > 0 || blade > 0;
            right |= corner < 0 || blade < 0;
        }
        return !(left && right);
    }

    private static double turn(double[] p, int a, int b, int c) {
        return (p[2 * b] - p[2 * a]) * (p[2 * c + 1] - p[2 * a + 1])
                - (p[2 * b + 1] - p[2 * a + 1]) * (p[2 * c] - p[2 * a]);
    }

    private static Optional<int[]> clipEars(double[] outline) {
        Coordinate[] ring = ring(outline);
        boolean counterClockwise = Orientation.isCCWArea(ring);
        IntList triangles = new IntList();
        double covered = 0;
        try {
            for (Tri tri : new PolygonTriangulator(StallDetectingRing.polygonOf(ring)).getTriangles()) {
                int a = (int) tri.getCoordinate(0).getZ();
                int b = (int) tri.getCoordinate(1).getZ();
                int c = (int) tri.getCoordinate(2).getZ();
                boolean agrees = (turn(outline, a, b, c) > 0) == counterClockwise;
                triangles.add(a, agrees ? b : c, agrees ? c : b);
                covered += tri.getArea();
            }
        } catch (IllegalStateException noEar) {
            return Optional.empty();
        }
        double area = Area.ofRing(ring);
        return area > 0 && Math.abs(covered - area) <= 1e-6 * area
                ? Optional.of(triangles.toArray())
                : Optional.empty();
    }

    /** The closed ring of an outline. JTS ignores z, which carries each corner's number through it. */
    public static Coordinate[] ring(double[] outline) {
        int corners = outline.length / 2;
        Coordinate[] ring = new Coordinate[corners + 1];
        for (int i = 0; i <= corners; i++) {
            int corner = i % corners;
            ring[i] = new Coordinate(outline[2 * corner], outline[2 * corner + 1], corner);
        }
        return ring;
    }

    /** The x, y pairs of the corners. */
    public static double[] pairs(Coordinate[] corners) {
        double[] pairs = new double[2 * corners.length];
        Arrays.setAll(pairs, i -> corners[i / 2].getOrdinate(i % 2));
        return pairs;
    }
}
