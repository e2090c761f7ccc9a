package citadel.cook.godot.scene2d;

import citadel.cook.geometry.GroundPaint;
import citadel.cook.geometry.PlanShapes;
import citadel.cook.geometry.WallBuilder;
import citadel.cook.geometry.WallFootprint;
import citadel.cook.geometry.WallStyle;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.scene2d.TileShapes.Piece;
import citadel.cook.godot.scene2d.TileShapes.TileContent;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Value;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.joml.Vector2i;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** A TileMapLayer, or one layer of a TileMap. Not thread-safe. */
public final class TileLayer {
    /** Layers with solid tiles come before the others. */
    static final Comparator<TileLayer> FINEST_FIRST = Comparator.comparing((TileLayer layer) -> layer.solidCount == 0)
            .thenComparingDouble(layer -> Math.min(layer.tileSize.x, layer.tileSize.y));

    private static final Note NO_TILE_SET = Note.warning("a tile map with no TileSet");
    private static final Note NOT_ENABLED = Note.info("a tile layer that is not enabled");

    /** Godot 3 had no layers. */
    private static final Pattern TILE_MAP_LAYER = Pattern.compile("(layer_\\d+/)?tile_data");

    /** Names the surface that a physics material stands for. */
    public interface Materials {
        String nameOf(Value reference) throws MapException;
    }

    /** Takes a scene that is painted as a tile, with the transform of its cell. */
    public interface SceneTiles {
        void accept(Value scene, Matrix3x2dc world) throws MapException;
    }

    /**
     * What the node and those above it say about its tiles.
     *
     * @param whyNotSolid null if the tiles' polygons are solid
     * @param paints whether the style's surface is also that of the ground under the tiles
     * @param fillsCells true if every tile is solid as a whole, false if none is solid, and empty if the tiles decide
     */
    public record Settings(
            WallStyle style,
            @Nullable Note whyNotSolid,
            boolean paints,
            Optional<Boolean> fillsCells,
            boolean followsProxies,
            Materials materials) {}

    private final SceneNode node;
    private final PaintedCells cells;
    private final TileGrid grid;
    private final Matrix3x2dc world;
    private final Vector2d tileSize;
    private final TileShapes tileShapes;
    private final Envelope bounds = new Envelope();
    private int solidCount;
    private boolean hasFloor;

    private TileLayer(SceneNode node, PaintedCells cells, TileGrid grid, Matrix3x2dc world, TileShapes tileShapes) {
        this.node = node;
        this.cells = cells;
        this.grid = grid;
        this.world = world;
        this.tileShapes = tileShapes;
        tileSize = Transforms2D.scale(world).mul(grid.width(), grid.height());
    }

    /** The layers of a TileMapLayer or a TileMap that are enabled and have cells. */
    public static List<TileLayer> of(SceneNode node, Matrix3x2dc world, Settings settings, Context2D scene2D)
            throws MapException {
        boolean isSingle = node.type().equals("TileMapLayer");
        List<TileLayer> layers = new ArrayList<>();
        for (String key : node.properties().keySet()) {
            if (!node.value(key).isPresent()
                    || !(isSingle
                            ? key.equals("tile_map_data")
                            : TILE_MAP_LAYER.matcher(key).matches())) {
                continue;
            }
            String prefix = key.substring(0, key.indexOf('/') + 1);
            String name = isSingle ? node.name() : node.value(prefix + "name").text(prefix.replace("/", ""));
            if (!Variants.flag(node.value(prefix + "enabled"), true)) {
                scene2D.leftOut.add(() -> label(node, name), NOT_ENABLED);
                continue;
            }
            PaintedCells cells = isSingle
                    ? PaintedCells.ofLayer(node.value(key))
                    : PaintedCells.ofTileMap(node.value(key), node.value("format"));
            node.run(() -> {
                scene2D.countWork(cells.stored());
                if (cells.size() > 0 && !node.value("tile_set").isPresent()) {
                    scene2D.leftOut.add(() -> label(node, name), NO_TILE_SET);
                } else if (cells.size() > 0) {
                    TileSet tileSet = scene2D.tileSet(node.value("tile_set"));
                    TileShapes tileShapes = new TileShapes(node, name, tileSet, world, settings, scene2D);
                    TileLayer layer = new TileLayer(node, cells, tileSet.grid(), world, tileShapes);
                    layer.measure(scene2D);
                    layers.add(layer);
                }
            });
        }
        return layers;
    }

    /** How notes name a layer. */
    static String label(SceneNode node, String name) {
        return node.type().equals("TileMap") ? node.path() + ":" + name : node.path();
    }

    public void forEachScene(SceneTiles scenes) throws MapException {
        for (int cell = 0; cell < cells.size(); cell++) {
            TileId id = cells.tile(cell);
            Value scene = tileShapes.of(id).scene();
            if (scene != null) {
                Vector2d centre = grid.centre(cells.x(cell), cells.y(cell));
                scenes.accept(scene, new Matrix3x2d(world).translate(centre).mul(id.flips()));
            }
        }
    }

    int solidCount() {
        return solidCount;
    }

    /** Whether any of its tiles is a picture with no collision. */
    boolean hasFloor() {
        return hasFloor;
    }

    /** The box around its cells and their polygons, which may reach past them, in pixels. */
    Envelope bounds() {
        return bounds;
    }

    double tileHeight() {
        return tileSize.y;
    }

    Grid mapGrid(double unitsPerPixel) {
        return grid.mapGrid(world, unitsPerPixel);
    }

    void addTo(WallBuilder walls, double defaultHeight) throws MapException {
        TileGrid.Placed placed = grid.placed(world);
        GroundPaint.Cells ground = placed == null ? null : walls.paint().cells(placed.lattice());
        List<WallFootprint> outline = PlanShapes.polygon(Transforms2D.turned(grid.outline(), world));
        for (int cell = 0; cell < cells.size(); cell++) {
            TileContent content = tileShapes.of(cells.tile(cell));
            Vector2d centre = centre(cell);
            Vector2i index = grid.inLattice(cells.x(cell), cells.y(cell));
            try {
                for (Piece piece : content.pieces()) {
                    WallBuilder.Batch batch = World2D.batch(walls, piece.style(), defaultHeight);
                    if (piece.kind() == TileShapes.Kind.BLOCK) {
                        batch.addBlock(piece.footprint().bounds(), centre.x, centre.y);
                    } else if (piece.kind() == TileShapes.Kind.CELL && placed != null) {
                        batch.addCell(placed.lattice(), index.x, index.y, placed.x(), placed.y());
                    } else {
                        batch.addPrism(piece.footprint(), centre.x, centre.y);
                    }
                }
                if (!content.paint().isEmpty() && ground != null) {
                    ground.add(content.paint(), index.x, index.y);
                } else if (!content.paint().isEmpty()) {
                    walls.paint().add(content.paint(), outline, centre.x, centre.y);
                }
            } catch (MapException e) {
                throw node.error("cell " + cells.x(cell) + ", " + cells.y(cell) + ": " + e.getMessage());
            }
        }
        if (placed != null && ground != null) {
            ground.paint(placed.x(), placed.y());
        }
    }

    private void measure(Context2D scene2D) throws MapException {
        Envelope walls = new Envelope();
        for (int cell = 0; cell < cells.size(); cell++) {
            TileContent content = tileShapes.of(cells.tile(cell));
            scene2D.countWork(Math.max(0, content.pieces().size() - 1));
            solidCount += content.pieces().isEmpty() ? 0 : 1;
            hasFloor |= content.pieces().isEmpty() && content.scene() == null;
            Vector2d centre = centre(cell);
            bounds.expandToInclude(centre.x, centre.y);
            for (Piece piece : content.pieces()) {
                walls.expandToInclude(piece.footprint().boundsAt(centre.x, centre.y));
            }
        }
        // A cell is symmetric about its centre.
        double[] corners = Transforms2D.turned(grid.outline(), world);
        Vector2d reach = new Vector2d();
        for (int i = 0; i < corners.length; i += 2) {
            reach.max(new Vector2d(corners[i], corners[i + 1]));
        }
        bounds.expandBy(reach.x, reach.y);
        WallBuilder.checkDistance(Math.max(-bounds.getMinX(), bounds.getMaxX()));
        WallBuilder.checkDistance(Math.max(-bounds.getMinY(), bounds.getMaxY()));
        bounds.expandToInclude(walls);
    }

    private Vector2d centre(int cell) {
        return world.transformPosition(grid.centre(cells.x(cell), cells.y(cell)));
    }
}
