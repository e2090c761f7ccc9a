package citadel.cook.tiled;

import static citadel.cook.tiled.PartReader.positive;
import static citadel.cook.tiled.PartReader.size;

import citadel.cook.io.JsonReader;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.tiled.Layout.Orientation;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a map, from XML or JSON. */
final class MapReader {
    private static final long MAX_XML_BYTES = 256L << 20;

    /** There is a token for each cell that the limit allows. */
    private static final JsonReader JSON = new JsonReader(128L << 20, 70_000_000, XmlTree.REMEDY);

    /** Over all tile layers. At four bytes a cell, this also bounds what compressed data can expand to. */
    private static final long MAX_CELLS = 1L << 26;

    /** A whole map, from either file format. */
    record TiledMap(Layout layout, Properties properties, Tilesets tilesets, List<TiledLayer> layers) {}

    /** Where a layer or one of its chunks lies, in cells. */
    private record Extent(int column, int row, int columns, int rows) {
        /** Old files place a whole layer by x and y too. */
        Extent of(Value part) throws MapException {
            return new Extent(
                    column + signed(part.get("x")),
                    row + signed(part.get("y")),
                    size(part.get("width"), columns),
                    size(part.get("height"), rows));
        }
    }

    private final PartReader parts;
    private final Layout layout;
    private final Tilesets tilesets = new Tilesets();
    private final LimitedCount cellsRead = new LimitedCount(
            MAX_CELLS, "the tile layers have more than the limit of " + MAX_CELLS + " cells in all; split the map");

    private MapReader(Path file, Layout layout) {
        this.parts = new PartReader(file, new LinkedFiles());
        this.layout = layout;
    }

    static TiledMap read(Path file) throws IOException, MapException {
        Value map = LinkedFiles.isJson(file) ? JSON.read(file) : XmlTree.read(file, MAX_XML_BYTES, "map");
        if (!map.has("layers")) {
            throw new MapException("this is not a Tiled map: it has no layers");
        }
        MapReader reader = new MapReader(file, layout(map));
        for (Value tileset : map.get("tilesets").items()) {
            reader.parts.addTileset(tileset, reader.tilesets);
        }
        return new TiledMap(reader.layout, Properties.read(map), reader.tilesets, reader.layers(map));
    }

    /** Other programs have a root named {@code map} too, but give it no tile size. */
    static boolean isXmlMap(Path file) {
        return XmlTree.hasRoot(file, MAX_XML_BYTES, "map", "tilewidth");
    }

    private static Layout layout(Value map) throws MapException {
        Orientation orientation = Orientation.valueOf(
                choice(map.get("orientation"), "orthogonal", "isometric", "staggered", "hexagonal", "oblique")
                        .toUpperCase(Locale.ROOT));
        boolean infinite = List.of("1", "true").contains(choice(map.get("infinite"), "0", "1", "false", "true"));
        boolean staggered = orientation == Orientation.STAGGERED || orientation == Orientation.HEXAGONAL;
        return new Layout(
                orientation,
                infinite,
                infinite ? size(map.get("width"), 0) : positive(map.get("width")),
                infinite ? size(map.get("height"), 0) : positive(map.get("height")),
                positive(map.get("tilewidth")),
                positive(map.get("tileheight")),
                staggered && choice(map.get("staggeraxis"), "y", "x").equals("x"),
                staggered && choice(map.get("staggerindex"), "odd", "even").equals("even"),
                orientation == Orientation.HEXAGONAL ? size(map.get("hexsidelength"), 0) : 0,
                orientation == Orientation.OBLIQUE ? signed(map.get("skewx")) : 0,
                orientation == Orientation.OBLIQUE ? signed(map.get("skewy")) : 0);
    }

    /** The first choice is the default. */
    private static String choice(Value value, String... choices) throws MapException {
        String word = value.isPresent() ? value.asText().strip().toLowerCase(Locale.ROOT) : choices[0];
        if (!List.of(choices).contains(word)) {
            throw value.expected("one of " + String.join(", ", choices));
        }
        return word;
    }

    /** A column, a row or a skew. The limit keeps sums of them exact, even in a float. */
    private static int signed(Value value) throws MapException {
        return value.integer(-(1 << 23), 1 << 23, 0);
    }

    private List<TiledLayer> layers(Value parent) throws MapException {
        List<TiledLayer> layers = new ArrayList<>();
        for (Value item : parent.get("layers").items()) {
            String name = item.get("name").text("");
            // Only the innermost layer is named in an error.
            TiledLayer.Group group =
                    item.get("type").asText().equals("group") ? new TiledLayer.Group(layers(item)) : null;
            Value layer = item.called("");
            try {
                layers.add(new TiledLayer(
                        name,
                        layer.get("class").text(""),
                        List.of("0", "false").contains(layer.get("visible").asText()),
                        layer.get("offsetx").number(0),
                        layer.get("offsety").number(0),
                        Properties.read(layer),
                        group != null ? group : content(layer)));
            } catch (MapException e) {
                throw ReadErrors.at("layer " + Messages.quote(name), e);
            }
        }
        return layers;
    }

    private TiledLayer.Content content(Value layer) throws MapException {
        return switch (layer.get("type").asText()) {
            case "tilelayer" -> cells(layer);
            case "objectgroup" -> objects(layer);
            case "imagelayer" -> new TiledLayer.Image();
            default -> throw layer.get("type").expected("tilelayer, objectgroup, imagelayer or group");
        };
    }

    private TiledLayer.Objects objects(Value layer) throws MapException {
        List<MapObject> objects = new ArrayList<>();
        for (Value object : layer.get("objects").items()) {
            objects.add(parts.object(object, tilesets));
        }
        return new TiledLayer.Objects(objects);
    }

    private TiledLayer.Cells cells(Value layer) throws MapException {
        Extent extent = new Extent(0, 0, layout.columns(), layout.rows()).of(layer);
        String compression = layer.get("compression").text("");
        List<TiledLayer.Chunk> cells = new ArrayList<>();
        if (layer.has("data") || !(layout.infinite() || layer.has("chunks"))) {
            cells.add(chunk(layer, extent, compression));
        }
        for (Value chunk : layer.get("chunks").items()) {
            Extent part = extent.of(chunk);
            try {
                // An empty layer of an infinite map has a data element with nothing in it.
                if (chunk.has("data") || chunk.has("width") || !layout.infinite()) {
                    cells.add(chunk(
                            chunk.called(""), part, chunk.get("compression").text(compression)));
                }
            } catch (MapException e) {
                throw ReadErrors.at(
                        chunk.line() > 0 ? "line " + chunk.line() : "the chunk at " + part.column + ", " + part.row, e);
            }
        }
        return new TiledLayer.Cells(cells);
    }

    /** Counts the cells before any are decoded. */
    private TiledLayer.Chunk chunk(Value owner, Extent extent, String compression) throws MapException {
        cellsRead.spend((long) extent.columns * extent.rows);
        IntBuffer gids = TileData.decode(
                owner.get("data"), owner.get("encoding").text("base64"), compression, extent.columns * extent.rows);
        return new TiledLayer.Chunk(extent.column, extent.row, extent.columns, extent.rows, gids);
    }
}
