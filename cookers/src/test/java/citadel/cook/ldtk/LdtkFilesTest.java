package citadel.cook.ldtk;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Formats;
import citadel.cook.Plan;
import citadel.cook.io.LevelFiles;
import citadel.map.GameMap;
import citadel.map.Vec3;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class LdtkFilesTest extends LdtkFolder {
    private static final String CAVE = level("Cave", 64, -16, values("Collisions", "1,2,0,0"));
    private static final String LINK =
            level("Cave", 64, -16).replace("[]", "null, 'externalRelPath': 'world/Cave.ldtkl'");

    @Test
    void everyWayToSaveAProjectGivesTheSameMap() throws Exception {
        String whole = project("Free", CAVE);
        GameMap map = cook(whole, NONE).map();
        assertThat(map.name()).isEqualTo("world");
        assertThat(cook("\uFEFF" + whole.replace("\n", "\r\n"), NONE).map()).isEqualTo(map);
        Path json = write("world.JSON", whole);
        assertThat(Formats.recognize(json)).containsInstanceOf(LdtkFormat.class);
        assertThat(Cooker.cook(json, NONE).map()).isEqualTo(map);
        write("world/Cave.ldtkl", CAVE);
        assertThat(cook(project("Free", LINK), NONE).map()).isEqualTo(map);
        assertThat(cook(project("Free", LINK.replace("world/Cave", "World/cave")), NONE)
                        .map())
                .isEqualTo(map);
    }

    @Test
    void aMissingLevelFileIsRefusedAndWatchedUnlessItIsLeftOut() throws Exception {
        String project = project("Free", level("A", 0, 0, WALL), LINK);
        List<Path> links = new ArrayList<>();
        LevelFiles.reportingLinks(
                links::add,
                () -> refusal(project, NONE).hasMessageContaining("\"world/Cave.ldtkl\": there is no such file"));
        assertThat(links).contains(folder.resolve("world/Cave.ldtkl"));
        assertThat(row(project, choose(List.of(), List.of("Cave")))).isEqualTo("#...");
    }

    @Test
    void aLevelFileThatDisagreesWithItsProjectGetsAWarning() throws Exception {
        write("world/Cave.ldtkl", level("Cave", 0, 0, WALL));
        Cooked cooked = cook(project("Free", LINK), NONE);
        assertThat(Plan.box(cooked.map())).containsExactly(64, -16, 80, 0);
        assertThat(cooked.warnings()).singleElement().asString().contains("differ in worldX");
    }

    @Test
    void aLevelFileCooksAloneWithTheNamesOfItsProject() throws Exception {
        Path file = write("world/Cave.ldtkl", CAVE);
        assertThat(Plan.box(Cooker.cook(file, passable("2")).map())).containsExactly(64, -16, 80, 0);
        assertThat(Formats.recognize(file)).isPresent();
        write("world.ldtk", project("Free", LINK));
        assertThat(Formats.recognize(file)).isEmpty();
        GameMap map = Cooker.cook(file, passable("dirt")).map();
        assertThat(map.name()).isEqualTo("Cave");
        assertThat(Plan.box(map)).containsExactly(80, -16, 96, 0);
    }

    @Test
    void version05CountsValuesFromZeroAndKeepsSizesInDefinitions() throws Exception {
        String old = """
                {'jsonVersion': '0.5.2',
                 'defs': {'layers': [{'identifier': 'Collisions', 'intGridValues': [{'identifier': 'wall'}, {'identifier': 'ladder'}]}],
                   'entities': [{'identifier': 'Hero', 'width': 10, 'height': 20, 'pivotX': 0.5, 'pivotY': 1}]},
                 'levels': [{'identifier': 'A', 'pxWid': 64, 'pxHei': 16, 'layerInstances': [%s, %s]}]}""".formatted(
                        layer("Collisions", "IntGrid", "'intGrid': [{'coordId': 3, 'v': 0}, {'coordId': 1, 'v': 1}]"),
                        with(entities("Things", "{'__identifier': 'Hero', 'px': [8, 16]}"), "'pxOffsetX': 2"));
        GameMap map = cook(old, passable("ladder")).map();
        assertThat(row(map)).isEqualTo("...#");
        assertThat(map.markers().get(0).position()).isEqualTo(new Vec3(10, 0, 6));
        refusal(old.replace("0.5.2", "0.3.1"), NONE).hasMessageContaining("older than LDtk 0.5");
        refusal(old.replace("'coordId': 3", "'coordId': 4"), NONE).hasMessageContaining("from 0 to 3");
    }

    @Test
    void badInputIsRefusedWithItsPlace() {
        refusal(oneLevel(values("Collisions", "1,0,0")), NONE)
                .hasMessageContainingAll("level \"A\", layer \"Collisions\"", "3 values, but the layer has 4 cells");
        refusal(oneLevel(values("Collisions", "1,0,-1,0")), NONE).hasMessageContaining("intGridCsv[2]");
        refusal(oneLevel(layer("Collisions", "IntGrid", "'seed': 1")), NONE)
                .hasMessageContaining("intGridCsv is missing");
        refusal(oneLevel(layer("Collisions", "Polygons", "'seed': 1")), NONE).hasMessageContaining("\"Polygons\"");
        refusal(project("Free", level("A", 0, 0).replace("[]", "null")), NONE).hasMessageContaining("layerInstances");
        refusal("{'layers': []}", NONE).hasMessageContaining("no LDtk levels");
    }

    @Test
    void limitsAreEnforced() {
        refusal(project("Free", Collections.nCopies(10_001, "{}").toArray(String[]::new)), NONE)
                .hasMessageContaining("limit of 10000 levels");
        refusal(oneLevel(values("x".repeat(1001), "1,0,0,0")), NONE).hasMessageContaining("1000 characters");
        refusal(project("Free", level("A", 16_777_216, 0, WALL)), NONE).hasMessageContaining("16777216 pixels");
        refusal(oneLevel(WALL).replace("[5]", "[5" + ",5".repeat(100) + "]"), NONE)
                .hasMessageContaining("100 tags");
    }
}
