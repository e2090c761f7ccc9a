package citadel.cook.gltf;

import citadel.cook.io.JsonReader;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** The JSON of a {@code .gltf} or {@code .glb} file, which are told apart by content. Its static methods read the kinds of field that all of the objects have.
 *
 * @param binaryStart where the data of a GLB's binary chunk starts in the file, or 0 if it has none
 */
record GltfFile(Path path, Value root, long binaryStart) {
    private static final String REMEDY = "export the level again";
    static final long MAX_FILE_BYTES = 4L << 30;

    private static final int MAX_JSON_BYTES = 256 << 20;
    private static final int MAX_JSON_TOKENS = 10_000_000;
    private static final int MAGIC = 0x46546C67;
    private static final int JSON_CHUNK = 0x4E4F534A;
    private static final int BINARY_CHUNK = 0x004E4942;
    private static final int CHUNK_HEADER_BYTES = 8;

    /** The file's header and that of its first chunk. */
    private static final int HEADER_BYTES = 12 + CHUNK_HEADER_BYTES;

    private static final String OLD_VERSION = "only glTF 2 is read; export the level as glTF 2.0";

    private static final JsonReader JSON = new JsonReader(MAX_JSON_BYTES, MAX_JSON_TOKENS, REMEDY);

    static GltfFile read(Path path) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(path, MAX_FILE_BYTES)) {
            ByteBuffer header = next(in, HEADER_BYTES);
            if (header.limit() < Integer.BYTES || header.getInt(0) != MAGIC) {
                checkJsonSize(Files.size(path));
                return new GltfFile(path, parse(Files.readAllBytes(path)), 0);
            }
            if (header.limit() < HEADER_BYTES || Integer.toUnsignedLong(header.getInt(8)) > Files.size(path)) {
                throw new MapException("the file is cut short; copy or export it again");
            }
            if (header.getInt(4) != 2 || header.getInt(16) != JSON_CHUNK) {
                throw new MapException(OLD_VERSION);
            }
            int jsonBytes = header.getInt(12);
            checkJsonSize(Integer.toUnsignedLong(jsonBytes));
            Value root = parse(in.readNBytes(jsonBytes));
            ByteBuffer chunk = next(in, CHUNK_HEADER_BYTES);
            boolean hasBinary = chunk.limit() == CHUNK_HEADER_BYTES && chunk.getInt(4) == BINARY_CHUNK;
            return new GltfFile(path, root, hasBinary ? (long) HEADER_BYTES + jsonBytes + CHUNK_HEADER_BYTES : 0);
        }
    }

    private static ByteBuffer next(InputStream in, int bytes) throws IOException {
        return ByteBuffer.wrap(in.readNBytes(bytes)).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void checkJsonSize(long bytes) throws MapException {
        if (bytes > MAX_JSON_BYTES) {
            throw new MapException("its JSON is above the limit of 256 MiB; export it as .glb, or without images");
        }
    }

    private static Value parse(byte[] text) throws IOException, MapException {
        Value root = JSON.read(new ByteArrayInputStream(text));
        String version = root.has("asset") ? root.get("asset").get("version").asText() : "";
        if (version.isEmpty()) {
            throw damaged(root, "it has no asset.version, so it is not a glTF file");
        }
        if (!version.equals("2") && !version.startsWith("2.")) {
            throw new MapException(OLD_VERSION);
        }
        String least = root.get("asset").get("minVersion").asText();
        if (!least.isEmpty() && !isKnown(least)) {
            throw new MapException("the file needs a reader of glTF " + Messages.quote(least)
                    + " (its asset.minVersion), and only 2.0 is read; export the level as glTF 2.0");
        }
        return root;
    }

    /** Whether a version is 2.0 or older. */
    static boolean isKnown(String version) {
        return version.matches("1(\\..*)?|2(\\.0+(\\..*)?)?");
    }

    /** An object in one of the owner's lists. Messages call it by its path and name, as in {@code nodes[3] "Wall"}. */
    static Value at(Value owner, String list, int index) throws MapException {
        Value element = owner.get(list).get(index);
        if (!element.isMap()) {
            throw element.invalid("is referred to but does not exist");
        }
        return element.named(name(element));
    }

    /** Empty if it has none. */
    static String name(Value owner) throws MapException {
        return owner.get("name").asText();
    }

    /** An index, a count or an offset. */
    static int integer(Value owner, String key) throws MapException {
        return owner.get(key).integer(0, Integer.MAX_VALUE);
    }

    static int integer(Value owner, String key, int fallback) throws MapException {
        return owner.get(key).integer(0, Integer.MAX_VALUE, fallback);
    }

    static int[] indices(Value owner, String key) throws MapException {
        return owner.get(key).integers(0, Integer.MAX_VALUE);
    }

    /** Absent if the owner does not use the extension. */
    static Value extension(Value owner, String name) throws MapException {
        return owner.get("extensions").get(name);
    }

    static MapException damaged(Value place, String cause) {
        return place.problem(cause + "; " + REMEDY);
    }
}
