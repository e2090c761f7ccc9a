package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.fixtures.Generated;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generates the editor annotations and docs/reference/lua.md, and keeps their source in step with the bindings. */
class LuaReferenceTest {
    static final String LIST_MEMBERS = """
            local function list(prefix, t)
              for name, value in pairs(t) do
                print(prefix .. name)
                if type(value) == "table" then list(prefix .. name .. ".", value) end
              end
            end
            list("", citadel)
            """;

    private static final String TYPES = "cli/src/main/resources/citadel/starter/types/";
    private static final String TOPIC = "/*lua-topic demo demo.md Demo */";

    private static LuaDeclarations declared;
    private static LuaReference forTests;

    @BeforeAll
    static void read() throws IOException {
        declared = LuaDeclarations.under(Corpus.projectRoot().resolve("lua/src/main/java"));
        forTests = LuaReference.forTests(
                LuaDeclarations.under(Corpus.projectRoot().resolve("cli/src/main/java/citadel/cli/gametest")));
    }

    @Test
    void everyBoundCallIsDocumentedAndEveryDocumentedCallIsBound(@TempDir Path folder) throws Exception {
        List<String> bound = Scripts.run(folder, LIST_MEMBERS, MapCatalog.of(), null, 0);

        assertThat(declared.members())
                .as("the calls that have a lua comment")
                .containsExactlyInAnyOrderElementsOf(bound);
    }

    @Test
    void theAnnotationsAreCurrent() throws IOException {
        Map<String, String> files = new LuaReference(declared).annotations();
        files.putAll(forTests.annotations());
        for (Map.Entry<String, String> file : files.entrySet()) {
            Generated.check(TYPES + file.getKey(), file.getValue());
        }
        assertThat(Corpus.projectRoot().resolve(TYPES).toFile().list())
                .containsExactlyInAnyOrderElementsOf(files.keySet());
    }

    @Test
    void thePageIsCurrent() throws IOException {
        Generated.check("docs/reference/lua.md", new LuaReference(declared).page());
        Generated.check("docs/reference/lua-tests.md", forTests.page());
    }

    @Test
    void oneCommentGivesTheAnnotationAndTheEntry() {
        LuaReference reference = new LuaReference(new LuaDeclarations(Map.of("Demo.java", TOPIC + """
                /*lua roll
                 * Rolls dice.
                 * @param sides integer
                 * @param f? fun(sum: number): boolean Sees the sum.
                 * @return table<string, any>? dice By colour.
                 */
                """)));

        assertThat(reference.annotations().get("demo.lua")).endsWith("""
                ---Rolls dice.
                ---@param sides integer
                ---@param f? fun(sum: number): boolean Sees the sum.
                ---@return table<string, any>? dice By colour.
                function citadel.roll(sides, f) end
                """);
        assertThat(reference.page()).contains("| [Demo](demo.md) | [`roll`](#roll) |", """
                    citadel.roll(sides [, f]) -> dice

                Rolls dice.

                - `sides`: `integer`
                - `f`: `fun(sum: number): boolean`. Sees the sum.
                - Returns `dice`: `table<string, any>?`. By colour.
                """);
    }

    @Test
    void aCommentThatIsRepeatedOrHasNoTopicFails() {
        String roll = "/*lua roll\n * Rolls.\n */";

        assertThatThrownBy(() -> new LuaDeclarations(Map.of("Demo.java", TOPIC + roll + roll)))
                .hasMessage("roll is documented twice");
        assertThatThrownBy(() -> new LuaDeclarations(Map.of("Demo.java", roll)))
                .hasMessageContaining("Demo.java needs a lua-topic");
    }
}
