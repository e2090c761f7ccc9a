package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Tests on values of any type, without the virtual calls of LuaJ's own. */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Values {
    private Values() {}

    static boolean isNil(LuaValue value) {
        return value == NIL;
    }

    static boolean isTrue(LuaValue value) {
        return value != LuaValue.FALSE && value != NIL;
    }

    static LuaValue of(boolean truth) {
        return truth ? LuaValue.TRUE : LuaValue.FALSE;
    }

    /** Equality of boxed values, without metamethods. */
    static boolean rawEqual(LuaValue a, LuaValue b) {
        if (a instanceof LuaString x) {
            return b instanceof LuaString y && x.raweq(y);
        }
        return (a instanceof LuaNumber && b instanceof LuaNumber)
                ? Comparisons.equalNumbers(
                        Unboxed.valueOf(a), Unboxed.numberOf(a), Unboxed.valueOf(b), Unboxed.numberOf(b))
                : a == b;
    }
}
