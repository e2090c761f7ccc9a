package citadel.cook.tiled.read;

import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.cook.tiled.model.MapObject;
import citadel.cook.tiled.model.Properties;
import citadel.cook.tiled.model.Tileset;
import citadel.cook.tiled.model.Tilesets;
import citadel.map.MapException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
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

/** Reads a JSON tileset or template, which a TMX map may link to. */
final class JsonParts {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final JsonNode root;
    private final Path file;
    private final LinkedFiles links;

    private JsonParts(JsonNode root, Path file, LinkedFiles links) {
        this.root = root;
        this.file = file;
        this.links = links;
    }

    static JsonParts read(Path file, long maxBytes, LinkedFiles links) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, maxBytes)) {
            return new JsonParts(JSON.readTree(in), file, links);
        } catch (JsonProcessingException e) {
            JsonLocation location = e.getLocation();
            throw new MapException(
                    (location == null ? "" : "line " + location.getLineNr() + ": ") + "the JSON cannot be read ("
                            + Messages.oneLine(e.getOriginalMessage()) + "); save the file again from Tiled",
                    e);
        }
    }

    Tileset tileset() throws MapException {
        if (!root.has("tilewidth") || root.has("layers")) {
            throw new MapException("this is not a Tiled tileset");
        }
        if (root.path("tiles").isObject() || root.has("tileproperties")) {
            throw new MapException("it has the JSON layout of Tiled 1.1 or earlier; save it from a later version");
        }
        Map<Integer, Tileset.Tile> tiles = new HashMap<>();
        for (JsonNode tile : root.path("tiles")) {
            List<MapObject> shapes = new ArrayList<>();
            for (JsonNode shape : tile.path("objectgroup").path("objects")) {
                shapes.add(object(shape, new Tilesets()));
            }
            int unstated = tile.has("image") ? Tileset.Tile.UNKNOWN_SIZE : 0;
            int width = (int) number(tile, "width", number(tile, "imagewidth", unstated));
            int height = (int) number(tile, "height", number(tile, "imageheight", unstated));
            tiles.put((int) number(tile, "id", 0), new Tileset.Tile(width, height, properties(tile), shapes));
        }
        Tileset.Drawing drawing = new Tileset.Drawing(
                number(root.path("tileoffset"), "x", 0),
                number(root.path("tileoffset"), "y", 0),
                root.path("objectalignment").asText("unspecified"),
                root.path("tilerendersize").asText().equals("grid"),
                root.path("fillmode").asText().equals("preserve-aspect-fit"),
                root.path("grid").path("orientation").asText().equals("isometric"));
        return new Tileset(
                root.path("name").asText(),
                (int) number(root, "tilewidth", 0),
                (int) number(root, "tileheight", 0),
                drawing,
                properties(root),
                tiles);
    }

    MapObject template() throws MapException {
        if (!root.path("object").isObject()) {
            throw new MapException("this is not a Tiled template");
        }
        Tilesets tilesets = new Tilesets();
        JsonNode link = root.path("tileset");
        if (link.has("source")) {
            tilesets.add(
                    (int) number(link, "firstgid", 1),
                    links.tileset(file, link.path("source").asText()));
        }
        return object(root.path("object"), tilesets);
    }

    private MapObject object(JsonNode node, Tilesets tilesets) throws MapException {
        MapObject base = node.has("template")
                ? links.template(file, node.path("template").asText())
                : MapObject.DEFAULT;
        return new MapObject(
                (int) number(node, "id", 0),
                node.path("name").asText(base.name()),
                number(node, "x", 0),
                number(node, "y", 0),
                number(node, "width", base.width()),
                number(node, "height", base.height()),
                number(node, "rotation", base.rotation()),
                shape(node, tilesets, base.shape()),
                properties(node).over(base.properties()));
    }

    private static MapObject.Shape shape(JsonNode node, Tilesets tilesets, MapObject.Shape fallback)
            throws MapException {
        int gid = (int) (long) number(node, "gid", 0);
        if (gid != 0) {
            return new MapObject.TileImage(gid, tilesets);
        }
        JsonNode corners = node.path(node.has("polygon") ? "polygon" : "polyline");
        if (corners.isArray()) {
            DoubleBuffer points = DoubleBuffer.allocate(2 * corners.size());
            for (JsonNode corner : corners) {
                points.put(number(corner, "x", 0)).put(number(corner, "y", 0));
            }
            return new MapObject.Outline(points.flip(), node.has("polygon"));
        }
        for (MapObject.Plain shape : MapObject.Plain.values()) {
            JsonNode mark = node.path(shape.name().toLowerCase(Locale.ROOT));
            if (mark.isObject() || mark.asBoolean()) {
                return shape;
            }
        }
        return fallback;
    }

    private static Properties properties(JsonNode owner) {
        Map<String, String> values = new HashMap<>();
        for (JsonNode property : owner.path("properties")) {
            values.put(property.path("name").asText(), property.path("value").asText());
        }
        return new Properties(values);
    }

    private static double number(JsonNode owner, String key, double fallback) throws MapException {
        JsonNode value = owner.get(key);
        if (value == null) {
            return fallback;
        }
        if (!value.isNumber() || !Double.isFinite(value.doubleValue())) {
            throw new MapException(key + " is " + Messages.quote(value.toString()) + ", but must be a finite number");
        }
        return value.doubleValue();
    }
}
