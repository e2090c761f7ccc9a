package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Makes and reads Lua values. Use these in place of LuaJ's constructors and conversions. Safe on any thread. */
public final class Lua {
    static {
        // LuaJ's classes initialise one another, and fail for good if LuaInteger is the first to be used.
        Objects.requireNonNull(LuaValue.NIL);
    }

    private Lua() {}

    /** The text as UTF-8. */
    public static LuaString string(String text) {
        return LuaString.valueUsing(text.getBytes(UTF_8));
    }

    /** A copy of the bytes. */
    public static LuaString string(byte[] bytes) {
        return LuaString.valueUsing(bytes.clone());
    }

    /** A float, even if it is whole. */
    public static LuaValue number(double value) {
        return new FloatValue(value);
    }

    /** Exact for all 64 bits. */
    public static LuaValue integer(long value) {
        return Numbers.of(value);
    }

    /** An integer if the number is whole, and else a float. */
    public static LuaValue integerIfWhole(double value) {
        return Numbers.integerIfWhole(value);
    }

    /** The integer that a whole float equals, and any other value as it is. Use it where a number serves as a name. */
    public static LuaValue integerIfWhole(LuaValue value) {
        return value instanceof FloatValue number ? Numbers.integerIfWhole(number.value) : value;
    }

    public static LuaTable table() {
        return new Table();
    }

    /** A sequence of the given items. */
    public static LuaTable list(LuaValue... items) {
        return Table.ofItems(items);
    }

    /** A function value. Its name appears in argument errors and tracebacks. */
    public static LuaFunction function(String name, HostFunction body) {
        return new Builtin(name, body, CallLimiter.HOST_CALL_STEPS);
    }

    /** Where a function is defined, as the start of a message: {@code "main.lua:3: "}. It is empty for a host function. */
    public static String position(LuaFunction function) {
        return function instanceof Closure lua ? lua.code.source.name + ":" + lua.code.prototype.line() + ": " : "";
    }

    /** A traceback without its lines for host functions. */
    public static List<String> scriptCalls(List<String> traceback) {
        return traceback.stream()
                .filter(call -> !call.startsWith(Failures.HOST))
                .toList();
    }

    /** Sets {@code table[name]} to a host function. */
    public static void define(LuaTable table, String name, HostFunction body) {
        table.rawset(string(name), function(name, body));
    }

    /** A fresh table of {@code encode}, {@code decode}, {@code array} and {@code object}, for one state. */
    public static LuaTable json() {
        return JsonLibrary.LIBRARY.open();
    }

    /** True for a number only; LuaJ's {@code isnumber} also takes strings. */
    public static boolean isNumber(LuaValue value) {
        return value instanceof LuaNumber;
    }

    /** True for an integer and for a float that equals one. For both, {@code tolong} is exact. */
    public static boolean isInteger(LuaValue value) {
        return Numbers.isWhole(value);
    }

    /** A string's bytes, or a number's text. Any other value gives its type and identity; no metamethod runs. */
    public static byte[] bytes(LuaValue value) {
        LuaString string = Strings.display(value);
        return Arrays.copyOfRange(string.m_bytes, string.m_offset, string.m_offset + string.m_length);
    }

    /** As {@link #bytes}, read as UTF-8 with U+FFFD for what is malformed. */
    public static String text(LuaValue value) {
        LuaString string = Strings.display(value);
        return new String(string.m_bytes, string.m_offset, string.m_length, UTF_8);
    }
}
