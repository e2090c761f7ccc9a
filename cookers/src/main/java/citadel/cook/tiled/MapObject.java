package citadel.cook.tiled;

import java.nio.DoubleBuffer;

/**
 * An object of a layer, or a collision shape of a tile, with its template applied.
 *
 * @param type its class, or empty
 * @param rotation in degrees, clockwise about (x, y)
 */
record MapObject(
        int id,
        String name,
        String type,
        double x,
        double y,
        double width,
        double height,
        double rotation,
        Shape shape,
        Properties properties) {

    /** What an object has where neither it nor a template says otherwise. */
    static final MapObject DEFAULT = new MapObject(0, "", "", 0, 0, 0, 0, 0, Plain.RECTANGLE, Properties.NONE);

    /** What an object looks like. */
    sealed interface Shape {}

    /** The shapes that the object's width and height describe in full. */
    enum Plain implements Shape {
        RECTANGLE,
        ELLIPSE,
        CAPSULE,
        POINT,
        TEXT
    }

    /** A polygon or, if not closed, a polyline: x, y pairs measured from the object's position. */
    record Outline(DoubleBuffer points, boolean closed) implements Shape {}

    /** A tile, numbered by the tilesets of the file that the id stands in: the map, or the template. */
    record TileImage(int gid, Tilesets tilesets) implements Shape {}

    /** A shape of a later Tiled version. */
    record Unknown(String element) implements Shape {}
}
