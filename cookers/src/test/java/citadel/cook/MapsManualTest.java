package citadel.cook;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.format.CookOptions;
import citadel.fixtures.Corpus;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/guide/maps.md and docs/formats/godot.md. */
class MapsManualTest {
    @TempDir
    Path folder;

    @Test
    void theObjExampleIsAFloorOfGrass() throws Exception {
        GameMap map = cook("a.obj", example("obj", "obj"));
        assertThat(map.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(map.collision().triangleCount()).isEqualTo(2);
        assertThat(map.surfaces().nameOf(1)).isEqualTo("Grass");
    }

    @Test
    void theNoteIsTheSampleTowers() throws Exception {
        Cooked tower = Cooker.cook(Corpus.projectRoot().resolve("maps/tower.obj"), CookOptions.NONE);
        assertThat(tower.lines()).containsExactly(example("common", "text").strip());
    }

    @Test
    void theGodotExampleIsAFloorOfStoneWithASpawn() throws Exception {
        Cooked yard =
                Cooker.cook(Files.writeString(folder.resolve("yard.tscn"), example("godot", "tscn")), CookOptions.NONE);
        assertThat(yard.map().collision().bounds()).isEqualTo(new Bounds(new Vec3(0, -1, 0), new Vec3(10, 0, 10)));
        assertThat(yard.map().surfaces().names()).containsExactly("Stone");
        assertThat(yard.map().markers())
                .containsExactly(new Marker(
                        "RedBase", "spawn", new Vec3(2, 0, 3), Marker.Rotation.NONE, Vec3.ZERO, Map.of("team", "red")));
        assertThat(yard.lines()).containsExactly(example("godot", "text").strip());
    }

    private GameMap cook(String name, String text) throws Exception {
        return Cooker.cook(Files.writeString(folder.resolve(name), text), CookOptions.NONE)
                .map();
    }

    private static String example(String name, String language) throws IOException {
        String page = Files.readString(Corpus.page(name + ".md"));
        Matcher block =
                Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL).matcher(page);
        assertThat(block.find()).isTrue();
        return block.group(1);
    }
}
