package citadel.cli.gametest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.lua.vm.Lua;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Shows a value on one line, as it would be written in Lua. It has no addresses, so every run gives the same text. */
final class ValueText {
    static final int MAX_CHARS = 400;

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w{0,99}");

    private final StringBuilder text = new StringBuilder();
    private final Set<LuaTable> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private ValueText() {}

    static String of(LuaValue value) {
        ValueText writer = new ValueText();
        writer.write(value);
        return writer.isFull() ? writer.text.substring(0, MAX_CHARS) + "..." : writer.text.toString();
    }

    /** A name as it is, and any other key in square brackets. */
    static String key(LuaValue key) {
        return isName(key) ? Lua.text(key) : "[" + of(key) + "]";
    }

    /** With all its digits. Lua's own 14 would show two different numbers as the same. */
    static String number(double value) {
        if (Double.isNaN(value) || Double.isInfinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        }
        return Double.toString(value).replace('E', 'e').replaceFirst("\\.0(?=e|$)", "");
    }

    private static boolean isName(LuaValue key) {
        return key instanceof LuaString && NAME.matcher(Lua.text(key)).matches();
    }

    private boolean isFull() {
        return text.length() > MAX_CHARS;
    }

    private void write(LuaValue value) {
        if (value instanceof LuaTable table) {
            writeTable(table);
        } else if (value instanceof LuaString) {
            writeString(Lua.bytes(value));
        } else if (Lua.isNumber(value)) {
            text.append(Lua.isInteger(value) ? Long.toString(value.tolong()) : number(value.todouble()));
        } else {
            text.append(value.isnil() || value.isboolean() ? Lua.text(value) : "<" + value.typename() + ">");
        }
    }

    private void writeString(byte[] bytes) {
        String decoded = new String(bytes, UTF_8);
        boolean isText = Arrays.equals(decoded.getBytes(UTF_8), bytes);
        String chars = isText ? decoded : new String(bytes, ISO_8859_1);
        text.append('"');
        for (int i = 0; i < chars.length() && !isFull(); i++) {
            char c = chars.charAt(i);
            if (c == '"' || c == '\\' || c == '\n') {
                text.append('\\').append(c == '\n' ? 'n' : c);
            } else if (c < ' ' || c == 0x7F || (c > 0x7F && !isText)) {
                text.append(String.format(Locale.ROOT, "\\x%02X", (int) c));
            } else {
                text.append(c);
            }
        }
        text.append('"');
    }

    private void writeTable(LuaTable table) {
        if (!open.add(table)) {
            text.append("<cycle>");
            return;
        }
        text.append('{');
        String separator = "";
        long nextIndex = 1;
        for (LuaValue key : Comparison.keysOf(table)) {
            if (isFull()) {
                break;
            }
            text.append(separator);
            separator = ", ";
            if (Lua.isInteger(key) && key.tolong() == nextIndex) {
                nextIndex++;
            } else if (isName(key)) {
                text.append(Lua.text(key)).append(" = ");
            } else {
                text.append('[');
                write(key);
                text.append("] = ");
            }
            write(table.rawget(key));
        }
        text.append('}');
        open.remove(table);
    }
}
