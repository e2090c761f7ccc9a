package citadel.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In every orientation, the default agent walks a corridor one cell wide, and one solid cell closes it. */
class TiledCorridorTest {
    @TempDir
    Path folder;

    /** The corridor is column 1, and the last four numbers are the centres of its ends, in pixels. */
    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "'orthogonal', 32, 16, 48, 8, 48, 72",
                "'isometric', 64, 32, 192, 32, 64, 96",
                "'isometric', 32, 32, 96, 32, 32, 96",
                "'oblique' skewx='64', 32, 32, 80, 16, 336, 144",
                "'staggered' staggeraxis='y', 64, 32, 96, 16, 96, 80",
                "'hexagonal' hexsidelength='6' staggeraxis='y', 14, 12, 21, 6, 21, 42",
                "'hexagonal' hexsidelength='6' staggeraxis='x', 12, 14, 15, 14, 15, 70",
                "'hexagonal' hexsidelength='8' staggeraxis='x', 64, 64, 68, 64, 68, 320"
            })
    void aCorridorIsOpenUntilItIsPlugged(String orientation, int width, int height, int x0, int y0, int x1, int y1)
            throws Exception {
        // The scale makes every coordinate inexact, which would show cracks between cells.
        float scale = 0.013f;
        for (int plug = 0; plug < 2; plug++) {
            Path file =
                    Files.writeString(folder.resolve("a.tmx"), """
                    <map orientation=%s width='3' height='5' tilewidth='%d' tileheight='%d'>
                     <properties><property name='citadel_units_per_pixel' value='%s'/></properties>
                     <tileset firstgid='1' tilewidth='%2$d' tileheight='%3$d'/>
                     <layer name='collision'><data encoding='csv'>1,0,1, 1,0,1, 1,%5$d,1, 1,0,1, 1,0,1</data></layer>
                    </map>""".formatted(orientation, width, height, scale, plug));
            GameMap map = Cooker.cook(file, CookOptions.NONE).map();
            Level level = Level.of(map, Baker.bake(map, BakeProgress.NONE));
            assertThat(Objects.requireNonNull(level.navigator())
                            .isReachable(new Vec3(x0 * scale, 0, y0 * scale), new Vec3(x1 * scale, 0, y1 * scale)))
                    .isEqualTo(plug == 0);
        }
    }
}
