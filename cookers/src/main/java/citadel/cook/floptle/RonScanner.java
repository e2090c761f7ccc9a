package citadel.cook.floptle;

import citadel.io.Bom;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Steps through the text of a RON file, past its blanks and comments, and knows where it is. Not thread-safe. */
final class RonScanner {
    static final int END = -1;

    private static final Pattern RAW_STRING = Pattern.compile("r(#{0,255})\"");
    private static final Pattern CODE = Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|u\\{(\\p{XDigit}{1,6})}");
    private static final String ESCAPES = "\"'\\/nrtbf0";
    private static final String ESCAPED = "\"'\\/\n\r\t\b\f\0";

    private final String text;
    private int at;
    private int line = 1;
    private int column = 1;

    RonScanner(String text) {
        this.text = Bom.strip(text);
    }

    int line() {
        return line;
    }

    int column() {
        return column;
    }

    /** The first character of the next token, or {@link #END}. */
    int peek() throws MapException {
        while (at < text.length()) {
            if (Character.isWhitespace(text.charAt(at))) {
                advance(1);
            } else if (text.startsWith("//", at)) {
                while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    advance(1);
                }
            } else if (text.startsWith("/*", at)) {
                skipBlockComment();
            } else {
                return text.codePointAt(at);
            }
        }
        return END;
    }

    /** Steps over a character if it is next. */
    boolean take(char wanted) throws MapException {
        boolean isNext = peek() == wanted;
        advance(isNext ? 1 : 0);
        return isNext;
    }

    /** A name or a number. */
    String token() {
        int start = at;
        while (at < text.length()
                && (Character.isLetterOrDigit(text.codePointAt(at)) || "_.+-#".indexOf(text.charAt(at)) >= 0)) {
            advance(Character.charCount(text.codePointAt(at)));
        }
        return text.substring(start, at);
    }

    /** A character in single quotes counts as a string. Call after {@link #peek}. */
    boolean isAtString() {
        return text.startsWith("\"", at)
                || text.startsWith("'", at)
                || (text.startsWith("r", at) && here(RAW_STRING).lookingAt());
    }

    String string() throws MapException {
        int startLine = line;
        int startColumn = column;
        Matcher raw = here(RAW_STRING);
        boolean isRaw = raw.lookingAt();
        String close = isRaw ? '"' + raw.group(1) : text.substring(at, at + 1);
        advance(isRaw ? raw.end() - at : 1);
        StringBuilder content = new StringBuilder();
        while (!text.startsWith(close, at)) {
            if (at == text.length()) {
                throw error(startLine, startColumn, "this text is never closed; add its closing quote");
            }
            if (!isRaw && text.charAt(at) == '\\') {
                content.appendCodePoint(escape());
            } else {
                content.append(text.charAt(at));
                advance(1);
            }
        }
        advance(close.length());
        return content.toString();
    }

    MapException unexpected(String wanted) throws MapException {
        int found = peek();
        if (found == '\0' || found == 0xFFFD) {
            return error("this is not UTF-8 text; save the file as UTF-8");
        }
        return error("expected " + wanted + ", but found "
                + (found == END ? "the end of the file" : Messages.quote(Character.toString(found))));
    }

    MapException error(String problem) {
        return error(line, column, problem);
    }

    static MapException error(int line, int column, String problem) {
        return new MapException("line " + line + ", column " + column + ": " + problem);
    }

    private int escape() throws MapException {
        int simple = at + 1 < text.length() ? ESCAPES.indexOf(text.charAt(at + 1)) : -1;
        if (simple >= 0) {
            advance(2);
            return ESCAPED.charAt(simple);
        }
        Matcher code = CODE.matcher(text).region(at + 1, text.length());
        int value = code.lookingAt() ? Integer.parseInt(code.group().replaceAll("[xu{}]", ""), 16) : -1;
        if (!Character.isValidCodePoint(value)) {
            throw error("this is not an escape; write a backslash as \\\\");
        }
        advance(code.end() - at);
        return value;
    }

    private void skipBlockComment() throws MapException {
        int startLine = line;
        int startColumn = column;
        int depth = 0;
        do {
            if (at == text.length()) {
                throw error(startLine, startColumn, "this comment is never closed; add */");
            }
            int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
            depth += change;
            advance(change == 0 ? 1 : 2);
        } while (depth > 0);
    }

    private Matcher here(Pattern pattern) {
        return pattern.matcher(text).region(at, text.length());
    }

    private void advance(int count) {
        for (int i = 0; i < count; i++) {
            char passed = text.charAt(at++);
            if (passed == '\n' || (passed == '\r' && !text.startsWith("\n", at))) {
                line++;
                column = 1;
            } else if (!Character.isLowSurrogate(passed)) {
                column++;
            }
        }
    }
}
