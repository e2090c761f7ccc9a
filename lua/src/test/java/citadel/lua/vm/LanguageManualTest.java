package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's examples, in which an arrow comment gives what its line prints. */
class LanguageManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("```lua\n(.*?)```", Pattern.DOTALL);
    private static final Pattern EXPECTED = Pattern.compile("--> (.*)");

    static Stream<String> examples() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("citadel.root"), "docs/reference/lua-language.md"));
        return EXAMPLE.matcher(manual).results().map(example -> example.group(1));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void printsWhatTheManualSays(String example, @TempDir Path directory) {
        String printed = new Sandbox(directory, "citadel = {json = json} " + example)
                .start()
                .printed();

        assertThat(printed.replace('\t', ' ').lines())
                .isNotEmpty()
                .containsExactlyElementsOf(EXPECTED.matcher(example)
                        .results()
                        .map(line -> line.group(1))
                        .toList());
    }
}
