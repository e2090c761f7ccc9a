package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * Rewrites source so that LuaJ's lexer has nothing left to get wrong.
 *
 * <p>LuaJ passes unknown escapes, garbles some UTF-8, rounds large integers and folds constants with faulty arithmetic.
 * So every literal is read here and replaced by a numbered string, for which {@link #restore} later gives the value.
 * Comments go, lines stay, and each token is followed by a space. Syntax newer than 5.2 is refused with its replacement.
 */
final class SourceScanner {
    private static final int MAX_TOKEN_SHOWN = 40;
    private static final List<String> LONG_SYMBOLS =
            List.of("...", "..", "==", "~=", "<=", ">=", "::", "//", "<<", ">>", "!=");
    private static final Map<String, String> REPLACEMENTS = Map.of(
            "//", "write math.floor(a / b), or -- for a comment",
            "&", "write bit32.band(a, b)",
            "|", "write bit32.bor(a, b)",
            "~", "write bit32.bxor(a, b) or bit32.bnot(a)",
            "<<", "write bit32.lshift(a, n)",
            ">>", "write bit32.rshift(a, n)",
            "!=", "write ~=");
    private static final Set<String> KEYWORDS_BEFORE_A_VALUE =
            Set.of("and", "or", "not", "if", "elseif", "while", "until", "in", "return");
    private static final Pattern ATTRIBUTE = Pattern.compile("<\\s*(const|close)\\s*>");

    private final SourceText source;
    private final StringBuilder out = new StringBuilder();
    private final List<LuaValue> literals = new ArrayList<>();
    private final Map<LuaValue, Integer> literalNumbers = new HashMap<>();
    private int linesWritten = 1;
    private String token = "";

    /** Whether the last token could be called, so that a string after it would be taken for an argument. */
    private boolean afterValue;

    private boolean inLocalNames;

    SourceScanner(byte[] bytes, String fileName) throws LoadException {
        source = new SourceText(bytes, fileName);
    }

    /** Rewrites whole tokens until the output has the given length or the source ends. */
    byte[] rewrite(int length) throws LoadException {
        while (out.length() < length) {
            source.skipBlanks();
            for (; linesWritten < source.line; linesWritten++) {
                out.append('\n');
            }
            if (source.peek(0) < 0) {
                token = "";
                out.append(' ');
                break;
            }
            int start = source.position;
            String rewritten = nextToken();
            token = source.between(start, Math.min(source.position, start + MAX_TOKEN_SHOWN));
            out.append(rewritten).append(' ');
        }
        return out.toString().getBytes(ISO_8859_1);
    }

    /** The value of a constant of the compiled code. No name begins with a digit, so only a stand-in does. */
    LuaValue restore(LuaValue constant) {
        return constant instanceof LuaString string && Strings.isDigit(string.luaByte(0))
                ? literals.get(Integer.parseInt(Lua.text(string)))
                : constant;
    }

    LoadException errorNearToken(String message) {
        String shown = new String(token.getBytes(ISO_8859_1), UTF_8)
                .lines()
                .findFirst()
                .orElse("");
        return source.error(message + (shown.isEmpty() ? " near <eof>" : " near '" + shown + "'"));
    }

    private String nextToken() throws LoadException {
        int c = source.peek(0);
        if (isNameStart(c)) {
            return name();
        }
        boolean followsValue = afterValue;
        afterValue = true;
        if (Strings.isDigit(c) || (c == '.' && Strings.isDigit(source.peek(1)))) {
            LuaValue number = numeral();
            // "f 5" is an error, and must not turn into a call with a string.
            return followsValue ? "0" : standIn(number);
        }
        if (c == '"' || c == '\'') {
            return standIn(QuotedString.read(source));
        }
        if (source.longBracketLevel() >= 0) {
            return standIn(LuaString.valueUsing(source.readLongBracket("string").getBytes(ISO_8859_1)));
        }
        return symbol();
    }

    private String standIn(LuaValue literal) {
        int number = literalNumbers.computeIfAbsent(literal, unused -> literals.size());
        if (number == literals.size()) {
            literals.add(literal);
        }
        return "'" + number + "'";
    }

    private static boolean isNameStart(int c) {
        return Strings.isLetter(c) || c == '_';
    }

    private String name() {
        int start = source.position;
        while (isNameStart(source.peek(0)) || Strings.isDigit(source.peek(0))) {
            source.position++;
        }
        String name = source.between(start, source.position);
        inLocalNames = name.equals("local") || (inLocalNames && (token.equals("local") || token.equals(",")));
        afterValue = !KEYWORDS_BEFORE_A_VALUE.contains(name);
        // The empty statement keeps LuaJ off a shortcut that miscompiles "then goto a ::b::".
        return name.equals("then") ? "then;" : name;
    }

    private LuaValue numeral() throws LoadException {
        int start = source.position;
        String exponentMarks = source.startsWith("0x") || source.startsWith("0X") ? "pP" : "eE";
        for (int c = source.peek(0); isNameStart(c) || Strings.isDigit(c) || c == '.'; c = source.peek(0)) {
            boolean signed = exponentMarks.indexOf(c) >= 0 && (source.peek(1) == '+' || source.peek(1) == '-');
            source.position += signed ? 2 : 1;
        }
        String text = source.between(start, source.position);
        LuaValue number = NumberParser.parse(Lua.string(text));
        if (isNil(number)) {
            token = text.substring(0, Math.min(text.length(), MAX_TOKEN_SHOWN));
            throw errorNearToken("malformed number");
        }
        return number;
    }

    private String symbol() throws LoadException {
        int c = source.peek(0);
        if (c < ' ' || c > '~') {
            throw source.error(String.format(
                    Locale.ROOT, "unexpected byte 0x%02X: outside strings and comments, Lua source is ASCII", c));
        }
        Matcher attribute = inLocalNames ? source.lookingAt(ATTRIBUTE) : null;
        if (attribute != null) {
            throw source.error(
                    attribute.group().contains("const")
                            ? "'<const>' is not supported: remove it"
                            : "'<close>' is not supported: remove it, and clean up after a pcall");
        }
        String symbol = Character.toString(c);
        for (String candidate : LONG_SYMBOLS) {
            if (source.startsWith(candidate)) {
                symbol = candidate;
                break;
            }
        }
        if (REPLACEMENTS.containsKey(symbol)) {
            throw source.error("the operator '" + symbol + "' is not supported: " + REPLACEMENTS.get(symbol));
        }
        source.position += symbol.length();
        afterValue = c == ')' || c == ']' || c == '}';
        inLocalNames &= c == ',';
        return symbol;
    }
}
