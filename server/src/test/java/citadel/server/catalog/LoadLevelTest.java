package citadel.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Corpus;
import citadel.map.MapException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadLevelTest {
    @TempDir
    Path folder;

    @Test
    void oneLevelIsBakedWithTheSettingsBesideIt() throws Exception {
        Path level = Files.copy(Corpus.projectRoot().resolve("maps/tower.obj"), folder.resolve("Keep.obj"));
        Files.writeString(folder.resolve("Keep.toml"), "agents.default.radius = 0.25");

        LoadedMap map = CatalogLoader.loadLevel(level);

        assertThat(map.name()).isEqualTo("Keep");
        assertThat(map.level().navigator()).isNotNull();
        assertThat(map.level().map().agentOrDefault().radius()).isEqualTo(0.25f);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("Keep.obj", "Keep.toml");
    }

    @Test
    void aBrokenLevelIsAnErrorAndNotSkipped() throws Exception {
        Path level = Files.writeString(folder.resolve("bad.obj"), "f 1 2 3\n");

        assertThatThrownBy(() -> CatalogLoader.loadLevel(level)).isInstanceOf(MapException.class);
    }
}
