package citadel.cook.blocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.cook.solid.Closed;
import citadel.fixtures.VoxFile;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VoxTest {
    /** The example of the format's description, whose rows are (0 1 0), (0 0 -1) and (-1 0 0). */
    private static final String EXAMPLE_ROTATION = String.valueOf(1 | (2 << 2) | (1 << 5) | (1 << 6));

    /** Rows (0 -1 0), (1 0 0) and (0 0 1): a quarter turn about Z. */
    private static final String QUARTER_TURN = "17";

    @TempDir
    Path folder;

    @Test
    void aFileWithNoSceneIsItsFirstModelAtTheOriginWithZUp() throws Exception {
        Cooked cooked = cook(new VoxFile()
                .chunk("PACK", 2)
                .model(256, 3, 200, (x, y, z) -> 1)
                .model(9, 9, 9, (x, y, z) -> 2));
        assertThat(cooked.map().frame()).isEqualTo(new Frame(UpAxis.Z, 10));
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(12);
        assertThat(cooked.map().collision().bounds()).isEqualTo(bounds(0, 0, 0, 256, 3, 200));
        assertThat(cooked.lines().get(0)).contains("only its first frame");
        for (int triangle = 0; triangle < 12; triangle++) {
            TriangleMesh mesh = cooked.map().collision();
            double heights = mesh.corner(triangle, 0).z()
                    + mesh.corner(triangle, 1).z()
                    + mesh.corner(triangle, 2).z();
            assertThat(cooked.map().surfaces().nameOf(triangle))
                    .isEqualTo(heights == 0 ? "color_ffffff:underside" : "color_ffffff");
        }
    }

    @Test
    void aModelIsPlacedByItsMiddleRoundedDown() throws Exception {
        // About its middle, the box reaches from (-2, -1, 0) to (2, 2, 1).
        assertThat(placedBox(Map.of("_t", "10 20 -30"))).isEqualTo(bounds(8, 19, -30, 12, 22, -29));
        assertThat(placedBox(Map.of("_r", EXAMPLE_ROTATION))).isEqualTo(bounds(-1, -1, -2, 2, 0, 2));
        assertThat(placedBox(Map.of("_r", QUARTER_TURN, "_t", "10 0 0"))).isEqualTo(bounds(8, -2, 0, 11, 2, 1));
    }

    @Test
    void aGroupTurnsThePlacesOfItsChildrenWhichMayShareAModel() throws Exception {
        TriangleMesh mesh = cook(new VoxFile()
                        .model(1, 1, 1, (x, y, z) -> 1)
                        .transform(0, 1, Map.of("_r", QUARTER_TURN, "_t", "100 0 0"))
                        .group(1, 2, 3)
                        .transform(2, 4, Map.of("_t", "10 0 0"))
                        .transform(3, 4, Map.of("_t", "11 0 0"))
                        .shape(4, 0))
                .map()
                .collision();
        assertThat(mesh.bounds()).isEqualTo(bounds(99, 10, 0, 100, 12, 1));
        assertThat(mesh.triangleCount()).isEqualTo(12);
    }

    @Test
    void everyRotationAndMirrorPutsEachVoxelWhereItsMatrixSays() throws Exception {
        int[] colours = new Random(3).ints(3 * 4 * 2, 0, 3).toArray();
        VoxFile.Voxels voxels = (x, y, z) -> colours[x + 3 * (y + 4 * z)];
        int rotations = 0;
        for (int bits = 0; bits < 128; bits++) {
            int first = bits % 4;
            int second = bits / 4 % 4;
            if (first == 3 || second == 3 || first == second) {
                continue;
            }
            rotations++;
            TriangleMesh mesh = cook(new VoxFile()
                            .model(3, 4, 2, voxels)
                            .transform(0, 1, Map.of("_r", "" + bits))
                            .shape(1, 0))
                    .map()
                    .collision();
            BlockMeshTest.assertMeetsCornerToCorner(mesh);
            assertThat(Closed.volume(mesh))
                    .isCloseTo(
                            (double) Arrays.stream(colours).filter(c -> c > 0).count(), within(1e-6));
            for (int i = 0; i < colours.length; i++) {
                int[] at = {i % 3, i / 3 % 4, i / 12};
                double[] local = {at[0] - 0.5, at[1] - 1.5, at[2] - 0.5};
                Vec3 middle = new Vec3(
                        local[first] * ((bits & 16) == 0 ? 1 : -1),
                        local[second] * ((bits & 32) == 0 ? 1 : -1),
                        local[3 - first - second] * ((bits & 64) == 0 ? 1 : -1));
                assertThat(Closed.winding(mesh, middle)).isCloseTo(Math.min(1, colours[i]), within(1e-6));
            }
        }
        assertThat(rotations).isEqualTo(48);
    }

    @Test
    void hiddenObjectsGroupsAndLayersAreLeftOutAndNamed() throws Exception {
        Cooked cooked = cook(new VoxFile()
                .model(1, 1, 1, (x, y, z) -> 1)
                .transform(0, 1, Map.of())
                .group(1, 2, 3, 4)
                .chunk("nTRN", 2, Map.of("_hidden", "0"), 9, -1, 0, 1, Map.of())
                .chunk("nTRN", 3, Map.of("_name", "sketch", "_hidden", "1"), 5, -1, 0, 1, Map.of("_t", "5 0 0"))
                .chunk("nTRN", 4, Map.of("_name", "roof"), 9, -1, 7, 1, Map.of("_t", "0 0 5"))
                .group(5, 2)
                .shape(9, 0)
                .chunk("LAYR", 0, Map.of("_hidden", "0"), -1)
                .chunk("LAYR", 7, Map.of("_hidden", "1"), -1)
                .chunk("MATL", 1, Map.of("_type", "_glass")));
        assertThat(cooked.map().collision().bounds()).isEqualTo(bounds(0, 0, 0, 1, 1, 1));
        assertThat(cooked.lines().get(0)).contains("hidden", "\"sketch\", \"roof\"");
    }

    @Test
    void coloursAreSurfacesAndALaterObjectPaintsOverAnEarlier() throws Exception {
        byte[] palette = Arrays.copyOf(new byte[] {0x12, 0x34, 0x56, -1, -1, 0, 0x0a, -1}, 1024);
        GameMap map = cook(new VoxFile()
                        .model(2, 1, 1, (x, y, z) -> x == 0 ? 1 : 255)
                        .model(1, 1, 1, (x, y, z) -> 2)
                        .group(0, 1, 2)
                        .shape(1, 0)
                        .shape(2, 1)
                        .chunk("RGBA", (Object) palette))
                .map();
        assertThat(map.surfaces().names())
                .filteredOn(name -> !map.rules().unwalkable().contains(name))
                .containsExactlyInAnyOrder("color_123456", "color_ff000a");
    }

    /** Entries of the table in the format's description. */
    @ParameterizedTest
    @CsvSource({
        "2, ffffcc",
        "7, ffccff",
        "37, ccffff",
        "215, 000033",
        "216, ee0000",
        "227, 00dd00",
        "245, 000011",
        "255, 111111"
    })
    void aFileWithNoPaletteHasTheDefaultOne(int index, String rgb) throws Exception {
        assertThat(cook(new VoxFile().model(1, 1, 1, (x, y, z) -> index))
                        .map()
                        .surfaces()
                        .names())
                .contains("color_" + rgb);
    }

    @Test
    void aGivenScaleReplacesTheAssumedOne() throws Exception {
        Path file = Files.write(folder.resolve("a.VOX"), cube().bytes());
        Cooked cooked = Cooker.cook(file, new CookOptions(null, 2.0, List.of()));
        assertThat(cooked.map().frame()).isEqualTo(new Frame(UpAxis.Z, 2));
        assertThat(cooked.lines()).isEmpty();
    }

    @Test
    void damagedFilesAreRefusedWithThePlace() {
        assertRefused(cube().transform(0, 0, Map.of()), "chunk \"nTRN\" at byte 64: the node holds itself");
        assertRefused(cube().transform(0, 5, Map.of()), "names node 5, which the file lacks");
        assertRefused(cube().shape(0, 1), "names model 1, which the file lacks");
        assertRefused(cube().shape(0, 0).shape(0, 0), "a second node with the id 0");
        assertRefused(cube().shape(1, 0), "no root");
        assertRefused(cube().transform(0, 1, Map.of("_r", "5")), "the rotation \"5\"");
        assertRefused(cube().transform(0, 1, Map.of("_t", "1 2")), "not three whole numbers");
        assertRefused(
                cube().transform(0, 1, Map.of("_t", "0 999999999 0")).shape(1, 0), "10000 voxels from the origin");
        assertRefused(new VoxFile().chunk("XYZI", 0), "no SIZE chunk");
        assertRefused(new VoxFile().chunk("SIZE", 1, 1, 1).chunk("XYZI", -1), "too short for the 4294967295 entries");
        assertRefused(new VoxFile().model(1, 1, 1, (x, y, z) -> 0), "nothing is solid");
        VoxFile doubling = cube().shape(40, 0);
        for (int id = 0; id < 40; id++) {
            doubling.group(id, id + 1, id + 1);
        }
        assertRefused(doubling, "limit of 500000 nodes");
    }

    @Test
    void aFileThatIsCutShortAnywhereIsRefused() throws Exception {
        byte[] whole = cube().transform(0, 1, Map.of("_t", "1 2 3")).shape(1, 0).bytes();
        for (int length = 1; length < whole.length; length++) {
            Path file = Files.write(folder.resolve("a.vox"), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> Cooker.cook(file, CookOptions.NONE)).isInstanceOf(MapException.class);
        }
    }

    private Bounds placedBox(Map<String, String> frame) throws Exception {
        return cook(new VoxFile()
                        .model(4, 3, 1, (x, y, z) -> 1)
                        .transform(0, 1, frame)
                        .shape(1, 0))
                .map()
                .collision()
                .bounds();
    }

    private static VoxFile cube() {
        return new VoxFile().model(1, 1, 1, (x, y, z) -> 1);
    }

    private static Bounds bounds(int x0, int y0, int z0, int x1, int y1, int z1) {
        return new Bounds(new Vec3(x0, y0, z0), new Vec3(x1, y1, z1));
    }

    private void assertRefused(VoxFile file, String message) {
        assertThatThrownBy(() -> cook(file)).isInstanceOf(MapException.class).hasMessageContaining(message);
    }

    private Cooked cook(VoxFile file) throws Exception {
        return Cooker.cook(Files.write(folder.resolve("a.vox"), file.bytes()), CookOptions.NONE);
    }
}
