package citadel.lua.compiler;

import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numerals, in source code and in strings, as Lua 5.4 does. */
public final class Numerals {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern HEXADECIMAL =
            Pattern.compile("[+-]?0[xX](\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)([pP][+-]?\\d++)?");

    private Numerals() {}

    /** A {@link Long}, a {@link Double}, or null if the text is no numeral. White space may surround it. */
    public static @Nullable Number parse(String spaced) {
        String text = trimmed(spaced);
        int start = signLength(text);
        if (text.regionMatches(true, start, "0x", 0, 2)) {
            Long integer = digits(text, start + 2, 16);
            if (integer != null || !HEXADECIMAL.matcher(text).matches()) {
                return integer;
            }
            boolean hasExponent = text.indexOf('p') >= 0 || text.indexOf('P') >= 0;
            return Double.parseDouble(hasExponent ? text : text + "p0");
        }
        Long integer = digits(text, start, 10);
        if (integer != null && (text.length() - start < 19 || fitsInteger(text))) {
            return integer;
        }
        return DECIMAL.matcher(text).matches() ? Double.valueOf(text) : null;
    }

    /** The integer in a base from 2 to 36, or null. */
    public static @Nullable Long parse(String spaced, int base) {
        String text = trimmed(spaced);
        return digits(text, signLength(text), base);
    }

    private static boolean fitsInteger(String digits) {
        return Math.abs(Double.parseDouble(digits)) < 1e19 && new BigInteger(digits).bitLength() < Long.SIZE;
    }

    /** Wraps round at 64 bits, which is how {@code 0xffffffffffffffff} is -1. */
    private static @Nullable Long digits(String text, int start, int base) {
        long value = 0;
        for (int i = start; i < text.length(); i++) {
            int digit = Character.digit(text.charAt(i), base);
            if (digit < 0) {
                return null;
            }
            value = value * base + digit;
        }
        return start == text.length() ? null : Long.valueOf(text.charAt(0) == '-' ? -value : value);
    }

    private static int signLength(String text) {
        return text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    }

    private static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && Characters.isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && Characters.isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }
}
