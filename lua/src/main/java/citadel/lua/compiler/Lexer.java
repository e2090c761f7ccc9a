package citadel.lua.compiler;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.lua.compiler.Operand.Constant;
import citadel.lua.compiler.Operand.FloatLiteral;
import citadel.lua.compiler.Operand.IntegerLiteral;
import citadel.lua.compiler.Operand.Literal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaString;

/** Reads tokens one at a time. The kind of a keyword or a symbol is its own text. */
final class Lexer {
    static final String NAME = "<name>";
    static final String STRING = "<string>";
    static final String NUMBER = "<number>";
    static final String END = "<eof>";

    private static final int MAX_NESTING = 200;
    private static final Set<String> KEYWORDS = Set.of(("and break do else elseif end false for function goto if in "
                    + "local nil not or repeat return then true until while")
            .split(" "));
    private static final List<String> LONG_SYMBOLS =
            List.of("...", "..", "==", "~=", "<=", ">=", "::", "//", "<<", ">>", "!=");

    /** The kind of the current token. */
    String kind = END;

    /** The line on which the token before the current one ends. */
    int previousLine;

    private final SourceText source;

    /** Equal strings of a chunk are one object. */
    private final Map<String, Literal> strings = new HashMap<>();

    private String name = "";
    private Constant constant = Literal.NIL;
    private int nesting;

    Lexer(SourceText source) throws SyntaxError {
        this.source = source;
        advance();
    }

    /** The line on which the current token ends. */
    int line() {
        return source.line;
    }

    int bytesRead() {
        return source.position;
    }

    boolean at(String wanted) {
        return kind.equals(wanted);
    }

    /** Takes the current token if it is of that kind. */
    boolean accept(String wanted) throws SyntaxError {
        boolean found = at(wanted);
        if (found) {
            advance();
        }
        return found;
    }

    void expect(String wanted) throws SyntaxError {
        if (!accept(wanted)) {
            throw expected(wanted);
        }
    }

    /** Takes the token that ends what {@code opening} began on that line. */
    void expectClosing(String closing, String opening, int line) throws SyntaxError {
        if (!at(closing) && line != line()) {
            throw error("'" + closing + "' expected (to close '" + opening + "' at line " + line + ")");
        }
        expect(closing);
    }

    String takeName() throws SyntaxError {
        String taken = name;
        expect(NAME);
        return taken;
    }

    /** Takes the current token, which is a string or a number. */
    Constant takeConstant() throws SyntaxError {
        Constant taken = constant;
        advance();
        return taken;
    }

    Literal string(String text) {
        return strings.computeIfAbsent(text, unused -> new Literal(LuaString.valueUsing(text.getBytes(ISO_8859_1))));
    }

    /** Whether the current token is a name and the next is {@code =}. */
    boolean atNamedField() throws SyntaxError {
        if (!at(NAME)) {
            return false;
        }
        int position = source.position;
        int line = source.line;
        source.skipBlanks();
        boolean found = source.startsWith("=") && !source.startsWith("==");
        source.position = position;
        source.line = line;
        return found;
    }

    /** Bounds the parser's recursion. */
    void enterLevel() throws SyntaxError {
        if (++nesting > MAX_NESTING) {
            throw error("too many syntax levels (limit is " + MAX_NESTING + ")");
        }
    }

    void leaveLevel() {
        nesting--;
    }

    SyntaxError expected(String wanted) {
        return error((wanted.equals(NAME) || wanted.equals(END) ? wanted : "'" + wanted + "'") + " expected");
    }

    /** An error that shows the current token. */
    SyntaxError error(String message) {
        return at(END) ? source.errorAtEnd(message) : source.errorNearToken(message);
    }

    /** An error in what the source means, which no one token causes. */
    SyntaxError semanticError(String message) {
        return new SyntaxError(line(), message);
    }

    void advance() throws SyntaxError {
        previousLine = source.line;
        source.skipBlanks();
        source.tokenStart = source.position;
        int c = source.peek(0);
        if (c < 0) {
            kind = END;
        } else if (isNameStart(c)) {
            readName();
        } else if (Characters.isDigit(c) || (c == '.' && Characters.isDigit(source.peek(1)))) {
            readNumeral();
        } else if (c == '"' || c == '\'' || source.longBracketLevel() >= 0) {
            constant = string(c == '[' ? source.readLongBracket("string") : QuotedString.read(source));
            kind = STRING;
        } else {
            readSymbol();
        }
    }

    private static boolean isNameStart(int c) {
        return Characters.isLetter(c) || c == '_';
    }

    private void readName() {
        while (isNameStart(source.peek(0)) || Characters.isDigit(source.peek(0))) {
            source.position++;
        }
        name = source.token();
        kind = KEYWORDS.contains(name) ? name : NAME;
    }

    private void readNumeral() throws SyntaxError {
        String exponentMarks = source.startsWith("0x") || source.startsWith("0X") ? "pP" : "eE";
        for (int c = source.peek(0); isNameStart(c) || Characters.isDigit(c) || c == '.'; c = source.peek(0)) {
            boolean signed = exponentMarks.indexOf(c) >= 0 && (source.peek(1) == '+' || source.peek(1) == '-');
            source.position += signed ? 2 : 1;
        }
        Number number = Numerals.parse(source.token());
        if (number == null) {
            throw source.errorNearToken("malformed number");
        }
        constant = number instanceof Long whole ? new IntegerLiteral(whole) : new FloatLiteral(number.doubleValue());
        kind = NUMBER;
    }

    private void readSymbol() throws SyntaxError {
        if (source.startsWith("[=")) {
            source.position += 2;
            throw source.errorNearToken("invalid long string delimiter");
        }
        kind = Character.toString(source.peek(0));
        for (String symbol : LONG_SYMBOLS) {
            if (source.startsWith(symbol)) {
                kind = symbol;
                break;
            }
        }
        source.position += kind.length();
        if (at("!=")) {
            throw error("unexpected symbol (Lua writes ~=)");
        }
        if (kind.charAt(0) > '~') {
            throw error("unexpected symbol (outside strings and comments, Lua source is ASCII)");
        }
    }
}
