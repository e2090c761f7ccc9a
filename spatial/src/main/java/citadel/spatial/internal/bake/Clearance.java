package citadel.spatial.internal.bake;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.locationtech.jts.algorithm.Angle;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Grows convex obstacles by the agent's radius. A corner's arc is replaced by a few tangents, so the agent always keeps
 * its distance. Tangents lie slightly outside the arc, which could close a gap that the agent only just fits. A corner
 * that faces such a gap therefore gets one more tangent, at right angles to the gap.
 *
 * <p>Coordinates are steps of the baker's grid. Thread-safe.
 */
final class Clearance {
    private static final double MAX_TURN = Math.PI / 4;
    /** How far tangents can stand from their corner, in radii. */
    static final double OVERSHOOT = 1 / StrictMath.cos(MAX_TURN / 2);
    /** An upper bound on how far rounding moves an outline, in grid steps. */
    static final double ROUNDING = 3;

    private static final double SAME_ANGLE = 1e-6;

    private final double radius;
    private final STRtree index = new STRtree();
    private final List<List<Coordinate>> pieces;

    /** Each piece is convex and anticlockwise. A piece that has only two points is a thin wall. */
    Clearance(List<List<Coordinate>> pieces, double radius) {
        this.pieces = pieces;
        this.radius = radius;
        for (int i = 0; i < pieces.size(); i++) {
            Envelope box = new Envelope();
            pieces.get(i).forEach(box::expandToInclude);
            index.insert(box, i);
        }
        index.build();
    }

    /** Returns the grown outline of every piece that may reach into the area, closed and rounded to the grid. */
    List<Coordinate[]> outlinesIn(Envelope area) {
        List<Coordinate[]> outlines = new ArrayList<>();
        for (List<Coordinate> piece : piecesNear(area, radius * OVERSHOOT + ROUNDING)) {
            outlines.add(grow(piece));
        }
        return outlines;
    }

    private List<List<Coordinate>> piecesNear(Envelope area, double distance) {
        Envelope wider = new Envelope(area);
        wider.expandBy(distance);
        List<List<Coordinate>> near = new ArrayList<>();
        index.query(wider, item -> near.add(pieces.get((Integer) item)));
        return near;
    }

    private Coordinate[] grow(List<Coordinate> piece) {
        List<Corner> corners = new ArrayList<>();
        boolean exactFit = false;
        for (int i = 0; i < piece.size(); i++) {
            Corner corner = new Corner(
                    piece.get((i + piece.size() - 1) % piece.size()), piece.get(i), piece.get((i + 1) % piece.size()));
            exactFit |= corner.faceGaps();
            corners.add(corner);
        }
        // A gap of exactly two radii would shrink to a line and be lost, so the piece grows slightly less.
        double reach = exactFit ? radius - ROUNDING : radius;
        List<Coordinate> outline = new ArrayList<>();
        for (Corner corner : corners) {
            corner.addPoints(reach, outline);
        }
        outline.add(outline.get(0));
        return outline.toArray(Coordinate[]::new);
    }

    private final class Corner {
        private final Coordinate point;
        /** The direction of the outward normal of the edge that arrives here. */
        private final double firstNormal;

        private final double turn;
        /** Normals of the tangents, as angles from the first. */
        private final TreeSet<Double> tangents = new TreeSet<>();

        Corner(Coordinate before, Coordinate point, Coordinate after) {
            this.point = point;
            firstNormal = direction(before, point) - Math.PI / 2;
            turn = Math.abs(Angle.normalize(direction(point, after) - direction(before, point)));
            int steps = Math.max(1, (int) Math.ceil(turn / MAX_TURN - SAME_ANGLE));
            for (int i = 0; i <= steps; i++) {
                tangents.add(turn * i / steps);
            }
        }

        /** Adds a tangent for each narrow gap at this corner, and returns whether one has no room to spare. */
        boolean faceGaps() {
            double widest = 2 * (radius * OVERSHOOT + ROUNDING);
            boolean exactFit = false;
            for (List<Coordinate> other : piecesNear(new Envelope(point), widest)) {
                Coordinate closest = closestOn(other);
                double gap = point.distance(closest);
                if (gap < 2 * radius - 1 || gap > widest) {
                    continue;
                }
                double angle = Angle.normalize(direction(point, closest) - firstNormal - turn / 2) + turn / 2;
                if (angle > -SAME_ANGLE && angle < turn + SAME_ANGLE) {
                    tangents.add(Math.max(0, Math.min(turn, angle)));
                    exactFit |= gap < 2 * radius + ROUNDING;
                }
            }
            return exactFit;
        }

        private Coordinate closestOn(List<Coordinate> piece) {
            Coordinate closest = piece.get(0);
            for (int i = 0; i < piece.size(); i++) {
                Coordinate candidate =
                        new LineSegment(piece.get(i), piece.get((i + 1) % piece.size())).closestPoint(point);
                if (point.distance(candidate) < point.distance(closest)) {
                    closest = candidate;
                }
            }
            return closest;
        }

        /** Adds the points where one tangent meets the next. */
        void addPoints(double reach, List<Coordinate> outline) {
            double previous = 0;
            for (double angle : tangents) {
                if (angle - previous > SAME_ANGLE || (angle == turn && previous == 0)) {
                    double middle = firstNormal + (previous + angle) / 2;
                    double distance = reach / StrictMath.cos((angle - previous) / 2);
                    outline.add(new Coordinate(
                            Math.rint(point.x + distance * StrictMath.cos(middle)),
                            Math.rint(point.y + distance * StrictMath.sin(middle))));
                    previous = angle;
                }
            }
        }

        private static double direction(Coordinate from, Coordinate to) {
            return StrictMath.atan2(to.y - from.y, to.x - from.x);
        }
    }
}
