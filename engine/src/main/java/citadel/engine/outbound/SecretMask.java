package citadel.engine.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes secrets out of text. It looks for pieces as well as whole values, since the text may have been cut short, split
 * into lines or escaped on its way here. The time is linear in the text's length: the search is Rabin and Karp's.
 * Immutable.
 */
public final class SecretMask {
    public static final String HIDDEN = "(hidden)";

    /** Any run of this many characters of a secret is hidden. Shorter ones would match ordinary words. */
    static final int PIECE_CHARS = 12;

    /** What the server puts where it has cut a text. */
    private static final String CUT = "...";

    private static final int BASE = 31;
    private static final int FILTER_MASK = (1 << 20) - 1;

    /** The weight of a piece's first character in {@link String#hashCode}. */
    private static final int FIRST_WEIGHT = ("\1" + "\0".repeat(PIECE_CHARS - 1)).hashCode();

    private final List<String> forms;
    private final Set<String> pieces = new HashSet<>();
    private final BitSet pieceHashes = new BitSet();

    public SecretMask(Collection<String> secrets) {
        forms = secrets.stream()
                .flatMap(SecretMask::formsOf)
                .filter(form -> !form.isEmpty())
                .distinct()
                .toList();
        for (String form : forms) {
            for (int i = 0; i + PIECE_CHARS <= form.length(); i++) {
                pieces.add(form.substring(i, i + PIECE_CHARS));
            }
        }
        pieces.forEach(piece -> pieceHashes.set(piece.hashCode() & FILTER_MASK));
    }

    boolean isEmpty() {
        return forms.isEmpty();
    }

    /** The text with {@link #HIDDEN} in place of each secret. Call it before cutting or escaping the text, if you can. */
    public String hide(String text) {
        if (isEmpty()) {
            return text;
        }
        BitSet secret = new BitSet();
        markPieces(text, secret);
        for (String form : forms) {
            if (form.length() < PIECE_CHARS) {
                for (int at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) {
                    secret.set(at, at + form.length());
                }
            }
            markCutStarts(text, form, secret);
        }
        if (secret.isEmpty()) {
            return text;
        }
        StringBuilder shown = new StringBuilder();
        int end = 0;
        for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(end)) {
            shown.append(text, end, start).append(HIDDEN);
            end = secret.nextClearBit(start);
        }
        return shown.append(text, end, text.length()).toString();
    }

    private void markPieces(String text, BitSet secret) {
        int hash = 0;
        for (int end = 1; end <= text.length(); end++) {
            hash = hash * BASE + text.charAt(end - 1);
            int start = end - PIECE_CHARS;
            if (start >= 0) {
                if (pieceHashes.get(hash & FILTER_MASK) && pieces.contains(text.substring(start, end))) {
                    secret.set(start, end);
                }
                hash -= FIRST_WEIGHT * text.charAt(start);
            }
        }
    }

    /** Marks the start of a secret that a cut has left too short to be a piece. One or two characters tell nothing. */
    private static void markCutStarts(String text, String form, BitSet secret) {
        for (int cut = text.indexOf(CUT); cut >= 0; cut = text.indexOf(CUT, cut + 1)) {
            for (int length = Math.min(PIECE_CHARS, form.length()) - 1; length > 2; length--) {
                if (text.regionMatches(cut - length, form, 0, length)) {
                    secret.set(cut - length, cut);
                }
            }
        }
    }

    /** The secret as it is, in a JSON string, and in a URL. */
    private static Stream<String> formsOf(String secret) {
        String json = secret.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t");
        String inForm = URLEncoder.encode(secret, UTF_8);
        String inUrl = inForm.replace("+", "%20").replace("*", "%2A").replace("%7E", "~");
        return Stream.of(secret, secret.strip(), json, inForm, inUrl);
    }
}
