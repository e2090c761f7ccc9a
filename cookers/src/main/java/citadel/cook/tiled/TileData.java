package citadel.cook.tiled;

import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Decodes the data of a tile layer into exactly as many global ids as the layer has cells. */
final class TileData {
    private TileData() {}

    /** The encoding and the compression are those of text. A list of numbers has neither. */
    static IntBuffer decode(Value data, String encoding, String compression, int cells) throws MapException {
        if (!(data.content() instanceof String text)) {
            return exactly(IntBuffer.wrap(data.content() instanceof int[] packed ? packed : listed(data)), cells);
        }
        return switch (encoding) {
            case "csv" -> csv(text, cells);
            case "base64" -> base64(compression, text, cells);
            default -> throw unknown("encoding", encoding);
        };
    }

    private static int[] listed(Value data) throws MapException {
        int[] gids = new int[data.size()];
        for (int i = 0; i < gids.length; i++) {
            gids[i] = (int) data.get(i).whole(0, 0xFFFF_FFFFL);
        }
        return gids;
    }

    private static IntBuffer csv(String text, int cells) throws MapException {
        int[] gids = new int[Math.min(cells, text.length())];
        int count = 0;
        int at = 0;
        while (at < text.length()) {
            int start = at;
            while (at < text.length() && text.charAt(at) != ',' && text.charAt(at) > ' ') {
                at++;
            }
            if (at > start) {
                if (count == cells) {
                    throw wrongCount("more", cells);
                }
                gids[count++] = gid(text, start, at);
            }
            at++;
        }
        return exactly(IntBuffer.wrap(gids, 0, count), cells);
    }

    private static int gid(String text, int start, int end) throws MapException {
        try {
            return Integer.parseUnsignedInt(text, start, end, 10);
        } catch (NumberFormatException e) {
            throw new MapException(Messages.quote(text.substring(start, end))
                    + " is not a tile number; save the map again from Tiled");
        }
    }

    private static IntBuffer base64(String compression, String text, int cells) throws MapException {
        try (InputStream in = decompress(compression, Base64.getMimeDecoder().decode(text))) {
            // Never more than the layer has room for, however far the data would expand.
            byte[] bytes = in.readNBytes(4 * cells);
            if (in.read() >= 0) {
                throw wrongCount("more", cells);
            }
            return exactly(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer(), cells);
        } catch (IOException | IllegalArgumentException e) {
            throw new MapException("the tile data is damaged; save the map again from Tiled", e);
        } catch (LinkageError e) {
            throw new MapException(
                    "the zstd library does not load on this machine; in Tiled, set Map > Map Properties >"
                            + " Tile Layer Format to zlib",
                    e);
        }
    }

    private static InputStream decompress(String compression, byte[] bytes) throws IOException, MapException {
        InputStream in = new ByteArrayInputStream(bytes);
        return switch (compression) {
            case "" -> in;
            case "gzip" -> new GZIPInputStream(in);
            case "zlib" -> new InflaterInputStream(in);
            case "zstd" -> new ZstdInputStreamNoFinalizer(in);
            default -> throw unknown("compression", compression);
        };
    }

    private static IntBuffer exactly(IntBuffer gids, int cells) throws MapException {
        if (gids.limit() != cells) {
            throw wrongCount(gids.limit() > cells ? "more" : "only " + gids.limit(), cells);
        }
        return gids;
    }

    private static MapException wrongCount(String found, int cells) {
        return new MapException("its size calls for " + cells + " tiles, but its data has " + found
                + "; save the map again from Tiled");
    }

    private static MapException unknown(String what, String value) {
        return new MapException("the " + what + " " + Messages.quote(value)
                + " is unknown; in Tiled, choose another Map > Map Properties > Tile Layer Format");
    }
}
