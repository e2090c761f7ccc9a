package citadel.cook.tiled;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.geometry.WallBuilder;
import citadel.cook.geometry.WallStyle;
import citadel.cook.io.JsonKeys;
import citadel.cook.io.ReadErrors;
import citadel.cook.select.Selectors;
import citadel.cook.tiled.MapReader.TiledMap;
import citadel.io.FileNames;
import citadel.io.Messages;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.locationtech.jts.geom.Envelope;

/** Maps of the Tiled editor, as XML or JSON. */
public final class TiledFormat extends LevelFormat {
    public TiledFormat() {
        super("Tiled", List.of("tmx", "tmj", "json", "xml"), Option.LAYERS, Option.SELECTORS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        if (isJson(file) && !hasTiledHeader(file) && JsonKeys.hasAny(file, "ogmoVersion")) {
            throw new MapException("this JSON is a level of the Ogmo editor, which Citadel does not read");
        }
        TiledMap map = MapReader.read(file);
        double scale = WallStyle.scale(map.properties());
        WallStyle style = new WallStyle(map.layout().tileHeight(), "").with(map.properties());
        FlatLayers layers = new FlatLayers(map.layers(), options.layers(), style);
        Reader reader = new Reader(map, scale, layers, new Selectors(options));
        for (PlacedLayer layer : layers.all()) {
            ReadErrors.run("layer " + Messages.quote(layer.path()), () -> reader.addLayer(layer));
        }
        Grid grid = reader.projection
                .lattice()
                .grid(map.layout().tileWidth(), map.layout().tileHeight(), scale);
        GameMap cooked = reader.walls.toMap(name, grid, reader.ground());
        if (cooked.collision().triangleCount() == 0) {
            throw reader.advice.nothingSolid();
        }
        reader.advice.report(notes, options);
        reader.objects.note().ifPresent(notes::info);
        return cooked.withMarkers(reader.objects.markers());
    }

    /** A tileset or a template has none of these keys. A map that is cut short may have only its layers. */
    @Override
    public boolean recognizes(Path file) {
        if (FileNames.extension(file).equals("xml")) {
            return MapReader.isXmlMap(file);
        }
        return !isJson(file) || hasTiledHeader(file) || JsonKeys.hasAny(file, "layers");
    }

    private static boolean isJson(Path file) {
        return FileNames.extension(file).equals("json");
    }

    private static boolean hasTiledHeader(Path file) {
        return JsonKeys.hasAny(file, "compressionlevel", "orientation", "type=map");
    }

    /** Makes a 2D map of a Tiled one: walls, surfaces and markers, on a ground with the outline of the map. */
    private static final class Reader {

        private final TiledMap map;
        private final TiledProjection projection;
        private final WallBuilder walls;
        private final TiledCollisionRules rules;
        private final TiledAdvice advice;
        private final CoveredTiles coveredTiles;
        private final ObjectLayers objects;
        private final Envelope painted = new Envelope();

        private Reader(TiledMap map, double scale, FlatLayers layers, Selectors selectors) throws MapException {
            this.map = map;
            projection = TiledProjection.of(map.layout());
            walls = new WallBuilder(scale);
            rules = new TiledCollisionRules(selectors);
            advice = new TiledAdvice(layers, selectors);
            coveredTiles = new CoveredTiles(layers.all(), map.tilesets());
            objects = new ObjectLayers(projection, rules, advice, walls);
        }

        private void addLayer(PlacedLayer layer) throws MapException {
            if (layer.content() instanceof TiledLayer.Cells cells) {
                TileWalls tiles = new TileWalls(layer, map.tilesets(), projection, rules, advice, walls);
                for (TiledLayer.Chunk chunk : cells.chunks()) {
                    tiles.add(chunk, coveredTiles, painted);
                }
                tiles.finish();
            } else if (layer.content() instanceof TiledLayer.Objects group) {
                for (MapObject object : group.objects()) {
                    objects.add(layer, object);
                }
            } else if (rules.decide(LayerItem.in(layer, false)).isSolid()) {
                throw new MapException(
                        "an image layer cannot be collision; trace it in an object layer, and keep the image"
                                + " outside the collision layers");
            }
        }

        private TriangleMesh ground() throws MapException {
            Layout layout = map.layout();
            Envelope cells = layout.infinite() && !painted.isNull()
                    ? painted
                    : new Envelope(0, Math.max(1, layout.columns()), 0, Math.max(1, layout.rows()));
            Envelope reach = objects.reach();
            if (layout.infinite() && !reach.isNull()) {
                // A wall along the border must not add a row of ground outside itself, or walkers could go around it.
                double slack = 0.1;
                cells.expandToInclude(Math.floor(reach.getMinX() + slack), Math.floor(reach.getMinY() + slack));
                cells.expandToInclude(Math.ceil(reach.getMaxX() - slack), Math.ceil(reach.getMaxY() - slack));
            }
            return ReadErrors.within("the edge of the map", () -> walls.groundUnder(projection.lattice(), cells));
        }
    }
}
