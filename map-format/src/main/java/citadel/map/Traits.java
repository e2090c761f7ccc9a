package citadel.map;

import org.jspecify.annotations.Nullable;

/** What a cell of a layered grid does to a walker, as 16 bits that are the same for every game. Combine them by OR. */
public final class Traits {
    public static final int NONE = 0;

    /** Water, which only a surfer can cross. */
    public static final int WATER = 1 << 10;

    /** Water that a surfer can enter from land. */
    public static final int OPEN_WATER = 1 << 11;

    /** With {@link #forced}, it makes the walker slide on past this cell. */
    public static final int SLIDE = 1 << 12;

    public static final int WATERFALL = 1 << 13;

    private static final int LEDGE_SHIFT = 4;
    private static final int FORCED_SHIFT = 7;

    /** A field of three bits is this, plus a heading's index. */
    private static final int PRESENT = 4;

    private Traits() {}

    /** A wall on that edge of the cell, which blocks both ways. */
    public static int wall(Heading edge) {
        return 1 << edge.index();
    }

    /** A ledge that a walker jumps when it is heading that way. */
    public static int ledge(Heading heading) {
        return (PRESENT | heading.index()) << LEDGE_SHIFT;
    }

    /** A floor or a current that moves the walker that way. */
    public static int forced(Heading heading) {
        return (PRESENT | heading.index()) << FORCED_SHIFT;
    }

    public static boolean hasWall(int traits, Heading edge) {
        return (traits & wall(edge)) != 0;
    }

    public static @Nullable Heading ledgeOf(int traits) {
        return headingIn(traits >> LEDGE_SHIFT);
    }

    public static @Nullable Heading forcedOf(int traits) {
        return headingIn(traits >> FORCED_SHIFT);
    }

    private static @Nullable Heading headingIn(int field) {
        return (field & PRESENT) == 0 ? null : Heading.ALL.get(field & 3);
    }
}
