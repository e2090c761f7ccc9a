package citadel.engine.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes secrets out of text. It looks for pieces as well as whole values, since the text may have been cut short, split
 * into lines or escaped on its way here. The search is Rabin and Karp's, so its time is linear in the text's length.
 * Only a secret that is shorter than a piece takes a pass of its own. Immutable.
 */
public final class SecretMask {
    public static final String HIDDEN = "(hidden)";

    /** Any run of this many characters of a secret is hidden. Shorter ones would match ordinary words. */
    static final int PIECE_CHARS = 12;

    /** One or two characters before a cut tell nothing. */
    private static final int MIN_START_CHARS = 3;

    /** What the server puts where it has cut a text. */
    private static final String CUT = "...";

    private static final int BASE = 31;
    private static final int FILTER_MASK = (1 << 20) - 1;

    /** The weight of a piece's first character in {@link String#hashCode}. */
    private static final int FIRST_WEIGHT = ("\1" + "\0".repeat(PIECE_CHARS - 1)).hashCode();

    private final Set<String> shortForms = new HashSet<>();

    /** Every piece, and every start of a secret that is too short to be one. */
    private final Set<String> parts = new HashSet<>();

    private final BitSet partHashes = new BitSet();

    public SecretMask(Collection<String> secrets) {
        for (String secret : secrets) {
            formsOf(secret).forEach(this::add);
        }
        for (String part : parts) {
            partHashes.set(part.hashCode() & FILTER_MASK);
        }
    }

    private void add(String form) {
        if (!form.isEmpty() && form.length() < PIECE_CHARS) {
            shortForms.add(form);
        }
        for (int end = MIN_START_CHARS; end <= form.length(); end++) {
            parts.add(form.substring(Math.max(0, end - PIECE_CHARS), end));
        }
    }

    boolean isEmpty() {
        return parts.isEmpty() && shortForms.isEmpty();
    }

    /** The text with {@link #HIDDEN} in place of each secret. Call it before cutting or escaping the text, if you can. */
    public String hide(String text) {
        if (isEmpty()) {
            return text;
        }
        BitSet secret = new BitSet();
        markPieces(text, secret);
        markCutStarts(text, secret);
        for (String form : shortForms) {
            for (int at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) {
                secret.set(at, at + form.length());
            }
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
                markIfPart(text, start, end, hash, secret);
                hash -= FIRST_WEIGHT * text.charAt(start);
            }
        }
    }

    private void markCutStarts(String text, BitSet secret) {
        for (int cut = text.indexOf(CUT); cut >= 0; cut = text.indexOf(CUT, cut + 1)) {
            int hash = 0;
            int weight = 1;
            for (int start = cut - 1; start >= 0 && cut - start < PIECE_CHARS; start--) {
                hash += weight * text.charAt(start);
                weight *= BASE;
                markIfPart(text, start, cut, hash, secret);
            }
        }
    }

    /** @param hash the {@link String#hashCode} of the text from start to end */
    private void markIfPart(String text, int start, int end, int hash, BitSet secret) {
        if (partHashes.get(hash & FILTER_MASK) && parts.contains(text.substring(start, end))) {
            secret.set(start, end);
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
