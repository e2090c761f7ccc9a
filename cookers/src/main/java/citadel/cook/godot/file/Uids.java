package citadel.cook.godot.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.io.Bom;
import citadel.io.FileNames;
import citadel.map.MapException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ids by which Godot finds a file that has moved. */
final class Uids {
    static final String SCHEME = "uid://";

    private static final Set<String> HOLD_THEIR_OWN = Set.of("tscn", "tres", "scn", "res");
    private static final int HEAD_BYTES = 1024;

    /** The table of blocks of the largest compressed file that is read, and its first block. */
    private static final int COMPRESSED_HEAD_BYTES = 640 << 10;

    /** Godot's digits lack z and 9. */
    private static final String DIGITS = "abcdefghijklmnopqrstuvwxy012345678";

    /** In the first heading of a text resource, in an {@code .import} file, or alone in a {@code .uid} file. */
    private static final Pattern UID =
            Pattern.compile("(?:\\[gd_(?:scene|resource)\\b[^\\]]*\\buid=\"|\\nuid=\"|\\A)(uid://\\w+)");

    private Uids() {}

    /** How text files write the number of a binary file. Empty for a negative one, which stands for none. */
    static String text(long number) {
        StringBuilder digits = new StringBuilder();
        for (long rest = number; rest > 0; rest /= DIGITS.length()) {
            digits.append(DIGITS.charAt((int) (rest % DIGITS.length())));
        }
        return digits.isEmpty() ? "" : SCHEME + digits.reverse();
    }

    /** The files that may hold the uid of a file, in the order in which they count. */
    static List<Path> holders(Path file) {
        return HOLD_THEIR_OWN.contains(FileNames.extension(file))
                ? List.of(file)
                : List.of(ProjectFiles.beside(file, ".import"), ProjectFiles.beside(file, ".uid"), file);
    }

    /** Empty if the file has none, or is not there. */
    static String of(Path file) throws IOException {
        for (Path holder : holders(file)) {
            if (Files.isRegularFile(holder) && Files.isReadable(holder)) {
                byte[] head = head(holder, HEAD_BYTES);
                if (BinaryFile.isBinary(head)) {
                    return inBinary(BinaryFile.isCompressed(head) ? head(holder, COMPRESSED_HEAD_BYTES) : head);
                }
                // A script or a .uid file may mention a uid, but that is not its own.
                if (holder.equals(file) && holders(file).size() > 1) {
                    return "";
                }
                int start = Bom.lengthIn(head, head.length);
                Matcher uid = UID.matcher(new String(head, start, head.length - start, ISO_8859_1));
                return uid.find() ? uid.group(1) : "";
            }
        }
        return "";
    }

    static Map<String, List<Path>> index(List<Path> files) throws IOException {
        Map<String, List<Path>> index = new HashMap<>();
        for (Path file : files) {
            index.computeIfAbsent(of(file), uid -> new ArrayList<>()).add(file);
        }
        return index;
    }

    private static byte[] head(Path file, int size) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(size);
        }
    }

    private static String inBinary(byte[] head) {
        try {
            return BinaryFile.uid(head);
        } catch (MapException damaged) {
            // The level may not need this file. If it does, reading it gives the error.
            return "";
        }
    }
}
