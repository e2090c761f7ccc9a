package citadel.io;

import java.math.BigDecimal;
import java.math.MathContext;

/** Formats untrusted text and numbers for error messages and the log. */
public final class Messages {
    private static final int MAX_QUOTED_CHARS = 200;

    private Messages() {}

    /** Quotes text, cut short and kept on one line so that it cannot pass for another line of the log. */
    public static String quote(String text) {
        return '"'
                + oneLine(text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text)
                + '"';
    }

    public static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
    }

    /** A finite number to four significant digits, with no exponent and no trailing zeros. */
    public static String number(double value) {
        return new BigDecimal(value, new MathContext(4)).stripTrailingZeros().toPlainString();
    }
}
