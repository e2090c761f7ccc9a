package citadel.cook.floptle;

import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.util.List;
import java.util.Locale;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A value in a RON file. {@code Some(x)} is read as x, and a field that is {@code None} as one that is absent.
 *
 * @param text the content of a string, the digits of a number, or the name of a word, tuple or record
 * @param items the members of a list or a tuple; for a record or a map, each key and then its value
 */
record Ron(Kind kind, String text, List<Ron> items, int line, int column) {
    enum Kind {
        STRING,
        NUMBER,
        /** A Boolean, or a variant with no fields. */
        WORD,
        LIST,
        TUPLE,
        RECORD,
        MAP
    }

    /** A field of this record, or null. A variant with no fields has none. */
    @Nullable
    Ron find(String key) throws MapException {
        if (kind != Kind.RECORD && kind != Kind.WORD && !(kind == Kind.TUPLE && items.isEmpty())) {
            throw expected("a record such as (" + key + ": ...)");
        }
        for (int i = 0; i < items.size(); i += 2) {
            if (items.get(i).text.equals(key)) {
                return items.get(i + 1).isWord("None") ? null : items.get(i + 1);
            }
        }
        return null;
    }

    Ron require(String key) throws MapException {
        Ron value = find(key);
        if (value == null) {
            throw error("this record has no " + key + "; add it");
        }
        return value;
    }

    boolean isWord(String word) {
        return kind == Kind.WORD && text.equals(word);
    }

    boolean flag(String key) throws MapException {
        Ron value = find(key);
        if (value != null && !value.isWord("true") && !value.isWord("false")) {
            throw value.expected("true or false");
        }
        return value != null && value.isWord("true");
    }

    /** Empty if the field is absent. */
    String string(String key) throws MapException {
        Ron value = find(key);
        return value == null ? "" : value.string();
    }

    String string() throws MapException {
        if (kind != Kind.STRING) {
            throw expected("text in double quotes");
        }
        return text;
    }

    /** The name of an enum's variant, with or without fields. */
    String variant() throws MapException {
        if ((kind != Kind.WORD && kind != Kind.RECORD && kind != Kind.TUPLE) || text.isEmpty()) {
            throw expected("a name such as Empty or Cube");
        }
        return text;
    }

    /** Empty if the field is absent. */
    List<Ron> list(String key) throws MapException {
        Ron value = find(key);
        return value == null ? List.of() : value.list();
    }

    List<Ron> list() throws MapException {
        if (kind != Kind.LIST) {
            throw expected("a list in [ ]");
        }
        return items;
    }

    double number(String key, double fallback) throws MapException {
        Ron value = find(key);
        return value == null ? fallback : value.number();
    }

    double number() throws MapException {
        double value = kind == Kind.NUMBER ? RonParser.valueOf(text) : Double.NaN;
        if (!Float.isFinite((float) value)) {
            throw expected("a finite number");
        }
        return value;
    }

    /** An id or an index, which the engine keeps in 32 bits with no sign. */
    long whole() throws MapException {
        double value = kind == Kind.NUMBER ? RonParser.valueOf(text) : Double.NaN;
        if (value < 0 || value > 0xFFFF_FFFFL || value != Math.rint(value)) {
            throw expected("a whole number from 0 to 4294967295");
        }
        return (long) value;
    }

    double[] numbers(int count) throws MapException {
        if ((kind != Kind.TUPLE && kind != Kind.LIST) || items.size() != count) {
            throw expected(count + " numbers in ( )");
        }
        double[] numbers = new double[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = items.get(i).number();
        }
        return numbers;
    }

    /** A field of three numbers, each of which is {@code fallback} if it is absent. */
    Vector3d vector(String key, double fallback) throws MapException {
        Ron value = find(key);
        return value == null ? new Vector3d(fallback) : new Vector3d(value.numbers(3));
    }

    MapException expected(String what) {
        String found = switch (kind) {
            case STRING -> "the text " + Messages.quote(text);
            case NUMBER, WORD -> Messages.quote(text);
            case LIST, TUPLE -> "a " + kind.name().toLowerCase(Locale.ROOT) + " of " + items.size();
            case RECORD, MAP -> "a " + kind.name().toLowerCase(Locale.ROOT);
        };
        return error("expected " + what + ", but found " + found);
    }

    String place() {
        return "line " + line + ", column " + column;
    }

    MapException error(String problem) {
        return new MapException(place() + ": " + problem);
    }
}
