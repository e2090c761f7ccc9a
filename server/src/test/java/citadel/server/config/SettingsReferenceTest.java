package citadel.server.config;

import static citadel.fixtures.ReferencePage.table;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.settings.SettingsSource;
import citadel.fixtures.Corpus;
import citadel.fixtures.ReferencePage;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Generates the tables of keys in the settings and limits pages. */
public class SettingsReferenceTest {
    private static final List<String> TABLES = List.of(
            "server",
            "http",
            "logging",
            "runtime",
            "storage",
            "transport",
            "transport.auth",
            "transport.transform_sync",
            "cluster");

    @Test
    void theSettingsPageListsEveryKey() throws IOException {
        StringBuilder keys = new StringBuilder();
        for (String table : TABLES) {
            keys.append("### `[" + table + "]`\n\n")
                    .append(keyTable(keys(name -> table.equals(tableOf(name)))))
                    .append('\n');
        }

        new ReferencePage("docs/reference/settings.md")
                .with("keys", keys.toString().strip() + "\n")
                .with(
                        "flags",
                        table(
                                "Flag | Variable | Sets",
                                Stream.of(Shortcut.values())
                                        .map(each -> List.of(code(each.flag), code(each.variable), code(each.key)))))
                .with(
                        "modes",
                        table(
                                "Key | Must be | Because",
                                ForeignKeys.SCRIPT_MODES.stream()
                                        .map(mode -> List.of(code(mode.key()), toml(mode.value()), mode.reason()))))
                .with("ignored", bullets(ForeignKeys.IGNORED))
                .with("guards", bullets(MisplacedAccessKeys.GUARDS))
                .check();
    }

    @Test
    void theLimitsPageListsEveryLimit() throws IOException {
        new ReferencePage("docs/reference/limits.md")
                .with("keys", keyTable(keys(name -> name.startsWith("limits."))))
                .check();
    }

    @Test
    void everyKeyHasHelpAndIsOnOneOfThePages() {
        assertThat(keys(name -> true)).allSatisfy(key -> {
            assertThat(key.help()).as(key.name()).endsWith(".");
            assertThat(key.name().startsWith("limits.") || tableOf(key.name()) != null)
                    .as(key.name())
                    .isTrue();
        });
    }

    @Test
    void flagsAndGuardsNameDeclaredKeys() {
        assertThat(keys(name -> true).map(SettingsSource.Key::name))
                .containsAll(MisplacedAccessKeys.GUARDS)
                .containsAll(ForeignKeys.RENAMED.values())
                .containsAll(Stream.of(Shortcut.values()).map(each -> each.key).toList());
    }

    @Test
    void theExampleWorks() throws Exception {
        String toml = new ReferencePage("docs/reference/settings.md").example("toml");

        assertThat(Settings.parse(toml).engine().tickHz()).isEqualTo(30);
    }

    @Test
    void theSampleFileSpellsOutTheDefaults() throws ConfigException {
        assertThat(SettingsLoader.load(Corpus.projectRoot().resolve("config/citadel.toml"), Map.of(), Map.of()))
                .isEqualTo(Settings.defaults());
    }

    /** A Markdown table with a row for each key. */
    public static String keyTable(Stream<SettingsSource.Key<?>> keys) {
        return table(
                "Key | Default | Must be | Meaning",
                keys.map(key -> List.of(
                        code(key.name()),
                        toml(key.fallback()),
                        // What the user types is set as code.
                        key.rule()
                                .expected()
                                .replaceAll(
                                        "\\[\".*]|\\[x, y, z]|\"[^\"]+\"|\\S*[^\\s,][:=][^\\s,]+|\\b(true|false)\\b",
                                        "`$0`"),
                        key.help())));
    }

    private static Stream<SettingsSource.Key<?>> keys(Predicate<String> wanted) {
        TomlFile file = TomlFile.empty();
        Settings.read(file);
        List<String> foreign = ForeignKeys.SCRIPT_MODES.stream()
                .map(ForeignKeys.ScriptMode::key)
                .toList();
        return file.declared().stream()
                .filter(key -> wanted.test(key.name()) && !foreign.contains(key.name()))
                .sorted(Comparator.comparing(SettingsSource.Key::name));
    }

    private static String tableOf(String key) {
        return TABLES.stream()
                .filter(table -> key.startsWith(table + "."))
                .reduce((outer, inner) -> inner)
                .orElse(null);
    }

    private static String bullets(List<String> names) {
        return names.stream().map(name -> "- " + code(name) + "\n").collect(Collectors.joining());
    }

    private static String toml(Object value) {
        return value == null ? "unset" : code(value instanceof String ? "\"" + value + "\"" : value.toString());
    }

    private static String code(String text) {
        return text == null ? "" : "`" + text + "`";
    }
}
