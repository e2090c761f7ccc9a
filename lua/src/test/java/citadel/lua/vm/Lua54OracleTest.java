package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import citadel.fixtures.Integration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the same scripts here and in the reference interpreter, and compares what they print. */
@Integration
class Lua54OracleTest {
    private static final Path SCRIPTS =
            Path.of(System.getProperty("citadel.root")).resolve("lua/src/test/resources/citadel/lua/vm/oracle");

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"language", "tables", "strings", "patterns", "format", "pack", "numbers", "os"})
    void agreesOn(String topic) throws Exception {
        assertSameOutput(SCRIPTS.resolve(topic + ".lua"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void agreesOnRandomPrograms(int seed) throws Exception {
        assertSameOutput(Files.writeString(directory.resolve("random.lua"), new RandomProgram(seed).source(150)));
    }

    private static void assertSameOutput(Path script) throws Exception {
        List<String> expected =
                new String(runReference(script), ISO_8859_1).lines().toList();
        Sandbox sandbox = new Sandbox(LuaProgram.load(script), Sandbox.pool(Sandbox.STATE_BYTES));
        List<String> actual =
                new String(sandbox.start().printedBytes(), ISO_8859_1).lines().toList();

        assertThat(expected).hasSizeGreaterThan(50);
        assertThat(IntStream.range(0, Math.min(expected.size(), actual.size()))
                        .filter(i -> !expected.get(i).equals(actual.get(i)))
                        .limit(10)
                        .mapToObj(i -> "\n5.4:  " + expected.get(i) + "\nhere: " + actual.get(i)))
                .isEmpty();
        assertThat(actual.size()).isEqualTo(expected.size());
    }

    private static byte[] runReference(Path script) throws Exception {
        Process process;
        try {
            ProcessBuilder builder = new ProcessBuilder(
                            "lua5.4", script.getFileName().toString())
                    .directory(script.getParent().toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().put("TZ", "UTC");
            process = builder.start();
        } catch (IOException e) {
            return abort("lua5.4, the reference interpreter, is not on the PATH");
        }
        byte[] output = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as("exit code of lua5.4").isZero();
        return output;
    }
}
