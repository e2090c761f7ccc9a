package citadel.cook.godot.file;

import citadel.map.MapException;

/** What the files of one level may hold in all. Not thread-safe. */
final class ParseLimits {
    static final int MAX_BYTES = 512 << 20;

    private static final int MAX_NESTING = 1000;

    final LimitedCount bytes = new LimitedCount(MAX_BYTES, "bytes in the level's files, after decompression");
    final LimitedCount entries = new LimitedCount(5_000_000, "headings, fields and properties");
    final LimitedCount items = new LimitedCount(20_000_000, "items in arrays and dictionaries");

    static void checkNesting(int depth, FileLocation place) throws MapException {
        if (depth > MAX_NESTING) {
            throw place.error("a value is nested past the limit of " + MAX_NESTING + " levels; simplify it");
        }
    }
}
