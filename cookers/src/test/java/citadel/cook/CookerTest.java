package citadel.cook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.format.CookOptions;
import citadel.fixtures.Corpus;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.cmap.CmapWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CookerTest {
    private static final Path COURTYARD = Corpus.projectRoot().resolve("maps/courtyard.tmx");
    private static final Path TOWER = Corpus.projectRoot().resolve("maps/tower.obj");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"courtyard.tmx", "tower.obj"})
    void theSameInputGivesTheSameBytesFromAnyFolderAndWhenCookedAgain(String name) throws Exception {
        Path sample = COURTYARD.resolveSibling(name);
        byte[] cooked = bytes(sample);
        assertThat(bytes(Files.copy(sample, folder.resolve(name)))).isEqualTo(cooked);
        assertThat(bytes(Files.write(folder.resolve("renamed.map"), cooked))).isEqualTo(cooked);
    }

    @Test
    void theNameIsTheStemAndTheExtensionHasAnyCase() throws Exception {
        Path file = Files.copy(TOWER, folder.resolve("Old tower.v2.OBJ"));
        assertThat(Cooker.cook(file, CookOptions.NONE).map().name()).isEqualTo("Old tower.v2");
        assertThat(List.of("a.Map", "a.TMX", "a.obj"))
                .allMatch(name -> Formats.recognize(Path.of(name)).isPresent());
        assertThat(List.of("a.tsx", "a.toml", "map", ".map", "/"))
                .noneMatch(name -> Formats.recognize(Path.of(name)).isPresent());
    }

    @Test
    void theSampleLevelsAreAsTheirCommentsSay() throws MapException {
        GameMap courtyard = Cooker.cook(COURTYARD, CookOptions.NONE).map();
        assertThat(courtyard.grid()).isEqualTo(new Grid(32, 32));
        assertThat(Plan.capsOver(courtyard.collision(), 481, 275))
                .as("fountain")
                .isOne();
        assertThat(Plan.capsOver(courtyard.collision(), 752, 272))
                .as("corridor")
                .isZero();
        assertThat(Plan.capsOver(courtyard.collision(), 752 - 33, 273)).isOne();
        assertThat(Plan.capsOver(courtyard.collision(), 752 + 33, 273)).isOne();

        GameMap tower = Cooker.cook(TOWER, CookOptions.NONE).map();
        assertThat(tower.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(tower.surfaces().names()).containsExactly("Grass", "Stone", "Wood", "Crate");
    }

    @Test
    void optionsThatCannotApplyAreRefused() throws MapException {
        assertThat(Cooker.cook(COURTYARD, new CookOptions(UpAxis.Y, 32.0, List.of()))
                        .map()
                        .frame())
                .isEqualTo(new Frame(UpAxis.Y, 32));
        assertRefused(COURTYARD, new CookOptions(UpAxis.Z, null, List.of()), "always Y up");
        assertRefused(TOWER, new CookOptions(null, null, List.of("Walls")), "--layer are for LDtk, Tiled and Godot");
        assertRefused(TOWER, new CookOptions(null, 0.0, List.of()), "from 0.001 to 1000000");
        assertRefused(TOWER, new CookOptions(null, Double.NaN, List.of()), "units_per_meter is NaN");
    }

    @ParameterizedTest
    @ValueSource(strings = {"map", "tmx", "obj", "glb", "gltf", "png", "raw"})
    void whatCannotBeOpenedIsAPlainError(String extension) throws Exception {
        assertRefused(folder.resolve("gone." + extension), CookOptions.NONE, "no such file");
        assertRefused(Files.createFile(folder.resolve("empty." + extension)), CookOptions.NONE, "empty");
        String pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0".repeat(64) + "\nsize 9\n";
        assertRefused(Files.writeString(folder.resolve("lfs." + extension), pointer), CookOptions.NONE, "git lfs pull");
        assertRefused(Files.createDirectory(folder.resolve("folder." + extension)), CookOptions.NONE, "a folder");
        assertRefused(folder.resolve("a." + extension + ".bak"), CookOptions.NONE, "Tiled (.tmx, .tmj, .json, .xml)");
    }

    private static byte[] bytes(Path file) throws MapException {
        return CmapWriter.write(Cooker.cook(file, CookOptions.NONE).map());
    }

    private static void assertRefused(Path file, CookOptions options, String cause) {
        assertThatThrownBy(() -> Cooker.cook(file, options))
                .isInstanceOf(MapException.class)
                .hasMessageContaining(cause);
    }
}
