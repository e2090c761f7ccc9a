package citadel.cook.layered;

import citadel.cook.io.JsonReader;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JSON of Porymap and JiggleMap, in which a number may be in quotes and a name may be a number. */
final class LayeredJson {
    static final long MAX_FILE_BYTES = 64L << 20;
    static final JsonReader READER =
            new JsonReader(MAX_FILE_BYTES, 10_000_000, "correct it, or save the file again from its editor");

    private static final Pattern WHOLE = Pattern.compile("(-?\\d{1,10})|0[xX](\\p{XDigit}{1,8})");

    private LayeredJson() {}

    /** A decimal or hexadecimal number. Null for any other text. */
    static @Nullable Long wholeNumber(String text) {
        Matcher digits = WHOLE.matcher(text.strip());
        if (!digits.matches()) {
            return null;
        }
        return digits.group(1) != null ? Long.parseLong(digits.group(1)) : Long.parseLong(digits.group(2), 16);
    }

    static int integer(Value value, int min, int max) throws MapException {
        Long quoted = value.content() instanceof String text ? wholeNumber(text) : null;
        return quoted != null && quoted >= min && quoted <= max ? quoted.intValue() : value.integer(min, max);
    }

    static String text(Value value) throws MapException {
        return value.content() instanceof Number ? value.asText() : value.text();
    }
}
