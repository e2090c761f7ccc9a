package citadel.cook.tiled;

import citadel.cook.geometry.PlanShapes;
import citadel.cook.geometry.WallFootprint;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.util.AffineTransformation;

/**
 * Turns the shapes of objects into footprints, in the pixels of the layer or tile that holds them. A shape is projected
 * first, and then turned on the screen.
 */
final class ObjectShapes {
    private ObjectShapes() {}

    /** Returns none for what only marks a place: a point, a text, or the sizeless shape that a click leaves. */
    static List<WallFootprint> footprints(MapObject object, AffineTransformation projection) throws MapException {
        MapObject.Shape shape = object.shape();
        if (shape instanceof MapObject.Unknown unknown) {
            throw new MapException("the unknown shape " + Messages.quote(unknown.element())
                    + " cannot be collision; draw it as a polygon");
        }
        if (shape instanceof MapObject.TileImage) {
            throw new MapException("a tile within a tile cannot be collision; draw it as a polygon");
        }
        if (shape == MapObject.Plain.POINT || shape == MapObject.Plain.TEXT) {
            return List.of();
        }
        double[] corners = corners(object, projection);
        AffineTransformation placement = placement(object, projection);
        return (isPolyline(object) ? PlanShapes.line(corners) : PlanShapes.polygon(corners))
                .stream().map(footprint -> footprint.transformed(placement)).toList();
    }

    /** Whether it could block anything. */
    static boolean hasExtent(MapObject object) {
        return object.shape() instanceof MapObject.Outline
                || (object.shape() != MapObject.Plain.POINT
                        && object.shape() != MapObject.Plain.TEXT
                        && (object.width() != 0 || object.height() != 0));
    }

    static boolean isPolyline(MapObject object) {
        return object.shape() instanceof MapObject.Outline outline && !outline.closed();
    }

    /** The points of a polygon or a polyline before it is turned, measured from its position. Other shapes have none. */
    static List<Coordinate> points(MapObject object, AffineTransformation projection) {
        double[] corners = object.shape() instanceof MapObject.Outline ? corners(object, projection) : new double[0];
        return IntStream.range(0, corners.length / 2)
                .mapToObj(i -> new Coordinate(corners[2 * i], corners[2 * i + 1]))
                .toList();
    }

    /** The box around a shape before it is turned, measured from its position. */
    static Envelope box(MapObject object, AffineTransformation projection) {
        double[] corners = corners(object, projection);
        if (corners.length == 0 || object.shape() == MapObject.Plain.POINT) {
            return new Envelope(0, 0, 0, 0);
        }
        Envelope box = new Envelope();
        for (int i = 0; i < corners.length; i += 2) {
            box.expandToInclude(corners[i], corners[i + 1]);
        }
        return box;
    }

    /** Turns an object about its position and moves it there. */
    static AffineTransformation placement(MapObject object, AffineTransformation projection) {
        Coordinate position = projection.transform(new Coordinate(object.x(), object.y()), new Coordinate());
        return turn(object.rotation()).translate(position.x, position.y);
    }

    /** Clockwise. Quarter turns are made exact, so that a turned rectangle still lines up with its neighbours. */
    static AffineTransformation turn(double degrees) {
        double radians = Math.toRadians(degrees % 360);
        double sin = StrictMath.sin(radians);
        double cos = StrictMath.cos(radians);
        boolean square = degrees % 90 == 0;
        return AffineTransformation.rotationInstance(square ? Math.rint(sin) : sin, square ? Math.rint(cos) : cos);
    }

    static String describe(MapObject object) {
        String place = object.id() > 0
                ? "object " + object.id()
                : "the object at " + Messages.number(object.x()) + ", " + Messages.number(object.y());
        return object.name().isEmpty() ? place : place + " " + Messages.quote(object.name());
    }

    private static double[] corners(MapObject object, AffineTransformation projection) {
        double[] corners = storedCorners(object);
        if (object.shape() != MapObject.Plain.TEXT) {
            double[] matrix = projection.getMatrixEntries();
            for (int i = 0; i < corners.length; i += 2) {
                double x = corners[i];
                corners[i] = matrix[0] * x + matrix[1] * corners[i + 1];
                corners[i + 1] = matrix[3] * x + matrix[4] * corners[i + 1];
            }
        }
        return corners;
    }

    private static double[] storedCorners(MapObject object) {
        double width = object.width();
        double height = object.height();
        if (object.shape() instanceof MapObject.Outline outline) {
            double[] points = new double[outline.points().limit()];
            outline.points().get(0, points);
            return points;
        }
        if (width == 0 || height == 0) {
            return new double[] {0, 0, width, height};
        }
        if (object.shape() == MapObject.Plain.ELLIPSE) {
            return PlanShapes.roundedBox(width, height, width / 2, height / 2);
        }
        if (object.shape() == MapObject.Plain.CAPSULE) {
            double radius = Math.min(Math.abs(width), Math.abs(height)) / 2;
            return PlanShapes.roundedBox(width, height, Math.copySign(radius, width), Math.copySign(radius, height));
        }
        return WallFootprint.rectangle(width, height);
    }
}
