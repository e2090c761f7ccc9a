package citadel.cook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.format.CookOptions;
import citadel.map.MapException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every reader of text says of another encoding and of bad syntax. */
class BadTextTest {
    private static final Charset WINDOWS = Charset.forName("windows-1252");
    private static final String TRIANGLE = "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.obj      | usemtl Forêt\\nv 0 0 0\\nv 0 0 9\\nv 9 0 0\\nf 1 2 3
            a.tscn     | [gd_scene format=3]\\n[node name="Forêt" type="Node3D"]
            a.tscn     | [gd_scene format=3]\\n[node name="A" type="Node3D"]\\nmetadata/forêt = 1
            a.ron      | (name: "Forêt", nodes: [])
            a.blockmap | # = block Forêt
            a.vxscene  | name: Forêt
            a.tmx      | <map name="Forêt"/>
            a.tmj      | {"name": "Forêt"}
            a.gltf     | {"name": "Forêt"}
            a.json     | {"meta": {"id": "Forêt"}}
            """)
    void aNameInWindows1252IsRefusedAndTheEncodingIsNamed(String name, String text) {
        assertThatThrownBy(() -> cook(name, text.replace("\\n", "\n"), WINDOWS))
                .isInstanceOf(MapException.class)
                .hasMessageContaining("UTF-8");
    }

    @Test
    void anObjMayHaveAnyEncodingWhereNothingIsRead() throws Exception {
        String text = "# créé\nmtllib forêt.mtl\no Forêt\nusemtl Grass # pré\n" + TRIANGLE;
        assertThat(cook("a.obj", text, WINDOWS).map().surfaces().names()).containsExactly("Grass");
        assertThat(cook("a.obj", "usemtl Forêt\n" + TRIANGLE, UTF_8)
                        .map()
                        .surfaces()
                        .names())
                .containsExactly("Forêt");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": [1, 2      | it is cut short
            {"a": "b         | it is cut short
            {"a": NaN}       | NaN and Infinity are not JSON numbers
            {"a": +1}        | unexpected text
            {"a": [1}        | unexpected text
            {"a": 1,}        | unexpected text
            {/* b */ "a": 1} | unexpected text
            """)
    void brokenJsonIsDescribedInOurOwnWords(String text, String cause) {
        for (String name : List.of("a.tmj", "a.gltf", "a.json")) {
            assertRefused(name, text, cause);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.tmj     | {} {}            | more text follows the value
            a.tmj     | {"a": 1, "a": 2} | the key "a" is given twice
            a.tmx     | <map a="1        | it is cut short
            a.tmx     | <map a="&b;"/>   | unexpected text
            a.vxscene | a: [1            | the YAML cannot be read
            a.vxscene | - a: {b: 1]      | the YAML cannot be read
            """)
    void soAreOtherFaults(String name, String text, String cause) {
        assertRefused(name, text, cause);
    }

    @Test
    void soIsALimitOfTheParser() {
        assertRefused("a.tmj", "[".repeat(1001), "nested more than 1000 deep");
    }

    private void assertRefused(String name, String text, String cause) {
        assertThatThrownBy(() -> cook(name, text, UTF_8))
                .hasMessageContaining(cause)
                .message()
                .doesNotContain("`", "Feature", "Source", "Stream", "<stream");
    }

    private Cooked cook(String name, String text, Charset charset) throws Exception {
        return Cooker.cook(Files.writeString(folder.resolve(name), text, charset), CookOptions.NONE);
    }
}
