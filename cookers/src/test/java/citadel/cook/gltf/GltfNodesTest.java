package citadel.cook.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.Selection;
import citadel.fixtures.Corpus;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.map.cmap.CmapReader;
import citadel.map.cmap.CmapWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GltfNodesTest {
    private static final String HOUSE = "{'name':'House','children':[1,2,3]}," + node("Wall", 1) + ","
            + node("Roof (old)", 2) + ",{'name':'Door'}," + node("Tree", 3);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Cube-col",
                "Wall-colonly.001",
                "Wall_COL",
                "a-convcol",
                "a-convcolonly2",
                "UCX_Cube_01",
                "UBX_a",
                "Wall$col_top"
            })
    void aMarkedNodeIsTheOnlySolidOne(String name) throws Exception {
        assertThat(solid(cook(node("Cube", 1) + "," + node(name, 2), Selection.ALL)))
                .containsExactly(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Wall-color",
                "Protocol",
                "col",
                "My_UCX_Cube",
                "Wall-col-top",
                "Navmesh",
                "Wall-occ",
                "Parked_vehicle",
                "Water-wheel"
            })
    void otherNamesMarkNothing(String name) throws Exception {
        Cooked cooked = cook(node("Cube", 1) + "," + node(name, 2), Selection.ALL);
        assertThat(solid(cooked)).containsExactly(1, 2);
        assertThat(cooked.lines()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Guide-noimp, false", "Guide_NOIMP.001, false", "Guide$noimp-col, false", "Screen-occonly, false",
        "Crate-rigid, false", "Car-vehicle, false", "Paths-navmesh, true", "Paths_navmesh2, true"
    })
    void someOfGodotsHintsLeaveAMeshOut(String name, boolean keepsChild) throws Exception {
        String nodes = "{'name':'" + name + "','mesh':0,'children':[1]}," + node("Child", 1) + "," + node("Floor", 2);
        Cooked cooked = cook(nodes, Selection.ALL);
        assertThat(solid(cooked)).isEqualTo(keepsChild ? List.of(1, 2) : List.of(2));
        assertThat(cooked.lines()).singleElement().asString().contains("left out", name);
        assertThat(solid(cook(nodes, include("*")))).containsExactly(0, 1, 2);
    }

    @Test
    void nothingBelowNoimpCountsUnlessThePropertySaysSo() throws Exception {
        Cooked cooked = cook(
                "{'name':'Drafts-noimp','children':[1,2]},{'name':'Start'}," + node("Old-col", 1) + ","
                        + node("Floor", 2),
                Selection.ALL);
        assertThat(solid(cooked)).containsExactly(2);
        assertThat(cooked.map().markers()).isEmpty();
        assertThat(solid(cook("{'name':'Crate-rigid','mesh':0,'extras':{'citadel_collision':true}}", Selection.ALL)))
                .containsExactly(0);
    }

    @Test
    void thePropertyMatchesInAnyLetterCase() throws Exception {
        String nodes = node("Out", 1) + ",{'mesh':0,'extras':{'Citadel_Collision':true}},"
                + "{'name':'Spawn','extras':{'CITADEL_COLLISION':false,'team':'red'}}";
        Cooked cooked = cook(nodes, Selection.ALL);
        assertThat(solid(cooked)).containsExactly(0);
        assertThat(cooked.map().markers().get(0).properties()).containsOnlyKeys("team");
    }

    @Test
    void thePropertyIsInheritedAndFalseAloneMarksNothing() throws Exception {
        String off = "{'mesh':0,'extras':{'citadel_collision':false}}";
        String group = "{'children':[1,2],'extras':{'citadel_collision':1}},";
        assertThat(solid(cook(group + node("In", 1) + "," + off + "," + node("Out", 2), Selection.ALL)))
                .containsExactly(1);
        assertThat(solid(cook(off + "," + node("Out", 2), Selection.ALL))).containsExactly(2);
        assertThatThrownBy(() -> cook("{'mesh':0,'extras':{'citadel_collision':'maybe'}}", Selection.ALL))
                .hasMessageContaining("neither true nor false");
    }

    @Test
    void theManualsNoteIsLoggedAndItsRemedyWorks() throws Exception {
        String nodes = node("Floor-col", 1) + "," + node("Statue", 2) + "," + node("UCX_Statue", 3);
        assertThat(Files.readString(Corpus.page("gltf.md")))
                .contains("```text\n" + cook(nodes, Selection.ALL).lines().get(0) + "\n```");
        assertThat(solid(cook(nodes, include("*")))).containsExactly(1, 2, 3);
    }

    @Test
    void patternsChooseNodesWithTheirDescendants() throws Exception {
        assertThat(solid(cook(HOUSE, include("house")))).containsExactly(1, 2);
        assertThat(solid(cook(HOUSE, new Selection(List.of("H?use", "*r*e"), List.of("* (old)")))))
                .containsExactly(1, 3);
        assertThat(cook(HOUSE, include("Tree")).map().markers())
                .extracting(Marker::name)
                .containsExactly("Door");
        Cooked garden = cook(HOUSE, new Selection(List.of(), List.of("House")));
        assertThat(solid(garden)).containsExactly(3);
        assertThat(garden.map().markers()).isEmpty();
    }

    @Test
    void aPatternMustMatchAndMustLeaveSomething() {
        assertThatThrownBy(() -> cook(HOUSE, include("Wal")))
                .hasMessageContainingAll("pattern \"Wal\" matches no node", "\"House\", \"Wall\", \"Roof (old)\"");
        assertThatThrownBy(() -> cook(HOUSE, new Selection(List.of(), List.of("*"))))
                .hasMessageContaining("no mesh is left");
    }

    @Test
    void emptyNodesBecomeMarkersThatSurviveCooking() throws Exception {
        GameMap map = cook(
                        "{'name':'Group','translation':[1,2,3],'scale':[-2,2,2],'children':[1]},"
                                + "{'name':'Start','translation':[1,0,0],'extras':{'type':'spawn','team':2,'open':true,"
                                + "'tags':['a']}},{'name':'Camera','camera':0},{'mesh':0},"
                                + "{'name':'Turned','rotation':[0,0.6,0,0.8],'scale':[1,2,3]}",
                        Selection.ALL)
                .map();
        assertThat(map.markers()).extracting(Marker::name).containsExactly("Start", "Turned");
        Marker start = map.markers().get(0);
        assertThat(start.position()).isEqualTo(new Vec3(-1, 2, 3));
        assertThat(start.isSpawn()).isTrue();
        assertThat(start.rotation().w()).isEqualTo(1);
        assertThat(start.properties()).isEqualTo(Map.of("type", "spawn", "team", 2.0, "open", true, "tags", "[\"a\"]"));
        assertThat(map.markers().get(1).rotation().y()).isCloseTo(0.6f, within(1e-6f));
        assertThat(start.size()).isEqualTo(Vec3.ZERO);
        assertThat(map.markers().get(1).size()).isEqualTo(new Vec3(2, 4, 6));
        assertThat(CmapReader.read(CmapWriter.write(map)).markers()).isEqualTo(map.markers());
    }

    /** A triangle that is known by its height. */
    private static String node(String name, int height) {
        return "{'name':'" + name + "','mesh':0,'translation':[0," + height + ",0]}";
    }

    private static List<Integer> solid(Cooked cooked) {
        TriangleMesh mesh = cooked.map().collision();
        return IntStream.range(0, mesh.triangleCount())
                .mapToObj(i -> (int) mesh.corner(i, 0).y())
                .toList();
    }

    private static Selection include(String pattern) {
        return new Selection(List.of(pattern), List.of());
    }

    private Cooked cook(String nodes, Selection selection) throws Exception {
        Path file = Files.writeString(folder.resolve("level.gltf"), GltfText.file("'nodes':[" + nodes + "]"));
        return Cooker.cook(file, new CookOptions(null, null, List.of(), selection, HeightmapOptions.NONE));
    }
}
