package citadel.cook.floptle;

import citadel.cook.floptle.Ron.Kind;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Parses Rusty Object Notation, without knowing the types that a file is meant for. Not thread-safe. */
final class RonParser {
    private static final long MAX_FILE_BYTES = 32L << 20;
    private static final int MAX_VALUES = 4_000_000;
    private static final int MAX_DEPTH = 128;
    private static final Pattern NUMBER = Pattern.compile(
            "[+-]?(?:0x\\p{XDigit}{1,15}|0o[0-7]{1,20}|0b[01]{1,62}|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?|inf|NaN)");

    private final RonScanner in;
    private int values;

    private RonParser(String text) {
        in = new RonScanner(text);
    }

    static Ron read(Path file) throws IOException, MapException {
        LevelFiles.check(file, MAX_FILE_BYTES);
        return parse(Files.readString(file));
    }

    static Ron parse(String text) throws MapException {
        RonParser parser = new RonParser(text);
        // An attribute such as #![enable(implicit_some)] only allows shorter spellings, and all are read.
        while (parser.in.take('#')) {
            if (!parser.in.take('!')) {
                throw parser.in.error("a comment starts with //, not with #");
            }
            parser.value(0);
        }
        Ron root = parser.value(0);
        if (parser.in.peek() != RonScanner.END) {
            throw parser.in.unexpected("the end of the file");
        }
        return root;
    }

    /** The value of the text of a {@link Kind#NUMBER}. */
    static double valueOf(String number) {
        int radix = number.contains("x") ? 16 : number.contains("o") ? 8 : number.contains("b") ? 2 : 10;
        if (radix != 10) {
            return (double) Long.parseLong(number.replaceFirst("0[xob]", ""), radix);
        }
        return Double.parseDouble(number.replace("inf", "Infinity"));
    }

    private Ron value(int depth) throws MapException {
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
            return new Ron(Kind.STRING, in.string(), List.of(), line, column);
        }
        if (next == '[' || next == '{' || next == '(') {
            return members(new Ron(Kind.WORD, "", List.of(), line, column), depth);
        }
        if (next == '-' || next == '+' || next == '.' || (next >= '0' && next <= '9')) {
            Ron number = new Ron(Kind.NUMBER, in.token().replace("_", ""), List.of(), line, column);
            if (!NUMBER.matcher(number.text()).matches()) {
                throw number.expected("a number");
            }
            return number;
        }
        if (next != '_' && !Character.isLetter(next)) {
            throw in.unexpected("a value");
        }
        Ron word = new Ron(Kind.WORD, in.token(), List.of(), line, column);
        if (in.peek() != '(') {
            return word;
        }
        Ron named = members(word, depth);
        boolean isSome = named.kind() == Kind.TUPLE
                && named.text().equals("Some")
                && named.items().size() == 1;
        return isSome ? named.items().get(0) : named;
    }

    /** Reads what is in brackets. A round one holds a record if its first member has a name. */
    private Ron members(Ron start, int depth) throws MapException {
        char open = (char) in.peek();
        char close = open == '[' ? ']' : open == '{' ? '}' : ')';
        Kind kind = open == '[' ? Kind.LIST : open == '{' ? Kind.MAP : Kind.TUPLE;
        in.take(open);
        List<Ron> items = new ArrayList<>();
        Set<String> fields = new HashSet<>();
        while (!in.take(close)) {
            Ron item = value(depth + 1);
            if (kind == Kind.TUPLE && items.isEmpty() && in.peek() == ':') {
                kind = Kind.RECORD;
            }
            items.add(item);
            if (kind == Kind.RECORD && item.kind() != Kind.WORD) {
                throw item.expected("the name of a field");
            }
            if (kind == Kind.RECORD && !fields.add(item.text())) {
                throw item.error("the field " + Messages.quote(item.text()) + " is given twice; remove one");
            }
            if (kind == Kind.RECORD || kind == Kind.MAP) {
                if (!in.take(':')) {
                    throw in.unexpected("a colon");
                }
                items.add(value(depth + 1));
            }
            if (!in.take(',') && in.peek() != close) {
                throw in.unexpected("a comma, or the " + close + " that closes " + start.place());
            }
        }
        return new Ron(kind, start.text(), List.copyOf(items), start.line(), start.column());
    }
}
