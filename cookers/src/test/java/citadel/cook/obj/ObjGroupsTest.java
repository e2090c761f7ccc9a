package citadel.cook.obj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.Selection;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjGroupsTest {
    /** Triangles at the heights 0 to 3, each with the same relative face line. */
    private static final String LEVEL = face(0) + "o House\ng Old wall\nusemtl Brick\n" + face(1) + "g roof\n" + face(2)
            + "o Tree\nusemtl Bark\n" + face(3);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({", , 0123", "house, , 12", "wall, , 1", "Old wall, , 1", "House, r*, 1", ", roof, 013", ", T???, 012"})
    void patternsChooseObjectsAndGroups(String include, String exclude, String heights) throws Exception {
        TriangleMesh mesh = cook(include, exclude).collision();
        assertThat(IntStream.range(0, mesh.triangleCount())
                        .mapToObj(i -> String.valueOf((int) mesh.corner(i, 2).y()))
                        .collect(Collectors.joining()))
                .isEqualTo(heights);
        assertThat(mesh.vertexCount()).isEqualTo(3 * heights.length());
    }

    @Test
    void onlyTheChosenFacesGiveSurfaces() throws Exception {
        assertThat(cook("Tree", null).surfaces().names()).containsExactly("Bark");
    }

    @Test
    void aPatternMustMatchAndMustLeaveSomething() {
        assertThatThrownBy(() -> cook(null, "Bush")).hasMessageContainingAll("\"Bush\" matches no object", "\"Tree\"");
        assertThatThrownBy(() -> cook("Tree", "Tree")).hasMessageContaining("none of the 4 faces");
    }

    private static String face(int height) {
        return "v 0 H 0\nv 0 H 9\nv 9 H 0\nf -3 -2 -1\n".replace("H", String.valueOf(height));
    }

    private GameMap cook(String include, String exclude) throws Exception {
        Selection selection = new Selection(
                include == null ? List.of() : List.of(include), exclude == null ? List.of() : List.of(exclude));
        Path file = Files.writeString(folder.resolve("level.obj"), LEVEL);
        return Cooker.cook(file, new CookOptions(null, null, List.of(), selection, HeightmapOptions.NONE))
                .map();
    }
}
