package citadel.lua.analysis;

import citadel.lua.analysis.Estimate.Several;
import citadel.lua.analysis.Estimate.Simple;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** All that one value may be. Those beyond {@link #MAX_SIZE} are dropped, which also makes every loop settle. */
record Estimates(List<Estimate> all) {
    static final int MAX_SIZE = 32;

    static final Estimates NONE = new Estimates(List.of());
    static final Estimates UNKNOWN = of(Simple.UNKNOWN);
    static final Estimates TRUE = of(Simple.TRUE);
    static final Estimates ROOM_ID = of(Simple.ROOM_ID);

    static Estimates of(Estimate... all) {
        return new Estimates(List.of(all));
    }

    static Estimates several(List<Estimates> values) {
        return of(new Several(values));
    }

    Estimates or(Estimates other) {
        if (all.isEmpty()) {
            return other;
        }
        List<Estimate> both = new ArrayList<>(all);
        for (Estimate next : other.all) {
            if (both.size() < MAX_SIZE && !both.contains(next)) {
                both.add(next);
            }
        }
        return both.size() == all.size() ? this : new Estimates(both);
    }

    Estimates flatMap(Function<Estimate, Estimates> step) {
        Estimates results = NONE;
        for (Estimate each : all) {
            results = results.or(step.apply(each));
        }
        return results;
    }

    /** The value at a position, from 0, of a list. A single value counts as a list whose rest is unknown. */
    Estimates pick(int position) {
        return flatMap(each -> {
            if (each instanceof Several list) {
                return position < list.values().size() ? list.values().get(position) : UNKNOWN;
            }
            return position == 0 ? of(each) : UNKNOWN;
        });
    }

    /** The values of a list, as far as anything is known of them. */
    List<Estimates> spread() {
        int length = 1;
        for (Estimate each : all) {
            length = each instanceof Several list
                    ? Math.max(length, list.values().size())
                    : length;
        }
        List<Estimates> values = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            values.add(pick(i));
        }
        return values;
    }

    /** What is left once a condition has found the value to be true, or to be false or nil. */
    Estimates assume(boolean truth) {
        return flatMap(each -> {
            if (each.isTrue() || each.isFalse()) {
                return each.isTrue() == truth ? of(each) : NONE;
            } else if (!truth) {
                return of(Simple.NIL, Simple.FALSE);
            } else if (each instanceof Estimate.Stored stored) {
                return of(new Estimate.Stored(stored.table(), stored.parent(), stored.label(), true));
            }
            return each == Simple.UNKNOWN ? TRUE : of(each);
        });
    }
}
