package citadel.engine.outbound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SecretMaskTest {
    private static final String KEY = "Qx7vB2mK9pLw4ZtR8nYc5HdF";

    private static String hide(String text, String... secrets) {
        return new SecretMask(List.of(secrets)).hide(text);
    }

    @Test
    void hidesEveryOccurrenceAndNothingElse() {
        assertThat(hide(KEY + " and é" + KEY + ", pin 4711.", KEY, "4711"))
                .isEqualTo("(hidden) and é(hidden), pin (hidden).");
        assertThat(hide("nothing here... Qx7", KEY)).isEqualTo("nothing here... Qx7");
        assertThat(hide("any text", "")).isEqualTo("any text");
    }

    @Test
    void secretsThatOverlapLeaveNothingOfEither() {
        assertThat(hide("<abcdef>", "abcd", "cdef")).isEqualTo("<(hidden)>");
        assertThat(hide("<aaa>", "aa")).isEqualTo("<(hidden)>");
    }

    @Test
    void aCutLeavesAtMostTwoCharacters() {
        for (int kept = 3; kept <= KEY.length(); kept++) {
            assertThat(hide("key " + KEY.substring(0, kept) + "...", KEY)).isEqualTo("key (hidden)...");
        }
    }

    @Test
    void everyLongPieceIsHidden() {
        for (int start = 0; start + 12 <= KEY.length(); start++) {
            assertThat(hide("<" + KEY.substring(start, start + 12) + ">", KEY)).isEqualTo("<(hidden)>");
        }
    }

    @Test
    void agreesWithAPlainSearch() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            String secret = randomText(random, 1 + random.nextInt(20));
            String text = randomText(random, 20) + secret.substring(0, random.nextInt(secret.length() + 1)) + "..."
                    + secret.substring(random.nextInt(secret.length()));
            char[] marked = text.toCharArray();
            for (int start = 0; start < text.length(); start++) {
                for (int end = start + 1; end <= text.length(); end++) {
                    String part = text.substring(start, end);
                    boolean isCutStart = part.length() > 2 && secret.startsWith(part) && text.startsWith("...", end);
                    if (part.equals(secret) || isCutStart || (part.length() == 12 && secret.contains(part))) {
                        Arrays.fill(marked, start, end, '#');
                    }
                }
            }

            assertThat(hide(text, secret)).isEqualTo(new String(marked).replaceAll("#+", "(hidden)"));
        }
    }

    private static String randomText(Random random, int length) {
        return random.ints(length, 0, 3).mapToObj(List.of("a", "b", ".")::get).collect(Collectors.joining());
    }

    @Test
    void findsTheFormsOfJsonAndUrls() {
        assertThat(hide("a\\\"b c/d | a%22b%20c%2Fd | a%22b+c%2Fd", "a\"b c/d"))
                .isEqualTo("(hidden) | (hidden) | (hidden)");
    }
}
