package citadel.cook.tiled.read;

import citadel.cook.io.Messages;
import citadel.cook.tiled.model.Layer;
import citadel.cook.tiled.model.Layout;
import citadel.cook.tiled.model.MapObject;
import citadel.cook.tiled.model.TiledMap;
import citadel.cook.tiled.model.Tilesets;
import citadel.cook.tiled.read.Chunks.Extent;
import citadel.map.MapException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a {@code .tmj} file. */
public final class TmjReader {
    private static final long MAX_FILE_BYTES = 128L << 20;

    private final JsonParts parts;
    private final Layout layout;
    private final Tilesets tilesets = new Tilesets();
    private final Chunks chunks = new Chunks();

    private TmjReader(JsonParts parts, Layout layout) {
        this.parts = parts;
        this.layout = layout;
    }

    public static TiledMap read(Path file) throws IOException, MapException {
        JsonParts parts = JsonParts.read(file, MAX_FILE_BYTES, new LinkedFiles());
        JsonFields map = parts.root();
        if (!map.has("layers")) {
            throw new MapException("this is not a Tiled map: it has no layers");
        }
        TmjReader reader = new TmjReader(parts, Headers.layout(map));
        for (JsonFields tileset : map.list("tilesets")) {
            parts.addTileset(tileset, reader.tilesets);
        }
        return new TiledMap(reader.layout, JsonParts.properties(map), reader.tilesets, reader.layers(map));
    }

    private List<Layer> layers(JsonFields parent) throws MapException {
        List<Layer> layers = new ArrayList<>();
        for (JsonFields layer : parent.list("layers")) {
            String name = layer.text("name", "");
            Layer.Group group = layer.text("type", "").equals("group") ? new Layer.Group(layers(layer)) : null;
            try {
                layers.add(new Layer(
                        name,
                        layer.number("offsetx", 0),
                        layer.number("offsety", 0),
                        JsonParts.properties(layer),
                        group != null ? group : content(layer)));
            } catch (MapException e) {
                throw Messages.at("layer " + Messages.quote(name), e);
            }
        }
        return layers;
    }

    private Layer.Content content(JsonFields layer) throws MapException {
        String type = layer.text("type", "");
        return switch (type) {
            case "tilelayer" -> cells(layer);
            case "objectgroup" -> objects(layer);
            case "imagelayer" -> new Layer.Image();
            default -> throw layer.badValue("type", type, "tilelayer, objectgroup, imagelayer or group");
        };
    }

    private Layer.Objects objects(JsonFields layer) throws MapException {
        List<MapObject> objects = new ArrayList<>();
        for (JsonFields object : layer.list("objects")) {
            objects.add(parts.object(object, tilesets));
        }
        return new Layer.Objects(objects);
    }

    private Layer.Cells cells(JsonFields layer) throws MapException {
        Extent extent = Extent.of(layer, new Extent(0, 0, layout.columns(), layout.rows()));
        String compression = layer.text("compression", "");
        List<Layer.Chunk> cells = new ArrayList<>();
        if (layer.has("data") || !(layout.infinite() || layer.has("chunks"))) {
            cells.add(chunks.read(extent, count -> gids(layer, compression, count)));
        }
        for (JsonFields chunk : layer.list("chunks")) {
            Extent part = Extent.of(chunk, extent);
            try {
                cells.add(chunks.read(part, count -> gids(chunk, compression, count)));
            } catch (MapException e) {
                throw Messages.at("the chunk at " + part.column() + ", " + part.row(), e);
            }
        }
        return new Layer.Cells(cells);
    }

    private static IntBuffer gids(JsonFields owner, String compression, int count) throws MapException {
        JsonNode data = owner.node().path("data");
        if (data.isTextual()) {
            return TileData.decode("base64", compression, data.asText(), count);
        }
        IntBuffer gids = IntBuffer.allocate(data.size());
        for (JsonNode gid : data) {
            if (!gid.canConvertToExactIntegral() || gid.doubleValue() < 0 || gid.doubleValue() > 0xFFFF_FFFFL) {
                throw TileData.notATile(gid.toString());
            }
            gids.put((int) gid.longValue());
        }
        return TileData.exactly(gids.flip(), count);
    }
}
