package citadel.cook.godot.file;

import citadel.map.MapException;

/**
 * The start of a binary resource, after its magic number.
 *
 * @param uid empty if the file has none
 */
record BinaryHeader(int major, int minor, int format, String type, int flags, String uid) {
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
            throw in.error("the file has binary format " + format + " of Godot " + major + ", and only formats up to "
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
