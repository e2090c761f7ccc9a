package citadel.cook.tiled;

import citadel.cook.geometry.PlanShapes;
import citadel.cook.geometry.WallBuilder;
import citadel.cook.geometry.WallFootprint;
import citadel.cook.geometry.WallStyle;
import citadel.cook.io.ReadErrors;
import citadel.cook.tiled.CollisionWarnings.Count;
import citadel.cook.tiled.TiledAdvice.Outcome;
import citadel.cook.tiled.TiledCollisionRules.Verdict;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.util.AffineTransformation;

/** Makes walls, surfaces and markers of a map's objects. */
final class ObjectLayers {
    private static final int MAX_MARKERS = 1_000_000;

    /** Properties and points over all markers, each of which has its own copy of its template's and its tile's. */
    private static final int MAX_PROPERTIES = 5_000_000;

    private static final Count ONE = new Count(0, 1);

    private final TiledProjection projection;
    private final TiledCollisionRules rules;
    private final TiledAdvice advice;
    private final WallBuilder walls;
    private final List<Marker> markers = new ArrayList<>();
    private final List<String> withoutArea = new ArrayList<>();
    private final Envelope reach = new Envelope();
    private long propertyCount;

    ObjectLayers(TiledProjection projection, TiledCollisionRules rules, TiledAdvice advice, WallBuilder walls) {
        this.projection = projection;
        this.walls = walls;
        this.rules = rules;
        this.advice = advice;
    }

    void add(PlacedLayer layer, MapObject object) throws MapException {
        try {
            if (object.shape() instanceof MapObject.TileImage image) {
                addTile(
                        layer,
                        object,
                        new TileCollision(
                                image.gid(), image.tilesets(), projection, rules, LayerItem.in(layer, false), object));
            } else {
                addShape(layer, object);
            }
        } catch (MapException e) {
            throw ReadErrors.at(ObjectShapes.describe(object), e);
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
        tile.report(advice, ONE);
        for (TileCollision.Part part : tile.asObject(object)) {
            addWall(layer, part.footprint(), part.style());
        }
        String surface = tile.groundSurface();
        if (!surface.isEmpty()) {
            Envelope box = tile.box(object);
            AffineTransformation placement = AffineTransformation.translationInstance(box.getMinX(), box.getMinY())
                    .compose(ObjectShapes.placement(object, projection.objects()));
            for (WallFootprint footprint :
                    PlanShapes.polygon(WallFootprint.rectangle(box.getWidth(), box.getHeight()))) {
                walls.paint().add(surface, List.of(footprint.transformed(placement)), layer.x(), layer.y());
            }
        }
        String type = object.type().isEmpty() ? tile.tile().type() : object.type();
        if (!tile.isLayerWall() && !(object.name().isEmpty() && type.isEmpty())) {
            addMarker(layer, object, type, object.properties().over(tile.tile().properties()), tile.box(object));
        }
    }

    private void addShape(PlacedLayer layer, MapObject object) throws MapException {
        LayerItem item = LayerItem.in(layer, false).with(object);
        Verdict verdict = rules.decide(item);
        if (ObjectShapes.hasExtent(object)) {
            advice.add(item, verdict, verdict.isSolid() ? Outcome.SOLID : Outcome.OPEN, ONE);
        }
        if (verdict.isSolid()) {
            List<WallFootprint> footprints = ObjectShapes.footprints(object, projection.objects());
            if (footprints.isEmpty()) {
                withoutArea.add("layer " + Messages.quote(layer.path()) + ": " + ObjectShapes.describe(object));
            }
            WallStyle style = layer.style().with(object.properties());
            for (WallFootprint footprint : footprints) {
                addWall(layer, footprint, style);
            }
        } else {
            paintShape(layer, object);
        }
        boolean labelled = !(object.name().isEmpty() && object.type().isEmpty());
        if (object.shape() == MapObject.Plain.POINT || (labelled && !(layer.solid() && verdict.isSolid()))) {
            addMarker(
                    layer, object, object.type(), object.properties(), ObjectShapes.box(object, projection.objects()));
        }
    }

    /** A polyline has no inside: it is a route, though its layer may name a surface. */
    private void paintShape(PlacedLayer layer, MapObject object) throws MapException {
        String surface = layer.groundStyle().with(object.properties()).surface();
        if (!surface.isEmpty() && !ObjectShapes.isPolyline(object)) {
            walls.paint().add(surface, ObjectShapes.footprints(object, projection.objects()), layer.x(), layer.y());
        }
    }

    private void addWall(PlacedLayer layer, WallFootprint footprint, WallStyle style) throws MapException {
        style.in(walls).addPrism(footprint, layer.x(), layer.y());
        if (projection.layout().infinite()) {
            for (Coordinate corner : footprint.ring()) {
                reach.expandToInclude(projection.lattice().cellAt(layer.x() + corner.x, layer.y() + corner.y));
            }
        }
    }

    private void addMarker(PlacedLayer layer, MapObject object, String type, Properties properties, Envelope box)
            throws MapException {
        List<Coordinate> corners = ObjectShapes.points(object, projection.objects());
        Map<String, Object> values = properties.values();
        propertyCount += values.size() + corners.size();
        if (markers.size() == MAX_MARKERS || propertyCount > MAX_PROPERTIES) {
            throw new MapException("it is past the limit of " + MAX_MARKERS + " markers with " + MAX_PROPERTIES
                    + " properties and points in all; clear the names and classes of decoration");
        }
        AffineTransformation placement =
                ObjectShapes.placement(object, projection.objects()).translate(layer.x(), layer.y());
        Coordinate centre = placement.transform(box.centre(), new Coordinate());
        List<Vec3> points = new ArrayList<>();
        for (Coordinate corner : corners) {
            Coordinate point = placement.transform(corner, new Coordinate());
            points.add(new Vec3(walls.place(point.x), 0, walls.place(point.y)));
            reach.expandToInclude(projection.lattice().cellAt(point.x, point.y));
        }
        // Clockwise on the screen is the negative way around Y.
        double halfAngle = Math.toRadians(-object.rotation() % 360) / 2;
        markers.add(new Marker(
                object.name(),
                type,
                new Vec3(walls.place(centre.x), 0, walls.place(centre.y)),
                new Marker.Rotation(0, (float) StrictMath.sin(halfAngle) + 0f, 0, (float) StrictMath.cos(halfAngle)),
                new Vec3(walls.place(box.getWidth()), 0, walls.place(box.getHeight())),
                points,
                values));
        reach.expandToInclude(projection.lattice().cellAt(centre.x, centre.y));
    }
}
