package citadel.cook.godot.scene2d;

import citadel.cook.geometry.WallFootprint;
import citadel.cook.geometry.WallStyle;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.map.MapException;
import citadel.map.Note;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Area;

/** Works out, once for each tile of a layer, what it adds to the map. Not thread-safe. */
final class TileShapes {
    private static final Note NO_TILE =
            Note.warning("a layer's cells whose tile is not in the TileSet, and which Godot leaves empty");
    private static final Note PASSABLE = Note.info("tiles that are passable");
    private static final String PROXIED = "tile proxies were followed, which only Godot 4.1 and older do in the game;"
            + " choose Replace Tiles with Proxies in the tile map editor";

    /** How a piece is merged with those of other cells. */
    enum Kind {
        BLOCK,
        CELL,
        PRISM
    }

    /** The footprint is measured from the centre of the cell. */
    record Piece(WallFootprint footprint, Kind kind, WallStyle style) {}

    /** @param paint the surface of the ground in the cell; empty for none */
    record TileContent(
            List<Piece> pieces, String paint, @Nullable Value scene) {}

    private static final TileContent EMPTY = new TileContent(List.of(), "", null);

    private final SceneNode node;
    private final String name;
    private final TileSet tileSet;
    private final Matrix3x2dc world;
    private final TileLayer.Settings settings;
    private final Context2D scene2D;
    private final Map<TileId, TileContent> known = new HashMap<>();

    /** The name is that of the node, or of one layer of a TileMap. */
    TileShapes(
            SceneNode node,
            String name,
            TileSet tileSet,
            Matrix3x2dc world,
            TileLayer.Settings settings,
            Context2D scene2D) {
        this.node = node;
        this.name = name;
        this.tileSet = tileSet;
        this.world = world;
        this.settings = settings;
        this.scene2D = scene2D;
    }

    TileContent of(TileId id) throws MapException {
        TileContent content = known.get(id);
        if (content == null) {
            try {
                content = make(id);
            } catch (UnresolvedException e) {
                throw e;
            } catch (MapException e) {
                throw ReadErrors.at(id.toString(), e);
            }
            if (content == null) {
                return EMPTY;
            }
            known.put(id, content);
        }
        return content;
    }

    /** Null if there is no such tile. */
    private @Nullable TileContent make(TileId id) throws MapException {
        TileSet.Tile tile = tileSet.tile(id);
        if (tile == null && settings.followsProxies()) {
            tile = tileSet.proxied(id);
            if (tile != null) {
                warn(PROXIED);
            }
        }
        if (tile == null) {
            if (tileSet.hasPhysics() && settings.whyNotSolid() == null) {
                leaveOut(NO_TILE);
            }
            return null;
        }
        scene2D.countWork(tile.polygons().size() + (long) tile.data().size());
        Map<String, String> data = tile.data();
        WallStyle style = settings.style().with(data::get);
        List<Piece> pieces = new ArrayList<>();
        Optional<Boolean> isSolid =
                scene2D.rules.isSolid(data, tileSet.defaults(), name).or(settings::fillsCells);
        boolean isFilled = isSolid.orElse(false);
        if (isFilled) {
            add(tileSet.grid().outline(), new Matrix3x2d(), style, pieces);
        }
        for (TileSet.Polygon polygon : tile.polygons()) {
            Note reason = isSolid.orElse(true) ? settings.whyNotSolid() : PASSABLE;
            if (reason != null || !scene2D.layers().isSolid(polygon.layers())) {
                leaveOut(reason == null ? CollisionLayers.OTHER_LAYER : reason);
                continue;
            }
            scene2D.layers().addWall(polygon.layers());
            WallStyle own = style.surface().isEmpty()
                    ? new WallStyle(style.height(), settings.materials().nameOf(polygon.material()))
                    : style;
            add(scene2D.shapes.points(polygon.points()), id.flips(), own, pieces);
            if (polygon.oneWay()) {
                warn(Context2D.ONE_WAY);
            }
        }
        if (!isSolid.orElse(true) && tile.scene() != null) {
            leaveOut(PASSABLE);
        }
        boolean paints = !isFilled && (data.containsKey("citadel_surface") || settings.paints());
        return new TileContent(pieces, paints ? style.surface() : "", isSolid.orElse(true) ? tile.scene() : null);
    }

    private void add(double[] corners, Matrix3x2dc flips, WallStyle style, List<Piece> pieces) throws MapException {
        List<WallFootprint> inCell = scene2D.shapes.polygon(corners, flips);
        if (inCell.size() > 1) {
            warn(Context2D.TANGLED);
        }
        // Rectangles with fractional sizes are not merged: they seldom touch, and each would cut a whole row into more
        // strips.
        boolean isOnPixels = inCell.size() == 1 && inCell.get(0).bounds().getHeight() % 1 == 0;
        boolean fillsCell = inCell.size() == 1 && fillsCell(inCell.get(0));
        for (WallFootprint footprint : scene2D.shapes.polygon(corners, new Matrix3x2d(world).mul(flips))) {
            Kind kind = fillsCell ? Kind.CELL : Kind.PRISM;
            pieces.add(new Piece(footprint, isOnPixels && footprint.isAlignedRectangle() ? Kind.BLOCK : kind, style));
        }
    }

    private boolean fillsCell(WallFootprint footprint) {
        return Area.ofRing(footprint.ring()) == tileSet.grid().area()
                && footprint.isWithin(tileSet.grid().outline());
    }

    private void leaveOut(Note reason) {
        scene2D.leftOut.addOnce(this, () -> TileLayer.label(node, name), reason);
    }

    private void warn(String cause) {
        scene2D.leftOut.warn(node, node::path, cause);
    }
}
