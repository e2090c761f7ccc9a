package citadel.cook.geometry;

import java.util.Arrays;
import java.util.Optional;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.AffineTransformation;

/** The 2D outline of one wall: a simple polygon, triangulated once however often it is placed. */
public final class WallFootprint {
    private final Coordinate[] ring;
    private final int[] triangles;
    private final boolean rectangle;

    private WallFootprint(Coordinate[] ring, int[] triangles, boolean rectangle) {
        this.ring = ring;
        this.triangles = triangles;
        this.rectangle = rectangle;
    }

    /** Takes a closed ring in either winding. Returns nothing if it has no area, or crosses or touches itself. */
    static Optional<WallFootprint> ofSimple(Coordinate[] closed) {
        Coordinate[] ring = CoordinateArrays.removeRepeatedPoints(closed);
        if (ring.length < 4) {
            return Optional.empty();
        }
        Polygon polygon = new GeometryFactory().createPolygon(ring);
        boolean rectangle = polygon.isRectangle();
        if (polygon.getArea() == 0 || !(rectangle || polygon.isValid())) {
            return Optional.empty();
        }
        double[] corners = Triangulator.pairs(Arrays.copyOf(ring, ring.length - 1));
        return Triangulator.triangulate(corners).map(triangles -> new WallFootprint(ring, triangles, rectangle));
    }

    /** Whether it lies wholly in the polygon with these corners. */
    public boolean isWithin(double[] convexOutline) {
        GeometryFactory factory = new GeometryFactory();
        return factory.createPolygon(Triangulator.ring(convexOutline)).covers(factory.createMultiPointFromCoords(ring));
    }

    public static double[] rectangle(double width, double height) {
        return new double[] {0, 0, width, 0, width, height, 0, height};
    }

    /** The transformation may move, turn, mirror and scale it, but not slant it. */
    public WallFootprint transformed(AffineTransformation transformation) {
        Coordinate[] moved = new Coordinate[ring.length];
        for (int i = 0; i < ring.length; i++) {
            moved[i] = transformation.transform(ring[i], new Coordinate());
        }
        return new WallFootprint(moved, triangles, rectangle && (moved[0].x == moved[1].x || moved[0].y == moved[1].y));
    }

    /** Whether it fills its {@link #bounds()}. */
    public boolean isAlignedRectangle() {
        return rectangle;
    }

    public Envelope bounds() {
        return CoordinateArrays.envelope(ring);
    }

    /** Its bounds once it is moved by (x, y). */
    public Envelope boundsAt(double x, double y) {
        Envelope box = bounds();
        box.translate(x, y);
        return box;
    }

    /** The corners, with the first repeated at the end. Not to be changed. */
    public Coordinate[] ring() {
        return ring;
    }

    int[] triangles() {
        return triangles;
    }
}
