package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.at;
import static citadel.cook.gltf.GltfFile.damaged;
import static citadel.cook.gltf.GltfFile.extension;
import static citadel.cook.gltf.GltfFile.integer;

import citadel.cook.gltf.codec.Meshopt;
import citadel.cook.io.Cache;
import citadel.cook.io.FileFinder;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** Loads only the buffer views that geometry uses, so images in the same buffers are never read. Not thread-safe. */
final class BufferViews {
    private static final long MAX_LOADED_BYTES = 1L << 30;

    private final GltfFile file;
    private final Cache<Integer, ByteBuffer> views = new Cache<>();
    private final Cache<Integer, byte[]> embedded = new Cache<>();
    private final FileFinder finder = new FileFinder();

    /** Counts all that is loaded or decoded, since a small file can name the same bytes any number of times. */
    final LimitedCount loaded = new LimitedCount(
            MAX_LOADED_BYTES, "the geometry's data is above the limit of 1 GiB; simplify the level or split it");

    BufferViews(GltfFile file) {
        this.file = file;
    }

    /** The view's bytes, in little-endian order. */
    ByteBuffer get(int index) throws MapException {
        return views.get(
                index, () -> load(at(file.root(), "bufferViews", index)).order(ByteOrder.LITTLE_ENDIAN));
    }

    private ByteBuffer load(Value view) throws MapException {
        for (String meshopt : Extensions.MESHOPT) {
            if (view.get("extensions").has(meshopt)) {
                return decompress(view, extension(view, meshopt));
            }
        }
        return stored(view);
    }

    /** The uncompressed fallback is not used, since it is often in a separate file that is not shipped. */
    private ByteBuffer decompress(Value view, Value meshopt) throws MapException {
        ByteBuffer data = stored(meshopt);
        String mode = meshopt.get("mode").text();
        String filter = meshopt.get("filter").text("NONE");
        int count = integer(meshopt, "count");
        int stride = integer(meshopt, "byteStride");
        return ReadErrors.within(
                view.place() + ", which uses meshopt", () -> Meshopt.decode(data, mode, filter, count, stride, loaded));
    }

    private ByteBuffer stored(Value view) throws MapException {
        int index = integer(view, "buffer");
        Value buffer = at(file.root(), "buffers", index);
        int offset = integer(view, "byteOffset", 0);
        int length = integer(view, "byteLength");
        loaded.spend(length);
        String uri = buffer.get("uri").asText();
        if (uri.regionMatches(true, 0, "data:", 0, 5)) {
            byte[] bytes = embedded.get(index, () -> decode(buffer, uri));
            checkFits(view, (long) offset + length, bytes.length);
            return ByteBuffer.wrap(bytes).slice(offset, length);
        }
        if (uri.isEmpty() && (index != 0 || file.binaryStart() == 0)) {
            throw damaged(buffer, "it has no data");
        }
        String place = uri.isEmpty() ? buffer.place() : "buffer " + Messages.quote(uri);
        return ReadErrors.within(
                place,
                () -> uri.isEmpty()
                        ? read(view, file.path(), file.binaryStart() + offset, length)
                        : read(view, finder.linked(file.path(), unescape(uri)), offset, length));
    }

    private static ByteBuffer read(Value view, Path path, long start, int length) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(path, GltfFile.MAX_FILE_BYTES)) {
            checkFits(view, start + length, Files.size(path));
            in.skipNBytes(start);
            byte[] bytes = new byte[length];
            checkFits(view, length, in.readNBytes(bytes, 0, length));
            return ByteBuffer.wrap(bytes);
        }
    }

    private static void checkFits(Value view, long end, long size) throws MapException {
        if (end > size) {
            throw damaged(view, "it ends at byte " + end + " of " + size + ", so the data is cut short");
        }
    }

    private static byte[] decode(Value buffer, String uri) throws MapException {
        int comma = uri.indexOf(',');
        if (!uri.regionMatches(true, comma - 7, ";base64", 0, 7)) {
            throw damaged(buffer, "its data URI is not Base64");
        }
        try {
            return Base64.getDecoder().decode(uri.substring(comma + 1));
        } catch (IllegalArgumentException e) {
            throw damaged(buffer, "its data URI is not valid Base64");
        }
    }

    /**
     * Decodes percent escapes. A plus sign is kept, and so is a percent sign that starts no escape, as in "100%
     * done.bin".
     */
    private static String unescape(String uri) {
        return URLDecoder.decode(
                uri.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
