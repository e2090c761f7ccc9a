package citadel.cook.obj;

import citadel.io.Bom;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Splits an OBJ file into statements and words, without making a string of each. Not thread-safe. */
final class ObjScanner {
    private static final int MAX_STATEMENT_BYTES = 1 << 20;

    /** Up to this many digits and their power of ten are exact as doubles, so that their quotient rounds correctly. */
    private static final int EXACT_DIGITS = 15;

    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private boolean afterCarriageReturn;
    private long linesRead;

    private byte[] statement = new byte[256];
    private int length;
    private long line;
    private int wordStart;
    private int wordEnd;

    ObjScanner(InputStream in) {
        this.in = in;
    }

    /** Moves to the next line, joined with those that it continues on. Returns false at the end of the file. */
    boolean nextStatement() throws IOException, MapException {
        length = 0;
        wordEnd = 0;
        line = linesRead + 1;
        if (!appendLine()) {
            return false;
        }
        Arrays.fill(statement, 0, Bom.lengthIn(statement, length), (byte) ' ');
        // Only geometry is continued: a comment or a library name may end in the backslash of a Windows path.
        if (endsInBackslash(0) && nextWord() && (isLetter('v') || isLetter('f'))) {
            int from;
            do {
                statement[length - 1] = ' ';
                from = length;
            } while (appendLine() && endsInBackslash(from));
        }
        wordEnd = 0;
        return true;
    }

    /** Trims the line that starts at {@code from}, and says whether it ends in a backslash outside a comment. */
    private boolean endsInBackslash(int from) {
        while (length > from && isSpace(statement[length - 1])) {
            length--;
        }
        return length > from
                && statement[length - 1] == '\\'
                && !text(from, length).contains("#");
    }

    private boolean appendLine() throws IOException, MapException {
        boolean found = false;
        while (position < limit || refill()) {
            if (afterCarriageReturn) {
                afterCarriageReturn = false;
                if (buffer[position] == '\n') {
                    position++;
                    continue;
                }
            }
            found = true;
            int end = position;
            while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
                end++;
            }
            append(end - position);
            if (end < limit) {
                afterCarriageReturn = buffer[position++] == '\r';
                break;
            }
        }
        linesRead++;
        return found;
    }

    private void append(int count) throws MapException {
        if (length + count > MAX_STATEMENT_BYTES) {
            throw error("the line is longer than the limit of 1 MiB; is this an OBJ file?");
        }
        if (length + count > statement.length) {
            statement = Arrays.copyOf(statement, 2 * (length + count));
        }
        System.arraycopy(buffer, position, statement, length, count);
        length += count;
        position += count;
    }

    private boolean refill() throws IOException {
        position = 0;
        limit = in.readNBytes(buffer, 0, buffer.length);
        return limit > 0;
    }

    /** Moves to the statement's next word. Returns false at its end or at a comment. */
    boolean nextWord() {
        int at = wordEnd;
        while (at < length && isSpace(statement[at])) {
            at++;
        }
        wordStart = at;
        while (at < length && !isSpace(statement[at]) && statement[at] != '#') {
            at++;
        }
        wordEnd = at;
        return wordEnd > wordStart;
    }

    /** Whether the word is this lower-case letter, in either case. */
    boolean isLetter(char letter) {
        return wordEnd - wordStart == 1 && (statement[wordStart] | 0x20) == letter;
    }

    String word() {
        return text(wordStart, wordEnd);
    }

    /** What follows the word, as a name. It may hold spaces and "#", as "Material #25" does. */
    String rest() throws MapException {
        String name =
                text(wordEnd, length).replaceFirst("(^|\\s)#(\\s.*|$)", "").strip();
        // A byte that is not UTF-8 decodes to this. Comments may have such bytes, since nothing is taken from them.
        if (name.indexOf('\uFFFD') >= 0) {
            throw error("the name " + Messages.quote(name) + " is not UTF-8 text; save the file as UTF-8");
        }
        return name;
    }

    /** The word as a finite number. */
    float number() throws MapException {
        int at = wordStart + (statement[wordStart] == '-' ? 1 : 0);
        long mantissa = 0;
        int digits = 0;
        int point = -1;
        for (; at < wordEnd; at++) {
            int digit = statement[at] - '0';
            if (digit >= 0 && digit <= 9) {
                mantissa = 10 * mantissa + digit;
                digits++;
            } else if (statement[at] == '.' && point < 0) {
                point = digits;
            } else {
                break;
            }
        }
        if (at < wordEnd || digits == 0 || digits > EXACT_DIGITS) {
            return unusualNumber();
        }
        double value = mantissa / POWERS_OF_TEN[point < 0 ? 0 : digits - point];
        return (float) (statement[wordStart] == '-' ? -value : value);
    }

    private float unusualNumber() throws MapException {
        String word = word();
        try {
            float value = (float) Double.parseDouble(word);
            if (!Float.isFinite(value)) {
                throw error(quotedWord() + " is not a finite number; repair the mesh and export it again");
            }
            return value;
        } catch (NumberFormatException e) {
            throw error(quotedWord() + " is not a number; "
                    + (word.contains(",") ? "export with a decimal point, not a comma" : "export the mesh again"));
        }
    }

    /** The vertex number of a face corner: the word up to its first slash. */
    int vertexNumber() throws MapException {
        boolean negative = statement[wordStart] == '-';
        int at = wordStart + (negative || statement[wordStart] == '+' ? 1 : 0);
        long value = 0;
        for (; at < wordEnd && statement[at] >= '0' && statement[at] <= '9' && value <= Integer.MAX_VALUE; at++) {
            value = 10 * value + statement[at] - '0';
        }
        if (value == 0 || value > Integer.MAX_VALUE || (at < wordEnd && statement[at] != '/')) {
            throw error(quotedWord() + " is not a vertex number; they count from 1, or back from -1");
        }
        return (int) (negative ? -value : value);
    }

    long line() {
        return line;
    }

    MapException error(String message) {
        return new MapException("line " + line + ": " + message);
    }

    String quotedWord() {
        return Messages.quote(word());
    }

    private String text(int from, int to) {
        return new String(statement, from, to - from, StandardCharsets.UTF_8);
    }

    private static boolean isSpace(byte value) {
        return value > 0 && value <= ' ';
    }
}
