package citadel.cook.vixen;

import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.joml.Vector3d;

/** Reads YAML scalars by Vixen's rules: a vector is one scalar, and what is absent is zero. */
final class Scalars {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    private Scalars() {}

    /** The text as it is compared with the names of kinds. */
    static String word(Value value) throws MapException {
        return value.text("").strip().toLowerCase(Locale.ROOT);
    }

    static int integer(Value value) throws MapException {
        try {
            return Integer.parseInt(value.text("0").strip());
        } catch (NumberFormatException e) {
            throw value.error(
                    "has " + Messages.quote(value.text()) + ", which is not a whole number of 32 bits; correct it");
        }
    }

    static Vector3d vector(Value value) throws MapException {
        return new Vector3d(numbers(value, 3));
    }

    /** Each is rounded to 32 bits, as in the editor. Those missing at the end are 0. */
    static double[] numbers(Value value, int count) throws MapException {
        double[] numbers = new double[count];
        StringTokenizer words = new StringTokenizer(value.text(""), " ,\t\n");
        for (int i = 0; words.hasMoreTokens(); i++) {
            String word = words.nextToken();
            if (i == count) {
                throw value.error("has " + Messages.quote(value.text()) + ", but takes "
                        + (count == 1 ? "one number" : count + " numbers") + "; write decimals with a point");
            }
            numbers[i] = NUMBER.matcher(word).matches() ? Float.parseFloat(word) : Double.NaN;
            if (!Double.isFinite(numbers[i])) {
                throw value.error("has " + Messages.quote(word) + ", which is not a finite number; correct it");
            }
        }
        return numbers;
    }
}
