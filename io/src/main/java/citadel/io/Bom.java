package citadel.io;

/** The byte order mark that Windows editors put at the start of UTF-8 text. */
public final class Bom {
    private Bom() {}

    public static String strip(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** How many of the first {@code length} bytes are the mark: 3 or 0. For readers that scan bytes. */
    public static int lengthIn(byte[] bytes, int length) {
        return length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF ? 3 : 0;
    }
}
