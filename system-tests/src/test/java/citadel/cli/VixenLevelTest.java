package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.map.Marker;
import citadel.server.catalog.CatalogLoader;
import citadel.spatial.Level;
import citadel.spatial.nav.PathResult;
import citadel.system.Scripts;
import citadel.testing.LuaExamples;
import citadel.testing.RecordedLog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example of docs/formats/vixen.md, and walks Vixen's own sample. */
class VixenLevelTest {
    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    @TempDir
    Path maps;

    @TempDir
    Path scratch;

    @Test
    void aGuardTakesTheDoorwayAndAPathAvoidsTheMud() throws Exception {
        String page = Files.readString(Corpus.page("vixen.md"));
        Files.writeString(maps.resolve("Yard.vxscene"), block(page, "yaml"));
        Files.writeString(maps.resolve("Mud.vxmat.meta"), block(page, "text"));
        Files.writeString(maps.resolve("Yard.toml"), block(page, "toml"));
        String script = block(page, "lua");

        assertThat(Scripts.printed(scratch, script, CatalogLoader.load(maps, scratch), "Yard", 200))
                .isEqualTo(LuaExamples.expectedOutput(script));
    }

    @Integration
    @Test
    void arenasFourSpawnPointsReachOneAnother() {
        CommandRunner.run("cook", Corpus.require("editors/vixen/Arena.vxscene"), "-o", maps.resolve("Arena.map"))
                .succeeded();
        Level level = Objects.requireNonNull(CatalogLoader.load(maps, scratch).find("Arena"))
                .level();
        List<Marker> spawns = level.map().markers();
        assertThat(spawns).hasSize(4).allMatch(Marker::isSpawn);
        for (Marker from : spawns) {
            for (Marker to : spawns) {
                PathResult path =
                        Objects.requireNonNull(level.navigator()).findPath(from.position(), to.position(), false);
                assertThat(path).isInstanceOf(PathResult.Route.class);
            }
        }
    }

    @Test
    void aLostShapeIsLoggedAsAWarningAndAChoiceIsNot() throws Exception {
        Files.writeString(maps.resolve("a.vxscene"), """
                roots:
                  - parameters: {kind: Box, size: 4 1 4}
                  - parameters: {kind: Cube, size: 4 3 1}
                  - {name: Start, shape: Capsule, position: 0 1 0, components: [!SpawnPoint {}]}
                """);
        CatalogLoader.load(maps, scratch);
        assertThat(log.warnings()).singleElement().asString().contains("line 3", "Cube", "DoorFrame");
        assertThat(log.text()).contains("shows a spawn point");
    }

    private static String block(String page, String language) {
        int start = page.indexOf("```" + language + "\n") + language.length() + 4;
        return page.substring(start, page.indexOf("```", start));
    }
}
