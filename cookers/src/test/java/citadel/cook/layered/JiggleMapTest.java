package citadel.cook.layered;

import static citadel.cook.layered.PorymapTest.layers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Links;
import citadel.cook.format.CookOptions;
import citadel.cook.format.GameFamily;
import citadel.cook.format.LayeredOptions;
import citadel.fixtures.Pages;
import citadel.map.GameMap;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Traits;
import citadel.map.Vec3;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JiggleMapTest {
    private static final String LINKED = """
            {"data": {"linked": {"type": "map", "id": "%s"},
                      "entities": [{"id": "cat", "type": "object", "x": 9, "y": -1, "z": 3, "data": {"boundary": {"x": 2}}}]},
             "meta": {"format": {"type": "map"}, "id": "night"}}
            """;

    @TempDir
    Path root;

    @Test
    void theManualsExample() throws Exception {
        write("anything.JSON", shore());
        GameMap map = cook(write("ferry.json", "\uFEFF" + ferry())).map();
        Layers layers = layers(map);
        assertThat(map.name()).isEqualTo("ferry");
        assertThat(IntStream.range(0, 6).filter(cell -> (layers.traits(cell) & Traits.WATER) != 0))
                .containsExactly(1, 4);
        assertThat(IntStream.range(0, 6).filter(layers::isBlocked)).containsExactly(layers.cell(2, 1));
        assertThat(IntStream.range(0, 6).map(layers::height)).containsExactly(3, 1, 3, 3, 1, 0);
        assertThat(map.markers())
                .extracting(Marker::name, Marker::type, Marker::position, Marker::properties)
                .containsExactly(
                        tuple("door", "warp", new Vec3(40, 3, 8), Map.of("target_map", "inn", "target_warp", "front")),
                        tuple(
                                "quay",
                                "connection",
                                new Vec3(8, 0, 24),
                                Map.of("map", "quay", "direction", "left", "offset", 0.0)));
    }

    @Test
    void aLinkedMapBorrowsCellsAndBlocksetsButNotEntities() throws Exception {
        write("game/blocksets/0/blockset.json", shore());
        write("game/maps/day/map.json", ferry());
        GameMap map = cook(write("game/maps/night/map.json", LINKED.formatted("ferry")))
                .map();
        assertThat(map.name()).isEqualTo("night");
        assertThat(layers(map).behavior(1)).isEqualTo(21);
        assertThat(layers(map).entities()).containsExactly(new Layers.Entity(9, -1, 3, 0));
        assertThat(map.markers()).extracting(Marker::properties).containsExactly(Map.of("boundary_x", 2.0));
    }

    @ParameterizedTest
    @CsvSource({"night, circle", "gone, no readable file has that id"})
    void aLinkMustLeadToCells(String id, String message) throws Exception {
        Path file = write("night.json", LINKED.formatted(id));
        assertThatThrownBy(() -> cook(file)).hasMessageContainingAll("data.linked", message);
    }

    @Test
    void aConnectionFacesAnOpenCellAndEveryFileThatIsUsedIsReported() throws Exception {
        write("game/blocksets/0/blockset.json", shore());
        write("game/blocksets/half-saved.json", "{");
        write("game/maps/quay/map.json", ferry().replace("\"quay", "\"sea").replace("\"ferry", "\"quay"));
        Path file = write("game/maps/ferry/map.json", ferry());
        // The quay's south-east cell is blocked.
        assertThat(cook(file).map().markers().get(1).position()).isEqualTo(new Vec3(8, 0, 8));
        assertThat(Links.of(root.resolve("game"), () -> cook(file)))
                .contains(
                        "blocksets",
                        "blocksets/0/blockset.json",
                        "blocksets/half-saved.json",
                        "maps/quay/map.json",
                        "project.json");
    }

    @Test
    void blocksetsAreNeverLostInSilence() throws Exception {
        Path file = write("a/b/c/ferry.json", ferry());
        assertThat(cook(file).lines()).singleElement().asString().contains("no blocksets", "no ledges");

        write("a/b/c/town.json", shore().replace("shore", "town"));
        assertThatThrownBy(() -> cook(file)).hasMessageContainingAll("\"shore\"", "--primary-tileset");
        assertThat(layers(PorymapTest.cook(file, new LayeredOptions(null, "town.json", null))
                                .map())
                        .behavior(1))
                .isEqualTo(21);

        write("a/b/c/one.json", shore());
        write("a/b/c/two.json", shore());
        assertThatThrownBy(() -> cook(file)).hasMessageContainingAll("one.json", "two.json");
    }

    @Test
    void theFamilyDecidesWhereTheSecondaryBlocksetStarts() throws Exception {
        write("project.json", "{\"meta\": {\"format\": {\"type\": \"project\"}, \"id\": \"game\"}}");
        write("art/shore.json", shore());
        write("art/town.json", shore().replace("shore", "town").replace("21", "56"));
        String map = ferry().replace("[0, 1, 0,  0, 1, 0]", "[513, 641, 0, 0, 0, 0]");
        Path file = write("levels/ferry.json", map);
        assertThat(IntStream.range(0, 2).map(layers(cook(file).map())::behavior))
                .containsExactly(56, 0);

        Layers stated = layers(PorymapTest.cook(file, new LayeredOptions(GameFamily.FRLG, null, null))
                .map());
        assertThat(IntStream.range(0, 2).map(stated::behavior)).containsExactly(0, 56);
        write("levels/ferry.json", map.replace("\"id\": \"ferry\"", "\"description\": \"From BPRE\""));
        assertThat(layers(cook(file).map())).isEqualTo(stated);

        write("levels/ferry.json", map);
        write("art/shore.json", shore().replace("{\"behavior\": 0}, ", "{\"behavior\": 0}, ".repeat(639)));
        assertThat(layers(cook(file).map()).behavior(1)).isEqualTo(56);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"height\": 2 | \"height\": 3 | data.map.data.block has 6 values, but the width and height make 9 cells",
                "3, 1, 0] | 3, 1, 16] | data.map.data.height[5] is 16",
                "\"left\" | \"west\" | data.connections[0].direction is the text \"west\"",
                "\"x\": 2, | '' | data.entities[0].x is missing",
                "\"map\", \"version | \"blockset\", \"version | meta.format.type is the text \"blockset\""
            })
    void anErrorGivesItsPlace(String good, String bad, String message) throws Exception {
        Path file = write("ferry.json", ferry().replace(good, bad));
        assertThatThrownBy(() -> cook(file)).isInstanceOf(MapException.class).hasMessageContaining(message);
    }

    private static String ferry() throws IOException {
        return Pages.examples("jigglemap", "json").get(0);
    }

    private static String shore() throws IOException {
        return Pages.examples("jigglemap", "json").get(1);
    }

    private static Cooked cook(Path file) throws MapException {
        return Cooker.cook(file, CookOptions.NONE);
    }

    private Path write(String path, String content) throws IOException {
        return Pages.write(root.resolve(path), content);
    }
}
