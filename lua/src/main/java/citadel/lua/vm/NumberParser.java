package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.luaj.vm2.LuaValue.NIL;

import java.math.BigInteger;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Reads numerals, in source code and in strings, as Lua 5.4 does. */
final class NumberParser {

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern HEXADECIMAL =
            Pattern.compile("[+-]?0[xX](\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)([pP][+-]?\\d++)?");

    private NumberParser() {}

    /** The number, or nil. */
    static LuaValue parse(LuaString string) {
        String text = trimmed(string);
        int start = signLength(text);
        if (text.regionMatches(true, start, "0x", 0, 2)) {
            LuaValue integer = digits(text, start + 2, 16);
            if (!isNil(integer) || !HEXADECIMAL.matcher(text).matches()) {

                return integer;
            }
            boolean hasExponent = text.indexOf('p') >= 0 || text.indexOf('P') >= 0;
            return Lua.number(Double.parseDouble(hasExponent ? text : text + "p0"));
        }
        LuaValue integer = digits(text, start, 10);
        if (!isNil(integer) && (text.length() - start < 19 || fitsInteger(text))) {
            return integer;
        }
        return DECIMAL.matcher(text).matches() ? Lua.number(Double.parseDouble(text)) : NIL;
    }

    /** The integer in a base from 2 to 36, or nil. */
    static LuaValue parse(LuaString string, int base) {
        String text = trimmed(string);
        return digits(text, signLength(text), base);
    }

    private static boolean fitsInteger(String digits) {
        return Math.abs(Double.parseDouble(digits)) < 1e19 && new BigInteger(digits).bitLength() < Long.SIZE;
    }

    /** Wraps round at 64 bits, which is how {@code 0xffffffffffffffff} is -1. */
    private static LuaValue digits(String text, int start, int base) {
        long value = 0;
        for (int i = start; i < text.length(); i++) {
            int digit = Character.digit(text.charAt(i), base);
            if (digit < 0) {
                return NIL;
            }
            value = value * base + digit;
        }
        return start == text.length() ? NIL : Numbers.of(text.charAt(0) == '-' ? -value : value);
    }

    private static int signLength(String text) {
        return text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    }

    private static String trimmed(LuaString string) {
        int start = 0;
        int end = string.m_length;
        while (start < end && Strings.isSpace(string.luaByte(start))) {
            start++;
        }
        while (start < end && Strings.isSpace(string.luaByte(end - 1))) {
            end--;
        }
        return new String(string.m_bytes, string.m_offset + start, end - start, ISO_8859_1);
    }
}
