package citadel.cook.godot.flat;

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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
    record Stamp(List<Piece> pieces, String paint, @Nullable Value scene) {}

    private static final Stamp EMPTY = new Stamp(List.of(), "", null);

    private final SceneNode node;
    private final String name;
    private final TileSet tileSet;
    private final Matrix3x2dc world;
    private final TileLayer.Settings settings;
    private final Context2D reading;
    private final Map<TileId, Stamp> known = new HashMap<>();
    private final Set<Note> noted = new HashSet<>();

    /** The name is that of the node, or of one layer of a TileMap. */
    TileShapes(
            SceneNode node,
            String name,
            TileSet tileSet,
            Matrix3x2dc world,
            TileLayer.Settings settings,
            Context2D reading) {
        this.node = node;
        this.name = name;
        this.tileSet = tileSet;
        this.world = world;
        this.settings = settings;
        this.reading = reading;
    }

    Stamp of(TileId id) throws MapException {
        Stamp stamp = known.get(id);
        if (stamp == null) {
            try {
                stamp = make(id);
            } catch (UnresolvedException e) {
                throw e;
            } catch (MapException e) {
                throw ReadErrors.at(id.toString(), e);
            }
            if (stamp == null) {
                return EMPTY;
            }
            known.put(id, stamp);
        }
        return stamp;
    }

    /** Null if there is no such tile. */
    private @Nullable Stamp make(TileId id) throws MapException {
        TileSet.Tile tile = tileSet.tile(id);
        if (tile == null && settings.followsProxies()) {
            tile = tileSet.proxied(id);
            if (tile != null) {
                doubt(PROXIED);
            }
        }
        if (tile == null) {
            if (tileSet.hasPhysics() && settings.whyNotSolid() == null) {
                leaveOut(NO_TILE);
            }
            return null;
        }
        reading.countWork(tile.polygons().size() + (long) tile.data().size());
        Map<String, String> data = tile.data();
        WallStyle style = settings.style().with(data::get);
        List<Piece> pieces = new ArrayList<>();
        Optional<Boolean> isSolid =
                reading.rules.isSolid(data, tileSet.defaults(), name).or(settings::fillsCells);
        boolean isFilled = isSolid.orElse(false);
        if (isFilled) {
            add(tileSet.grid().outline(), new Matrix3x2d(), style, pieces);
        }
        for (TileSet.Polygon polygon : tile.polygons()) {
            Note reason = isSolid.orElse(true) ? settings.whyNotSolid() : PASSABLE;
            if (reason != null || !reading.layers().isSolid(polygon.layers())) {
                leaveOut(reason == null ? CollisionLayers.OTHER_LAYER : reason);
                continue;
            }
            reading.layers().addWall(polygon.layers());
            WallStyle own = style.surface().isEmpty()
                    ? new WallStyle(style.height(), settings.materials().nameOf(polygon.material()))
                    : style;
            add(reading.shapes.points(polygon.points()), id.flips(), own, pieces);
            if (polygon.oneWay()) {
                doubt(Context2D.ONE_WAY);
            }
        }
        if (!isSolid.orElse(true) && tile.scene() != null) {
            leaveOut(PASSABLE);
        }
        boolean paints = !isFilled && (data.containsKey("citadel_surface") || settings.paints());
        return new Stamp(pieces, paints ? style.surface() : "", isSolid.orElse(true) ? tile.scene() : null);
    }

    private void add(double[] corners, Matrix3x2dc flips, WallStyle style, List<Piece> pieces) throws MapException {
        List<WallFootprint> inCell = reading.shapes.polygon(corners, flips);
        if (inCell.size() > 1) {
            doubt(Context2D.TANGLED);
        }
        // Rectangles drawn freehand are not merged: they seldom meet, and each would cut a whole row into more strips.
        boolean isOnPixels = inCell.size() == 1 && inCell.get(0).bounds().getHeight() % 1 == 0;
        boolean fillsCell = inCell.size() == 1 && fillsCell(inCell.get(0));
        for (WallFootprint footprint : reading.shapes.polygon(corners, new Matrix3x2d(world).mul(flips))) {
            Kind kind = fillsCell ? Kind.CELL : Kind.PRISM;
            pieces.add(new Piece(footprint, isOnPixels && footprint.isAlignedRectangle() ? Kind.BLOCK : kind, style));
        }
    }

    private boolean fillsCell(WallFootprint footprint) {
        return Area.ofRing(footprint.ring()) == tileSet.grid().area()
                && footprint.isWithin(tileSet.grid().outline());
    }

    private void leaveOut(Note reason) {
        if (noted.add(reason)) {
            reading.leftOut.add(() -> TileLayer.label(node, name), reason);
        }
    }

    private void doubt(String cause) {
        reading.leftOut.warn(node, node::path, cause);
    }
}
