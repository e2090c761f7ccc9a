package citadel.cook.io;

import citadel.map.MapException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Tells apart the editors that all name their files {@code .json}, without building a tree. */
public final class JsonKeys {
    /** The greatest that any format reads. */
    private static final long MAX_FILE_BYTES = 256L << 20;

    private static final int MAX_DEPTH = 3;
    private static final JsonFactory JSON = new JsonFactory();

    private JsonKeys() {}

    /**
     * Whether the file has any of the keys, each written as {@code layers}, or as {@code meta.format.type=map} for a
     * nested key with that text. A file that is cut short or malformed is judged by its start.
     */
    public static boolean hasAny(Path file, String... keys) {
        try (JsonParser json = JSON.createParser(LevelFiles.open(file, MAX_FILE_BYTES))) {
            return json.nextToken() == JsonToken.START_OBJECT && search(json, "", 1, List.of(keys));
        } catch (IOException | MapException unreadable) {
            return false;
        }
    }

    /** Refuses a file that cannot be read, or is not JSON at all, with the cause. */
    public static void requireJson(Path file) throws MapException {
        try (JsonParser json = JSON.createParser(LevelFiles.open(file, MAX_FILE_BYTES))) {
            json.nextToken();
            json.skipChildren();
        } catch (JsonProcessingException e) {
            throw ReadErrors.json(e, "the JSON cannot be read", "correct it, or save the file again from its editor");
        } catch (IOException e) {
            throw ReadErrors.unreadable(e);
        }
    }

    private static boolean search(JsonParser json, String prefix, int depth, List<String> keys) throws IOException {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String key = prefix + json.currentName();
            if (keys.contains(key)) {
                return true;
            }
            JsonToken value = json.nextToken();
            if (value == JsonToken.START_OBJECT && depth < MAX_DEPTH) {
                if (search(json, key + ".", depth + 1, keys)) {
                    return true;
                }
            } else if (value == JsonToken.VALUE_STRING && keys.contains(key + "=" + json.getText())) {
                return true;
            } else {
                json.skipChildren();
            }
        }
        return false;
    }
}
