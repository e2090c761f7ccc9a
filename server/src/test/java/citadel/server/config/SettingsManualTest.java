package citadel.server.config;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.format.CookOptions;
import citadel.fixtures.Corpus;
import citadel.map.UpAxis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds docs/reference/settings.md and the sample file to the code. */
class SettingsManualTest {
    private static final List<Key<Boolean>> REFUSED = Keys.SCRIPT_MODES;

    @Test
    void listsEveryKeyWithItsDefaultAndRule() throws IOException {
        assertThat(Stream.concat(table("## Keys", 3).stream(), table("limits.md", "## Keys", 3).stream()))
                .containsExactlyInAnyOrderElementsOf(Keys.ALL.stream()
                        .filter(key -> !REFUSED.contains(key))
                        .map(key -> List.of(
                                key.name(), toml(key.fallback()), key.rule().expected()))
                        .toList());
    }

    @Test
    void listsTheKeysThatStopStartUp() throws IOException {
        assertThat(table("### Keys that stop start-up", 2)).containsExactlyElementsOf(namesAndRules(REFUSED));
    }

    @Test
    void listsTheKeysOfOneMap() throws IOException {
        assertThat(table("### Settings for one map", 2)).containsExactlyElementsOf(namesAndRules(MapSettings.KEYS));
    }

    @Test
    void listsTheIgnoredKeys() throws IOException {
        assertThat(table("### Keys that are ignored", 2).stream()
                        .flatMap(row -> Arrays.stream(row.get(1).split(", "))
                                .map(key -> row.get(0).equals("the top level") ? key : row.get(0) + "." + key)))
                .containsExactlyElementsOf(Keys.IGNORED);
    }

    @Test
    void listsTheFlagsAndVariables() throws IOException {
        assertThat(table("## Flags and environment variables", 3))
                .containsExactlyElementsOf(Arrays.stream(Shortcut.values())
                        .map(each -> List.of(
                                Objects.requireNonNullElse(each.flag, ""),
                                Objects.requireNonNullElse(each.variable, ""),
                                each.key))
                        .toList());
    }

    @Test
    void itsExamplesWork(@TempDir Path folder) throws Exception {
        Path beside = Files.writeString(folder.resolve("Arena.toml"), example("### Settings for one map"));

        assertThat(Settings.parse(example("# Settings")).runtime().tickHz()).isEqualTo(30);
        assertThat(MapSettings.read(beside).cookOptions())
                .isEqualTo(new CookOptions(UpAxis.Z, 100.0, List.of("Walls")));
    }

    @Test
    void theSampleFileSpellsOutTheDefaults() throws ConfigException {
        assertThat(SettingsLoader.load(Corpus.projectRoot().resolve("config/citadel.toml"), Map.of(), Map.of()))
                .isEqualTo(Settings.defaults());
    }

    private static List<List<String>> namesAndRules(List<? extends Key<?>> keys) {
        return keys.stream()
                .map(key -> List.of(key.name(), key.rule().expected()))
                .toList();
    }

    private static String toml(Object value) {
        return value instanceof String ? "\"" + value + "\"" : Objects.toString(value, "unset");
    }

    private static Stream<String> linesFrom(String page, String heading) throws IOException {
        return Files.readAllLines(Corpus.page(page)).stream().dropWhile(line -> !line.equals(heading));
    }

    private static List<List<String>> table(String heading, int columns) throws IOException {
        return table("settings.md", heading, columns);
    }

    private static List<List<String>> table(String page, String heading, int columns) throws IOException {
        return linesFrom(page, heading)
                .dropWhile(line -> !line.startsWith("|---"))
                .skip(1)
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> Arrays.stream(line.replace("`", "").split("\\|"))
                        .skip(1)
                        .limit(columns)
                        .map(String::strip)
                        .toList())
                .toList();
    }

    private static String example(String heading) throws IOException {
        return String.join(
                "\n",
                linesFrom("settings.md", heading)
                        .dropWhile(line -> !line.equals("```toml"))
                        .skip(1)
                        .takeWhile(line -> !line.equals("```"))
                        .toList());
    }
}
