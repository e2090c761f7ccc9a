package citadel.cook.godot.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.cook.godot.file.Document.VersionCheck;
import citadel.io.Messages;
import citadel.map.MapException;

/** Reads a binary resource, as Godot's ResourceLoaderBinary does, into the sections that its text would have. */
final class BinaryFile {
    static final int MAGIC_BYTES = 4;

    private static final String PLAIN = "RSRC";
    private static final String COMPRESSED = "RSCC";
    private static final String LOCAL = "local://";

    /** Enough for a header with long class names. */
    private static final int HEADER_BYTES = 4096;

    private final Document file;
    private final BinaryInput in;
    private final BinaryHeader header;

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

        String[] names = new String[count(Integer.BYTES)];
        for (int i = 0; i < names.length; i++) {
            names[i] = in.string();
        }
        BinaryValues values = new BinaryValues(file, in, header, names);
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
                section.putProperty(values.name(), values.read(0), 0);
            }
        }
    }

    private int count(int size) throws MapException {
        int count = in.count(size);
        file.limits().items.spend(count, in);
        return count;
    }
}
