package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.FLOAT;
import static citadel.lua.vm.Unboxed.INTEGER;
import static citadel.lua.vm.Unboxed.PENDING;

import org.luaj.vm2.LuaValue;

/**
 * A function of the library that games call in their inner loops. It answers the usual case from the {@linkplain Unboxed
 * unboxed} arguments, and leaves all others to its body. Each is a class of its own so that the JVM inlines it.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
abstract class QuickBuiltin extends Builtin {
    private final int arguments;

    private QuickBuiltin(String name, int arguments, HostFunction body) {
        super(name, body, 1);
        this.arguments = arguments;
    }

    /** The result for arguments that are numbers, or {@link Unboxed#PENDING}. With one argument, {@code b} is nil. */
    abstract LuaValue apply(LuaState state, LuaValue a, long aNumber, LuaValue b, long bNumber);

    @Override
    public final LuaValue call(
            LuaState state,
            LuaValue function,
            int depth,
            int count,
            LuaValue a,
            long aNumber,
            LuaValue b,
            long bNumber,
            LuaValue c,
            long cNumber,
            LuaValue[] rest) {
        LuaValue result = count == arguments && Unboxed.isNumber(a) ? apply(state, a, aNumber, b, bNumber) : PENDING;
        return result != PENDING
                ? result
                : super.call(state, function, depth, count, a, aNumber, b, bNumber, c, cNumber, rest);
    }

    static final class SquareRoot extends QuickBuiltin {
        SquareRoot(HostFunction body) {
            super("math.sqrt", 1, body);
        }

        @Override
        LuaValue apply(LuaState state, LuaValue a, long aNumber, LuaValue b, long bNumber) {
            return Unboxed.result(state, FLOAT, Double.doubleToRawLongBits(Math.sqrt(Arithmetic.toDouble(a, aNumber))));
        }
    }

    static final class Abs extends QuickBuiltin {
        Abs(HostFunction body) {
            super("math.abs", 1, body);
        }

        @Override
        LuaValue apply(LuaState state, LuaValue a, long aNumber, LuaValue b, long bNumber) {
            return Unboxed.result(state, a, a == INTEGER ? Math.abs(aNumber) : aNumber & Long.MAX_VALUE);
        }
    }

    static final class Floor extends QuickBuiltin {
        Floor(HostFunction body) {
            super("math.floor", 1, body);
        }

        @Override
        LuaValue apply(LuaState state, LuaValue a, long aNumber, LuaValue b, long bNumber) {
            if (a == INTEGER) {
                return Unboxed.result(state, a, aNumber);
            }
            double floor = Math.floor(Double.longBitsToDouble(aNumber));
            return Math.abs(floor) < 0x1p63 ? Unboxed.result(state, INTEGER, (long) floor) : PENDING;
        }
    }

    static final class Extreme extends QuickBuiltin {
        private final boolean greatest;

        Extreme(boolean greatest, HostFunction body) {
            super(greatest ? "math.max" : "math.min", 2, body);
            this.greatest = greatest;
        }

        @Override
        LuaValue apply(LuaState state, LuaValue a, long aNumber, LuaValue b, long bNumber) {
            if (!Unboxed.isNumber(b)) {
                return PENDING;
            }
            boolean second = greatest
                    ? Comparisons.lessNumbers(a, aNumber, b, bNumber)
                    : Comparisons.lessNumbers(b, bNumber, a, aNumber);
            return second ? Unboxed.result(state, b, bNumber) : Unboxed.result(state, a, aNumber);
        }
    }
}
