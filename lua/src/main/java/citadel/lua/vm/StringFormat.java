package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.lua.compiler.Characters;
import java.util.Locale;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code string.format}, byte for byte as C's {@code printf} would give it. */
final class StringFormat {
    private static final String SPECIFIER_CHARACTERS = "-+ #0123456789.";
    private static final int MAX_SPECIFIER = 21;

    /** @param precision negative if none was given */
    private record Specifier(String flags, int width, int precision, char conversion) {
        boolean has(char flag) {
            return flags.indexOf(flag) >= 0;
        }

        String sign(boolean negative) {
            return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
        }

        String inItsCase(String text) {
            return Character.isUpperCase(conversion) ? text.toUpperCase(Locale.ROOT) : text;
        }
    }

    private final Args args;
    private final Bytes out;
    private int argument = 1;

    private StringFormat(Args args) {
        this.args = args;
        out = new Bytes(args.state.limiter);
    }

    static Varargs format(Args args) {
        return new StringFormat(args).run(args.scannedString(1));
    }

    private LuaString run(LuaString format) {
        int at = 0;
        while (at < format.m_length) {
            int c = format.luaByte(at++);
            if (c != '%') {
                out.add(c);
            } else if (Strings.peek(format, at) == '%') {
                out.add(format.luaByte(at++));
            } else {
                if (++argument > args.count()) {
                    throw args.error(argument, "no value");
                }
                int start = at;
                while (at - start <= MAX_SPECIFIER && SPECIFIER_CHARACTERS.indexOf(Strings.peek(format, at)) >= 0) {
                    at++;
                }
                if (at - start > MAX_SPECIFIER) {
                    throw new ScriptError("invalid format (too long)");
                }
                String modifiers = new String(format.m_bytes, format.m_offset + start, at - start, ISO_8859_1);
                args.state.limiter.step(8);
                convert(parse(modifiers, Strings.peek(format, at++)));
            }
        }
        return out.toLua();
    }

    private static Specifier parse(String modifiers, int conversion) {
        String allowedFlags = switch (conversion) {
            case 'c', 'p', 's', 'q' -> "-";
            case 'd', 'i' -> "-+ 0";
            case 'u' -> "-0";
            case 'o', 'x', 'X' -> "-#0";
            case 'a', 'A', 'e', 'E', 'f', 'g', 'G' -> "-+ #0";
            default ->
                throw new ScriptError("invalid conversion '%" + modifiers
                        + (conversion < 0 ? "" : Character.toString(conversion)) + "' to 'format'");
        };
        if (modifiers.isEmpty()) {
            return new Specifier("", 0, -1, (char) conversion);
        }
        if (conversion == 'q') {
            throw new ScriptError("specifier '%q' cannot have modifiers");
        }
        int flagsEnd = 0;
        while (flagsEnd < modifiers.length() && allowedFlags.indexOf(modifiers.charAt(flagsEnd)) >= 0) {
            flagsEnd++;
        }
        int point = modifiers.indexOf('.');
        int width = modifiers.startsWith("0", flagsEnd)
                ? -1
                : twoDigits(modifiers, flagsEnd, point < 0 ? modifiers.length() : point);
        int precision = point < 0 ? -1 : twoDigits(modifiers, point + 1, modifiers.length());
        if (width < 0 || (point >= 0 && (precision < 0 || conversion == 'c' || conversion == 'p'))) {
            throw new ScriptError("invalid conversion specification: '%" + modifiers + (char) conversion + "'");
        }
        return new Specifier(modifiers.substring(0, flagsEnd), width, precision, (char) conversion);
    }

    /** The number that at most two digits spell, or -1 for any other text. */
    private static int twoDigits(String text, int start, int end) {
        int value = end - start > 2 ? -1 : 0;
        for (int i = start; i < end && value >= 0; i++) {
            value = Characters.isDigit(text.charAt(i)) ? 10 * value + text.charAt(i) - '0' : -1;
        }
        return value;
    }

    private void convert(Specifier specifier) {
        switch (specifier.conversion()) {
            case 'c' -> pad(specifier, LuaString.valueUsing(new byte[] {(byte) args.integer(argument)}));
            case 'd', 'i', 'u', 'o', 'x', 'X' -> integer(specifier, args.integer(argument));
            case 'p' -> pad(specifier, Lua.string(address(args.get(argument))));
            case 'q' -> literal(args.get(argument));
            case 's' -> string(specifier, args.state.operators.toText(args.get(argument)));
            default -> floating(specifier, args.number(argument));
        }
    }

    private static String address(LuaValue value) {
        return value.isnil() || value.isboolean() || value instanceof LuaNumber ? "(null)" : Strings.address(value);
    }

    private void string(Specifier specifier, LuaString text) {
        if ((specifier.width() > 0 || specifier.precision() >= 0) && text.indexOf((byte) 0, 0) >= 0) {
            throw args.error(argument, "string contains zeros");
        }
        boolean cut = specifier.precision() >= 0 && specifier.precision() < text.m_length;
        pad(specifier, cut ? Strings.slice(text, 0, specifier.precision(), args.state.limiter) : text);
    }

    private void integer(Specifier specifier, long value) {
        char conversion = specifier.conversion();
        boolean signed = conversion == 'd' || conversion == 'i';
        int base = conversion == 'o' ? 8 : conversion == 'x' || conversion == 'X' ? 16 : 10;
        String digits = value == 0 && specifier.precision() == 0
                ? ""
                : Long.toUnsignedString(signed && value < 0 ? -value : value, base);
        digits = "0".repeat(Math.max(specifier.precision() - digits.length(), 0)) + digits;
        String prefix = specifier.sign(signed && value < 0);
        if (specifier.has('#') && base == 16 && value != 0) {
            prefix = "0x";
        } else if (specifier.has('#') && base == 8 && !digits.startsWith("0")) {
            prefix = "0";
        }
        padNumber(specifier, prefix, digits, specifier.precision() < 0);
    }

    private void floating(Specifier specifier, double value) {
        String sign = specifier.sign(isNegative(value));
        if (!Double.isFinite(value)) {
            padNumber(specifier, sign, Double.isNaN(value) ? "nan" : "inf", false);
            return;
        }
        args.state.limiter.step(32);
        double size = Math.abs(value);
        int precision = specifier.precision() < 0 ? 6 : specifier.precision();
        boolean keepPoint = specifier.has('#');
        char conversion = Character.toLowerCase(specifier.conversion());
        String digits = switch (conversion) {
            case 'a' -> FloatFormat.hexadecimal(size, specifier.precision(), keepPoint);
            case 'e' -> FloatFormat.scientific(size, precision, keepPoint);
            case 'f' -> FloatFormat.fixed(size, precision, keepPoint);
            default -> FloatFormat.general(size, precision, keepPoint);
        };
        padNumber(specifier, conversion == 'a' ? sign + "0x" : sign, digits, true);
    }

    private static boolean isNegative(double value) {
        return Double.compare(value, 0) < 0;
    }

    private void padNumber(Specifier specifier, String prefix, String digits, boolean zerosAllowed) {
        boolean withZeros = zerosAllowed && specifier.has('0') && !specifier.has('-');
        int zeros = withZeros ? Math.max(specifier.width() - prefix.length() - digits.length(), 0) : 0;
        pad(specifier, Lua.string(specifier.inItsCase(prefix + "0".repeat(zeros) + digits)));
    }

    private void pad(Specifier specifier, LuaString text) {
        int spaces = specifier.width() - text.m_length;
        if (specifier.has('-')) {
            out.add(text).repeat(' ', spaces);
        } else {
            out.repeat(' ', spaces).add(text);
        }
    }

    /** {@code %q}: source code that gives the value back exactly. */
    private void literal(LuaValue value) {
        if (value instanceof LuaString string) {
            quote(string);
        } else if (Numbers.isInteger(value)) {
            out.add(value.tolong() == Long.MIN_VALUE ? "0x8000000000000000" : Long.toString(value.tolong()));
        } else if (value instanceof LuaNumber) {
            double size = Math.abs(value.todouble());
            out.add(isNegative(value.todouble()) ? "-" : "");
            out.add(
                    Double.isNaN(size)
                            ? "(0/0)"
                            : Double.isInfinite(size) ? "1e9999" : "0x" + FloatFormat.hexadecimal(size, -1, false));
        } else if (value.isnil() || value.isboolean()) {
            out.add(Strings.display(value));
        } else {
            throw args.error(argument, "value has no literal form");
        }
    }

    private void quote(LuaString string) {
        out.add('"');
        for (int i = 0; i < string.m_length; i++) {
            int c = string.luaByte(i);
            if (c == '"' || c == '\\' || c == '\n') {
                out.add('\\').add(c);
            } else if (c < ' ' || c == 0x7F) {
                String code = Integer.toString(c);
                boolean beforeDigit = Characters.isDigit(Strings.peek(string, i + 1));
                out.add('\\').repeat('0', beforeDigit ? 3 - code.length() : 0).add(code);
            } else {
                out.add(c);
            }
        }
        out.add('"');
    }
}
