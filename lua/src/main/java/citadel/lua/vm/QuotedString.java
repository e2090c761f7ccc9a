package citadel.lua.vm;

import java.io.ByteArrayOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;

/** Reads a string literal in quotes, with the escapes of Lua 5.4. */
final class QuotedString {
    private static final String ESCAPE_LETTERS = "abfnrtv\\\"'\n";
    private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"'\n";
    private static final Pattern HEXADECIMAL = Pattern.compile("x(\\p{XDigit}{2})");
    private static final Pattern DECIMAL = Pattern.compile("(\\d{1,3})");
    private static final Pattern CODE_POINT = Pattern.compile("u\\{0*(\\p{XDigit}{1,8})}");

    private QuotedString() {}

    static LuaString read(SourceText source) throws LoadException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int quote = source.take();
        while (source.peek(0) != quote) {
            if (source.peek(0) < 0 || source.atLineBreak()) {
                throw source.error("unfinished string");
            }
            int c = source.take();
            if (c == '\\' && source.peek(0) >= 0) {
                escape(source, bytes);
            } else {
                bytes.write(c);
            }
        }
        source.take();
        return LuaString.valueUsing(bytes.toByteArray());
    }

    private static void escape(SourceText source, ByteArrayOutputStream bytes) throws LoadException {
        int c = source.peek(0);
        if (c == 'x') {
            bytes.write(number(source, HEXADECIMAL, 16, 0xFF, "'\\x' takes two hexadecimal digits"));
        } else if (Strings.isDigit(c)) {
            bytes.write(number(source, DECIMAL, 10, 0xFF, "decimal escape too large"));
        } else if (c == 'u') {
            String usage = "'\\u' takes a hexadecimal code point in braces, up to 7FFFFFFF";
            bytes.writeBytes(Utf8Library.encode(number(source, CODE_POINT, 16, Integer.MAX_VALUE, usage)));
        } else if (c == 'z') {
            source.take();
            source.skipSpaces();
        } else {
            int known = ESCAPE_LETTERS.indexOf(source.take());
            if (known < 0) {
                String shown = c > ' ' && c <= '~' ? Character.toString(c) : "";
                throw source.error("invalid escape sequence '\\" + shown
                        + "': write \\\\ for a backslash, and % to escape in a pattern");
            }
            bytes.write(ESCAPED.charAt(known));
        }
    }

    private static int number(SourceText source, Pattern form, int base, int max, String usage) throws LoadException {
        Matcher digits = source.lookingAt(form);
        if (digits == null || Long.parseLong(digits.group(1), base) > max) {
            throw source.error(usage);
        }
        source.position = digits.end();
        return Integer.parseInt(digits.group(1), base);
    }
}
