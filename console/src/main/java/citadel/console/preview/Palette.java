package citadel.console.preview;

/** The colours of a plan. Reds and oranges are kept for paths and warnings. */
final class Palette {
    static final int PAGE = 0xFFFFFF;
    static final int INK = 0x1F2933;
    static final int FAINT_INK = 0x66727F;
    static final int RULE = 0xCBD2D9;
    static final int FLOOR = 0xEEF0F2;
    static final int UNWALKABLE = 0xBCC3CB;
    static final int SOLID = 0x66727F;
    static final int PATH = 0xD9480F;
    static final int MARKER = 0x1C3FAA;
    static final int LINK = 0x7B2CBF;
    static final int WARNING = 0xC9184A;

    // The colours of a layered grid. The console has the same ones, in web/console/grid/colors.js.
    static final int WATER = 0x7FB8EC;
    static final int BLOCKED = 0x444D5B;
    static final int LEDGE = 0x77836F;
    static final int WALLED_EDGE = 0x8A1538;
    private static final int[] HEIGHTS = {
        0xF7F3E8, 0xBFE6EA, 0x7FD6CF, 0xB7E0A8, 0xFBD988, 0xD9BDF0, 0xF7B9CB, 0xD5DE7C,
        0xAEBDF5, 0xF5C3A0, 0x86C79A, 0xD79FD0, 0xC9C39A, 0x9FBFC9, 0xE0A3A3, 0xC49A6C
    };

    private static final int[] ISLANDS = {0xA5D8F3, 0xFBD988, 0xA9DFB0, 0xD9BDF0, 0xF7B9CB, 0x7FD6CF, 0xD5DE7C, 0xD9BFA3
    };

    /** How many islands have a colour before any is used again. */
    static final int ISLAND_COLOURS = ISLANDS.length;

    private Palette() {}

    /** The first colour is never used again, so that a small island is never mistaken for part of the largest. */
    static int island(int rank) {
        return rank == 0 ? ISLANDS[0] : ISLANDS[1 + (rank - 1) % (ISLANDS.length - 1)];
    }

    static int height(int height) {
        return HEIGHTS[height];
    }

    /** The colour, two thirds of the way to white. */
    static int faded(int colour) {
        int faded = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            faded |= ((((colour >> shift) & 0xFF) + 2 * 0xFF) / 3) << shift;
        }
        return faded;
    }
}
