package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import citadel.lua.compiler.Numerals;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Boxed numbers: LuaJ's integers, {@link WideInteger} and {@link FloatValue}. */
final class Numbers {
    private Numbers() {}

    static LuaValue of(long value) {
        return value == (int) value ? LuaInteger.valueOf((int) value) : new WideInteger(value);
    }

    /** An integer if the number is whole and fits in one, and else a float. */
    static LuaValue integerIfWhole(double value) {
        return isWhole(value) ? of((long) value) : new FloatValue(value);
    }

    static boolean isInteger(LuaValue value) {
        return value instanceof LuaInteger || value instanceof WideInteger;
    }

    /** True for an integer, and for a float that is equal to one. */
    static boolean isWhole(LuaValue value) {
        return value instanceof FloatValue number ? isWhole(number.value) : value instanceof LuaNumber;
    }

    static boolean isWhole(double value) {
        return (double) (long) value == value && value < 0x1p63;
    }

    /** The number that a string spells, or nil. */
    static LuaValue parse(LuaString string) {
        Number number = Numerals.parse(Strings.latin1(string));
        if (number instanceof Long whole) {
            return of(whole);
        }
        return number == null ? NIL : new FloatValue(number.doubleValue());
    }
}
