package citadel.cook.geometry;

import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.PrecisionModel;
import org.locationtech.jts.math.Vector2D;
import org.locationtech.jts.operation.overlayng.UnaryUnionNG;
import org.locationtech.jts.operation.polygonize.Polygonizer;
import org.locationtech.jts.triangulate.polygon.PolygonTriangulator;

/** Makes wall footprints from shapes drawn in a 2D editor. Outlines are x, y pairs, and may repeat a point. */
public final class PlanShapes {
    private static final double LINE_THICKNESS = 1;

    /** The number of self-intersections can grow with the square of the number of corners. */
    private static final int MAX_TANGLED_CORNERS = 500;

    /** Crossings that differ in their last bits would leave faces too thin to cut into triangles. */
    private static final PrecisionModel CROSSING_GRID = new PrecisionModel(65_536);

    /** How far a chord may lie inside its curve, in plan units. */
    private static final double CURVE_ERROR = 0.25;

    private static final int MIN_QUARTER_CHORDS = 4;
    private static final int MAX_QUARTER_CHORDS = 64;

    private PlanShapes() {}

    /** Fills by the even-odd rule. What has length but no area becomes a {@link #line}. */
    public static List<WallFootprint> polygon(double[] outline) throws MapException {
        check(outline);
        if (outline.length < 6) {
            return line(outline);
        }
        Coordinate[] ring = Triangulator.ring(outline);
        Optional<WallFootprint> simple = WallFootprint.ofSimple(ring);
        if (simple.isPresent()) {
            return List.of(simple.get());
        }
        if (outline.length / 2 > MAX_TANGLED_CORNERS) {
            throw new MapException("its outline crosses or touches itself, and has more than the limit of "
                    + MAX_TANGLED_CORNERS + " corners for that; redraw it, or split it into two polygons");
        }
        List<WallFootprint> pieces = untangle(ring);
        return pieces.isEmpty() ? segments(ring) : pieces;
    }

    /** A thin wall along each segment. Each reaches a little past its ends, which closes the joints. */
    public static List<WallFootprint> line(double[] points) throws MapException {
        check(points);
        return points.length == 0 ? List.of() : segments(Arrays.copyOf(Triangulator.ring(points), points.length / 2));
    }

    /** The outline of a box from the origin whose corners are quarters of an ellipse with these radii. */
    public static double[] roundedBox(double width, double height, double radiusX, double radiusY) {
        double radius = Math.max(CURVE_ERROR, Math.max(Math.abs(radiusX), Math.abs(radiusY)));
        double needed = Math.ceil(Math.PI / 4 / StrictMath.acos(1 - CURVE_ERROR / radius));
        int chords = (int) Math.max(MIN_QUARTER_CHORDS, Math.min(MAX_QUARTER_CHORDS, needed));
        double[] outline = new double[8 * (chords + 1)];
        int at = 0;
        for (int quarter = 0; quarter < 4; quarter++) {
            for (int i = 0; i <= chords; i++) {
                int step = quarter % 2 == 0 ? i : chords - i;
                double x = radiusX * StrictMath.sin(Math.PI / 2 * (chords - step) / chords);
                double y = radiusY * StrictMath.sin(Math.PI / 2 * step / chords);
                outline[at++] = quarter == 0 || quarter == 3 ? width - radiusX + x : radiusX - x;
                outline[at++] = quarter < 2 ? height - radiusY + y : radiusY - y;
            }
        }
        return outline;
    }

    private static void check(double[] outline) throws MapException {
        if (outline.length / 2 > Triangulator.MAX_CORNERS) {
            throw new MapException(
                    "it has more than the limit of " + Triangulator.MAX_CORNERS + " corners; simplify or split it");
        }
        if (!Arrays.stream(outline).allMatch(value -> Math.abs(value) <= 2.0 * WallBuilder.MAX_COORDINATE)) {
            throw new MapException("it reaches past the limit of " + WallBuilder.MAX_COORDINATE
                    + " pixels from the origin; shrink it");
        }
    }

    private static List<WallFootprint> untangle(Coordinate[] ring) {
        GeometryFactory factory = new GeometryFactory();
        Polygonizer polygonizer = new Polygonizer();
        polygonizer.add(UnaryUnionNG.union(factory.createLineString(ring), CROSSING_GRID));
        List<WallFootprint> pieces = new ArrayList<>();
        for (Geometry each : inFixedOrder(polygonizer.getPolygons())) {
            Polygon face = (Polygon) each;
            if (isFilled(face.getInteriorPoint().getCoordinate(), ring)) {
                Geometry parts = face.getNumInteriorRing() == 0 ? face : PolygonTriangulator.triangulate(face);
                for (int i = 0; i < parts.getNumGeometries(); i++) {
                    Coordinate[] part = parts.getGeometryN(i).getCoordinates();
                    pieces.addAll(WallFootprint.ofSimple(part).map(List::of).orElseGet(() -> segments(part)));
                }
            }
        }
        for (Geometry spike : inFixedOrder(polygonizer.getDangles())) {
            pieces.addAll(segments(spike.getCoordinates()));
        }
        return pieces;
    }

    /**
     * JTS's polygonizer orders its results, and starts their rings, differently from run to run. It also lists a line
     * twice if both its ends are loose.
     */
    private static List<Geometry> inFixedOrder(Collection<?> parts) {
        return parts.stream()
                .map(part -> ((Geometry) part).norm())
                .distinct()
                .sorted()
                .toList();
    }

    /** The point may lie on a spike, which is traced both ways and so changes nothing. JTS would call that the boundary. */
    private static boolean isFilled(Coordinate point, Coordinate[] ring) {
        boolean filled = false;
        for (int i = 1; i < ring.length; i++) {
            boolean rises = ring[i].y > point.y;
            if (rises != (ring[i - 1].y > point.y)) {
                filled ^= Orientation.index(ring[i - 1], ring[i], point)
                        == (rises ? Orientation.LEFT : Orientation.RIGHT);
            }
        }
        return filled;
    }

    private static List<WallFootprint> segments(Coordinate[] points) {
        List<WallFootprint> walls = new ArrayList<>();
        for (int i = 1; i < points.length; i++) {
            Vector2D step = new Vector2D(points[i - 1], points[i]);
            if (step.length() > 0) {
                Vector2D ahead = step.normalize().multiply(LINE_THICKNESS / 2);
                Vector2D left = ahead.add(ahead.rotateByQuarterCircle(1));
                Vector2D right = ahead.add(ahead.rotateByQuarterCircle(-1));
                Coordinate start = left.negate().translate(points[i - 1]);
                Coordinate[] ring = {
                    start,
                    right.translate(points[i]),
                    left.translate(points[i]),
                    right.negate().translate(points[i - 1]),
                    start
                };
                WallFootprint.ofSimple(ring).ifPresent(walls::add);
            }
        }
        return walls;
    }
}
