package citadel.cook.geometry;

import citadel.map.MapException;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.AffineTransformation;

/** The plan of one obstacle: a simple polygon, cut into triangles once however often it is placed. */
public final class Footprint {
    private final Coordinate[] ring;
    private final int[] triangles;
    private final boolean rectangle;

    private Footprint(Coordinate[] ring, int[] triangles, boolean rectangle) {
        this.ring = ring;
        this.triangles = triangles;
        this.rectangle = rectangle;
    }

    /** Takes x, y pairs in either winding. A point may be repeated, as when a polygon is closed by hand. */
    public static Footprint of(double[] outline) throws MapException {
        if (outline.length / 2 > Triangulator.MAX_CORNERS) {
            throw new MapException(
                    "it has more than the limit of " + Triangulator.MAX_CORNERS + " corners; simplify or split it");
        }
        Coordinate[] ring = outline.length < 6
                ? new Coordinate[0]
                : CoordinateArrays.removeRepeatedPoints(Triangulator.ring(outline));
        Polygon polygon = ring.length < 4 ? null : new GeometryFactory().createPolygon(ring);
        if (polygon == null || (Area.ofRing(ring) == 0 && polygon.convexHull().getArea() == 0)) {
            throw new MapException("it has no area; give it a thickness or delete it");
        }
        double[] corners = new double[2 * (ring.length - 1)];
        for (int i = 0; i < ring.length - 1; i++) {
            corners[2 * i] = ring[i].x;
            corners[2 * i + 1] = ring[i].y;
        }
        boolean rectangle = polygon.isRectangle();
        int[] triangles = rectangle || polygon.isValid()
                ? Triangulator.triangulate(corners).orElse(null)
                : null;
        if (triangles == null) {
            throw new MapException("its outline crosses or touches itself; redraw it, or split it into two polygons");
        }
        return new Footprint(ring, triangles, rectangle);
    }

    public static double[] rectangle(double width, double height) {
        return new double[] {0, 0, width, 0, width, height, 0, height};
    }

    /** The transformation must be invertible. */
    public Footprint transformed(AffineTransformation transformation) {
        Coordinate[] moved = new Coordinate[ring.length];
        for (int i = 0; i < ring.length; i++) {
            moved[i] = transformation.transform(ring[i], new Coordinate());
        }
        return new Footprint(moved, triangles, rectangle && (moved[0].x == moved[1].x || moved[0].y == moved[1].y));
    }

    /** Whether it fills its {@link #bounds()}. */
    public boolean isAlignedRectangle() {
        return rectangle;
    }

    public Envelope bounds() {
        return CoordinateArrays.envelope(ring);
    }

    /** The corners, with the first repeated at the end. */
    Coordinate[] ring() {
        return ring;
    }

    int[] triangles() {
        return triangles;
    }
}
