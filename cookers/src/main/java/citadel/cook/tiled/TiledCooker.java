package citadel.cook.tiled;

import citadel.cook.geometry.Footprint;
import citadel.cook.geometry.Walls;
import citadel.cook.io.Messages;
import citadel.cook.tiled.CollisionMarks.PlacedLayer;
import citadel.cook.tiled.model.Gid;
import citadel.cook.tiled.model.Layer;
import citadel.cook.tiled.model.MapObject;
import citadel.cook.tiled.model.TiledMap;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.locationtech.jts.geom.Envelope;

/** Makes a 2D map of a Tiled one: walls one tile high, on a ground the size of the map. */
public final class TiledCooker {
    private static final String SCALE_PROPERTY = "citadel_units_per_pixel";
    private static final double MIN_SCALE = 1e-6;
    private static final double MAX_SCALE = 1e6;
    private static final int MAX_KEPT_STAMPS = 1 << 16;

    /** What one tile adds to the walls, from the bottom left corner of its cell. */
    private record Stamp(List<Envelope> blocks, List<Footprint> prisms) {}

    private final TiledMap map;
    private final Walls walls;
    private final Map<Integer, Stamp> solidStamps = new HashMap<>();
    private final Map<Integer, Stamp> otherStamps = new HashMap<>();
    private final List<String> withoutArea = new ArrayList<>();

    private TiledCooker(TiledMap map, double scale) {
        this.map = map;
        walls = new Walls(scale, map.tileHeight());
    }

    /** The {@code solidLayers} are collision beside those that the map marks. */
    public static GameMap cook(TiledMap map, String name, List<String> solidLayers, Consumer<String> notes)
            throws MapException {
        double scale = unitsPerPixel(map);
        CollisionMarks marks = new CollisionMarks(map.layers(), solidLayers);
        TiledCooker cooker = new TiledCooker(map, scale);
        for (PlacedLayer layer : marks.layers()) {
            try {
                cooker.addLayer(layer);
            } catch (MapException e) {
                throw Messages.at("layer " + Messages.quote(layer.path()), e);
            }
        }
        TriangleMesh collision = cooker.walls.build();
        if (collision.triangleCount() == 0) {
            throw marks.nothingSolid();
        }
        if (!cooker.withoutArea.isEmpty()) {
            int others = cooker.withoutArea.size() - 1;
            notes.accept(cooker.withoutArea.get(0) + " is a point or a text, and blocks nothing"
                    + (others > 0 ? "; nor do " + others + " more like it" : ""));
        }
        double tileWidth = map.tileWidth() * scale;
        double tileDepth = map.tileHeight() * scale;
        return GameMap.of(name, collision)
                .withFrame(new Frame(UpAxis.Y, Walls.unitsPerMeter(scale)))
                .withGrid(new Grid((float) tileWidth, (float) tileDepth))
                .withGround(Walls.ground(
                        (double) map.columns() * map.tileWidth() * scale,
                        (double) map.rows() * map.tileHeight() * scale));
    }

    private static double unitsPerPixel(TiledMap map) throws MapException {
        String text = map.properties().get(SCALE_PROPERTY);
        if (text == null) {
            return 1;
        }
        String problem = "the map's property " + SCALE_PROPERTY + " is " + Messages.quote(text)
                + "; make it a float from 0.000001 to 1000000";
        try {
            double scale = Double.parseDouble(text);
            if (scale >= MIN_SCALE && scale <= MAX_SCALE) {
                return scale;
            }
            throw new MapException(problem);
        } catch (NumberFormatException e) {
            throw new MapException(problem, e);
        }
    }

    private void addLayer(PlacedLayer layer) throws MapException {
        if (layer.content() instanceof Layer.Cells cells) {
            for (int row = 0; row < cells.rows() && cells.columns() > 0; row++) {
                addRow(layer, cells, row);
            }
        } else if (layer.content() instanceof Layer.Objects objects) {
            for (MapObject object : objects.objects()) {
                try {
                    addObject(layer, object);
                } catch (MapException e) {
                    throw Messages.at(Shapes.describe(object), e);
                }
            }
        } else if (layer.solid()) {
            throw new MapException("an image layer cannot be collision; trace it in an object layer, and keep the image"
                    + " outside the collision layers");
        }
    }

    private void addRow(PlacedLayer layer, Layer.Cells cells, int row) throws MapException {
        double y = layer.y() + (row + 1.0) * map.tileHeight();
        for (int column = 0; column < cells.columns(); column++) {
            int gid = cells.gids().get(row * cells.columns() + column);
            if (Gid.number(gid) == 0) {
                continue;
            }
            double x = layer.x() + (double) column * map.tileWidth();
            try {
                Stamp stamp = stamp(gid, layer.solid());
                for (Envelope block : stamp.blocks()) {
                    walls.addBlock(block, x, y);
                }
                for (Footprint prism : stamp.prisms()) {
                    walls.addPrism(prism, x, y);
                }
            } catch (MapException e) {
                throw Messages.at("cell " + column + ", " + row, e);
            }
        }
    }

    private Stamp stamp(int gid, boolean solidLayer) throws MapException {
        Map<Integer, Stamp> stamps = solidLayer ? solidStamps : otherStamps;
        Stamp stamp = stamps.get(gid);
        if (stamp == null) {
            stamp = new Stamp(new ArrayList<>(), new ArrayList<>());
            TileCollision tile = new TileCollision(gid, map.tilesets());
            for (Footprint footprint : tile.inCell(map.tileWidth(), map.tileHeight(), solidLayer)) {
                if (isBlock(footprint)) {
                    stamp.blocks().add(footprint.bounds());
                } else {
                    stamp.prisms().add(footprint);
                }
            }
            if (stamps.size() == MAX_KEPT_STAMPS) {
                stamps.clear();
            }
            stamps.put(gid, stamp);
        }
        return stamp;
    }

    /** Rectangles drawn freehand are not merged: they seldom meet, and each would cut a whole row into more strips. */
    private static boolean isBlock(Footprint footprint) {
        double height = footprint.bounds().getHeight();
        return footprint.isAlignedRectangle() && Math.abs(height - Math.rint(height)) < 1e-9;
    }

    private void addObject(PlacedLayer layer, MapObject object) throws MapException {
        List<Footprint> footprints = List.of();
        if (object.shape() instanceof MapObject.TileImage image) {
            footprints = new TileCollision(image.gid(), image.tilesets()).asObject(object, layer.solid());
        } else if (layer.solid() || CollisionMarks.flag(object.properties()).orElse(false)) {
            footprints = Shapes.footprint(object).stream().toList();
            if (footprints.isEmpty()) {
                withoutArea.add("layer " + Messages.quote(layer.path()) + ": " + Shapes.describe(object));
            }
        }
        for (Footprint footprint : footprints) {
            walls.addPrism(footprint, layer.x(), layer.y());
        }
    }
}
