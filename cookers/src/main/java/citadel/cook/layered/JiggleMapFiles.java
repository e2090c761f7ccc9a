package citadel.cook.layered;

import citadel.cook.io.Cache;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds JiggleMap's files, which name one another by an id that is inside each and not by path. Not thread-safe. */
final class JiggleMapFiles {
    static final String MAP = "map";
    static final String BLOCKSET = "blockset";

    private static final int MAX_FOLDERS_UP = 3;
    private static final int MAX_FOLDERS_DOWN = 3;
    private static final int MAX_ENTRIES = 50_000;

    /** Reads no more of a file than its meta, since a search looks into every file. */
    private static final ObjectMapper HEADS = new ObjectMapper();

    private final Path mapFile;
    private final Map<Path, String> identities = new HashMap<>();
    private final Cache<Path, List<Path>> listings = new Cache<>();
    private int entries;

    JiggleMapFiles(Path mapFile) {
        this.mapFile = mapFile;
    }

    /** Whether a value is the two keys that stand for a map or a blockset. */
    static boolean isReference(Value value) throws MapException {
        return value.content() instanceof Map<?, ?> keys
                && keys.size() == 2
                && value.get("type").content() instanceof String
                && value.get("id").content() instanceof String;
    }

    /** The id in a reference, or the text that stands in its place. */
    static String idOf(Value reference) throws MapException {
        return LayeredJson.text(reference.isMap() ? reference.get("id") : reference);
    }

    /** A file's type and id with a space between them. Empty if it has none or cannot be read. */
    static String identify(Path file) {
        try (JsonParser json = HEADS.createParser(LevelFiles.open(file, LayeredJson.MAX_FILE_BYTES))) {
            boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
            while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
                boolean isMeta = json.currentName().equals("meta");
                if (json.nextToken() == JsonToken.START_OBJECT && isMeta) {
                    JsonNode meta = HEADS.readTree(json);
                    return meta.at("/format/type").asText() + " "
                            + meta.path("id").asText();
                }
                json.skipChildren();
            }
            return "";
        } catch (IOException | MapException unreadable) {
            return "";
        }
    }

    /** The nearest file of that type and id, or null. */
    @Nullable
    Path find(String type, String id) throws MapException {
        for (int up = 0; up <= MAX_FOLDERS_UP; up++) {
            List<Path> found = new ArrayList<>();
            for (Path file : candidates(type, up)) {
                if (identities.computeIfAbsent(file, JiggleMapFiles::identify).equals(type + " " + id)) {
                    found.add(LevelFiles.watch(file));
                }
            }
            if (found.size() > 1) {
                throw new MapException(Messages.quote(found.get(0).normalize().toString()) + " and "
                        + Messages.quote(found.get(1).normalize().toString()) + " are both the " + type + " "
                        + Messages.quote(id) + "; remove one, or change its id");
            }
            if (found.size() == 1) {
                return found.get(0);
            }
        }
        // Any of these files may later be repaired or given that id, so all are watched.
        identities.keySet().forEach(LevelFiles::watch);
        return null;
    }

    /** Whether the map comes with any blockset, or with a folder for them. */
    boolean hasBlocksets() {
        for (int up = 0; up <= MAX_FOLDERS_UP; up++) {
            if (Files.isDirectory(LevelFiles.watch(above(up).resolve(BLOCKSET + "s")))) {
                return true;
            }
        }
        return identities.values().stream().anyMatch(identity -> identity.startsWith(BLOCKSET + " "));
    }

    private Path above(int up) {
        return mapFile.resolveSibling("../".repeat(up) + ".");
    }

    /**
     * The files to search: a whole project, or in any other folder above the map only the subfolder that is named after
     * the type.
     */
    private List<Path> candidates(String type, int up) throws MapException {
        Path folder = above(up);
        List<Path> files = new ArrayList<>();
        if (identify(LevelFiles.watch(folder.resolve("project.json"))).startsWith("project ")) {
            collect(folder, MAX_FOLDERS_DOWN, files);
            return files;
        }
        if (up == 0) {
            collect(folder, 0, files);
        }
        collect(folder.resolve(type + "s"), MAX_FOLDERS_DOWN - 1, files);
        return files;
    }

    private void collect(Path folder, int depth, List<Path> files) throws MapException {
        List<Path> listing = listings.get(folder, () -> {
            List<Path> found = LevelFiles.list(LevelFiles.watch(folder));
            entries += found.size();
            return found;
        });
        if (entries > MAX_ENTRIES) {
            throw new MapException("there are more than " + MAX_ENTRIES + " files round the map to search for its"
                    + " blocksets and links; move the project to a folder of its own");
        }
        for (Path entry : listing) {
            String name = String.valueOf(entry.getFileName()).toLowerCase(Locale.ROOT);
            if (name.endsWith(".json")) {
                files.add(entry);
            } else if (depth > 0 && !name.startsWith(".") && Files.isDirectory(entry)) {
                collect(entry, depth - 1, files);
            }
        }
    }
}
