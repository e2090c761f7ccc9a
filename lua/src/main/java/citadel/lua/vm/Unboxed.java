package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NONE;

import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * The form that values have in registers, cells and tables: a reference and a {@code long}, so that arithmetic allocates
 * nothing. For a number the reference is {@link #INTEGER} or {@link #FLOAT}, and the {@code long} has its bits. For any
 * other value the reference is the value itself. Java functions and hosts see only boxed values.
 *
 * <p>A method that returns an unboxed value leaves the {@code long} in {@link LuaState#number}.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Unboxed {
    static final LuaValue INTEGER = new NumberType();
    static final LuaValue FLOAT = new NumberType();

    /** Returned in place of a result that only the {@link CallStack} can produce. */
    static final LuaValue PENDING = new LuaUserdata("pending");

    /** The class of those two references. */
    static final class NumberType extends LuaValue {
        @Override
        public int type() {
            return TNUMBER;
        }

        @Override
        public String typename() {
            return "number";
        }
    }

    private Unboxed() {}

    static boolean isNumber(LuaValue value) {
        return value instanceof NumberType;
    }

    static LuaValue box(LuaValue value, long number) {
        if (value == INTEGER) {
            return Numbers.of(number);
        }
        return value == FLOAT ? new FloatValue(Double.longBitsToDouble(number)) : value;
    }

    /** The reference of a boxed value. */
    static LuaValue valueOf(LuaValue boxed) {
        return boxed instanceof LuaNumber ? boxed instanceof FloatValue ? FLOAT : INTEGER : boxed;
    }

    /** The {@code long} of a boxed value. */
    static long numberOf(LuaValue boxed) {
        if (boxed instanceof LuaInteger small) {
            return small.v;
        }
        if (boxed instanceof FloatValue number) {
            return Double.doubleToRawLongBits(number.value);
        }
        return boxed instanceof WideInteger wide ? wide.value : 0;
    }

    /** Returns an unboxed value. */
    static LuaValue result(LuaState state, LuaValue value, long number) {
        state.number = number;
        return value;
    }

    /** Returns boxed values as a function's results. What is already in that form passes through. */
    static LuaValue results(LuaState state, Varargs boxed) {
        if (boxed instanceof LuaNumber number) {
            return result(state, valueOf(number), numberOf(number));
        }
        return boxed instanceof LuaValue value && value != NONE ? value : Tuple.copyOf(boxed);
    }

    /** The boxed values of the results that a function has just returned. The array must not be changed. */
    static LuaValue[] all(LuaState state, LuaValue results) {
        return results instanceof Tuple tuple ? tuple.values : new LuaValue[] {box(results, state.number)};
    }

    /** The first of them, or nil. */
    static LuaValue first(LuaState state, LuaValue results) {
        return results instanceof Tuple ? Tuple.pick(results, 0) : box(results, state.number);
    }
}
