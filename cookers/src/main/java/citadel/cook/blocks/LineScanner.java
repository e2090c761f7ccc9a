package citadel.cook.blocks;

import citadel.io.Messages;
import citadel.map.MapException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads one line from left to right. Columns count Unicode characters, from 1. */
final class LineScanner {
    static final int END = -1;

    private static final int MAX_WORD_CHARS = 100;
    private static final Pattern WHOLE = Pattern.compile("[-+]?[0-9]{1,9}");
    private static final Pattern NUMBER = Pattern.compile("[-+]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)");

    /** What a byte that is not UTF-8 decodes to. */
    private static final int UNDECODABLE = 0xFFFD;

    /** Keyboards add this invisible selector to some emoji. */
    private static final int AS_EMOJI = 0xFE0F;

    private final int number;
    private final int[] characters;
    private int at;

    /** Where the last thing that was read began. */
    private int start;

    LineScanner(int number, String text) {
        this.number = number;
        this.characters = Normalizer.normalize(text.stripTrailing(), Normalizer.Form.NFC)
                .codePoints()
                .filter(character -> character != AS_EMOJI)
                .toArray();
    }

    int number() {
        return number;
    }

    /** The column at which the last token began. */
    int column() {
        return start + 1;
    }

    /** Skips blanks, and tells whether only a comment is left. */
    boolean isDone() {
        while (isBlank(peek(at))) {
            at++;
        }
        return at == characters.length || isComment();
    }

    /** Whether the next thing is one character and then an equals sign. */
    boolean isDefinition() {
        int after = at + 1;
        while (isBlank(peek(after))) {
            after++;
        }
        return peek(after) == '=';
    }

    /** The very next character, blank or not, or {@link #END}. */
    int character() throws MapException {
        start = at;
        return at == characters.length ? END : advance();
    }

    /** Skips blanks and reads one character. */
    int symbol(String what) throws MapException {
        require(what);
        return advance();
    }

    boolean take(char sign) {
        if (isDone() || characters[at] != sign) {
            return false;
        }
        start = at++;
        return true;
    }

    /** Reads the word if it comes next, in any letter case, and is not the name of a property. */
    boolean take(String keyword) {
        if (isDone()) {
            return false;
        }
        int end = at + keyword.length();
        if (end > characters.length
                || !new String(characters, at, keyword.length()).equalsIgnoreCase(keyword)
                || !(peek(end) == END || isBlank(peek(end)) || peek(end) == '/')) {
            return false;
        }
        start = at;
        at = end;
        return true;
    }

    /** Text up to a blank, a comma, an equals sign or a comment; or any text in double quotes. */
    String word(String what) throws MapException {
        require(what);
        StringBuilder word = new StringBuilder();
        boolean quoted = take('"');
        while (at < characters.length && (quoted ? characters[at] != '"' : isInWord())) {
            word.appendCodePoint(advance());
        }
        if (quoted && peek(at++) != '"') {
            throw error("the quotation mark is not closed; add another after the text");
        }
        if (!quoted && word.isEmpty()) {
            throw error("expected " + what + ", but found " + describe(characters[at]));
        }
        if (word.length() > MAX_WORD_CHARS) {
            throw error("this is longer than the limit of " + MAX_WORD_CHARS + " characters; shorten it");
        }
        return word.toString();
    }

    String keyword(String what) throws MapException {
        return word(what).toLowerCase(Locale.ROOT);
    }

    /** A Boolean, a number or text. */
    Object value(String what) throws MapException {
        String word = word(what);
        if (characters[start] == '"') {
            return word;
        }
        if (word.equals("true") || word.equals("false")) {
            return Boolean.valueOf(word);
        }
        return NUMBER.matcher(word).matches() ? Double.valueOf(word) : word;
    }

    /** A whole number that is no further from 0 than {@code reach}. A comma before it is skipped. */
    int whole(String what, int reach) throws MapException {
        take(',');
        String word = word(what);
        if (!WHOLE.matcher(word).matches() || Math.abs(Integer.parseInt(word)) > reach) {
            throw error("expected " + what + ", a whole number from " + -reach + " to " + reach + ", but found "
                    + Messages.quote(word));
        }
        return Integer.parseInt(word);
    }

    void finish() throws MapException {
        if (!isDone()) {
            start = at;
            throw error("did not expect " + Messages.quote(new String(characters, at, characters.length - at))
                    + "; remove it, or put // before a comment");
        }
    }

    /** An error at the last thing that was read. */
    MapException error(String message) {
        return new MapException(place(number, column()) + ": " + message);
    }

    static String place(int line, int column) {
        return "line " + line + ", column " + column;
    }

    /**
     * Quotes a character for a message. Outside ASCII it adds the code point, since many characters look alike or are
     * invisible.
     */
    static String describe(int character) {
        String quoted = Messages.quote(Character.toString(character));
        return character > ' ' && character <= '~' ? quoted : quoted + String.format(" (U+%04X)", character);
    }

    private void require(String what) throws MapException {
        boolean done = isDone();
        start = at;
        if (done) {
            throw error("expected " + what + " here");
        }
    }

    private int advance() throws MapException {
        if (characters[at] == UNDECODABLE || characters[at] == 0) {
            start = at;
            throw error("this is not UTF-8 text; save the file as UTF-8");
        }
        return characters[at++];
    }

    private boolean isInWord() {
        return !isBlank(characters[at]) && characters[at] != ',' && characters[at] != '=' && !isComment();
    }

    private boolean isComment() {
        return peek(at) == '/' && peek(at + 1) == '/';
    }

    private int peek(int index) {
        return index < characters.length ? characters[index] : END;
    }

    /** Text that is pasted from a web page often has no-break spaces. */
    static boolean isBlank(int character) {
        return character == '\t' || Character.isSpaceChar(character);
    }
}
