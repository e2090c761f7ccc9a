package citadel.cook.tiled.read;

import citadel.cook.io.JsonErrors;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.cook.tiled.model.MapObject;
import citadel.cook.tiled.model.Properties;
import citadel.cook.tiled.model.Tileset;
import citadel.cook.tiled.model.Tilesets;
import citadel.map.MapException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads what JSON maps, tilesets and templates have in common. */
final class JsonParts {
    // A whole layer may be one string, so only the file's size limits those. A second root or a repeated key, as a bad
    // merge leaves, must not be lost in silence.
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final JsonFields root;
    private final Path file;
    private final LinkedFiles links;

    private JsonParts(JsonNode root, Path file, LinkedFiles links) {
        this.root = new JsonFields(root);
        this.file = file;
        this.links = links;
    }

    static JsonParts read(Path file, long maxBytes, LinkedFiles links) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, maxBytes)) {
            return new JsonParts(JSON.readTree(in), file, links);
        } catch (JsonProcessingException e) {
            throw JsonErrors.describe(e, "the JSON cannot be read", "save the file again from Tiled");
        }
    }

    JsonFields root() {
        return root;
    }

    /** Reads a tileset, or a link to one. */
    void addTileset(JsonFields entry, Tilesets tilesets) throws MapException {
        int firstGid = entry.positive("firstgid");
        if (entry.has("source")) {
            tilesets.add(firstGid, links.tileset(file, entry.text("source", "")));
            return;
        }
        try {
            Tileset tileset = tileset(entry);
            tilesets.add(firstGid, () -> tileset);
        } catch (MapException e) {
            throw Messages.at("tileset " + Messages.quote(entry.text("name", "")), e);
        }
    }

    Tileset tileset() throws MapException {
        return tileset(root);
    }

    private Tileset tileset(JsonFields set) throws MapException {
        if (!set.has("tilewidth") || set.has("layers")) {
            throw new MapException("this is not a Tiled tileset");
        }
        if (set.node().path("tiles").isObject() || set.has("tileproperties")) {
            throw new MapException("it has the JSON layout of Tiled 1.1 or earlier; save it from a later version");
        }
        Map<Integer, Tileset.Tile> tiles = new HashMap<>();
        for (JsonFields tile : set.list("tiles")) {
            List<MapObject> shapes = new ArrayList<>();
            for (JsonFields shape : tile.child("objectgroup").list("objects")) {
                shapes.add(object(shape, new Tilesets()));
            }
            int unstated = tile.has("image") ? Tileset.Tile.UNKNOWN_SIZE : 0;
            int width = (int) tile.number("width", tile.number("imagewidth", unstated));
            int height = (int) tile.number("height", tile.number("imageheight", unstated));
            tiles.put(tile.whole("id", 0), new Tileset.Tile(width, height, tile.type(""), properties(tile), shapes));
        }
        Tileset.Drawing drawing = new Tileset.Drawing(
                set.child("tileoffset").number("x", 0),
                set.child("tileoffset").number("y", 0),
                set.text("objectalignment", "unspecified"),
                set.text("tilerendersize", "").equals("grid"),
                set.text("fillmode", "").equals("preserve-aspect-fit"),
                Headers.isometricGrid(set.child("grid")));
        return new Tileset(
                set.text("name", ""),
                set.whole("tilewidth", 0),
                set.whole("tileheight", 0),
                drawing,
                properties(set),
                tiles);
    }

    MapObject template() throws MapException {
        if (!root.node().path("object").isObject()) {
            throw new MapException("this is not a Tiled template");
        }
        Tilesets tilesets = new Tilesets();
        if (root.child("tileset").has("source")) {
            addTileset(root.child("tileset"), tilesets);
        }
        return object(root.child("object"), tilesets);
    }

    MapObject object(JsonFields object, Tilesets tilesets) throws MapException {
        int id = object.whole("id", 0);
        try {
            MapObject base =
                    object.has("template") ? links.template(file, object.text("template", "")) : MapObject.DEFAULT;
            return new MapObject(
                    id,
                    object.text("name", base.name()),
                    object.type(base.type()),
                    object.number("x", 0),
                    object.number("y", 0),
                    object.number("width", base.width()),
                    object.number("height", base.height()),
                    object.number("rotation", base.rotation()),
                    shape(object, tilesets, base.shape()),
                    properties(object).over(base.properties()));
        } catch (MapException e) {
            throw Messages.at("object " + id, e);
        }
    }

    private static MapObject.Shape shape(JsonFields object, Tilesets tilesets, MapObject.Shape fallback)
            throws MapException {
        if (object.gid() != 0) {
            return new MapObject.TileImage(object.gid(), tilesets);
        }
        String outline = object.has("polygon") ? "polygon" : "polyline";
        if (object.has(outline)) {
            DoubleBuffer points =
                    DoubleBuffer.allocate(2 * object.node().path(outline).size());
            for (JsonFields corner : object.list(outline)) {
                points.put(corner.number("x", 0)).put(corner.number("y", 0));
            }
            return new MapObject.Outline(points.flip(), object.has("polygon"));
        }
        for (MapObject.Plain shape : MapObject.Plain.values()) {
            JsonNode mark = object.node().path(shape.name().toLowerCase(Locale.ROOT));
            if (mark.isObject() || mark.asBoolean()) {
                return shape;
            }
        }
        return fallback;
    }

    static Properties properties(JsonFields owner) throws MapException {
        PropertyTable table = new PropertyTable();
        JsonNode all = owner.node().path("properties");
        if (all.isObject()) {
            addValue("", "", all, table);
        } else {
            for (JsonFields property : owner.list("properties")) {
                addTyped(PropertyTable.name("", property.text("name", "")), property.node(), table);
            }
        }
        return table.build();
    }

    private static void addTyped(String name, JsonNode entry, PropertyTable table) throws MapException {
        addValue(name, entry.path("type").asText(), entry.path("value"), table);
    }

    /** The members of a class are bare values, while the items of a list state their types. */
    private static void addValue(String name, String type, JsonNode value, PropertyTable table) throws MapException {
        if (value.isObject()) {
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                addValue(PropertyTable.name(name, member.getKey()), "", member.getValue(), table);
            }
        } else if (value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                addTyped(PropertyTable.name(name, String.valueOf(i + 1)), value.path(i), table);
            }
        } else if (!value.isNull()) {
            table.put(name, value.isNumber() ? "float" : value.isBoolean() ? "bool" : type, value.asText());
        }
    }
}
