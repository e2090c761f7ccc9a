package citadel.lua.vm;

import java.util.Arrays;
import java.util.Locale;
import org.luaj.vm2.LuaString;

/** The fields of a metatable that the machine looks at. */
enum Metamethod {
    INDEX,
    NEWINDEX,
    CALL,
    ADD,
    SUB,
    MUL,
    DIV,
    MOD,
    POW,
    UNM,
    LEN,
    CONCAT,
    EQ,
    LT,
    LE,
    TOSTRING,
    NAME,
    PAIRS,
    METATABLE,
    MODE,
    GC;

    private static final LuaString[] KEYS = Arrays.stream(values())
            .map(field -> Lua.string("__" + field.name().toLowerCase(Locale.ROOT)))
            .toArray(LuaString[]::new);

    @SuppressWarnings("EnumOrdinal") // The array is built from values(), and this is on the path of every method call.
    LuaString key() {
        return KEYS[ordinal()];
    }
}
