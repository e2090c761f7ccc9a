package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cursor over a script's bytes, one character for each, which keeps count of lines. */
final class SourceText {
    int position;
    int line = 1;

    private final String text;
    private final String fileName;

    SourceText(byte[] bytes, String fileName) throws LoadException {
        this.text = new String(bytes, ISO_8859_1);
        this.fileName = fileName;
        if (startsWith("\377\376") || startsWith("\376\377")) {
            throw error("the file is UTF-16: save it as UTF-8");
        }
        if (startsWith("\033Lua")) {
            throw error("the file is precompiled: only source code is run");
        }
        if (startsWith("\357\273\277")) {
            position = 3;
        }
        if (peek(0) == '#') {
            skipRestOfLine();
        }
    }

    /** The byte so far ahead, or -1 past the end. */
    int peek(int ahead) {
        return position + ahead < text.length() ? text.charAt(position + ahead) : -1;
    }

    boolean startsWith(String prefix) {
        return text.startsWith(prefix, position);
    }

    @Nullable
    Matcher lookingAt(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        return matcher.lookingAt() ? matcher : null;
    }

    String between(int start, int end) {
        return text.substring(start, end);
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
        while (Strings.isSpace(peek(0))) {
            take();
        }
    }

    /** Skips white space and comments. */
    void skipBlanks() throws LoadException {
        for (skipSpaces(); startsWith("--"); skipSpaces()) {
            position += 2;
            if (longBracketLevel() >= 0) {
                readLongBracket("comment");
            } else {
                skipRestOfLine();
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

    String readLongBracket(String what) throws LoadException {
        int firstLine = line;
        String closing = "]" + "=".repeat(longBracketLevel()) + "]";
        position += closing.length();
        if (atLineBreak()) {
            take();
        }
        StringBuilder content = new StringBuilder();
        while (!startsWith(closing)) {
            if (peek(0) < 0) {
                throw error("unfinished long " + what + " (starting at line " + firstLine + ")");
            }
            content.append((char) take());
        }
        position += closing.length();
        return content.toString();
    }

    LoadException error(String message) {
        return new LoadException(fileName + ":" + line + ": " + message);
    }

    private void skipRestOfLine() {
        while (peek(0) >= 0 && !atLineBreak()) {
            position++;
        }
    }
}
