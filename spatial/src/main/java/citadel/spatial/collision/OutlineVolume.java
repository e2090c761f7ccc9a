package citadel.spatial.collision;

import citadel.map.Bounds;
import citadel.map.Vec3;
import citadel.spatial.collision.MarkerIndex.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;

/** A polygon on a 2D map, which may be concave, or a line of two points. */
final class OutlineVolume implements MarkerVolume {
    private final Coordinate[] ring;
    private final Envelope bounds;

    OutlineVolume(List<Vec3> corners) {
        ring = new Coordinate[corners.size() + 1];
        for (int i = 0; i < ring.length; i++) {
            ring[i] = plan(corners.get(i % corners.size()));
        }
        bounds = CoordinateArrays.envelope(ring);
    }

    @Override
    public List<Span> clip(Vec3 start, Vec3 end, double height) {
        LineSegment move = new LineSegment(plan(start), plan(end));
        if (!bounds.intersects(move.p0, move.p1)) {
            return List.of();
        }
        NavigableSet<Double> stops = edgeCrossings(move);
        if (PointLocation.isInRing(move.p0, ring)) {
            stops.add(0.0);
        }
        if (PointLocation.isInRing(move.p1, ring)) {
            stops.add(1.0);
        }
        // Every stop is inside the outline, and the line between two stops is wholly inside or wholly outside.
        List<Span> spans = new ArrayList<>();
        for (double stop : stops) {
            Span last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
            if (last != null && isInsideBetween(move, last.to(), stop)) {
                spans.set(spans.size() - 1, new Span(last.from(), stop));
            } else {
                spans.add(new Span(stop, stop));
            }
        }
        return spans;
    }

    @Override
    public Bounds bounds() {
        return new Bounds(
                new Vec3(bounds.getMinX(), 0, bounds.getMinY()), new Vec3(bounds.getMaxX(), 0, bounds.getMaxY()));
    }

    private NavigableSet<Double> edgeCrossings(LineSegment move) {
        NavigableSet<Double> fractions = new TreeSet<>();
        for (int i = 1; i < ring.length && move.getLength() > 0; i++) {
            Coordinate crossing = move.intersection(new LineSegment(ring[i - 1], ring[i]));
            if (crossing != null) {
                fractions.add(Math.max(0, Math.min(move.projectionFactor(crossing), Math.nextDown(1.0))));
            }
        }
        return fractions;
    }

    /** Two stops that are a rounding error apart count as one, as where a move passes through a corner. */
    private boolean isInsideBetween(LineSegment move, double from, double to) {
        return to - from < 1e-12 || PointLocation.isInRing(move.pointAlong((from + to) / 2), ring);
    }

    private static Coordinate plan(Vec3 point) {
        return new Coordinate(point.x(), point.z());
    }
}
