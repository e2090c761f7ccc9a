package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.INTEGER;
import static citadel.lua.vm.Unboxed.PENDING;
import static citadel.lua.vm.Values.isTrue;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * Compares {@linkplain Unboxed unboxed} values, for generated code. The result is a Lua Boolean, or {@link
 * Unboxed#PENDING} where a metamethod or an error may be due.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Comparisons {
    private Comparisons() {}

    static LuaValue not(LuaValue value) {
        return Values.of(!isTrue(value));
    }

    static LuaValue equal(LuaState state, LuaValue a, long aNumber, LuaValue b, long bNumber) {
        if (Unboxed.isNumber(a)) {
            return Values.of(Unboxed.isNumber(b) && equalNumbers(a, aNumber, b, bNumber));
        }
        if (a == b) {
            return LuaValue.TRUE;
        }
        if (a instanceof LuaString x && b instanceof LuaString y) {
            state.limiter.touch(x);
            return Values.of(x.raweq(y));
        }
        return a instanceof Table x && b instanceof Table y && (Metamethod.EQ.isIn(x) || Metamethod.EQ.isIn(y))
                ? PENDING
                : LuaValue.FALSE;
    }

    static LuaValue less(LuaState state, LuaValue a, long aNumber, LuaValue b, long bNumber) {
        return Unboxed.isNumber(a) && Unboxed.isNumber(b)
                ? Values.of(lessNumbers(a, aNumber, b, bNumber))
                : stringsBelow(state, a, b, 0);
    }

    static LuaValue lessOrEqual(LuaState state, LuaValue a, long aNumber, LuaValue b, long bNumber) {
        return Unboxed.isNumber(a) && Unboxed.isNumber(b)
                ? Values.of(lessNumbers(a, aNumber, b, bNumber) || equalNumbers(a, aNumber, b, bNumber))
                : stringsBelow(state, a, b, 1);
    }

    private static LuaValue stringsBelow(LuaState state, LuaValue a, LuaValue b, int bound) {
        if (a instanceof LuaString x && b instanceof LuaString y) {
            state.limiter.touch(x);
            return Values.of(Strings.compare(x, y) < bound);
        }
        return PENDING;
    }

    static boolean equalNumbers(LuaValue a, long aNumber, LuaValue b, long bNumber) {
        if (a == INTEGER && b == INTEGER) {
            return aNumber == bNumber;
        }
        return Arithmetic.toDouble(a, aNumber) == Arithmetic.toDouble(b, bNumber)
                && (a == b || breakTie(a, aNumber, bNumber) == 0);
    }

    static boolean lessNumbers(LuaValue a, long aNumber, LuaValue b, long bNumber) {
        if (a == INTEGER && b == INTEGER) {
            return aNumber < bNumber;
        }
        double x = Arithmetic.toDouble(a, aNumber);
        double y = Arithmetic.toDouble(b, bNumber);
        return x < y || (x == y && a != b && breakTie(a, aNumber, bNumber) < 0);
    }

    /** Orders an integer and the float that it rounds to, which is whole. Either may come first. */
    private static int breakTie(LuaValue a, long aNumber, long bNumber) {
        long integer = a == INTEGER ? aNumber : bNumber;
        double rounded = (double) integer;
        int order = rounded < 0x1p63 ? Long.compare(integer, (long) rounded) : -1;
        return a == INTEGER ? order : -order;
    }
}
