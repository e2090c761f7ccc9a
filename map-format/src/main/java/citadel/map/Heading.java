package citadel.map;

import java.util.List;
import java.util.Locale;

/** A direction on a layered grid, whose x grows to the east and whose y grows to the south. */
public enum Heading {
    EAST(1, 0),
    WEST(-1, 0),
    NORTH(0, -1),
    SOUTH(0, 1);

    /** All four, in the order that files use. */
    public static final List<Heading> ALL = List.of(values());

    private final int dx;
    private final int dy;

    Heading(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    public int dx() {
        return dx;
    }

    public int dy() {
        return dy;
    }

    /** Its place in {@link #ALL}. */
    public int index() {
        return dx != 0 ? (1 - dx) / 2 : 2 + (1 + dy) / 2;
    }

    public Heading opposite() {
        return ALL.get(index() ^ 1);
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
