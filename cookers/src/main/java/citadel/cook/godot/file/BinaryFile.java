package citadel.cook.godot.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.cook.godot.file.Document.ParseLimits;
import citadel.cook.godot.file.Document.VersionCheck;
import citadel.cook.godot.file.Variants.Reference;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a binary resource, as Godot's ResourceLoaderBinary does, into the sections that its text would have. */
final class BinaryFile {
    static final int MAGIC_BYTES = 4;

    private static final String PLAIN = "RSRC";
    private static final String COMPRESSED = "RSCC";
    private static final String LOCAL = "local://";

    /** Enough for a header with long class names. */
    private static final int HEADER_BYTES = 4096;

    private static final int NIL = 1;
    private static final int BOOL = 2;
    private static final int INT = 3;
    private static final int REAL = 4;
    private static final int STRING = 5;
    private static final int NODE_PATH = 22;
    private static final int RID = 23;
    private static final int OBJECT = 24;
    private static final int DICTIONARY = 26;
    private static final int ARRAY = 30;
    private static final int STRING_ARRAY = 34;
    private static final int INT_64 = 40;
    private static final int DOUBLE = 41;
    private static final int CALLABLE = 42;
    private static final int SIGNAL = 43;
    private static final int STRING_NAME = 44;

    private static final int NO_OBJECT = 0;
    private static final int EXTERNAL_BY_PATH = 1;
    private static final int INTERNAL = 2;
    private static final int EXTERNAL_BY_INDEX = 3;

    private static final int ABSOLUTE_PATH = 0x8000;

    /** Before this format, every NodePath ended in the name of a property, which could be empty. */
    private static final int FORMAT_WITHOUT_PROPERTY = 3;

    private final Document file;
    private final BinaryInput in;
    private final BinaryHeader header;
    private String[] names = {};

    private BinaryFile(Document file, BinaryInput in) throws MapException {
        this.file = file;
        this.in = in;
        this.header = BinaryHeader.read(in);
    }

    static boolean isBinary(byte[] head) {
        return magic(head).equals(PLAIN) || isCompressed(head);
    }

    static boolean isCompressed(byte[] head) {
        return magic(head).equals(COMPRESSED);
    }

    /** The uid in the first bytes of a file; empty if it has none. */
    static String uid(byte[] head) throws MapException {
        BinaryInput in = new BinaryInput(MapException::new, head, MAGIC_BYTES);
        if (isCompressed(head)) {
            in = new BinaryInput(in, new CompressedBlocks(in).expand(HEADER_BYTES), 0);
        }
        return BinaryHeader.read(in).uid();
    }

    static void read(Document file, byte[] bytes, VersionCheck versions) throws MapException {
        BinaryInput in = new BinaryInput(file, bytes, MAGIC_BYTES);
        if (isCompressed(bytes)) {
            CompressedBlocks blocks = new CompressedBlocks(in);
            file.limits().bytes.spend(Math.max(0, blocks.total() - bytes.length), file);
            in = new BinaryInput(file, blocks.expand(blocks.total()), 0);
        }
        new BinaryFile(file, in).read(versions);
    }

    private static String magic(byte[] head) {
        return new String(head, 0, Math.min(head.length, MAGIC_BYTES), ISO_8859_1);
    }

    private void read(VersionCheck versions) throws MapException {
        if (header.isOld()) {
            versions.checkOld(file, "Godot " + header.major() + "." + header.minor());
        }
        FileSection first = file.add(header.type().equals(PackedScene.TYPE) ? "gd_scene" : "gd_resource", "");
        first.putField("uid", header.uid());

        names = new String[count(Integer.BYTES)];
        for (int i = 0; i < names.length; i++) {
            names[i] = in.string();
        }
        int externals = count(2 * Integer.BYTES);
        for (int i = 0; i < externals; i++) {
            FileSection external = file.add("ext_resource", "");
            file.register(external, String.valueOf(i));
            external.putField("type", in.string());
            external.putField("path", in.string());
            external.putField("uid", header.hasUids() ? Uids.text(in.int64()) : "");
        }

        String[] paths = new String[count(Integer.BYTES + Long.BYTES)];
        long[] offsets = new long[paths.length];
        for (int i = 0; i < paths.length; i++) {
            paths[i] = in.string().replace(LOCAL, "");
            offsets[i] = in.int64();
        }
        for (int i = 0; i < paths.length; i++) {
            // The file's own resource is the last.
            boolean isMain = i == paths.length - 1;
            FileSection section = isMain
                    ? file.add("resource", "")
                    : file.add("sub_resource", "resource " + Messages.quote(paths[i]));
            file.register(section, header.refersByIndex() ? String.valueOf(i) : paths[i]);
            in.seek(offsets[i]);
            (isMain ? first : section).putField("type", in.string());
            for (int left = in.count(2 * Integer.BYTES); left > 0; left--) {
                section.putProperty(name(), value(0), 0);
            }
        }
    }

    private int count(int size) throws MapException {
        int count = in.count(size);
        file.limits().items.spend(count, in);
        return count;
    }

    /** A name from the file's table, or one that is spelt out. */
    private String name() throws MapException {
        int index = in.int32();
        if (index >= names.length) {
            throw in.damaged("a name is not in the file's table");
        }
        return index < 0 ? in.string(index & Integer.MAX_VALUE) : names[index];
    }

    private @Nullable Object value(int depth) throws MapException {
        ParseLimits.checkNesting(depth, in);
        int code = in.int32();
        return code == DICTIONARY ? dictionary(depth) : code == ARRAY ? list(depth, false) : leaf(code, depth);
    }

    /** A value that holds no others. It is kept out of {@link #value} so that the recursion has small stack frames. */
    private @Nullable Object leaf(int code, int depth) throws MapException {
        return switch (code) {
            case NIL -> null;
            case BOOL -> in.int32() != 0;
            case INT -> (long) in.int32();
            case INT_64 -> in.int64();
            case REAL -> real(header.hasDoubles());
            case DOUBLE -> real(true);
            case STRING, STRING_NAME -> in.string();
            case NODE_PATH -> Variants.tagged(nodePath(), "NodePath");
            case RID -> Variants.tagged(List.of((long) in.int32()), "RID");
            case CALLABLE -> Variants.tagged(List.of(), "Callable");
            case SIGNAL -> Variants.tagged(List.of(), "Signal");
            case OBJECT -> reference();

            case STRING_ARRAY -> Variants.tagged(list(depth, true), "PackedStringArray");
            default -> {
                NumericType type = NumericType.coded(code);
                if (type == null) {
                    throw in.damaged("a value has the unknown type " + code);
                }
                yield Variants.tagged(numbers(type), type.name());
            }
        };
    }

    private double real(boolean isDouble) throws MapException {
        return isDouble ? Double.longBitsToDouble(in.int64()) : Float.intBitsToFloat(in.int32());
    }

    private String nodePath() throws MapException {
        int steps = in.int16();
        int flagged = in.int16();
        int properties = (flagged & ~ABSOLUTE_PATH) + (header.format() < FORMAT_WITHOUT_PROPERTY ? 1 : 0);
        StringBuilder path = new StringBuilder((flagged & ABSOLUTE_PATH) != 0 ? "/" : "");
        for (int i = 0; i < steps + properties; i++) {
            String name = name();
            // Four bytes can repeat a long name.
            file.limits().bytes.spend(name.length(), in);
            if (!name.isEmpty()) {
                path.append(i >= steps ? ":" : i > 0 ? "/" : "").append(name);
            }
        }
        return path.toString();
    }

    private @Nullable Object reference() throws MapException {
        int kind = in.int32();
        return switch (kind) {
            case NO_OBJECT -> null;
            case INTERNAL, EXTERNAL_BY_INDEX -> Reference.to(file, kind != INTERNAL, String.valueOf(in.int32()));
            case EXTERNAL_BY_PATH -> {
                // Its class.
                in.string();
                yield file.addExternal(in.string(), "", 0);
            }
            default -> throw in.damaged("a reference has the unknown kind " + kind);
        };
    }

    private List<@Nullable Object> list(int depth, boolean holdsStrings) throws MapException {
        List<@Nullable Object> items = new ArrayList<>();
        for (int left = in.count(Integer.BYTES); left > 0; left--) {
            file.limits().items.spend(1, in);
            items.add(holdsStrings ? in.string() : value(depth + 1));
        }
        return items;
    }

    private Map<String, @Nullable Object> dictionary(int depth) throws MapException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int left = in.count(2 * Integer.BYTES); left > 0; left--) {
            file.limits().items.spend(1, in);
            members.put(Variants.key(value(depth + 1), members), value(depth + 1));
        }
        return members;
    }

    private Object numbers(NumericType type) throws MapException {
        int size = switch (type.element()) {
            case BYTE -> Byte.BYTES;
            case INT, FLOAT -> Integer.BYTES;
            case LONG, DOUBLE -> Long.BYTES;
            case REAL -> header.hasDoubles() ? Double.BYTES : Float.BYTES;
        };
        int count = type.width() * (type.isPacked() ? in.count(size * type.width()) : 1);
        ByteBuffer bytes = in.need((long) count * size);
        Object array;
        switch (type.element()) {
            case BYTE -> {
                array = new byte[count];
                bytes.get(bytes.position(), (byte[]) array);
            }
            case INT -> {
                array = new int[count];
                bytes.asIntBuffer().get((int[]) array);
            }
            case LONG -> {
                array = new long[count];
                bytes.asLongBuffer().get((long[]) array);
            }
            default -> {
                float[] reals = new float[count];
                for (int i = 0; i < count; i++) {
                    int at = bytes.position() + i * size;
                    reals[i] = size == Double.BYTES ? (float) bytes.getDouble(at) : bytes.getFloat(at);
                }
                array = reals;
            }
        }
        // Bytes are padded to a multiple of four.
        in.skip((count * size + 3) & ~3);
        return array;
    }

    /**
     * The start of a binary resource, after its magic number.
     *
     * @param uid empty if the file has none
     */
    private record BinaryHeader(int major, int minor, int format, String type, int flags, String uid) {
        private static final int LAST_MAJOR = 4;
        private static final int LAST_FORMAT = 6;
        private static final int RESERVED_BYTES = 44;

        private static final int NAMED_IDS = 1;
        private static final int UIDS = 2;
        private static final int DOUBLES = 4;
        private static final int SCRIPT_CLASS = 8;

        static BinaryHeader read(BinaryInput in) throws MapException {
            boolean isBigEndian = in.int32() != 0;
            in.int32();
            if (isBigEndian) {
                in.useBigEndian();
            }
            int major = in.int32();
            int minor = in.int32();
            int format = in.int32();
            if (major > LAST_MAJOR || format > LAST_FORMAT) {
                throw in.error(
                        "the file has binary format " + format + " of Godot " + major + ", and only formats up to "
                                + LAST_FORMAT + " of Godot " + LAST_MAJOR + " are read; " + ProjectLoader.USE_PLUGIN);
            }
            String type = in.string();
            // The offset of Godot 2's import data.
            in.int64();
            int flags = in.int32();
            long uid = in.int64();
            if ((flags & SCRIPT_CLASS) != 0) {
                in.string();
            }
            in.skip(RESERVED_BYTES);
            return new BinaryHeader(major, minor, format, type, flags, (flags & UIDS) != 0 ? Uids.text(uid) : "");
        }

        boolean isOld() {
            return major < LAST_MAJOR;
        }

        /** Whether a value refers to a resource by its place in the file. Godot 3 used the number in its path. */
        boolean refersByIndex() {
            return (flags & NAMED_IDS) != 0;
        }

        boolean hasUids() {
            return (flags & UIDS) != 0;
        }

        boolean hasDoubles() {
            return (flags & DOUBLES) != 0;
        }
    }
}
