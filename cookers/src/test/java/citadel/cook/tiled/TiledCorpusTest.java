package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.CookOptions;
import citadel.cook.Cooker;
import citadel.cook.Plan;
import citadel.cook.tiled.model.Layer;
import citadel.cook.tiled.read.TmxReader;
import citadel.fixtures.Corpus;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other people's maps, against the figures that an independent decoder lists in the corpus's SOURCES.md. */
class TiledCorpusTest {
    /** Each has a tile with an elliptical collision shape that sticks out of it. */
    private static final List<String> ROUND_SHAPES = List.of("example-city.tmx", "orthogonal-complex.tmx");

    @TestFactory
    List<DynamicTest> everyMapDecodesAsListedAndCooksOrSaysWhyNot() throws Exception {
        Path root = Corpus.require("tmx");
        List<DynamicTest> tests = new ArrayList<>();
        Path folder = root;
        for (String line : Files.readAllLines(root.resolve("SOURCES.md"))) {
            String[] row = line.split("\\|", -1);
            if (line.startsWith("## ")) {
                folder = root.resolve(line.substring(3));
            } else if (row.length == 5 && row[1].strip().endsWith(".tmx")) {
                Path file = folder.resolve(row[1].strip());
                tests.add(DynamicTest.dynamicTest(row[1], () -> check(file, row[2].strip(), row[3].strip())));
            }
        }
        assertThat(tests).hasSizeGreaterThan(50);
        return tests;
    }

    private static void check(Path file, String features, String figures) throws Exception {
        if (!features.startsWith("orthogonal") || features.contains("infinite")) {
            assertThatThrownBy(() -> Cooker.cook(file, CookOptions.NONE))
                    .isInstanceOf(MapException.class)
                    .hasMessageContaining(features.startsWith("orthogonal") ? "infinite" : features.split(",", -1)[0]);
            return;
        }
        List<Layer> layers = leaves(TmxReader.read(file).layers()).toList();
        List<String> filled = new ArrayList<>();
        CRC32 crc = new CRC32();
        int cells = 0;
        for (Layer layer : layers) {
            if (layer.content() instanceof Layer.Cells tiles) {
                ByteBuffer bytes = ByteBuffer.allocate(4 * tiles.gids().limit()).order(ByteOrder.LITTLE_ENDIAN);
                int before = cells;
                for (int i = 0; i < tiles.gids().limit(); i++) {
                    bytes.putInt(tiles.gids().get(i));
                    cells += tiles.gids().get(i) == 0 ? 0 : 1;
                }
                crc.update(bytes.array());
                if (cells > before) {
                    filled.add(layer.name());
                }
            }
        }
        assertThat("%d / %08x".formatted(cells, crc.getValue())).isEqualTo(figures);

        CookOptions options = new CookOptions(null, null, filled);
        if (features.contains("MISSING")) {
            assertThatThrownBy(() -> Cooker.cook(file, options)).hasMessageContaining("typo.tsx\" is missing");
        } else if (ROUND_SHAPES.contains(file.getFileName().toString())) {
            assertThatThrownBy(() -> Cooker.cook(file, options)).hasMessageMatching("layer .* object .* an ellipse .*");
        } else if (filled.isEmpty()) {
            assertThatThrownBy(() -> Cooker.cook(file, options)).hasMessageContaining("no collision");
        } else {
            assertThat(Plan.capArea(Cooker.cook(file, options).map().collision()))
                    .isPositive();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"arena", "brc202d", "den312d", "den520d", "maze-100-1", "room-100-10", "Aurora"})
    void aGridsWallsHaveTheAreaAndTheOutlineOfItsSolidCells(String name) throws Exception {
        Path file = Corpus.require("grids/" + name + ".tmx");
        Layer.Cells cells = (Layer.Cells) TmxReader.read(file).layers().get(0).content();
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

    private static int solid(Layer.Cells cells, int x, int y) {
        boolean inside = x >= 0 && y >= 0 && x < cells.columns() && y < cells.rows();
        return inside && cells.gids().get(y * cells.columns() + x) != 0 ? 1 : 0;
    }

    private static Stream<Layer> leaves(List<Layer> layers) {
        return layers.stream()
                .flatMap(layer ->
                        layer.content() instanceof Layer.Group group ? leaves(group.layers()) : Stream.of(layer));
    }
}
