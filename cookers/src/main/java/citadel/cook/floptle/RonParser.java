package citadel.cook.floptle;

import citadel.cook.io.LevelFiles;
import citadel.cook.io.Value;
import citadel.cook.io.Value.Node;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Parses Rusty Object Notation, without knowing the types that a file is meant for. A record becomes a map and a tuple
 * a list, with its name as the tag. {@code Some(x)} is read as x, and {@code None} is absent. Not thread-safe.
 */
final class RonParser {
    private static final long MAX_FILE_BYTES = 32L << 20;
    private static final int MAX_VALUES = 4_000_000;
    private static final int MAX_DEPTH = 128;
    private static final Pattern NUMBER = Pattern.compile(
            "[+-]?(?:0x\\p{XDigit}{1,15}|0o[0-7]{1,20}|0b[01]{1,62}|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?|inf|NaN)");

    private static final Value.Source SOURCE =
            new Value.Source("", "correct it, or save the scene again in Floptle", false);

    private final RonScanner in;
    private int values;

    private RonParser(String text) {
        in = new RonScanner(text);
    }

    static Value read(Path file) throws IOException, MapException {
        LevelFiles.check(file, MAX_FILE_BYTES);
        return parse(Files.readString(file));
    }

    static Value parse(String text) throws MapException {
        RonParser parser = new RonParser(text);
        // An attribute such as #![enable(implicit_some)] only allows shorter spellings, and all are read.
        while (parser.in.take('#')) {
            if (!parser.in.take('!')) {
                throw parser.in.error("a comment starts with //, not with #");
            }
            parser.value(0);
        }
        Node root = parser.value(0);
        if (parser.in.peek() != RonScanner.END) {
            throw parser.in.unexpected("the end of the file");
        }
        return Value.of(root, SOURCE);
    }

    private Node value(int depth) throws MapException {
        int next = in.peek();
        int line = in.line();
        int column = in.column();
        if (depth > MAX_DEPTH) {
            throw in.error("values are nested more than the limit of " + MAX_DEPTH + " deep; flatten them");
        }
        if (++values > MAX_VALUES) {
            throw in.error("the file has more than the limit of " + MAX_VALUES + " values; split the level");
        }
        if (in.isAtString()) {
            return new Node(in.string(), "", line, column);
        }
        if (next == '[' || next == '{' || next == '(') {
            return members(next == '{' ? Ron.MAP : "", line, column, depth);
        }
        if (next == '-' || next == '+' || next == '.' || (next >= '0' && next <= '9')) {
            String digits = in.token().replace("_", "");
            if (!NUMBER.matcher(digits).matches()) {
                throw RonScanner.error(line, column, "expected a number, but found " + Messages.quote(digits));
            }
            return new Node(number(digits), "", line, column);
        }
        if (next != '_' && !Character.isLetter(next)) {
            throw in.unexpected("a value");
        }
        String word = in.token();
        if (in.peek() == '(') {
            Node named = members(word, line, column, depth);
            return word.equals("Some") && named.content() instanceof List<?> items && items.size() == 1
                    ? (Node) items.get(0)
                    : named;
        }
        // A word before a colon is a key, whatever it spells.
        return switch (in.peek() == ':' ? "" : word) {
            case "true", "false" -> new Node(Boolean.valueOf(word), "", line, column);
            case "None" -> new Node(null, word, line, column);
            default -> new Node(Map.of(), word, line, column);
        };
    }

    /** A whole number is a Long. One that is too large for the engine's floats is infinite. */
    private static Number number(String digits) {
        int radix = digits.contains("x") ? 16 : digits.contains("o") ? 8 : digits.contains("b") ? 2 : 10;
        if (radix != 10) {
            return Long.parseLong(digits.replaceFirst("0[xob]", ""), radix);
        }
        double value = Double.parseDouble(digits.replace("inf", "Infinity"));
        if (Double.compare(value, (double) (long) value) == 0) {
            return (long) value;
        }
        return Float.isFinite((float) value) ? value : value * Double.POSITIVE_INFINITY;
    }

    /** Reads what is in brackets. A round one holds a record if it is empty or its first member has a name. */
    private Node members(String tag, int line, int column, int depth) throws MapException {
        char open = (char) in.peek();
        char close = open == '[' ? ']' : open == '{' ? '}' : ')';
        in.take(open);
        List<Node> items = new ArrayList<>();
        Map<String, Node> fields = new LinkedHashMap<>();
        while (!in.take(close)) {
            Node item = value(depth + 1);
            if (open == '{' || !fields.isEmpty() || (open == '(' && items.isEmpty() && in.peek() == ':')) {
                if (!in.take(':')) {
                    throw in.unexpected("a colon");
                }
                String key = key(item, open == '{');
                if (fields.put(key, value(depth + 1)) != null) {
                    throw RonScanner.error(
                            item.line(),
                            item.column(),
                            "the key " + Messages.quote(key) + " is given twice; remove one");
                }
            } else {
                items.add(item);
            }
            if (!in.take(',') && in.peek() != close) {
                throw in.unexpected("a comma, or the " + close + " that closes line " + line + ", column " + column);
            }
        }
        return new Node(open == '[' || !items.isEmpty() ? List.copyOf(items) : fields, tag, line, column);
    }

    /** A map's key may be any value. No level needs a compound key, so such a key is named by its line and column. */
    private static String key(Node key, boolean isOfMap) throws MapException {
        if (Map.of().equals(key.content()) && !key.tag().isEmpty()) {
            return key.tag();
        }
        if (!isOfMap) {
            throw RonScanner.error(key.line(), key.column(), "expected the name of a field, with no quotes");
        }
        return key.content() instanceof String || key.content() instanceof Number
                ? key.content().toString()
                : "line " + key.line() + ", column " + key.column();
    }
}
