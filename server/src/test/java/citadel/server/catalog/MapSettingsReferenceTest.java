package citadel.server.catalog;

import static citadel.server.config.SettingsReferenceTest.keyTable;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.format.CookOptions;
import citadel.fixtures.ReferencePage;
import citadel.map.UpAxis;
import citadel.server.config.TomlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generates the tables of keys in the page on a map's settings. */
class MapSettingsReferenceTest {
    private static final String PAGE = "docs/reference/map-settings.md";

    @Test
    void listsEveryKey() throws IOException {
        TomlFile map = TomlFile.empty();
        var unused = new MapSettings(map, null);
        TomlFile link = TomlFile.empty();
        LinkSettings.read(link);

        new ReferencePage(PAGE)
                .with("keys", keyTable(map.declared().stream()).replace("`agents.default.", "`agents.NAME."))
                .with("link", keyTable(link.declared().stream()))
                .check();
    }

    @Test
    void theExampleWorks(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("Arena.toml"), new ReferencePage(PAGE).example("toml"));

        assertThat(MapSettings.read(file).cookOptions()).isEqualTo(new CookOptions(UpAxis.Z, 100.0, List.of("Walls")));
    }
}
