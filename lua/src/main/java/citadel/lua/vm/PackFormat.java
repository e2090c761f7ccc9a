package citadel.lua.vm;

import citadel.lua.compiler.Characters;
import org.luaj.vm2.LuaString;

/** Steps through the format of {@code string.pack}. Native sizes are those of a 64-bit little-endian machine. */
final class PackFormat {
    enum Kind {
        SIGNED,
        UNSIGNED,
        FLOAT,
        FIXED_STRING,
        COUNTED_STRING,
        TERMINATED_STRING,
        /** Zero bytes that stand for no value. */
        PADDING
    }

    private static final int MAX_INTEGER_BYTES = 16;

    Kind kind = Kind.PADDING;

    /** In bytes. For a counted string, that of its count. */
    int size;

    /** The zero bytes that align the item. */
    int padding;

    boolean bigEndian;

    private final Args args;
    private final LuaString format;
    private int position;
    private int maxAlignment = 1;

    PackFormat(Args args) {
        this.args = args;
        format = args.string(1);
    }

    /** Moves to the next item, which is to follow so many bytes. False at the end. */
    boolean next(long offset) {
        if (position == format.m_length) {
            return false;
        }
        args.state.limiter.step(1);
        boolean alignOnly = format.luaByte(position) == 'X';
        readOption();
        int alignment = kind == Kind.FIXED_STRING ? 1 : size;
        if (alignOnly) {
            if (position < format.m_length) {
                readOption();
            }
            if (kind == Kind.FIXED_STRING || size == 0) {
                throw args.error(1, "invalid next option for option 'X'");
            }
            alignment = size;
            set(Kind.PADDING, 0);
        }
        alignment = Math.max(Math.min(alignment, maxAlignment), 1);
        if (Integer.bitCount(alignment) != 1) {
            throw args.error(1, "format asks for alignment not power of 2");
        }
        padding = (int) (-offset & (alignment - 1));
        return true;
    }

    private void readOption() {
        int option = format.luaByte(position++);
        Kind integer = option >= 'a' ? Kind.SIGNED : Kind.UNSIGNED;
        set(Kind.PADDING, 0);
        switch (option) {
            case 'b', 'B' -> set(integer, 1);
            case 'h', 'H' -> set(integer, 2);
            case 'i', 'I' -> set(integer, integerSize(4));
            case 'l', 'L', 'j', 'J', 'T' -> set(integer, 8);
            case 'f' -> set(Kind.FLOAT, 4);
            case 'd', 'n' -> set(Kind.FLOAT, 8);
            case 's' -> set(Kind.COUNTED_STRING, integerSize(8));
            case 'z' -> set(Kind.TERMINATED_STRING, 0);
            case 'x' -> set(Kind.PADDING, 1);
            case 'c' -> set(Kind.FIXED_STRING, number(-1));
            case '<', '=', '>' -> bigEndian = option == '>';
            case '!' -> maxAlignment = integerSize(8);
            case ' ', 'X' -> {}
            default -> throw new ScriptError("invalid format option '" + Character.toString(option) + "'");
        }
        if (size < 0) {
            throw new ScriptError("missing size for format option 'c'");
        }
    }

    private void set(Kind newKind, int newSize) {
        kind = newKind;
        size = newSize;
    }

    private int integerSize(int fallback) {
        int bytes = number(fallback);
        if (bytes < 1 || bytes > MAX_INTEGER_BYTES) {
            throw new ScriptError("integral size (" + bytes + ") out of limits [1," + MAX_INTEGER_BYTES + "]");
        }
        return bytes;
    }

    private int number(int fallback) {
        int start = position;
        int value = 0;
        while (Characters.isDigit(Strings.peek(format, position)) && value < Integer.MAX_VALUE / 10) {
            value = value * 10 + format.luaByte(position++) - '0';
        }
        return position == start ? fallback : value;
    }
}
