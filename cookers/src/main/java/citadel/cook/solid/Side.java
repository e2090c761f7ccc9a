package citadel.cook.solid;

/** The groups that {@link Solids} puts faces in. */
public final class Side {
    /** Also a slope, and the treads of stairs. */
    public static final int TOP = 0;

    public static final int BOTTOM = 1;

    /** What is round, and the two flanks of a wedge or of stairs. */
    public static final int AROUND = 2;

    /** Towards -Z, as the risers of stairs are. */
    public static final int FRONT = 3;

    public static final int BACK = 4;

    /** Towards -X. */
    public static final int LEFT = 5;

    public static final int RIGHT = 6;

    private Side() {}
}
