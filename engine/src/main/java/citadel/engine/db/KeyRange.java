package citadel.engine.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys from one string of bytes up to, but not including, another. Bytes compare as unsigned numbers. */
@SuppressWarnings("ArrayRecordComponent") // Ranges are never compared.
public record KeyRange(byte[] from, byte[] to) {
    /** The keys that begin with the prefix, and that sort after the other key if there is one. */
    public static KeyRange of(String prefix, @Nullable String after) {
        byte[] first = prefix.getBytes(UTF_8);
        // UTF-8 never has this byte, so it sorts after everything that can follow the prefix.
        byte[] end = append(first, 0xFF);
        byte[] next = after == null ? first : append(after.getBytes(UTF_8), 0);
        return new KeyRange(Arrays.compareUnsigned(next, first) > 0 ? next : first, end);
    }

    private static byte[] append(byte[] bytes, int last) {
        byte[] longer = Arrays.copyOf(bytes, bytes.length + 1);
        longer[bytes.length] = (byte) last;
        return longer;
    }
}
