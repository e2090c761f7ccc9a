package citadel.cook.godot.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.Set;

/** A place in a file, and the tokens of Godot's VariantParser. */
final class Cursor {
    static final int END = -1;

    private static final int MAX_NESTING = 1000;
    private static final Set<String> LITERALS = Set.of("true", "false", "null", "nil", "inf", "inf_neg", "nan");

    private final Document file;
    private final byte[] bytes;
    private int at;
    private int line;

    Cursor(Document file, byte[] bytes, int at, int line) {
        this.file = file;
        this.bytes = bytes;
        this.at = at;
        this.line = line;
    }

    int line() {
        return line;
    }

    /** The next byte after spaces and comments, or {@link #END}. */
    int peek() {
        boolean inComment = false;
        for (; at < bytes.length; at++) {
            int next = bytes[at] & 0xFF;
            if (next == '\n') {
                line++;
                inComment = false;
            } else if (next == ';') {
                inComment = true;
            } else if (next > ' ' && !inComment) {
                return next;
            }
        }
        return END;
    }

    boolean take(char symbol) {
        boolean found = peek() == symbol;
        at += found ? 1 : 0;
        return found;
    }

    void expect(char symbol) throws MapException {
        if (!take(symbol)) {
            throw damaged(line, peek() == END ? "the file is cut short" : "expected " + symbol);
        }
    }

    /** An identifier, a number or a colour. Empty if something else comes next. */
    String word() {
        peek();
        int start = at;
        while (at < bytes.length && (Character.isLetterOrDigit(bytes[at]) || "_.+-#".indexOf(bytes[at]) >= 0)) {
            at++;
        }
        return new String(bytes, start, at - start, UTF_8);
    }

    /** A property's name, with the equals sign after it. */
    String key() throws MapException {
        String key;
        if (peek() == '"') {
            key = string();
        } else {
            int start = at;
            while (at < bytes.length && bytes[at] != '=' && bytes[at] != '\n') {
                at++;
            }
            key = text(start, at).strip();
            if (at == bytes.length || bytes[at] != '=') {
                throw damaged(line, "expected name = value, but found " + Messages.quote(key));
            }
        }
        expect('=');
        return key;
    }

    /** Whether a string comes next. Steps over the sign that makes it a StringName. */
    boolean atString() {
        return take('&') || take('@') || peek() == '"';
    }

    String string() throws MapException {
        peek();
        int start = at + 1;
        skipString();
        String raw = text(start, at - 1).replace("\r\n", "\n");
        StringBuilder text = new StringBuilder();
        int next = 0;
        while (next < raw.length()) {
            char letter = raw.charAt(next++);
            if (letter != '\\') {
                text.append(letter);
                continue;
            }
            char escaped = raw.charAt(next++);
            if (escaped == 'u' || escaped == 'U') {
                int end = next + (escaped == 'u' ? 4 : 6);
                try {
                    text.appendCodePoint(HexFormat.fromHexDigits(raw, next, Math.min(end, raw.length())));
                } catch (IllegalArgumentException e) {
                    throw damaged(line, "a string has a malformed \\" + escaped + " escape");
                }
                next = end;
            } else {
                int control = "btnfr".indexOf(escaped);
                text.append(control < 0 ? escaped : "\b\t\n\f\r".charAt(control));
            }
        }
        return text.toString();
    }

    /** Steps over a value. Most of a scene is meshes and animations, so none is decoded until it is asked for. */
    Value value(String key) throws MapException {
        int first = peek();
        int start = at;
        int startLine = line;
        if (atString()) {
            skipString();
        } else if (first == '[' || first == '{') {
            skipBrackets(1);
        } else {
            String word = word();
            if (word.isEmpty()) {
                throw damaged(line, Messages.quote(key) + " has no value");
            }
            if (Character.isLetter(first) && !LITERALS.contains(word)) {
                // The element types of Array[int]([1]) and Dictionary[int, int]({}).
                if (peek() == '[') {
                    skipBrackets(1);
                }
                if (peek() != '(') {
                    throw damaged(startLine, Messages.quote(word) + " is not a value");
                }
                skipBrackets(1);
            }
        }
        return new Value(file, key, startLine, start, at);
    }

    private void skipString() throws MapException {
        int startLine = line;
        expect('"');
        boolean escaped = false;
        while (at < bytes.length) {
            byte next = bytes[at++];
            if (next == '"' && !escaped) {
                return;
            }
            line += next == '\n' ? 1 : 0;
            escaped = next == '\\' && !escaped;
        }
        throw damaged(startLine, "a string is never closed");
    }

    private void skipBrackets(int depth) throws MapException {
        if (depth > MAX_NESTING) {
            throw file.error(line, "a value is nested past the limit of " + MAX_NESTING + " levels; simplify it");
        }
        int startLine = line;
        char closer = ")]}".charAt("([{".indexOf(bytes[at++]));
        while (!take(closer)) {
            switch (peek()) {
                case '"' -> skipString();
                case '(', '[', '{' -> skipBrackets(depth + 1);
                case ')', ']', '}', '=', END -> throw damaged(startLine, "a bracket is never closed with " + closer);
                default -> at++;
            }
        }
    }

    private String text(int from, int to) throws MapException {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, from, to - from))
                    .toString();
        } catch (CharacterCodingException e) {
            throw file.error(line, "the text is not UTF-8; save the file as UTF-8");
        }
    }

    private MapException damaged(int where, String cause) {
        return file.error(where, cause + "; " + Document.REPAIR);
    }
}
