package citadel.cook.tiled;

import citadel.cook.geometry.Footprint;
import citadel.cook.geometry.Walls;
import citadel.cook.io.Messages;
import citadel.cook.tiled.CollisionMarks.PlacedLayer;
import citadel.cook.tiled.model.MapObject;
import citadel.cook.tiled.model.Properties;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** Makes walls and markers of a map's objects. */
final class ObjectLayers {
    private static final int MAX_MARKERS = 1_000_000;

    /** Over all markers, each of which has its own copy of its template's and its tile's. */
    private static final int MAX_PROPERTIES = 5_000_000;

    private final Projection projection;
    private final Walls walls;
    private final List<Marker> markers = new ArrayList<>();
    private final List<String> withoutArea = new ArrayList<>();
    private final Envelope reach = new Envelope();
    private long propertyCount;

    ObjectLayers(Projection projection, Walls walls) {
        this.projection = projection;
        this.walls = walls;
    }

    void add(PlacedLayer layer, MapObject object) throws MapException {
        try {
            if (object.shape() instanceof MapObject.TileImage image) {
                addTile(layer, object, new TileCollision(image.gid(), image.tilesets(), projection));
            } else {
                addShape(layer, object);
            }
        } catch (MapException e) {
            throw Messages.at(Shapes.describe(object), e);
        }
    }

    List<Marker> markers() {
        return markers;
    }

    /** The columns and rows, with fractions, that the walls and markers lie in. */
    Envelope reach() {
        return reach;
    }

    Optional<String> note() {
        int others = withoutArea.size() - 1;
        return withoutArea.stream()
                .findFirst()
                .map(first -> first + " is a point or a text, and blocks nothing"
                        + (others > 0 ? "; nor do " + others + " more like it" : ""));
    }

    private void addTile(PlacedLayer layer, MapObject object, TileCollision tile) throws MapException {
        for (TileCollision.Part part : tile.asObject(object, layer.solid(), layer.style())) {
            addWall(layer, part.footprint(), part.style());
        }
        String type = object.type().isEmpty() ? tile.tile().type() : object.type();
        if (!layer.solid() && !(object.name().isEmpty() && type.isEmpty())) {
            addMarker(layer, object, type, object.properties().over(tile.tile().properties()), tile.box(object));
        }
    }

    private void addShape(PlacedLayer layer, MapObject object) throws MapException {
        if (layer.solid() || CollisionMarks.flag(object.properties()).orElse(false)) {
            List<Footprint> footprints = Shapes.footprints(object, projection.objects());
            if (footprints.isEmpty()) {
                withoutArea.add("layer " + Messages.quote(layer.path()) + ": " + Shapes.describe(object));
            }
            WallStyle style = layer.style().with(object.properties());
            for (Footprint footprint : footprints) {
                addWall(layer, footprint, style);
            }
        }
        boolean labelled = !(object.name().isEmpty() && object.type().isEmpty());
        if (object.shape() == MapObject.Plain.POINT || (labelled && !layer.solid())) {
            addMarker(layer, object, object.type(), object.properties(), Shapes.box(object, projection.objects()));
        }
    }

    private void addWall(PlacedLayer layer, Footprint footprint, WallStyle style) throws MapException {
        style.in(walls).addPrism(footprint, layer.x(), layer.y());
        if (projection.layout().infinite()) {
            for (Coordinate corner : footprint.ring()) {
                reach.expandToInclude(projection.lattice().cellAt(layer.x() + corner.x, layer.y() + corner.y));
            }
        }
    }

    private void addMarker(PlacedLayer layer, MapObject object, String type, Properties properties, Envelope box)
            throws MapException {
        propertyCount += properties.values().size();
        if (markers.size() == MAX_MARKERS || propertyCount > MAX_PROPERTIES) {
            throw new MapException("it is past the limit of " + MAX_MARKERS + " markers with " + MAX_PROPERTIES
                    + " properties in all; clear the names and classes of decoration");
        }
        Coordinate centre = Shapes.placement(object, projection.objects())
                .translate(layer.x(), layer.y())
                .transform(box.centre(), new Coordinate());
        // Clockwise on the screen is the negative way round Y.
        double halfAngle = Math.toRadians(-object.rotation() % 360) / 2;
        markers.add(new Marker(
                object.name(),
                type,
                new Vec3(walls.place(centre.x), 0, walls.place(centre.y)),
                new Marker.Rotation(0, (float) StrictMath.sin(halfAngle) + 0f, 0, (float) StrictMath.cos(halfAngle)),
                new Vec3(walls.place(box.getWidth()), 0, walls.place(box.getHeight())),
                properties.values()));
        reach.expandToInclude(projection.lattice().cellAt(centre.x, centre.y));
    }
}
