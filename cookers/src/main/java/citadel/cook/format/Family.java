package citadel.cook.format;

import citadel.map.Heading;
import citadel.map.Traits;
import java.util.Locale;

/** The two lines of games whose maps are read. They number their blocks and some behaviours differently. */
public enum Family {
    /** Ruby, Sapphire and Emerald. */
    RSE(512, Short.BYTES, 0xFF),

    /** FireRed and LeafGreen. */
    FRLG(640, Integer.BYTES, 0x1FF);

    private static final int OPEN = Traits.WATER | Traits.OPEN_WATER;
    private static final int EAST = Traits.wall(Heading.EAST);
    private static final int WEST = Traits.wall(Heading.WEST);
    private static final int NORTH = Traits.wall(Heading.NORTH);
    private static final int SOUTH = Traits.wall(Heading.SOUTH);

    /** The first block of the secondary tileset. */
    public final int split;

    public final int attributeBytes;
    public final int behaviorMask;

    Family(int split, int attributeBytes, int behaviorMask) {
        this.split = split;
        this.attributeBytes = attributeBytes;
        this.behaviorMask = behaviorMask;
    }

    /** As the settings spell it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The log line for a family that was not stated. */
    public String assumed(String evidence) {
        return "assumed the " + this + " family " + evidence + "; if that is wrong, add --family "
                + (this == RSE ? FRLG : RSE).label();
    }

    /** What a behaviour does, as bits of {@link Traits}. */
    public int traits(int behavior) {
        // Each run of four goes east, west, north, south.
        Heading heading = Heading.ALL.get(behavior & 3);
        return switch (behavior) {
            case 0x30, 0x31, 0x32, 0x33 -> Traits.wall(heading);
            case 0x34 -> NORTH | EAST;
            case 0x35 -> NORTH | WEST;
            case 0x36 -> SOUTH | EAST;
            case 0x37 -> SOUTH | WEST;
            case 0xC0 -> this == RSE ? NORTH | SOUTH : Traits.NONE;
            case 0xC1, 0xBE -> this == RSE ? EAST | WEST : Traits.NONE;
            case 0x38, 0x39, 0x3A, 0x3B -> Traits.ledge(heading);
            case 0x40, 0x41, 0x42, 0x43 -> Traits.forced(heading);
            case 0x44, 0x45, 0x46, 0x47 -> Traits.forced(heading) | Traits.SLIDE;
            case 0x50, 0x51, 0x52, 0x53 -> Traits.forced(heading) | OPEN;
            case 0x13 -> Traits.WATER | Traits.WATERFALL;
            case 0x10, 0x11, 0x12, 0x15 -> OPEN;
            case 0x14 -> this == RSE ? OPEN : Traits.NONE;
            case 0x19, 0x22, 0x2A, 0x6C, 0x6D, 0x6F -> this == RSE ? Traits.WATER : Traits.NONE;
            case 0x1A, 0x1B -> this == FRLG ? OPEN : Traits.NONE;
            default -> Traits.NONE;
        };
    }
}
