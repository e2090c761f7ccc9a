package citadel.cook.layered;

import citadel.cook.io.LevelFiles;
import citadel.map.MapException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The kinds of level that are named {@code .json}. */
public enum JsonFormat {
    TILED,
    PORYMAP,
    JIGGLEMAP;

    /** The greatest that any of the three reads. */
    private static final long MAX_FILE_BYTES = 128L << 20;

    /** Reads as far as the first key at the top level that only one of them has. */
    public static JsonFormat of(Path file) throws IOException, MapException {
        try (JsonParser json = Json.parser(LevelFiles.open(file, MAX_FILE_BYTES))) {
            boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
            while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
                JsonFormat format = ofKey(json.currentName());
                if (format != null) {
                    return format;
                }
                json.nextToken();
                json.skipChildren();
            }
        } catch (JsonProcessingException e) {
            throw Json.syntaxError(e);
        }
        throw new MapException("this is not a Tiled map: it has no layers. Nor is it a Porymap map, which is"
                + " data/maps/NAME/map.json and names a layout, or a JiggleMap map, which has meta and data");
    }

    /** Whether the file is a Porymap or JiggleMap map. One that cannot be read is not. */
    public static boolean isLayeredGrid(Path file) {
        try {
            return switch (of(file)) {
                case TILED -> false;
                case PORYMAP -> true;
                case JIGGLEMAP -> Resources.identify(file).startsWith(Resources.MAP + " ");
            };
        } catch (IOException | MapException unreadable) {
            return false;
        }
    }

    private static @Nullable JsonFormat ofKey(String key) {
        return switch (key) {
            case "layers", "tilesets", "tiledversion", "compressionlevel", "orientation", "tilewidth" -> TILED;
            case "layout", "object_events", "warp_events", "shared_events_map" -> PORYMAP;
            case "meta", "data" -> JIGGLEMAP;
            default -> null;
        };
    }
}
