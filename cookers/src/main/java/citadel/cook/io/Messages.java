package citadel.cook.io;

import citadel.map.MapException;
import java.math.BigDecimal;
import java.math.MathContext;

/** Puts values from a level file into messages. */
public final class Messages {
    private static final int MAX_QUOTED_CHARS = 200;

    private Messages() {}

    /** Quotes text, cut short and kept on one line so that it cannot pass for another line of the log. */
    public static String quote(String text) {
        return '"'
                + oneLine(text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text)
                + '"';
    }

    /** The same error, with the wider place that it arose in put first. */
    public static MapException at(String place, MapException error) {
        return new MapException(place + ": " + error.getMessage(), error);
    }

    public static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
    }

    /** A finite number to four significant digits, with no exponent and no trailing zeros. */
    public static String number(double value) {
        return new BigDecimal(value, new MathContext(4)).stripTrailingZeros().toPlainString();
    }
}
