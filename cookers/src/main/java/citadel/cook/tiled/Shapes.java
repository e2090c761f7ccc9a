package citadel.cook.tiled;

import citadel.cook.geometry.Footprint;
import citadel.cook.io.Messages;
import citadel.cook.tiled.model.MapObject;
import citadel.map.MapException;
import java.util.Locale;
import java.util.Optional;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.util.AffineTransformation;

/** Turns the shapes of objects into footprints, in the pixels of the layer or tile that holds them. */
final class Shapes {
    private Shapes() {}

    /** Returns nothing for what only marks a place: a point, a text, or the sizeless rectangle that a click leaves. */
    static Optional<Footprint> footprint(MapObject object) throws MapException {
        MapObject.Shape shape = object.shape();
        boolean sizeless = shape instanceof MapObject.Plain && object.width() == 0 && object.height() == 0;
        if (sizeless || shape == MapObject.Plain.POINT || shape == MapObject.Plain.TEXT) {
            return Optional.empty();
        }
        if (shape == MapObject.Plain.RECTANGLE || (shape instanceof MapObject.Outline outline && outline.closed())) {
            return Optional.of(Footprint.of(corners(object)).transformed(placement(object)));
        }
        throw new MapException(kind(shape) + " cannot be collision; draw it as a polygon or a rectangle");
    }

    /** A box round the object, whether or not its shape can be cooked. */
    static Envelope bounds(MapObject object) {
        double[] corners = corners(object);
        AffineTransformation placement = placement(object);
        Envelope bounds = new Envelope(object.x(), object.x(), object.y(), object.y());
        for (int i = 0; i < corners.length; i += 2) {
            bounds.expandToInclude(placement.transform(new Coordinate(corners[i], corners[i + 1]), new Coordinate()));
        }
        return bounds;
    }

    /** Turns an object about its position and moves it there. */
    static AffineTransformation placement(MapObject object) {
        double radians = Math.toRadians(object.rotation() % 360);
        double sin = StrictMath.sin(radians);
        double cos = StrictMath.cos(radians);
        // Quarter turns are made exact, so that a turned rectangle still lines up with its neighbours.
        boolean square = object.rotation() % 90 == 0;
        return AffineTransformation.rotationInstance(square ? Math.rint(sin) : sin, square ? Math.rint(cos) : cos)
                .translate(object.x(), object.y());
    }

    static String describe(MapObject object) {
        String place = object.id() > 0
                ? "object " + object.id()
                : "the object at " + Messages.number(object.x()) + ", " + Messages.number(object.y());
        return object.name().isEmpty() ? place : place + " " + Messages.quote(object.name());
    }

    private static double[] corners(MapObject object) {
        if (object.shape() instanceof MapObject.Outline outline) {
            double[] points = new double[outline.points().limit()];
            outline.points().get(0, points);
            return points;
        }
        return Footprint.rectangle(object.width(), object.height());
    }

    private static String kind(MapObject.Shape shape) {
        if (shape instanceof MapObject.Plain plain) {
            return (plain == MapObject.Plain.ELLIPSE ? "an " : "a ")
                    + plain.name().toLowerCase(Locale.ROOT);
        }
        if (shape instanceof MapObject.Unknown unknown) {
            return "the unknown shape " + Messages.quote(unknown.element());
        }
        return shape instanceof MapObject.Outline ? "a polyline" : "a tile within a tile";
    }
}
