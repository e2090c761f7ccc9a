package citadel.cook;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.map.Frame;
import citadel.map.GameMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/maps.md. */
class MapsManualTest {
    @TempDir
    Path folder;

    @Test
    void theObjExampleIsAFloorOfGrass() throws Exception {
        GameMap map = cook("a.obj", example("obj"));
        assertThat(map.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(map.collision().triangleCount()).isEqualTo(2);
        assertThat(map.surfaces().nameOf(1)).isEqualTo("Grass");
    }

    @Test
    void theNoteIsTheSampleTowers() throws Exception {
        Cooked tower = Cooker.cook(Corpus.projectRoot().resolve("maps/tower.obj"), CookOptions.NONE);
        assertThat(tower.notes()).containsExactly(example("text").strip());
    }

    private GameMap cook(String name, String text) throws Exception {
        return Cooker.cook(Files.writeString(folder.resolve(name), text), CookOptions.NONE)
                .map();
    }

    private static String example(String language) throws IOException {
        String page = Files.readString(Corpus.projectRoot().resolve("docs/maps.md"));
        Matcher block =
                Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL).matcher(page);
        assertThat(block.find()).isTrue();
        return block.group(1);
    }
}
