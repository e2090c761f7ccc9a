package citadel.spatial.internal.bake;

import citadel.spatial.internal.bake.Division.Line;
import citadel.spatial.internal.mesh.Planar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

/**
 * Cuts a convex polygon along the borders that cross it, each extended to a whole line, until none is left. This is the
 * auto-partition of Fuchs, Kedem and Naylor (1980).
 */
final class DivisionPlanner {
    private static final int CANDIDATES = 6;
    /** With more borders than this, as around a circle, halving the polygon may be better than following a border. */
    private static final int MANY_BORDERS = 16;

    /** The surface at a point in plan. */
    interface Lookup {
        int surfaceAt(double x, double z);
    }

    /** A border, and the part of it that lies in the current piece. */
    private record Crossing(Line line, LineSegment whole, LineSegment part) {}

    private final Lookup lookup;
    private final double tolerance;

    /** No cut takes off a piece that is thinner than the tolerance. */
    DivisionPlanner(Lookup lookup, double tolerance) {
        this.lookup = lookup;
        this.tolerance = tolerance;
    }

    /** The outline is x, z pairs with the inside on its left. A border's y stands for z. */
    Division plan(double[] outline, List<LineSegment> borders) {
        List<Crossing> crossings = new ArrayList<>();
        for (LineSegment border : borders) {
            addIfCrossing(border, outline, crossings);
        }
        if (crossings.isEmpty()) {
            return new Division.Whole(lookup.surfaceAt(mean(outline, 0), mean(outline, 1)));
        }
        Line line = choose(outline, crossings);
        List<LineSegment> remaining = crossings.stream().map(Crossing::whole).toList();
        Division left = plan(half(outline, line, 1), remaining);
        Division right = plan(half(outline, line, -1), remaining);
        return left instanceof Division.Whole && left.equals(right) ? left : new Division.Cut(line, left, right);
    }

    private void addIfCrossing(LineSegment border, double[] outline, List<Crossing> crossings) {
        double length = border.getLength();
        if (length == 0) {
            return;
        }
        Line line = new Line(
                border.p0.x, border.p0.y, (border.p1.x - border.p0.x) / length, (border.p1.y - border.p0.y) / length);
        if (!divides(line, outline)) {
            return;
        }
        double enters = Double.POSITIVE_INFINITY;
        double leaves = Double.NEGATIVE_INFINITY;
        for (int a = outline.length - 2, b = 0; b < outline.length; a = b, b += 2) {
            double from = line.leftOf(outline[a], outline[a + 1]);
            double to = line.leftOf(outline[b], outline[b + 1]);
            if ((from > 0) != (to > 0)) {
                double along = (Planar.lerp(outline[a], outline[b], from / (from - to)) - line.x()) * line.dx()
                        + (Planar.lerp(outline[a + 1], outline[b + 1], from / (from - to)) - line.z()) * line.dz();
                enters = Math.min(enters, along);
                leaves = Math.max(leaves, along);
            }
        }
        double start = Math.max(0, enters);
        double end = Math.min(length, leaves);
        // A border that barely enters needs no cut, unless the piece is so thin that it crosses much of it.
        if (end - start >= Math.min(tolerance, (leaves - enters) / 3)) {
            LineSegment part = new LineSegment(border.pointAlong(start / length), border.pointAlong(end / length));
            crossings.add(new Crossing(line, border, part));
        }
    }

    private boolean divides(Line line, double[] outline) {
        boolean left = false;
        boolean right = false;
        for (int i = 0; i < outline.length; i += 2) {
            double distance = line.leftOf(outline[i], outline[i + 1]);
            left |= distance > tolerance;
            right |= distance < -tolerance;
        }
        return left && right;
    }

    /** Prefers the line that leaves the fewest borders and shares them most evenly. A longer border wins a tie. */
    private Line choose(double[] outline, List<Crossing> crossings) {
        List<Line> candidates = new ArrayList<>();
        List<Crossing> longestFirst = new ArrayList<>(crossings);
        longestFirst.sort((a, b) -> Double.compare(b.part.getLength(), a.part.getLength()));
        longestFirst.stream().limit(CANDIDATES).forEach(crossing -> candidates.add(crossing.line));
        if (crossings.size() > MANY_BORDERS) {
            candidates.add(crossings.get(crossings.size() / 2).line);
            double x = median(crossings, Coordinate.X);
            double z = median(crossings, Coordinate.Y);
            for (Line line : List.of(new Line(x, z, 1, 0), new Line(x, z, 0, 1))) {
                if (divides(line, outline)) {
                    candidates.add(line);
                }
            }
        }
        Line best = candidates.get(0);
        int leastWork = Integer.MAX_VALUE;
        for (Line line : candidates) {
            int left = 0;
            int right = 0;
            for (Crossing crossing : crossings) {
                double first = line.leftOf(crossing.part.p0.x, crossing.part.p0.y);
                double second = line.leftOf(crossing.part.p1.x, crossing.part.p1.y);
                left += Math.max(first, second) > tolerance ? 1 : 0;
                right += Math.min(first, second) < -tolerance ? 1 : 0;
            }
            int work = 2 * (left + right) + Math.max(left, right);
            if (work < leastWork) {
                leastWork = work;
                best = line;
            }
        }
        return best;
    }

    /** The median of the borders' first ends. Using ends makes the line run between the tiles of a tile map. */
    private static double median(List<Crossing> crossings, int axis) {
        return crossings.stream()
                .mapToDouble(crossing -> crossing.part.p0.getOrdinate(axis))
                .sorted()
                .toArray()[crossings.size() / 2];
    }

    /** The part on the left of the line for a side of 1, and on the right for -1. */
    private static double[] half(double[] outline, Line line, int side) {
        double[] kept = new double[2 * outline.length];
        int size = 0;
        for (int a = outline.length - 2, b = 0; b < outline.length; a = b, b += 2) {
            double from = side * line.leftOf(outline[a], outline[a + 1]);
            double to = side * line.leftOf(outline[b], outline[b + 1]);
            if (from * to < 0) {
                kept[size++] = Planar.lerp(outline[a], outline[b], from / (from - to));
                kept[size++] = Planar.lerp(outline[a + 1], outline[b + 1], from / (from - to));
            }
            if (to >= 0) {
                kept[size++] = outline[b];
                kept[size++] = outline[b + 1];
            }
        }
        return Arrays.copyOf(kept, size);
    }

    private static double mean(double[] outline, int axis) {
        double sum = 0;
        for (int i = axis; i < outline.length; i += 2) {
            sum += outline[i];
        }
        return 2 * sum / outline.length;
    }
}
