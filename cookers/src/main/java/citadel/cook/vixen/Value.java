package citadel.cook.vixen;

import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.joml.Vector3d;

/**
 * A YAML node, read by Vixen's rules. What is absent, null or empty reads as no text, no items, no keys and zero.
 *
 * @param key what it stands under, for messages
 * @param tag as written, such as {@code !Light}, or empty
 * @param content a string, an array of values, or {@link Fields}
 */
record Value(String key, int line, String tag, Object content) {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    record Fields(Map<String, Value> byLowerCaseKey) {}

    boolean isAbsent() {
        return content.equals("");
    }

    Value onLine(int other) {
        return other == line ? this : new Value(key, other, tag, content);
    }

    Value get(String name) throws MapException {
        Value found = null;
        if (content instanceof Fields fields) {
            found = fields.byLowerCaseKey().get(name.toLowerCase(Locale.ROOT));
        } else if (!isAbsent()) {
            throw error("must hold keys and their values; check its indentation and colons");
        }
        return found != null ? found : new Value(name, line, "", "");
    }

    List<Value> items() throws MapException {
        if (content instanceof Value[] items) {
            return Arrays.asList(items);
        }
        if (!isAbsent()) {
            throw error("must be a list; start each entry with \"- \"");
        }
        return List.of();
    }

    String text() throws MapException {
        if (content instanceof String text) {
            return text;
        }
        throw error("must be a single value, not a list or keys; a vector is written as in 1 0 2");
    }

    /** The text as it is compared with the names of kinds. */
    String word() throws MapException {
        return text().strip().toLowerCase(Locale.ROOT);
    }

    int integer() throws MapException {
        try {
            return isAbsent() ? 0 : Integer.parseInt(text().strip());
        } catch (NumberFormatException e) {
            throw error("has " + Messages.quote(text()) + ", which is not a whole number of 32 bits; correct it");
        }
    }

    double number() throws MapException {
        return numbers(1)[0];
    }

    Vector3d vector() throws MapException {
        return new Vector3d(numbers(3));
    }

    /** Each is rounded to 32 bits, as in the editor. Those missing at the end are 0. */
    double[] numbers(int count) throws MapException {
        double[] numbers = new double[count];
        StringTokenizer words = new StringTokenizer(text(), " ,\t\n");
        for (int i = 0; words.hasMoreTokens(); i++) {
            String word = words.nextToken();
            if (i == count) {
                throw error("has " + Messages.quote(text()) + ", but takes "
                        + (count == 1 ? "one number" : count + " numbers") + "; write decimals with a point");
            }
            numbers[i] = NUMBER.matcher(word).matches() ? Float.parseFloat(word) : Double.NaN;
            if (!Double.isFinite(numbers[i])) {
                throw error("has " + Messages.quote(word) + ", which is not a finite number; correct it");
            }
        }
        return numbers;
    }

    MapException error(String message) {
        return new MapException("line " + line + ": " + key + " " + message);
    }
}
