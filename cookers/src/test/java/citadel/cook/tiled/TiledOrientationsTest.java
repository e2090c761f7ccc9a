package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Plan;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Vec3;
import org.junit.jupiter.api.Test;

/** Worked examples of maps that are slanted or infinite. */
class TiledOrientationsTest extends TiledFolder {
    private static final String WIDE = "width='4' height='4' tilewidth='64' tileheight='32' orientation=";
    private static final String ISOMETRIC = WIDE + "'isometric'";
    private static final String INFINITE = "width='4' height='4' tilewidth='16' tileheight='16' infinite='1'";

    @Test
    void anIsometricObjectCountsBothAxesInTileHeights() throws Exception {
        GameMap map = cookAs(ISOMETRIC, objects("collision", "<object x='96' y='32' width='32' height='32'/>"));
        assertThat(map.collision().bounds())
                .isEqualTo(cookAs(ISOMETRIC, TILES + layer("collision", "0,".repeat(7) + "1" + ",0".repeat(8)))
                        .bounds());
        assertThat(Plan.box(map)).containsExactly(160, 64, 224, 96);
        assertThat(map.ground().bounds()).isEqualTo(new Bounds(Vec3.ZERO, new Vec3(256, 0, 128)));
        assertThat(map.ground().coordinates()).containsExactly(128, 0, 0, 0, 0, 64, 128, 0, 128, 256, 0, 64);
    }

    @Test
    void anIsometricTileObjectStandsOnItsBottomCentreAndTurnsOnTheScreen() throws Exception {
        String layer = "<objectgroup name='collision' offsetx='3'><object gid='1' x='96' y='32'/></objectgroup>";
        assertThat(Plan.box(cookAs(ISOMETRIC, TILES + layer))).containsExactly(187, 48, 203, 64);
        assertThat(Plan.box(cookAs(ISOMETRIC, TILES + layer.replace("gid", "rotation='90' gid"))))
                .containsExactly(195, 56, 211, 72);
    }

    @Test
    void theShapesOfAnIsometricTileAreInItsPixels() throws Exception {
        String tiles = tileset(shaped("<object><polygon points='32,0 64,16 32,32 0,16'/></object>"))
                .replace("tilewidth='16' tileheight='16'", "tilewidth='64' tileheight='32'");
        for (String layer : new String[] {"Decor", "collision"}) {
            GameMap map = cookAs(ISOMETRIC, tiles + oneTile(layer, 1));
            assertThat(Plan.box(map)).containsExactly(64, 80, 128, 112);
            assertThat(Plan.capArea(map.collision())).isEqualTo(1024);
        }
    }

    @Test
    void anObliqueMapSlantsCellsAndShapesButNotImages() throws Exception {
        String oblique = WIDE + "'oblique' skewx='16' skewy='-8'";
        double[] cell = {176, 72, 256, 112};
        GameMap map = cookAs(oblique, TILES + oneTile("collision", 1));
        assertThat(Plan.box(map)).isEqualTo(cell);
        assertThat(Plan.capArea(map.collision())).isEqualTo(64 * 32 + 16 * 8);
        assertThat(map.ground().bounds()).isEqualTo(new Bounds(new Vec3(0, 0, -32), new Vec3(320, 0, 128)));
        assertThat(Plan.box(cookAs(oblique, objects("collision", "<object x='128' y='96' width='64' height='32'/>"))))
                .isEqualTo(cell);
        assertThat(Plan.box(cookAs(oblique, tileset(shaped("<object width='4' height='8'/>")) + oneTile("a", 1))))
                .containsExactly(192, 96, 196, 104);
    }

    @Test
    void hexagonsOfAnOddSizeAreRoundedDownToFitTogether() throws Exception {
        String odd = "width='4' height='4' tilewidth='15' tileheight='13' orientation='hexagonal' hexsidelength='6'";
        assertThat(Plan.box(cookAs(odd, TILES + oneTile("collision", 1)))).containsExactly(35, 27, 49, 39);
    }

    @Test
    void cellsThatDoNotFitTogetherAreRefused() {
        assertThatThrownBy(() -> cookAs(WIDE + "'oblique' skewx='64' skewy='32'", SPECK))
                .hasMessageContaining("flattens the map");
        assertThatThrownBy(() -> cookAs(WIDE + "'hexagonal' hexsidelength='40'", SPECK))
                .hasMessageContaining("do not fit together");
    }

    @Test
    void chunksMergeAcrossTheirBordersAndTheGroundHoldsWhatIsPainted() throws Exception {
        GameMap map = cookAs(INFINITE, TILES + chunks(chunk(-2, -2, "0,0,0,1") + chunk(0, -2, "0,0,1,0")));
        assertThat(Plan.box(map)).containsExactly(-16, -16, 16, 0);
        assertThat(map.collision().triangleCount()).isEqualTo(12);
        assertThat(map.ground().bounds()).isEqualTo(new Bounds(new Vec3(-16, 0, -16), new Vec3(16, 0, 0)));
    }

    @Test
    void farChunksCostNothingForTheGapAndTheGroundReachesTheMarkers() throws Exception {
        String far = chunks(chunk(-500_000, -500_000, "1,0,0,0") + chunk(500_000, 0, "1,0,0,0"));
        GameMap map = cookAs(INFINITE, TILES + far + objects("a", "<object y='100'><point/></object>"));
        assertThat(map.collision().triangleCount()).isEqualTo(24);
        assertThat(map.ground().bounds())
                .isEqualTo(new Bounds(new Vec3(-8_000_000, 0, -8_000_000), new Vec3(8_000_016, 0, 112)));
    }

    @Test
    void anInfiniteMapWithNoTilesHasItsStatedSize() throws Exception {
        assertThat(cookAs(INFINITE, chunks("") + SPECK).ground().bounds())
                .isEqualTo(new Bounds(Vec3.ZERO, new Vec3(64, 0, 64)));
    }

    private static String chunks(String chunks) {
        return "<layer name='collision' width='4' height='4'><data encoding='csv'>\n" + chunks + "</data></layer>";
    }

    private static String chunk(int column, int row, String csv) {
        return "<chunk x='" + column + "' y='" + row + "' width='2' height='2'>" + csv + "</chunk>";
    }

    private GameMap cookAs(String attributes, String content) throws Exception {
        return cookFile("<map " + attributes + ">" + content + "</map>").map();
    }
}
