package citadel.spatial.internal.bake;

import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** Reduces the prisms of a 2D map to a few convex pieces in plan. A piece's corners run anticlockwise. */
final class PrismOutlines {
    private PrismOutlines() {}

    static List<List<Coordinate>> of(TriangleMesh mesh, Function<Vec3, Coordinate> toPlan) {
        // A prism's top and bottom give the same piece, so these are sets. Its sides have no area in plan.
        Set<List<Coordinate>> pieces = new LinkedHashSet<>();
        Set<Envelope> rectangles = new LinkedHashSet<>();
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            List<Coordinate> piece = inPlan(mesh, triangle, toPlan);
            if (piece.isEmpty()) {
                continue;
            }
            Envelope box = new Envelope();
            piece.forEach(box::expandToInclude);
            if (triangle + 1 < mesh.triangleCount() && fillBox(piece, inPlan(mesh, triangle + 1, toPlan), box)) {
                rectangles.add(box);
                triangle++;
            } else {
                pieces.add(piece);
            }
        }
        for (Envelope box : mergeRuns(mergeRuns(rectangles))) {
            pieces.add(List.of(
                    new Coordinate(box.getMinX(), box.getMinY()),
                    new Coordinate(box.getMaxX(), box.getMinY()),
                    new Coordinate(box.getMaxX(), box.getMaxY()),
                    new Coordinate(box.getMinX(), box.getMaxY())));
        }
        return List.copyOf(pieces);
    }

    /** The triangle's corners, starting from the least, or none if it has no area. */
    private static List<Coordinate> inPlan(TriangleMesh mesh, int triangle, Function<Vec3, Coordinate> toPlan) {
        List<Coordinate> corners = new ArrayList<>(3);
        for (int corner = 0; corner < 3; corner++) {
            corners.add(toPlan.apply(mesh.corner(triangle, corner)));
        }
        corners.sort(null);
        return switch (Orientation.index(corners.get(0), corners.get(1), corners.get(2))) {
            case Orientation.COUNTERCLOCKWISE -> corners;
            case Orientation.CLOCKWISE -> List.of(corners.get(0), corners.get(2), corners.get(1));
            default -> List.of();
        };
    }

    /** Whether the triangles are the two halves of the box: each has three of its corners, and lacks the opposite one. */
    private static boolean fillBox(List<Coordinate> first, List<Coordinate> second, Envelope box) {
        int firstCorners = cornerBits(first, box);
        int secondCorners = cornerBits(second, box);
        int unshared = firstCorners ^ secondCorners;
        return Integer.bitCount(firstCorners) == 3
                && Integer.bitCount(secondCorners) == 3
                && (unshared == 0b1001 || unshared == 0b0110);
    }

    private static int cornerBits(List<Coordinate> points, Envelope box) {
        int bits = 0;
        for (Coordinate point : points) {
            if ((point.x == box.getMinX() || point.x == box.getMaxX())
                    && (point.y == box.getMinY() || point.y == box.getMaxY())) {
                bits |= 1 << ((point.x == box.getMinX() ? 0 : 1) + (point.y == box.getMinY() ? 0 : 2));
            }
        }
        return bits;
    }

    /** Joins boxes that touch in a row, and returns them with X and Y exchanged: done twice, it joins columns too. */
    private static List<Envelope> mergeRuns(Iterable<Envelope> boxes) {
        List<Envelope> sorted = new ArrayList<>();
        boxes.forEach(box -> sorted.add(new Envelope(box.getMinY(), box.getMaxY(), box.getMinX(), box.getMaxX())));
        sorted.sort(Comparator.comparingDouble(Envelope::getMinX)
                .thenComparingDouble(Envelope::getMaxX)
                .thenComparingDouble(Envelope::getMinY));
        List<Envelope> merged = new ArrayList<>();
        for (Envelope box : sorted) {
            Envelope last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last != null
                    && last.getMinX() == box.getMinX()
                    && last.getMaxX() == box.getMaxX()
                    && box.getMinY() <= last.getMaxY()) {
                last.expandToInclude(box);
            } else {
                merged.add(box);
            }
        }
        return merged;
    }
}
