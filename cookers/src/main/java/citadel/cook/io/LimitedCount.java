package citadel.cook.io;

import citadel.map.MapException;
import java.util.Locale;

/** A running total with a limit, for what a small file can ask for any number of times. Not thread-safe. */
public final class LimitedCount {
    private final long limit;
    private final String message;
    private long spent;

    /** The message gives the cause and the remedy for a total above the limit. */
    public LimitedCount(long limit, String message) {
        this.limit = limit;
        this.message = message;
    }

    /** A count of things such as "triangles in shapes", whose remedy is a smaller level. */
    public static LimitedCount of(long limit, String unit) {
        return new LimitedCount(
                limit,
                String.format(
                        Locale.ROOT, "more than the limit of %,d %s; simplify the level or split it", limit, unit));
    }

    /** Call it before the time or the memory is taken. The caller puts the place before the error. */
    public void spend(long amount) throws MapException {
        spend(amount, MapException::new);
    }

    public void spend(long amount, ReadErrors.Location place) throws MapException {
        spent += amount;
        if (spent > limit) {
            throw place.error(message);
        }
    }
}
