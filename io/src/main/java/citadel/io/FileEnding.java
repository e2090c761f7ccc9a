package citadel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The last bytes of a file, by which a later version shows that it was written to its end.
 *
 * @param text one character for each byte
 * @param count how often the file has that text, since a file that repeats itself could be cut after an earlier one
 */
record FileEnding(String text, long count) {
    private static final int BYTES = 64;
    private static final int BLOCK_BYTES = 1 << 16;

    static FileEnding of(Path file) throws IOException {
        String text = lastBytes(file);
        return new FileEnding(text, count(file, text));
    }

    /** More may follow the ending, but a file that ended with a whole line must still do so. */
    boolean isKeptIn(Path file) throws IOException {
        return (!text.endsWith("\n") || lastBytes(file).endsWith("\n")) && count(file, text) >= count;
    }

    private static String lastBytes(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - BYTES));
            return new String(in.readNBytes(BYTES), ISO_8859_1);
        }
    }

    private static long count(Path file, String text) throws IOException {
        long count = 0;
        String window = "";
        try (InputStream in = Files.newInputStream(file)) {
            for (byte[] block = in.readNBytes(BLOCK_BYTES);
                    block.length > 0 && !text.isEmpty();
                    block = in.readNBytes(BLOCK_BYTES)) {
                // A match may begin in the block before.
                window = window.substring(Math.max(0, window.length() - text.length() + 1))
                        + new String(block, ISO_8859_1);
                for (int at = window.indexOf(text); at >= 0; at = window.indexOf(text, at + 1)) {
                    count++;
                }
            }
        }
        return count;
    }
}
