package citadel.cook.floptle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.io.Value;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RonParserTest {
    @Test
    void readsEveryForm() throws Exception {
        Value root = RonParser.parse("""
                \uFEFF#![enable(implicit_some)] // (
                Scene( /* a /* nested */ comment */
                  numbers: (-0.0, 1e-3, +.5, 0x1b, 1_000, 2.,),
                  text: "a\\"\\\\\\n\\u{1F600}\\u00e9", raw: r#"c:\\"x"#,
                  some: Some((a: true)), none: None, unit: (), matter: MapMesh(id: 3), map: {"k": [inf], 4: 'c'},
                )
                """);
        assertThat(root.get("numbers").numbers(6)).containsExactly(-0.0, 0.001, 0.5, 27, 1000, 2);
        assertThat(root.get("text").text()).isEqualTo("a\"\\\n😀é");
        assertThat(root.get("raw").text()).isEqualTo("c:\\\"x");
        assertThat(root.get("some").get("a").flag()).isTrue();
        assertThat(root.has("none")).isFalse();
        assertThat(root.get("unit").keys()).isEmpty();
        assertThat(root.get("matter").tag()).isEqualTo("MapMesh");
        assertThat(root.get("matter").get("id").number()).isEqualTo(3);
        assertThat(root.get("map").keys()).containsExactly("k", "4");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(a: 1~  b: 2) | line 2, column 3: expected a comma, or the ) that closes line 1, column 1",
                "(a: [1,~ 2 | line 2, column 3: expected a comma, or the ] that closes line 1, column 5, but found the end",
                "(a: 1, b) | line 1, column 9: expected a colon",
                "(a: 1, a: 2) | line 1, column 8: the key \"a\" is given twice",
                "(a: 1.2.3) | line 1, column 5: expected a number",
                "~ (\"abc) | line 2, column 3: this text is never closed",
                "(\"a\\q\") | line 1, column 4: this is not an escape",
                "() /* /* */ | line 1, column 4: this comment is never closed",
                "[,] | line 1, column 2: expected a value",
                "() () | line 1, column 4: expected the end of the file"
            })
    void anErrorGivesLineAndColumnWithAnyLineEnding(String text, String message) {
        for (String ending : List.of("\n", "\r\n", "\r")) {
            assertThatThrownBy(() -> RonParser.parse(text.replace("~", ending))).hasMessageStartingWith(message);
        }
    }

    @Test
    void nestingIsLimited() {
        assertThatThrownBy(() -> RonParser.parse("[".repeat(100_000))).hasMessageContaining("128 deep");
    }

    @Integration
    @ParameterizedTest
    @CsvSource({"v0.5.0-first.ron", "v0.5.0-test.ron"})
    void readsWholeScenes(String name) throws Exception {
        Path file = Corpus.require("editors/floptle/" + name);
        long transforms = Files.readAllLines(file).stream()
                .filter(line -> line.strip().equals("transform: ("))
                .count();
        assertThat(RonParser.read(file).get("nodes").items()).isNotEmpty().hasSize((int) transforms);
    }
}
