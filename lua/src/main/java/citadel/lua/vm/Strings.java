package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.lua.compiler.Characters;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Byte strings, and the text of other values. */
final class Strings {
    private static final int FLOAT_DIGITS = 14;
    private static final int INTERNED_BYTES = 40;

    private Strings() {}

    static boolean isStringOrNumber(LuaValue value) {
        return value instanceof LuaString || value instanceof LuaNumber;
    }

    /** The byte at an index, or -1 past the end. */
    static int peek(LuaString string, int index) {
        return index < string.m_length ? string.luaByte(index) : -1;
    }

    /** What {@code tostring} gives when there is no metamethod. */
    static LuaString display(LuaValue value) {
        if (value instanceof LuaString string) {
            return string;
        }
        if (value instanceof LuaNumber) {
            return Lua.string(Numbers.isInteger(value) ? Long.toString(value.tolong()) : floatText(value.todouble()));
        }
        return Lua.string(
                value.isnil() || value.isboolean() ? value.tojstring() : value.typename() + ": " + address(value));
    }

    static String address(LuaValue value) {
        // Equal short strings are one object in Lua 5.4, so they have one address.
        int identity = value instanceof LuaString text && text.m_length <= INTERNED_BYTES
                ? text.hashCode()
                : System.identityHashCode(value);
        return "0x"
                + Long.toHexString(Integer.toUnsignedLong(identity) | 1L << 32).substring(1);
    }

    private static String floatText(double value) {
        if (Double.isNaN(value)) {
            return "nan";
        }
        String digits = Double.isInfinite(value) ? "inf" : FloatFormat.general(Math.abs(value), FLOAT_DIGITS, false);
        boolean looksWhole = digits.chars().allMatch(Characters::isDigit);
        return (Math.copySign(1, value) < 0 ? "-" : "") + digits + (looksWhole ? ".0" : "");
    }

    /** One character for each byte, which is how the parser takes text. */
    static String latin1(LuaString string) {
        return new String(string.m_bytes, string.m_offset, string.m_length, ISO_8859_1);
    }

    /** Reads such characters as UTF-8. */
    static String fromLatin1(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    /** The string as text, or null if it is not valid UTF-8. */
    static @Nullable String decode(LuaString string) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(string.m_bytes, string.m_offset, string.m_length))
                    .toString();
        } catch (CharacterCodingException e) {
            return null;
        }
    }

    static int compare(LuaString a, LuaString b) {
        return Arrays.compareUnsigned(
                a.m_bytes, a.m_offset, a.m_offset + a.m_length, b.m_bytes, b.m_offset, b.m_offset + b.m_length);
    }

    /** Always a copy: LuaJ's {@code substring} may keep the whole of the original alive. */
    static LuaString slice(LuaString string, int start, int end, CallLimiter limiter) {
        if (end - start == string.m_length) {
            return string;
        }
        limiter.reserve(end - start);
        return LuaString.valueUsing(Arrays.copyOfRange(string.m_bytes, string.m_offset + start, string.m_offset + end));
    }

    /** The index, from 0, at which a function given this position starts. It may be past the end. */
    static long startIndex(long position, int length) {
        return Math.max(fromEnd(position, length), 1) - 1;
    }

    /** A 1-based position, in which negative numbers count from the end and those before the start give 0. */
    static long fromEnd(long position, int length) {
        return position >= 0 ? position : Math.max(length + position + 1, 0);
    }
}
