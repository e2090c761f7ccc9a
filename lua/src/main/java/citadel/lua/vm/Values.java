package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Tests on values of any type, without the virtual calls of LuaJ's own. */
final class Values {
    private Values() {}

    @SuppressWarnings("ReferenceEquality") // Nil, the Booleans, tables and functions are equal only to themselves.
    static boolean identical(@Nullable LuaValue a, LuaValue b) {
        return a == b;
    }

    static boolean isNil(LuaValue value) {
        return identical(value, NIL);
    }

    /** Equality without metamethods. */
    static boolean rawEqual(LuaValue a, LuaValue b) {
        if (a instanceof LuaString x) {
            return b instanceof LuaString y && x.raweq(y);
        }
        if (a instanceof LuaInteger x) {
            return b instanceof LuaInteger y && x.v == y.v;
        }
        return a instanceof LuaNumber ? a.raweq(b) : identical(a, b);
    }
}
