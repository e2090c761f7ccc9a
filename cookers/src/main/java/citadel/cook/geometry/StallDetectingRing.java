package citadel.cook.geometry;

import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;

/**
 * A ring that aborts JTS's ear clipping if it stalls, by throwing the exception that JTS throws when it finds no ear.
 *
 * <p>JTS 1.20 counts only concave corners when it decides to give up. It loops for ever on a remainder such as a
 * pentagram, where every corner is convex and none is an ear. The loop cannot be interrupted, but it compares corners
 * in every ear test, so these corners count the comparisons.
 */
final class StallDetectingRing {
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
