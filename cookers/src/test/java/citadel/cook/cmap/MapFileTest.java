package citadel.cook.cmap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.map.cmap.CmapWriter;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapFileTest {
    private static final Blockout YARD = new Blockout().floor(0, 0, 30, 20, 0).box(14, 0, 15, 15, 0, 3);
    private static final CookOptions Z_UP = new CookOptions(UpAxis.Z, null, List.of());
    private static final CookOptions FEET = new CookOptions(null, 3.28, List.of());

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource({"Unreal, Z, 100, false", "Unity, Y, 1, false", "Godot, Y, 1, true", "made by hand, Y, 100, false"})
    void anEnginesExportIsReadInItsOwnFrame(String engine, UpAxis up, double scale, boolean inward) throws Exception {
        GameMap map =
                cook(export(up, scale, inward).bytes(engine), CookOptions.NONE).map();
        assertThat(map.frame()).isEqualTo(new Frame(up, scale));
        assertThat(map.name()).isEqualTo(engine);
        assertThat(map.grid()).isNull();
        assertThat(map.ground().triangleCount()).isZero();
    }

    @Test
    void theNoteTellsOnlyOfWhatWasAssumed() throws Exception {
        byte[] file = export(UpAxis.Z, 100, false).bytes("");
        assertThat(cook(file, CookOptions.NONE).lines())
                .containsExactly("assumed Z up and centimetres from the geometry; if that is wrong, put up = \"y\" or"
                        + " units_per_meter = 1 in the map's .toml file");
        assertThat(cook(file, Z_UP).lines()).singleElement().asString().startsWith("assumed centimetres from");
        assertThat(cook(file, new CookOptions(UpAxis.Y, 2.0, List.of())))
                .satisfies(cooked -> assertThat(cooked.lines()).isEmpty())
                .satisfies(cooked -> assertThat(cooked.map().frame()).isEqualTo(new Frame(UpAxis.Y, 2)));
    }

    @Test
    void aStoredFrameIsKeptUnlessOverridden() throws Exception {
        GameMap stored = YARD.map("yard").withFrame(new Frame(UpAxis.Y, 7));
        byte[] file = CmapWriter.write(stored);
        assertThat(cook(file, new CookOptions(null, null, List.of("Walls")))).isEqualTo(new Cooked(stored, List.of()));
        assertThat(cook(file, Z_UP).map().frame()).isEqualTo(new Frame(UpAxis.Z, 7));
        assertThat(cook(file, FEET).map().frame()).isEqualTo(new Frame(UpAxis.Y, 3.28));
    }

    @ParameterizedTest
    @CsvSource({"8, 100", "32, 100", "100, 100", "1, 1", "0.32, 1", "3.2, 1"})
    void theTiledCookersPrismsAreA2dMap(float tile, double unitsPerMeter) throws Exception {
        RustExport walls = new RustExport()
                .polygon(tile, 0, 9 * tile, tile, 9 * tile, 0, 10 * tile)
                .box(5 * tile, 2 * tile, tile, tile, tile)
                .polygon(tile, 0, 0, 0, tile, tile, tile, tile, 0)
                .polygon(tile, 2 * tile, 0, 3 * tile, 0, 4 * tile, tile, 3 * tile, 2 * tile, 2 * tile, tile)
                .box(38 * tile, 3 * tile, 2 * tile, tile / 2, tile);
        GameMap map = cook(walls.bytes("walls"), CookOptions.NONE).map();
        assertThat(map.grid()).isEqualTo(new Grid(tile, tile, true));
        assertThat(map.frame()).isEqualTo(new Frame(UpAxis.Y, unitsPerMeter));
        assertThat(map.collision().triangleCount()).isEqualTo(8 + 12 + 12 + 16 + 12);
        assertThat(map.ground().bounds().min()).isEqualTo(Vec3.ZERO);
        assertThat(map.ground().bounds().max()).satisfies(far -> {
            assertThat(far.x()).isGreaterThan(55 * tile);
            assertThat(far.y()).isZero();
            assertThat(far.z()).isGreaterThan(25 * tile);
        });
    }

    @Test
    void narrowTilesShowInARowOfBoxesButOneThinWallDoesNot() throws Exception {
        RustExport walls = new RustExport().box(16, 32, 16, 32, 32);
        assertThat(cook(walls.bytes(""), CookOptions.NONE).map().grid()).isEqualTo(new Grid(32, 32, true));
        walls.box(32, 32, 16, 32, 32);
        assertThat(cook(walls.bytes(""), CookOptions.NONE).map().grid()).isEqualTo(new Grid(16, 32, true));
    }

    @Test
    void prismsThatTheTiledCookerCannotHaveWrittenAre3d() throws Exception {
        List<RustExport> others = List.of(
                new RustExport().box(0, 0, 32, 32, 32).box(64, 0, 32, 32, 48),
                new RustExport().box(0, 0, 32, 32, -1),
                new RustExport().box(0, 0, 32, 32, 32).triangle(0, 0, 1, 6),
                new RustExport().box(0, 0, 32, 32, 32).vertex(1, 32, 1),
                new RustExport());
        for (RustExport other : others) {
            assertThat(cook(other.bytes(""), CookOptions.NONE).map().grid()).isNull();
        }
    }

    @Test
    void optionsWinOverTheTiledPattern() throws Exception {
        byte[] file = new RustExport().box(0, 0, 32, 32, 32).bytes("");
        GameMap inFeet = cook(file, FEET).map();
        assertThat(inFeet.frame()).isEqualTo(new Frame(UpAxis.Y, 3.28));
        assertThat(inFeet.grid()).isNotNull();
        assertThat(cook(file, Z_UP).map().grid()).isNull();
        assertThatThrownBy(() -> cook(CmapWriter.write(inFeet), Z_UP)).hasMessageContaining("always Y up");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'type octile\r\nheight 2\r\nwidth 2\r\nmap\r\n..\r\n@@' | Moving AI",
                "'// Game: Quake\n// entity 0\n{\n\"classname\" \"worldspawn\"\n{\n( 0 0 0 )' | Quake",
                "'{\n\"wad\" \"base.wad\"\n' | Quake",
                "'{\"version\":3,\"sources\":[\"a.js\"]}' | not a CMAP file",
                "CMAP | truncated",
                "'' | empty"
            })
    void otherFilesWithTheExtensionAreNamed(String text, String cause) {
        assertThatThrownBy(() -> cook(text.getBytes(UTF_8), CookOptions.NONE)).hasMessageContaining(cause);
    }

    @Test
    void aFileAboveTheLimitIsRefusedUnread() throws Exception {
        Path file = folder.resolve("huge.map");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }
        assertThatThrownBy(() -> Cooker.cook(file, CookOptions.NONE)).hasMessageContaining("limit of 1024 MiB");
    }

    private static RustExport export(UpAxis up, double scale, boolean inward) {
        TriangleMesh mesh = YARD.mesh();
        RustExport export = new RustExport();
        for (int i = 0; i < mesh.vertexCount(); i++) {
            Vec3 v = mesh.vertex(i).times(scale);
            export.vertex(v.x(), up == UpAxis.Y ? v.y() : v.z(), up == UpAxis.Y ? v.z() : v.y());
        }
        int[] indices = mesh.indices();
        for (int i = 0; i < indices.length; i += 3) {
            export.triangle(0, indices[i], indices[i + (inward ? 2 : 1)], indices[i + (inward ? 1 : 2)]);
        }
        return export;
    }

    private Cooked cook(byte[] file, CookOptions options) throws Exception {
        return Cooker.cook(Files.write(folder.resolve("Keep.map"), file), options);
    }
}
