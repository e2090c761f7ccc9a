package citadel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainValueTest {
    @Test
    void javaValuesComeBackAsTheyWent() {
        Map<String, Object> original = Map.of(
                "name",
                "Ada é",
                "id",
                Long.MIN_VALUE,
                "ratio",
                0.25,
                "muted",
                false,
                "path",
                Arrays.asList(1L, null, List.of()),
                "none",
                Map.of());

        PlainValue value = PlainValue.of(original);

        assertThat(value.toJava()).isEqualTo(original);
        assertThat(PlainValue.fromBytes(value.toBytes()).toJava()).isEqualTo(original);
    }

    @Test
    void aLaterChangeToTheOriginalDoesNotShow() {
        byte[] bytes = {1};
        List<Object> list = new ArrayList<>(List.of(bytes));
        PlainValue value = PlainValue.of(list);

        bytes[0] = 2;
        list.clear();
        value.items().get(0).asBytes()[0] = 3;

        assertThat(value.items().get(0).asBytes()).containsExactly(1);
    }

    @Test
    void aWholeFloatStaysAFloatUnlessItIsAKey() {
        assertThat(PlainValue.fromBytes(PlainValue.of(2.0).toBytes()).type()).isEqualTo(PlainValue.Type.FLOAT);
        assertThat(PlainValue.of(Map.of(2.0, "x"))).isEqualTo(PlainValue.of(Map.of(2, "x")));
        assertThat(PlainValue.of(2.0).asLong()).isEqualTo(2);
        assertThatIllegalStateException().isThrownBy(PlainValue.of(0x1p63)::asLong);
        assertThat(PlainValue.of(2).asDouble()).isEqualTo(2.0);
    }

    @Test
    void missingFieldsGiveFallbacksAndWrongTypesFail() {
        PlainValue table = PlainValue.of(Map.of("name", "Ada", "admin", "false"));

        assertThat(table.get("stats").get("wins").asLong(7)).isEqualTo(7);
        assertThat(table.get("name").asString("guest")).isEqualTo("Ada");
        assertThat(table.get("admin").isTrue()).isFalse();
        assertThatIllegalStateException()
                .isThrownBy(() -> table.get("name").asLong(0))
                .withMessage("expected a whole number, but the type is string");
    }

    @Test
    void withReplacesAddsAndRemovesFieldsInACopy() {
        PlainValue first = PlainValue.of(Map.of("a", 1, "b", 2));

        PlainValue second = first.with("a", 10).with("b", null).with("c", true);

        assertThat(second).isEqualTo(PlainValue.of(Map.of("c", true, "a", 10)));
        assertThat(first.toJava()).isEqualTo(Map.of("a", 1L, "b", 2L));
    }

    @Test
    void refusesWhatIsNotPlainOrHasNoEnd() {
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        List<byte[]> huge = Collections.nCopies(1_000_000, new byte[1 << 20]);

        assertThatIllegalArgumentException().isThrownBy(() -> PlainValue.of(BigDecimal.ONE));
        assertThatIllegalArgumentException().isThrownBy(() -> PlainValue.of(Map.of(List.of(), 1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PlainValue.of(cycle))
                .withMessageContaining("too deep");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PlainValue.of(huge))
                .withMessageContaining("16 MiB");
    }

    @Test
    void listsAndMapsHaveTheBytesThatRedisKeeps() {
        assertThat(PlainValue.of(List.of(true, Map.of("a", 0.5))).toBytes())
                .asHexString()
                .isEqualTo("4100000002" + "74" + "4F00000000" + "730000000161" + "643FE0000000000000" + "6E" + "6E");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',                                   cut short
            690000,                               cut short
            737fffffff,                           cut short
            54ffffffff,                           cut short
            7474,                                 bytes follow
            00,                                   unknown tag
            5400000000647ff8000000000000746e,     NaN
            540000000054000000006e746e,           a table used as a key
            """)
    void refusesOtherBytes(String hex, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PlainValue.fromBytes(HexFormat.of().parseHex(hex)))
                .withMessageContaining(cause);
    }
}
