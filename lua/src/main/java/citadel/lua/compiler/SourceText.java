package citadel.lua.compiler;

/** A cursor over a script's bytes, which keeps count of lines. */
final class SourceText {
    private static final int MAX_SHOWN_BYTES = 40;

    int position;
    int line = 1;

    /** Where the token that is being read, or was read last, begins. */
    int tokenStart;

    private final String text;

    SourceText(String text) {
        this.text = text;
    }

    /** The byte so far ahead, or -1 past the end. */
    int peek(int ahead) {
        return position + ahead < text.length() ? text.charAt(position + ahead) : -1;
    }

    boolean startsWith(String prefix) {
        return text.startsWith(prefix, position);
    }

    String token() {
        return text.substring(tokenStart, Math.min(position, text.length()));
    }

    boolean atLineBreak() {
        return peek(0) == '\n' || peek(0) == '\r';
    }

    /** Takes one byte. Any of the four kinds of line break is taken whole, and given as a line feed. */
    int take() {
        int c = peek(0);
        boolean lineBreak = atLineBreak();
        position++;
        if (!lineBreak) {
            return c;
        }
        if (atLineBreak() && peek(0) != c) {
            position++;
        }
        line++;
        return '\n';
    }

    void skipSpaces() {
        while (Characters.isSpace(peek(0))) {
            take();
        }
    }

    /** Skips white space and comments. */
    void skipBlanks() throws SyntaxError {
        for (skipSpaces(); startsWith("--"); skipSpaces()) {
            position += 2;
            if (longBracketLevel() >= 0) {
                readLongBracket("comment");
            } else {
                while (peek(0) >= 0 && !atLineBreak()) {
                    position++;
                }
            }
        }
    }

    /** The number of equals signs in the opening long bracket here, or -1 if there is none. */
    int longBracketLevel() {
        if (peek(0) != '[') {
            return -1;
        }
        int level = 0;
        while (peek(level + 1) == '=') {
            level++;
        }
        return peek(level + 1) == '[' ? level : -1;
    }

    String readLongBracket(String what) throws SyntaxError {
        int firstLine = line;
        String closing = "]" + "=".repeat(longBracketLevel()) + "]";
        position += closing.length();
        if (atLineBreak()) {
            take();
        }
        StringBuilder content = new StringBuilder();
        while (!startsWith(closing)) {
            if (peek(0) < 0) {
                throw errorAtEnd("unfinished long " + what + " (starting at line " + firstLine + ")");
            }
            content.append((char) take());
        }
        position += closing.length();
        return content.toString();
    }

    SyntaxError errorAtEnd(String message) {
        return new SyntaxError(line, message + " near <eof>");
    }

    /** An error that shows the end of the token as far as it has been read. */
    SyntaxError errorNearToken(String message) {
        String token = token();
        if (token.length() == 1 && (token.charAt(0) < ' ' || token.charAt(0) > '~')) {
            token = "<\\" + (int) token.charAt(0) + ">";
        }
        int start = Math.max(token.length() - MAX_SHOWN_BYTES, 0);
        return new SyntaxError(line, message + " near '" + (start > 0 ? "..." : "") + token.substring(start) + "'");
    }
}
