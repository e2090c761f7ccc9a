package citadel.map.cmap;

import org.jspecify.annotations.Nullable;

/** The sections that we read and write. Any other id is skipped, the Rust Citadel's navmesh (3) included. */
enum Section {
    METADATA(1),
    COLLISION(2),
    FRAME(0x100),
    SURFACES(0x101),
    GROUND(0x102),
    MARKERS(0x103),
    GRID(0x104),
    NAVIGATION(0x105),
    CHECKSUM(0x106),
    AGENT(0x107),
    PATCHES(0x108),
    AGENTS(0x109),
    SURFACE_RULES(0x10A),
    LINKS(0x10B);

    static final int MAGIC = 0x434D4150;
    static final int VERSION = 1;
    static final int HEADER_BYTES = 8;

    static final int AXIS_Y = 1;
    static final int AXIS_Z = 2;

    static final int GROUND_IS_GUESSED = 1;
    static final int LAYERED = 2;

    static final int HAS_COST = 1;
    static final int UNWALKABLE = 2;
    static final int TWO_WAY = 1;

    static final int PROPERTY_STRING = 0;
    static final int PROPERTY_NUMBER = 1;
    static final int PROPERTY_BOOLEAN = 2;

    private static final Section[] ALL = values();

    final int id;

    Section(int id) {
        this.id = id;
    }

    static @Nullable Section withId(int id) {
        for (Section section : ALL) {
            if (section.id == id) {
                return section;
            }
        }
        return null;
    }
}
