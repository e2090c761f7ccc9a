package citadel.cook.godot.file;

import citadel.map.MapException;
import java.util.Locale;

/** Counts something across all the files of a level, up to a limit. Not thread-safe. */
public final class LimitedCount {
    private final long limit;
    private final String unit;
    private long spent;

    public LimitedCount(long limit, String unit) {
        this.limit = limit;
        this.unit = unit;
    }

    public void spend(long amount, FileLocation place) throws MapException {
        spent += amount;
        if (spent > limit) {
            throw place.error(String.format(
                    Locale.ROOT, "more than the limit of %,d %s; simplify the level or split it", limit, unit));
        }
    }
}
