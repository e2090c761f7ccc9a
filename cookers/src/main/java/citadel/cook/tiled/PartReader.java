package citadel.cook.tiled;

import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;

/** Reads the tilesets and objects of one file: a map, a tileset or a template. */
final class PartReader {
    private static final Value.Source TEXT = new Value.Source("", XmlTree.REMEDY, true);

    private final Path file;
    private final LinkedFiles links;

    PartReader(Path file, LinkedFiles links) {
        this.file = file;
        this.links = links;
    }

    /** A count, a size or an id. */
    static int size(Value value, int fallback) throws MapException {
        return value.integer(0, Integer.MAX_VALUE, fallback);
    }

    static int positive(Value value) throws MapException {
        return value.integer(1, Integer.MAX_VALUE);
    }

    /** An unsigned 32-bit id, or 0 for none. */
    static int gid(Value owner) throws MapException {
        return owner.has("gid") ? (int) owner.get("gid").whole(0, 0xFFFF_FFFFL) : 0;
    }

    /** Reads a tileset, or a link to one. */
    void addTileset(Value entry, Tilesets tilesets) throws MapException {
        int firstGid = positive(entry.get("firstgid"));
        if (entry.has("source")) {
            tilesets.add(firstGid, links.tileset(file, entry.get("source").text()));
            return;
        }
        try {
            Tileset tileset = tileset(entry.called(""));
            tilesets.add(firstGid, () -> tileset);
        } catch (MapException e) {
            throw ReadErrors.at("tileset " + Messages.quote(entry.get("name").asText()), e);
        }
    }

    Tileset tileset(Value set) throws MapException {
        Value grid = set.get("grid");
        Tileset.Drawing drawing = new Tileset.Drawing(
                set.get("tileoffset").get("x").number(0),
                set.get("tileoffset").get("y").number(0),
                set.get("objectalignment").text("unspecified"),
                set.get("tilerendersize").text("").equals("grid"),
                set.get("fillmode").text("").equals("preserve-aspect-fit"),
                grid.get("orientation").text("").equals("isometric")
                        ? new Tileset.IsometricGrid(positive(grid.get("width")), positive(grid.get("height")))
                        : null);
        return new Tileset(
                set.get("name").text(""),
                set.get("class").text(""),
                size(set.get("tilewidth"), 0),
                size(set.get("tileheight"), 0),
                drawing,
                Properties.read(set),
                tiles(set.get("tiles"), set.get("tileproperties")));
    }

    /** The JSON of Tiled 1.1 and earlier has the ids as keys, and keeps the properties apart. */
    private Map<Integer, Tileset.Tile> tiles(Value listed, Value oldProperties) throws MapException {
        Map<Integer, Tileset.Tile> tiles = new HashMap<>();
        if (listed.isList() && listed.size() > 0) {
            for (Value tile : listed.items()) {
                tiles.put(size(tile.get("id"), 0), tile(tile, Properties.read(tile)));
            }
            return tiles;
        }
        Value keyed = listed.isList() ? Value.of(null, TEXT) : listed;
        for (Value owner : List.of(keyed, oldProperties)) {
            for (String id : owner.keys()) {
                tiles.put(
                        size(Value.of(id, TEXT).called("a tile's id"), 0),
                        tile(keyed.get(id), Properties.of(oldProperties.get(id))));
            }
        }
        return tiles;
    }

    private Tileset.Tile tile(Value tile, Properties properties) throws MapException {
        List<Value> groups = new ArrayList<>(tile.get("layers").items());
        groups.add(tile.get("objectgroup"));
        List<MapObject> shapes = new ArrayList<>();
        for (Value group : groups) {
            for (Value shape : group.get("objects").items()) {
                shapes.add(object(shape, new Tilesets()));
            }
        }
        return new Tileset.Tile(tileSize(tile, "width"), tileSize(tile, "height"), type(tile, ""), properties, shapes);
    }

    /** A size on the tile selects a part of its image. */
    private static int tileSize(Value tile, String side) throws MapException {
        Value image = tile.get("image");
        int size = size(tile.get(side), 0);
        if (size == 0) {
            size = size(image.isMap() ? image.get(side) : tile.get("image" + side), 0);
        }
        return size == 0 && image.isPresent() ? Tileset.Tile.UNKNOWN_SIZE : size;
    }

    /** JSON has one tileset and one object, where the XML tree has a list of each. */
    MapObject template(Value template) throws MapException {
        Value object = template.has("objects") ? template.get("objects").get(0) : template.get("object");
        if (!object.isMap() || template.get("objects").size() > 1) {
            throw new MapException("a Tiled template must hold one object; " + XmlTree.REMEDY);
        }
        Value tileset = template.has("tilesets") ? template.get("tilesets").get(0) : template.get("tileset");
        Tilesets tilesets = new Tilesets();
        if (tileset.has("source")) {
            addTileset(tileset, tilesets);
        }
        return object(object, tilesets);
    }

    MapObject object(Value item, Tilesets tilesets) throws MapException {
        int id = size(item.get("id"), 0);
        Value object = item.called("");
        try {
            MapObject base = object.has("template")
                    ? links.template(file, object.get("template").text())
                    : MapObject.DEFAULT;
            return new MapObject(
                    id,
                    object.get("name").text(base.name()),
                    type(object, base.type()),
                    object.get("x").number(0),
                    object.get("y").number(0),
                    object.get("width").number(base.width()),
                    object.get("height").number(base.height()),
                    object.get("rotation").number(base.rotation()),
                    shape(object, tilesets, base.shape()),
                    links.inherit(Properties.read(object), base.properties()));
        } catch (MapException e) {
            throw ReadErrors.at("object " + id, e);
        }
    }

    /** Tiled 1.9 calls it the class, and every other version the type. */
    private static String type(Value owner, String fallback) throws MapException {
        String type = owner.get("type").text("");
        String stated = type.isEmpty() ? owner.get("class").text("") : type;
        return stated.isEmpty() ? fallback : stated;
    }

    private static MapObject.Shape shape(Value object, Tilesets tilesets, MapObject.Shape fallback)
            throws MapException {
        int gid = gid(object);
        if (gid != 0) {
            return new MapObject.TileImage(gid, tilesets);
        }
        String element = object.get("shape").asText();
        for (String outline : List.of("polygon", "polyline")) {
            if (element.equals(outline) || object.has(outline)) {
                DoubleBuffer points = object.has(outline) ? corners(object.get(outline)) : pairs(object.get("points"));
                return new MapObject.Outline(points, outline.equals("polygon"));
            }
        }
        for (MapObject.Plain shape : MapObject.Plain.values()) {
            String name = shape.name().toLowerCase(Locale.ROOT);
            Value mark = object.get(name);
            if (element.equals(name) || mark.isMap() || mark.flag(false)) {
                return shape;
            }
        }
        return element.isEmpty() ? fallback : new MapObject.Unknown(element);
    }

    private static DoubleBuffer corners(Value list) throws MapException {
        DoubleBuffer points = DoubleBuffer.allocate(2 * list.size());
        for (Value corner : list.items()) {
            points.put(corner.get("x").number(0)).put(corner.get("y").number(0));
        }
        return points.flip();
    }

    private static DoubleBuffer pairs(Value text) throws MapException {
        StringTokenizer words = new StringTokenizer(text.text(), ", ");
        double[] points = new double[words.countTokens()];
        if (points.length % 2 != 0) {
            throw text.invalid("are not x,y pairs");
        }
        for (int i = 0; i < points.length; i++) {
            Value.Node word = new Value.Node(words.nextToken(), "", text.line(), 0);
            points[i] = Value.of(word, TEXT).called("a point").number();
        }
        return DoubleBuffer.wrap(points);
    }
}
