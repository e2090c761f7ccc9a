package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.Arrays;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * Any number of boxed values: the results of a call, or {@code ...}. A register can hold one. Where there is exactly one
 * value, that value may stand in place of a tuple.
 */
final class Tuple extends MachineValue {
    static final LuaValue[] NO_VALUES = {};
    static final LuaValue EMPTY = new Tuple(NO_VALUES);

    /** Never changed. */
    final LuaValue[] values;

    Tuple(LuaValue... values) {
        this.values = values;
    }

    static LuaValue copyOf(Varargs list) {
        if (list.narg() == 0) {
            return EMPTY;
        }
        LuaValue[] values = new LuaValue[list.narg()];
        for (int i = 0; i < values.length; i++) {
            values[i] = list.arg(i + 1);
        }
        return new Tuple(values);
    }

    /** A tuple of boxed values, of which the last may be a tuple itself. */
    static Tuple flatten(LuaState state, LuaValue... values) {
        int fixed = values.length - 1;
        if (fixed < 0 || !(values[fixed] instanceof Tuple last)) {
            return new Tuple(values);
        }
        state.limiter.charge(last.values.length >> 2);
        LuaValue[] all = Arrays.copyOf(values, fixed + last.values.length);
        System.arraycopy(last.values, 0, all, fixed, last.values.length);
        return new Tuple(all);
    }

    /** The boxed value at a position, from 0. Anything but a tuple gives nil: it has no second value. */
    static LuaValue pick(LuaValue list, int position) {
        return list instanceof Tuple tuple && position < tuple.values.length ? tuple.values[position] : NIL;
    }

    @Override
    long scan(HeapWalk walk) {
        for (LuaValue value : values) {
            walk.visit(value);
        }
        return 40 + 4L * values.length;
    }
}
