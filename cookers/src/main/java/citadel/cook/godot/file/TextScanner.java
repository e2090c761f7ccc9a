package citadel.cook.godot.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.io.Bom;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;

/** A cursor in a text file, which reads the tokens of Godot's VariantParser. */
final class TextScanner implements FileLocation {
    static final int END = -1;

    private final Document file;
    private final byte[] bytes;
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private int at;
    private int line = 1;

    TextScanner(Document file, byte[] bytes) {
        this.file = file;
        this.bytes = bytes;
        this.at = Bom.lengthIn(bytes, bytes.length);
    }

    int line() {
        return line;
    }

    @Override
    public MapException error(String message) {
        return file.error(line, message);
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
            throw damaged(peek() == END ? "the file is cut short" : "expected " + symbol);
        }
    }

    /** Steps over the bracket that closes one from {@code startLine}. */
    void close(char bracket, int startLine) throws MapException {
        if (!take(bracket)) {
            throw file.error(startLine, "a bracket is never closed with " + bracket + "; " + Document.REPAIR);
        }
    }

    /** An identifier, a number or a colour. Empty if something else comes next. */
    String word() {
        peek();
        int start = at;
        skipWord();
        return new String(bytes, start, at - start, ISO_8859_1);
    }

    /** How many words come next with commas between them. The cursor stays where it is. */
    int countWords() {
        int start = at;
        int startLine = line;
        int count = 0;
        while (peek() != END && skipWord()) {
            count++;
            if (!take(',')) {
                break;
            }
        }
        at = start;
        line = startLine;
        return count;
    }

    /** A property's name, with the equals sign after it. */
    String key() throws MapException {
        if (peek() != '"') {
            return upTo('=', "name = value");
        }
        String key = string();
        expect('=');
        return key;
    }

    /** The text before a symbol on this line. Steps over both. */
    String upTo(char symbol, String expected) throws MapException {
        int start = at;
        while (at < bytes.length && bytes[at] != symbol && bytes[at] != '\n') {
            at++;
        }
        String text = text(start, at).strip();
        if (at == bytes.length || bytes[at++] != symbol) {
            throw damaged("expected " + expected + ", but found " + Messages.quote(text));
        }
        return text;
    }

    /** Whether a string comes next. Steps over the sign that makes it a StringName. */
    boolean atString() {
        return take('&') || take('@') || peek() == '"';
    }

    String string() throws MapException {
        expect('"');
        int start = at;
        int startLine = line;
        boolean escaped = false;
        while (at < bytes.length) {
            byte next = bytes[at++];
            if (next == '"' && !escaped) {
                String raw = text(start, at - 1).replace("\r\n", "\n");
                return raw.indexOf('\\') < 0 ? raw : unescape(raw);
            }
            line += next == '\n' ? 1 : 0;
            escaped = next == '\\' && !escaped;
        }
        throw file.error(startLine, "a string is never closed; " + Document.REPAIR);
    }

    private String unescape(String raw) throws MapException {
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
                    throw damaged("a string has a malformed \\" + escaped + " escape");
                }
                next = end;
            } else {
                int control = "btnfr".indexOf(escaped);
                text.append(control < 0 ? escaped : "\b\t\n\f\r".charAt(control));
            }
        }
        return text.toString();
    }

    private String text(int from, int to) throws MapException {
        try {
            return decoder.decode(ByteBuffer.wrap(bytes, from, to - from)).toString();
        } catch (CharacterCodingException e) {
            throw error("the text is not UTF-8; save the file as UTF-8");
        }
    }

    private boolean skipWord() {
        int start = at;
        while (at < bytes.length && (Character.isLetterOrDigit(bytes[at]) || "_.+-#".indexOf(bytes[at]) >= 0)) {
            at++;
        }
        return at > start;
    }
}
