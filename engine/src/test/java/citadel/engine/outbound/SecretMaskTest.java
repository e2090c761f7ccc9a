package citadel.engine.outbound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
    void findsTheFormsOfJsonAndUrls() {
        assertThat(hide("a\\\"b c/d | a%22b%20c%2Fd | a%22b+c%2Fd", "a\"b c/d"))
                .isEqualTo("(hidden) | (hidden) | (hidden)");
    }
}
