package citadel.lua.compiler;

/** The classes of bytes in the C locale, and the extended UTF-8 of Lua 5.4. The parser and the library share them. */
public final class Characters {
    /** The smallest code point that needs 2, 3, 4, 5 and 6 bytes. */
    private static final int[] SMALLEST = {0x80, 0x800, 0x10000, 0x200000, 0x4000000};

    private Characters() {}

    public static boolean isSpace(int c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    public static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    public static boolean isLetter(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    public static byte[] toUtf8(int codePoint) {
        byte[] bytes = new byte[utf8Length(codePoint)];
        int rest = codePoint;
        for (int i = bytes.length - 1; i > 0; i--) {
            bytes[i] = (byte) (0x80 | (rest & 0x3F));
            rest >>= 6;
        }
        bytes[0] = (byte) (bytes.length == 1 ? rest : (0xFF00 >> bytes.length) | rest);
        return bytes;
    }

    public static int utf8Length(int codePoint) {
        int length = 1;
        while (length <= SMALLEST.length && codePoint >= SMALLEST[length - 1]) {
            length++;
        }
        return length;
    }
}
