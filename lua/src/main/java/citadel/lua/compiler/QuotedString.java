package citadel.lua.compiler;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Reads a string literal in quotes, with its escapes. */
final class QuotedString {
    private static final String ESCAPE_LETTERS = "abfnrtv\\\"'\n";
    private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"'\n";

    private final SourceText source;
    private final StringBuilder bytes = new StringBuilder();

    private QuotedString(SourceText source) {
        this.source = source;
    }

    static String read(SourceText source) throws SyntaxError {
        return new QuotedString(source).readToQuote(source.take());
    }

    private String readToQuote(int quote) throws SyntaxError {
        while (source.peek(0) != quote) {
            if (source.peek(0) < 0) {
                throw source.errorAtEnd("unfinished string");
            }
            if (source.atLineBreak()) {
                throw source.errorNearToken("unfinished string");
            }
            int c = source.take();
            if (c == '\\' && source.peek(0) >= 0) {
                escape();
            } else {
                bytes.append((char) c);
            }
        }
        source.take();
        return bytes.toString();
    }

    private void escape() throws SyntaxError {
        if (Characters.isDigit(source.peek(0))) {
            bytes.append((char) decimal());
            return;
        }
        int c = source.take();
        if (c == 'x') {
            bytes.append((char) (16 * hexadecimalDigit() + hexadecimalDigit()));
        } else if (c == 'u') {
            bytes.append(new String(Characters.toUtf8(codePoint()), ISO_8859_1));
        } else if (c == 'z') {
            source.skipSpaces();
        } else if (ESCAPE_LETTERS.indexOf(c) >= 0) {
            bytes.append(ESCAPED.charAt(ESCAPE_LETTERS.indexOf(c)));
        } else {
            throw source.errorNearToken(
                    "invalid escape sequence (write \\\\ for a backslash, and % to escape in a pattern)");
        }
    }

    private int decimal() throws SyntaxError {
        int value = 0;
        for (int digits = 0; digits < 3 && Characters.isDigit(source.peek(0)); digits++) {
            value = 10 * value + source.take() - '0';
        }
        require(value <= 0xFF, "decimal escape too large");
        return value;
    }

    private int codePoint() throws SyntaxError {
        require(source.peek(0) == '{', "missing '{' in \\u{xxxx}");
        source.take();
        int value = hexadecimalDigit();
        while (Character.digit(source.peek(0), 16) >= 0) {
            require(value <= Integer.MAX_VALUE >> 4, "UTF-8 value too large");
            value = 16 * value + hexadecimalDigit();
        }
        require(source.peek(0) == '}', "missing '}' in \\u{xxxx}");
        source.take();
        return value;
    }

    private int hexadecimalDigit() throws SyntaxError {
        require(Character.digit(source.peek(0), 16) >= 0, "hexadecimal digit expected");
        return Character.digit(source.take(), 16);
    }

    /** The error shows the string up to and including the next byte. */
    private void require(boolean condition, String message) throws SyntaxError {
        if (!condition) {
            source.position++;
            throw source.errorNearToken(message);
        }
    }
}
