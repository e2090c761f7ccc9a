package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooker;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.cook.tiled.MapReader.TiledMap;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other people's maps, against the figures that an independent decoder lists in the corpus's SOURCES.md. */
@Integration
class TiledCorpusTest {
    @TestFactory
    List<DynamicTest> everyMapDecodesAsListedAndCooksOrNamesItsMissingFile() throws Exception {
        Path root = Corpus.require("tmx");
        List<DynamicTest> tests = new ArrayList<>();
        Path folder = root;
        for (String line : Files.readAllLines(root.resolve("SOURCES.md"))) {
            String[] row = line.split("\\|", -1);
            if (line.startsWith("## ")) {
                folder = root.resolve(line.substring(3));
            } else if (row.length == 5 && row[1].contains(".")) {
                Path file = folder.resolve(row[1].strip());
                tests.add(DynamicTest.dynamicTest(row[1], () -> check(file, row[2].strip(), row[3].strip())));
            }
        }
        assertThat(tests).hasSizeGreaterThan(60);
        return tests;
    }

    private static void check(Path file, String features, String figures) throws Exception {
        if (file.endsWith("example-city.tmj")) {
            assertThatThrownBy(() -> read(file)).hasMessageMatching(".*\"(collectable|cone).tx\" is missing.*");
            return;
        }
        TiledMap map = read(file);
        if (!figures.isEmpty()) {
            assertThat(figures(map)).isEqualTo(figures);
        }
        if (features.contains("MISSING")) {
            assertThatThrownBy(() -> cook(file)).hasMessageContaining("typo.tsx\" is missing");
        } else if (leaves(map.layers()).anyMatch(TiledCorpusTest::hasArea)) {
            assertThat(Plan.capArea(cook(file).collision())).isPositive();
        } else {
            assertThatThrownBy(() -> cook(file))
                    .isInstanceOf(MapException.class)
                    .hasMessageContaining("no collision");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "example/isometric-infinite/isometric-infinite",
                "example/orthogonal-infinite/orthogonal-infinite",
                "test/unit/tiled/parser-spec/orthogonal-simple",
                "test/unit/tiled/parser-spec/orthogonal-complex"
            })
    void twinsGiveTheSameGeometry(String name) throws Exception {
        Path xmlFile = Corpus.require("tmx/excalibur/" + name + ".tmx");
        Path jsonFile = Corpus.require("tmx/excalibur/" + name + ".tmj");
        assertThat(figures(read(jsonFile))).isEqualTo(figures(read(xmlFile)));
        GameMap xml = cook(xmlFile);
        GameMap json = cook(jsonFile);
        // XML has six significant digits, and JSON fifteen.
        assertThat(json.collision().coordinates())
                .containsExactly(xml.collision().coordinates(), within(0.01f));
        assertThat(json.ground()).isEqualTo(xml.ground());
        assertThat(json.markers()).hasSameSizeAs(xml.markers());
    }

    private static TiledMap read(Path file) throws Exception {
        return MapReader.read(file);
    }

    /** With every layer of tiles or objects as collision. */
    private static GameMap cook(Path file) throws Exception {
        List<String> names = leaves(read(file).layers())
                .filter(layer -> !(layer.content() instanceof TiledLayer.Image))
                .map(TiledLayer::name)
                .toList();
        return Cooker.cook(file, new CookOptions(null, null, names)).map();
    }

    private static boolean hasArea(TiledLayer layer) {
        if (layer.content() instanceof TiledLayer.Objects group) {
            return group.objects().stream()
                    .anyMatch(object -> object.shape() instanceof MapObject.Outline
                            || (object.width() > 0 && object.shape() != MapObject.Plain.TEXT));
        }
        return gids(layer).anyMatch(gid -> gid != 0);
    }

    private static String figures(TiledMap map) {
        int[] gids = leaves(map.layers()).flatMapToInt(TiledCorpusTest::gids).toArray();
        ByteBuffer bytes = ByteBuffer.allocate(4 * gids.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(gids);
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return "%d / %08x".formatted(IntStream.of(gids).filter(gid -> gid != 0).count(), crc.getValue());
    }

    private static IntStream gids(TiledLayer layer) {
        return chunks(layer).stream()
                .flatMapToInt(chunk -> IntStream.range(0, chunk.gids().limit()).map(chunk.gids()::get));
    }

    private static List<TiledLayer.Chunk> chunks(TiledLayer layer) {
        return layer.content() instanceof TiledLayer.Cells cells ? cells.chunks() : List.of();
    }

    @ParameterizedTest
    @ValueSource(strings = {"arena", "brc202d", "den312d", "den520d", "maze-100-1", "room-100-10", "Aurora"})
    void aGridsWallsHaveTheAreaAndTheOutlineOfItsSolidCells(String name) throws Exception {
        Path file = Corpus.require("grids/" + name + ".tmx");
        TiledLayer.Chunk cells = chunks(MapReader.read(file).layers().get(0)).get(0);
        int solid = 0;
        int openSides = 0;
        for (int y = -1; y < cells.rows(); y++) {
            for (int x = -1; x < cells.columns(); x++) {
                int here = solid(cells, x, y);
                solid += here;
                openSides += (here ^ solid(cells, x + 1, y)) + (here ^ solid(cells, x, y + 1));
            }
        }
        TriangleMesh mesh = Cooker.cook(file, CookOptions.NONE).map().collision();
        assertThat(Plan.capArea(mesh)).isEqualTo(solid * 32.0 * 32);
        assertThat(Plan.wallArea(mesh)).isEqualTo(openSides * 32.0 * 32);
    }

    private static int solid(TiledLayer.Chunk cells, int x, int y) {
        boolean inside = x >= 0 && y >= 0 && x < cells.columns() && y < cells.rows();
        return inside && cells.gids().get(y * cells.columns() + x) != 0 ? 1 : 0;
    }

    private static Stream<TiledLayer> leaves(List<TiledLayer> layers) {
        return layers.stream()
                .flatMap(layer ->
                        layer.content() instanceof TiledLayer.Group group ? leaves(group.layers()) : Stream.of(layer));
    }
}
