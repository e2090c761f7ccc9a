package citadel.spatial.internal.bake;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.operation.linemerge.LineMerger;
import org.locationtech.jts.simplify.DouglasPeuckerSimplifier;

/** Joins short border segments into as few straight ones as possible. Points where three borders meet stay in place. */
final class BorderSimplifier {
    private final GeometryFactory factory = new GeometryFactory();
    private final LineMerger merger = new LineMerger();

    /** Segments may meet only at their ends. */
    void add(Coordinate from, Coordinate to) {
        merger.add(factory.createLineString(new Coordinate[] {from, to}));
    }

    /** Call this or {@link #ofCells} once. */
    List<LineSegment> straightened(double tolerance) {
        return simplified(chain -> chain, tolerance);
    }

    /** For segments that are the sides of unit cells. A staircase becomes the diagonal line that it approximates. */
    List<LineSegment> ofCells() {
        return simplified(BorderSimplifier::throughMiddles, 1);
    }

    private List<LineSegment> simplified(UnaryOperator<Coordinate[]> smoothing, double tolerance) {
        List<LineSegment> segments = new ArrayList<>();
        for (Object chain : merger.getMergedLineStrings()) {
            LineString smooth = factory.createLineString(smoothing.apply(((LineString) chain).getCoordinates()));
            Coordinate[] points =
                    DouglasPeuckerSimplifier.simplify(smooth, tolerance).getCoordinates();
            for (int i = 1; i < points.length; i++) {
                segments.add(new LineSegment(points[i - 1], points[i]));
            }
        }
        return segments;
    }

    /**
     * Smooths a staircase by joining the middles of its sides, which are within half a cell of its line. A corner
     * between two straight runs is kept.
     */
    private static Coordinate[] throughMiddles(Coordinate[] chain) {
        List<Coordinate> points = new ArrayList<>(List.of(chain[0]));
        for (int i = 1; i < chain.length; i++) {
            points.add(LineSegment.midPoint(chain[i - 1], chain[i]));
            if (i == chain.length - 1 || (isStraightAt(chain, i - 1) && isStraightAt(chain, i + 1))) {
                points.add(chain[i]);
            }
        }
        return points.toArray(Coordinate[]::new);
    }

    private static boolean isStraightAt(Coordinate[] chain, int i) {
        return i > 0 && i + 1 < chain.length && (chain[i - 1].x == chain[i + 1].x || chain[i - 1].y == chain[i + 1].y);
    }
}
