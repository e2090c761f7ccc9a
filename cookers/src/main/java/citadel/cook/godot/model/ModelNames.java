package citadel.cook.godot.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.cook.io.LevelFiles;
import citadel.io.FileNames;
import citadel.map.MapException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * Searches a model in an unsupported format for a name with a collision hint. These formats store names as plain text,
 * so no match means no hint. Other bytes may match by chance, which only causes the scene to be refused.
 */
final class ModelNames {
    static final long MAX_BYTES = 2048L << 20;

    private static final int CHUNK = 1 << 20;

    /** How far from a hint the marks of a name are looked for. */
    private static final int REACH = 300;

    private static final int GZIP = 0x1f;
    private static final int ZSTD = 0x28;

    /** Godot reads most of these marks as an underscore. A Blender mesh, coded ME, needs no mark before its hint. */
    private static final Pattern HINT = Pattern.compile("[-_.:@/%$E](?<![^M]E)(?i:(?:conv)?col(?:only)?)");

    /** What may follow a hint in a name: after a dollar sign anything, and otherwise a number. */
    private static final String REST = "(?:(?<=\\$.{3,11})[^\\x00\"\\r\\n]{0,200}|[\\d_.:@/% \\t]{0,200})";

    /** The block in which a .blend file links another, whose names it does not hold. Blender's brushes are linked. */
    private static final Pattern LIBRARY = Pattern.compile("(?s)LI\\x00\\x00.{16,100}?LI(?!essentials_)[^\\x00]");

    /**
     * How a format writes the name of a node or a mesh.
     *
     * @param header is in the start of every such file
     * @param start matches from before a name to the end of its hint
     * @param end matches from the end of a hint to after the name
     */
    private record Syntax(Pattern header, Pattern start, Pattern end) {
        Syntax(String header, String start, String end) {
            this(Pattern.compile(header), Pattern.compile(start + "\\z"), Pattern.compile(REST + "(?:" + end + ")"));
        }
    }

    private static final Map<String, Syntax> FORMATS = Map.of(
            "blend", new Syntax("\\ABLENDER", "(?:OB|ME)[^\\x00]*+", "\\x00"),
            "fbx", new Syntax("FBXHeaderExtension", "", "\\x00\\x01(?:Model|Geometry)|\", *\"Mesh"),
            "dae", new Syntax("<COLLADA", "<(?:node|geometry)\\s[^<>]*+", "[\"']"),
            "obj", new Syntax("(?m)^[vog]\\s", "(?m)^[og]\\s[^\\n]*+", "[\\r\\n]"));

    private ModelNames() {}

    /** Throws, with the cause, unless the model is known to have no collision hint. */
    static void checkNoHints(Path model) throws IOException, MapException {
        String extension = FileNames.extension(model);
        Syntax syntax = FORMATS.get(extension);
        if (syntax == null) {
            throw new MapException("its format is not read, and it may hold collision");
        }
        try (InputStream file = new BufferedInputStream(LevelFiles.open(model, MAX_BYTES));
                InputStream in = extension.equals("blend") ? unpacked(file) : file) {
            String text = new String(in.readNBytes(CHUNK), ISO_8859_1);
            if (!syntax.header().matcher(text).find()) {
                throw new MapException("it is not a ." + extension + " file");
            }
            int from = 0;
            for (long total = 0; ; total += CHUNK) {
                String next = new String(in.readNBytes(CHUNK), ISO_8859_1);
                // What lies near the end of a chunk is searched with the next one.
                int to = next.isEmpty() ? text.length() : text.length() - REACH;
                search(syntax, text, from, to);
                if (extension.equals("blend") && LIBRARY.matcher(text).find()) {
                    throw new MapException("it links other .blend files, which may hold collision");
                }
                if (next.isEmpty()) {
                    return;
                }
                if (total > MAX_BYTES) {
                    throw new MapException("it unpacks to more than the limit of 2 GiB");
                }
                text = text.substring(to - REACH) + next;
                from = REACH;
            }
        }
    }

    private static void search(Syntax syntax, String text, int from, int to) throws MapException {
        Matcher hint = HINT.matcher(text).region(from, text.length());
        while (hint.find() && hint.start() < to) {
            Matcher end = syntax.end().matcher(text).useTransparentBounds(true).region(hint.end(), text.length());
            Matcher start = syntax.start().matcher(text).region(Math.max(0, hint.start() - REACH), hint.end());
            if (end.lookingAt() && start.find()) {
                throw new MapException("its format is not read, and a name in it has a collision hint such as -col");
            }
        }
    }

    /** Blender compresses with Zstandard, and before 3.0 with gzip. */
    private static InputStream unpacked(InputStream file) throws IOException {
        file.mark(1);
        int first = file.read();
        file.reset();
        return first == GZIP ? new GZIPInputStream(file) : first == ZSTD ? new ZstdInputStreamNoFinalizer(file) : file;
    }
}
