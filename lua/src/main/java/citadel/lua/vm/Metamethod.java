package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.lua.compiler.Op;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** The fields of a metatable that the machine looks at. Those of operators have the names of their {@link Op}s. */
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
    IDIV,
    BAND,
    BOR,
    BXOR,
    SHL,
    SHR,
    UNM,
    BNOT,
    LEN,
    CONCAT,
    EQ,
    LT,
    LE,
    CLOSE,
    TOSTRING,
    NAME,
    PAIRS,
    METATABLE,
    MODE,
    GC;

    private static final Map<Op, Metamethod> BY_OP = new EnumMap<>(Map.of(Op.GET, INDEX, Op.SET, NEWINDEX));

    static {
        for (Op op : Op.values()) {
            Arrays.stream(values())
                    .filter(each -> each.name().equals(op.name()))
                    .forEach(each -> BY_OP.put(op, each));
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes the bytes of a string.
    final LuaString key = (LuaString) Names.intern(Lua.string("__" + event()));

    /** The metamethod of an operator. */
    static Metamethod of(Op op) {
        return Objects.requireNonNull(BY_OP.get(op));
    }

    static boolean existsFor(Op op) {
        return BY_OP.containsKey(op);
    }

    String event() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** This field of a table's metatable, or nil. */
    LuaValue of(Table table) {
        Table metatable = table.metatable();
        return metatable == null ? NIL : metatable.field(key);
    }

    boolean isIn(Table table) {
        return !isNil(of(table));
    }
}
