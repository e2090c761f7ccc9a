package citadel.cook.layered;

import citadel.cook.format.GameFamily;
import citadel.map.Heading;
import citadel.map.Traits;

/** The numbers that the games give to ledges, water, currents and one-sided walls. */
final class Behaviors {
    private static final int OPEN = Traits.WATER | Traits.OPEN_WATER;
    private static final int EAST = Traits.wall(Heading.EAST);
    private static final int WEST = Traits.wall(Heading.WEST);
    private static final int NORTH = Traits.wall(Heading.NORTH);
    private static final int SOUTH = Traits.wall(Heading.SOUTH);

    private Behaviors() {}

    /** What a behaviour does, as bits of {@link Traits}. */
    static int traits(GameFamily family, int behavior) {
        // Each run of four goes east, west, north, south.
        Heading heading = Heading.ALL.get(behavior & 3);
        return switch (behavior) {
            case 0x30, 0x31, 0x32, 0x33 -> Traits.wall(heading);
            case 0x34 -> NORTH | EAST;
            case 0x35 -> NORTH | WEST;
            case 0x36 -> SOUTH | EAST;
            case 0x37 -> SOUTH | WEST;
            case 0xC0 -> family == GameFamily.RSE ? NORTH | SOUTH : Traits.NONE;
            case 0xC1, 0xBE -> family == GameFamily.RSE ? EAST | WEST : Traits.NONE;
            case 0x38, 0x39, 0x3A, 0x3B -> Traits.ledge(heading);
            case 0x40, 0x41, 0x42, 0x43 -> Traits.forced(heading);
            case 0x44, 0x45, 0x46, 0x47 -> Traits.forced(heading) | Traits.SLIDE;
            case 0x50, 0x51, 0x52, 0x53 -> Traits.forced(heading) | OPEN;
            case 0x13 -> Traits.WATER | Traits.WATERFALL;
            case 0x10, 0x11, 0x12, 0x15 -> OPEN;
            case 0x14 -> family == GameFamily.RSE ? OPEN : Traits.NONE;
            case 0x19, 0x22, 0x2A, 0x6C, 0x6D, 0x6F -> family == GameFamily.RSE ? Traits.WATER : Traits.NONE;
            case 0x1A, 0x1B -> family == GameFamily.FRLG ? OPEN : Traits.NONE;
            default -> Traits.NONE;
        };
    }
}
