package citadel.server.logging;

import java.util.HexFormat;

/** Keeps users' text from starting a line of its own or steering the terminal. */
public final class Escapes {
    private Escapes() {}

    /** The text with every control character, line separator and change of writing direction spelt out. */
    public static String oneLine(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> {
                    if (isUnsafe(c)) {
                        out.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        out.append(c);
                    }
                }
            }
        }
        return out.toString();
    }

    /** The text as a JSON string. */
    public static String quoted(String text) {
        return '"' + oneLine(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /** The value of a {@code key=value} field: bare if it is one plain word, so that it cannot pass for two fields. */
    public static String field(String text) {
        boolean plain = !text.isEmpty()
                && text.chars().noneMatch(c -> c == '"' || Character.isSpaceChar(c) || isUnsafe((char) c));
        return plain ? text : quoted(text);
    }

    private static boolean isUnsafe(char c) {
        boolean separatorOrEmbedding = c >= 0x2028 && c <= 0x202E;
        boolean isolate = c >= 0x2066 && c <= 0x2069;
        return Character.isISOControl(c) || separatorOrEmbedding || isolate;
    }
}
