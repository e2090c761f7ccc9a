package citadel.cook.tiled;

import citadel.cook.geometry.PlanShapes;
import citadel.cook.geometry.WallFootprint;
import citadel.cook.geometry.WallStyle;
import citadel.cook.io.ReadErrors;
import citadel.cook.tiled.CollisionWarnings.Count;
import citadel.cook.tiled.Layout.Orientation;
import citadel.cook.tiled.TiledAdvice.Outcome;
import citadel.cook.tiled.TiledCollisionRules.Extent;
import citadel.cook.tiled.TiledCollisionRules.Verdict;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.util.AffineTransformation;

/** The collision of one tile with its flips, placed just where Tiled draws its image. */
final class TileCollision {
    record Part(WallFootprint footprint, WallStyle style) {
        Part transformed(AffineTransformation transformation) {
            return new Part(footprint.transformed(transformation), style);
        }
    }

    /** A collision shape, with no footprints if it is not solid. */
    private record Shape(LayerItem item, MapObject object, Verdict verdict, List<WallFootprint> footprints) {}

    private final int gid;
    private final int localId;
    private final Tileset tileset;
    private final Tileset.Tile tile;
    private final TiledProjection projection;
    private final Layout layout;
    private final PlacedLayer layer;
    private final LayerItem item;
    private final Verdict verdict;
    private final boolean whole;
    private final List<Shape> shapes = new ArrayList<>();

    /** Those of the tile object, which win over those of the tile and its shapes. */
    private final Properties instance;

    /** The {@code object} is null for a tile in a tile layer. */
    TileCollision(
            int gid,
            Tilesets tilesets,
            TiledProjection projection,
            TiledCollisionRules rules,
            LayerItem place,
            @Nullable MapObject object)
            throws MapException {
        Tilesets.Found found = tilesets.find(gid);
        this.gid = gid;
        this.projection = projection;
        layer = place.layer();
        layout = projection.layout();
        localId = found.localId();
        tileset = found.tileset();
        tile = tileset.tile(localId);
        instance = object == null ? Properties.NONE : object.properties();
        // An object's own class replaces its tile's.
        String type = object == null || object.type().isEmpty() ? tile.type() : "";
        LayerItem placed = new LayerItem(
                layer,
                null,
                tileset.name() + ":" + localId,
                place.bridged(),
                Labels.join(
                        List.of(new Labels(type, tile.properties(), true)),
                        List.of(new Labels(tileset.type(), tileset.properties(), true))));
        item = object == null ? placed : placed.with(object);
        // This is checked first, so that a bad value on the object is not reported as the tile's.
        Labels.flag(item.ownLabels());
        try {
            verdict = rules.decide(item);
            boolean drawn = verdict.extent() != Extent.NOTHING && addShapes(rules);
            whole = verdict.extent() == Extent.WHOLE || (verdict.extent() == Extent.SHAPES_OR_WHOLE && !drawn);
        } catch (MapException e) {
            throw ReadErrors.at(describe(), e);
        }
    }

    /** Returns whether any shape has a size, be it solid or not. */
    private boolean addShapes(TiledCollisionRules rules) throws MapException {
        boolean drawn = false;
        for (MapObject object : tile.shapes()) {
            try {
                LayerItem shape = item.with(object);
                Verdict own = rules.decideShape(shape);
                List<WallFootprint> footprints = ObjectShapes.footprints(object, shapeProjection());
                drawn |= !footprints.isEmpty();
                shapes.add(new Shape(shape, object, own, own.isSolid() ? footprints : List.of()));
            } catch (MapException e) {
                throw ReadErrors.at(ObjectShapes.describe(object), e);
            }
        }
        return drawn;
    }

    /** Records that the tile is in use, for the warnings. */
    void report(TiledAdvice advice, Count count) {
        Envelope image = new Envelope(0, tile.width(), 0, tile.height());
        Outcome outcome = whole ? Outcome.SOLID : Outcome.OPEN;
        for (Shape shape : shapes) {
            for (WallFootprint footprint : shape.footprints()) {
                boolean fills =
                        footprint.isAlignedRectangle() && footprint.bounds().covers(image);
                outcome = fills || outcome == Outcome.SOLID ? Outcome.SOLID : Outcome.PARTLY_SOLID;
            }
            if (!whole && !shape.footprints().isEmpty()) {
                advice.addShape(shape.item(), shape.verdict(), count);
            }
        }
        advice.add(item, verdict, outcome, count);
    }

    /** Whether it is solid for lying in a collision layer, where it is a wall and not a marker. */
    boolean isLayerWall() {
        return layer.solid() && verdict.isSolid();
    }

    Tileset.Tile tile() {
        return tile;
    }

    /**
     * Whether its cell is solid. The image of a diamond or a hexagon is mostly air, or a wall seen from the side, so
     * only on an orthogonal map does a solid tile block its image instead.
     */
    boolean fillsCell() {
        return layout.orientation() != Orientation.ORTHOGONAL && whole;
    }

    WallStyle style(WallStyle inherited) throws MapException {
        try {
            return inherited.with(tileset.properties()).with(tile.properties());
        } catch (MapException e) {
            throw ReadErrors.at(describe(), e);
        }
    }

    /** The surface of the ground under it; empty for none. */
    String groundSurface() throws MapException {
        return whole || isLayerWall()
                ? ""
                : style(layer.groundStyle()).with(instance).surface();
    }

    /** What it adds beside a filled cell, measured from the cell's anchor. */
    List<Part> inCell() throws MapException {
        boolean fitsGrid = tileset.drawing().fitsGrid();
        AffineTransformation placement =
                draw(fitsGrid ? layout.tileWidth() : tile.width(), fitsGrid ? layout.tileHeight() : tile.height());
        boolean fillsCell = fillsCell();
        List<Part> parts = parts(whole && !fillsCell);
        parts.replaceAll(part -> part.transformed(placement));
        if (fillsCell) {
            WallStyle style = style(layer.style());
            double[] cell = projection.lattice().cell();
            parts.removeIf(
                    part -> part.style().equals(style) && part.footprint().isWithin(cell));
        }
        return parts;
    }

    /** The parts of a tile object, measured from its layer's origin. */
    List<Part> asObject(MapObject object) throws MapException {
        List<Part> parts = parts(whole);
        Envelope box = box(object);
        AffineTransformation placement = draw(width(object), height(object))
                .translate(
                        width(object) < 0 ? box.getMaxX() : box.getMinX(),
                        height(object) < 0 ? box.getMinY() : box.getMaxY())
                .compose(ObjectShapes.placement(object, projection.objects()));
        parts.replaceAll(part -> part.transformed(placement));
        return parts;
    }

    /** The box of a tile object before it is turned, measured from its position. */
    Envelope box(MapObject object) {
        double width = width(object);
        double height = height(object);
        String alignment = tileset.drawing().objectAlignment();
        if (alignment.equals("unspecified")) {
            alignment = layout.orientation() == Orientation.ISOMETRIC ? "bottom" : "bottomleft";
        }
        double left = alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? -width : -width / 2;
        double bottom = alignment.startsWith("bottom") ? 0 : alignment.startsWith("top") ? height : height / 2;
        return new Envelope(left, left + width, bottom - height, bottom);
    }

    private double width(MapObject object) {
        return object.width() == 0 ? tile.width() : object.width();
    }

    private double height(MapObject object) {
        return object.height() == 0 ? tile.height() : object.height();
    }

    /** Maps the image into a box of this size whose bottom left corner is the origin. */
    private AffineTransformation draw(double width, double height) {
        Tileset.Drawing drawing = tileset.drawing();
        double scaleX = width / tile.width();
        double scaleY = height / tile.height();
        if (drawing.keepsAspect()) {
            scaleX = Math.min(scaleX, scaleY);
            scaleY = scaleX;
        }
        AffineTransformation image = AffineTransformation.translationInstance(-tile.width() / 2.0, -tile.height() / 2.0)
                .scale(scaleX, scaleY);
        boolean hexagonal = layout.orientation() == Orientation.HEXAGONAL;
        boolean swapped = !hexagonal && has(Gid.FLIP_DIAGONAL);
        if (swapped) {
            image.compose(new AffineTransformation(0, 1, 0, 1, 0, 0));
        }
        image.scale(has(Gid.FLIP_X) ? -1 : 1, has(Gid.FLIP_Y) ? -1 : 1);
        if (hexagonal) {
            image.compose(ObjectShapes.turn((has(Gid.TURN_60) ? 60 : 0) + (has(Gid.TURN_120) ? 120 : 0)));
        }
        return image.translate((swapped ? height : width) / 2, -(swapped ? width : height) / 2)
                .translate(drawing.offsetX() * scaleX, drawing.offsetY() * scaleY);
    }

    private boolean has(int flag) {
        return (gid & flag) != 0;
    }

    /** In the pixels of the image. */
    private List<Part> parts(boolean withImage) throws MapException {
        List<Part> parts = new ArrayList<>();
        if (!withImage && shapes.isEmpty()) {
            return parts;
        }
        if (tile.width() <= 0 || tile.height() <= 0) {
            throw new MapException(
                    describe() + " has no stated size; save the tileset again from Tiled, with its images in place");
        }
        WallStyle style = style(layer.style()).with(instance);
        double[] image = WallFootprint.rectangle(tile.width(), tile.height());
        if (withImage) {
            PlanShapes.polygon(image).forEach(footprint -> parts.add(new Part(footprint, style)));
        }
        for (Shape shape : shapes) {
            try {
                WallStyle own = style.with(shape.object().properties()).with(instance);
                for (WallFootprint footprint : shape.footprints()) {
                    if (!(withImage && own.equals(style) && footprint.isWithin(image))) {
                        parts.add(new Part(footprint, own));
                    }
                }
            } catch (MapException e) {
                throw ReadErrors.at(describe() + ": " + ObjectShapes.describe(shape.object()), e);
            }
        }
        return parts;
    }

    /** An isometric grid is one cell, at the bottom left of the image. */
    private AffineTransformation shapeProjection() {
        Tileset.IsometricGrid grid = tileset.drawing().isometricGrid();
        return grid == null
                ? new AffineTransformation()
                : TiledProjection.isometricObjects(grid.width(), grid.height(), 1)
                        .translate(0, tile.height() - grid.height());
    }

    private String describe() {
        return "tile " + localId + " of tileset " + Messages.quote(tileset.name());
    }
}
