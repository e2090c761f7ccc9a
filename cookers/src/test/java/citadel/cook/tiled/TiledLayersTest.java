package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Plan;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is solid, and where layers and plain objects put it. */
class TiledLayersTest extends TiledFolder {
    private static final String BOX = "<object id='7' x='20' y='20' width='8' height='4'/>";

    @ParameterizedTest
    @CsvSource({"float, 1, 100", "int, 3, 100", "float, 0.2, 100", "float, 0.0625, 1"})
    void theScaleSetsLengthsAndTheUnit(String type, double s, double unitsPerMeter) throws Exception {
        String value = type.equals("int") ? "3" : String.valueOf(s);
        GameMap map = cookFile(MAP.replace("tilewidth='16'", "tilewidth='10'")
                        + "<properties><property name='citadel_units_per_pixel' type='" + type + "' value='" + value
                        + "'/></properties>" + objects("collision", BOX) + "</map>")
                .map();
        assertThat(map.frame()).isEqualTo(new Frame(UpAxis.Y, unitsPerMeter));
        assertThat(map.grid()).isEqualTo(new Grid((float) (10 * s), (float) (16 * s)));
        assertThat(Plan.box(map)).containsExactly(new double[] {20 * s, 20 * s, 28 * s, 24 * s}, within(1e-5));
        assertThat(map.bounds().min().y()).isZero();
        assertThat(map.bounds().max().y()).isCloseTo(16 * s, within(1e-5));
        assertThat(map.ground().bounds())
                .isEqualTo(new Bounds(Vec3.ZERO, new Vec3((float) (40 * s), 0, (float) (64 * s))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "NaN", "1,5", "1e30"})
    void aBadScaleIsRefused(String value) {
        refusal("<properties><property name='citadel_units_per_pixel' value='" + value + "'/></properties>" + SPECK)
                .hasMessageContaining("citadel_units_per_pixel is \"" + value + "\"");
    }

    @Test
    void everyWayOfMarkingATileLayerMakesItsTilesSolid() throws Exception {
        double[] cell = {32, 48, 48, 64};
        String walls = oneTile("Walls", 1);
        assertThat(box(TILES + oneTile("Collision", 1))).isEqualTo(cell);
        assertThat(box(TILES + oneTile("COLLISIONS ", 1))).isEqualTo(cell);
        assertThat(box(TILES + oneTile("Decor", 2))).isEqualTo(cell);
        assertThat(box(tileset(SOLID) + walls)).isEqualTo(cell);
        assertThat(box(TILES + walls, "walls")).isEqualTo(cell);
        assertThat(box(TILES + walls.replace("<data", SOLID + "<data"))).isEqualTo(cell);
        assertThat(box(TILES
                        + walls.replace("<data", SOLID.replace("type='bool' value='true'", "value='True'") + "<data")))
                .isEqualTo(cell);
        assertThat(box(TILES + "<group name='collision'><group name='a'>" + walls + "</group></group>"))
                .isEqualTo(cell);
        assertThat(box(TILES + "<group name='a'>" + walls + SOLID + "</group>")).isEqualTo(cell);
        assertThat(box(TILES + "<group name='a'>" + walls + "</group>" + objects("Walls", BOX), "a/Walls"))
                .isEqualTo(cell);
    }

    @Test
    void anObjectMayBeMarkedOnItsOwn() throws Exception {
        assertThat(box(objects("Things", BOX + "<object width='5' height='5'>" + SOLID + "</object>")))
                .containsExactly(0, 0, 5, 5);
    }

    @Test
    void hiddenLayersAndObjectsCollide() throws Exception {
        assertThat(box("<objectgroup name='collision' visible='0'>" + BOX.replace("/>", " visible='0'/>")
                        + "</objectgroup>"))
                .containsExactly(20, 20, 28, 24);
    }

    @Test
    void offsetsOfGroupsAndLayersAddUp() throws Exception {
        String group = "<group name='g' offsetx='10' offsety='5'>";
        String offset = " offsetx='3' offsety='3' name=";
        assertThat(box(group + objects("collision", BOX).replace(" name=", offset) + "</group>"))
                .containsExactly(33, 28, 41, 32);
        assertThat(box(TILES + group + oneTile("a", 2).replace(" name=", offset) + "</group>"))
                .containsExactly(45, 56, 61, 72);
    }

    @Test
    void neighbouringSolidTilesAreOneBoxAcrossLayersFlipsAndFullShapes() throws Exception {
        String tiles = tileset(shaped("<object width='16' height='16'/>") + "<tile id='1'>" + SOLID + "</tile>");
        String layers = layer("a", "2,2,0,0, 2,0,0,0, 1,3758096386,0,0, 0,0,0,0")
                + layer("collision", "0,3,3,0, 0,3,3,0, 0,0,3,0, 0,0,0,0");
        TriangleMesh mesh = cook(tiles + "<group name='g' offsetx='0.1' offsety='-16.1'>" + layers + "</group>")
                .collision();
        assertThat(mesh.triangleCount()).isEqualTo(12);
        assertThat(Plan.volume(mesh)).isCloseTo(48 * 48 * 16, within(0.1));
    }

    @Test
    void aRectangleTurnsClockwiseAboutItsCorner() throws Exception {
        String object = "<object x='100' y='100' width='32' height='16' rotation='90'/>";
        assertThat(box(objects("collision", object))).containsExactly(84, 100, 100, 132);
        assertThat(box(objects("collision", object.replace("'90'", "'30'"))))
                .containsExactly(new double[] {92, 100, 127.713, 129.856}, within(1e-3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0,0 32,0 32,16 16,16 16,32 0,32", "0,32 16,32 16,16 32,16 32,0 0,0 0,0 0,32"})
    void aConcavePolygonKeepsItsNotch(String points) throws Exception {
        TriangleMesh mesh = cook(objects(
                        "collision", "<object x='100' y='100'><polygon points='" + points + "'/></object>"))
                .collision();
        assertThat(Plan.volume(mesh)).isCloseTo(768 * 16, within(1e-6));
        assertThat(Plan.capsOver(mesh, 122, 123)).isZero();
        assertThat(Plan.capsOver(mesh, 105, 123)).isOne();
    }

    @Test
    void anUnknownShapeIsRefusedAsCollisionButNotAsDecoration() throws Exception {
        String object = "<object id='7' name='pond' width='8' height='8'><blob/></object>";
        refusal("<group name='g'>" + objects("collision", BOX + object) + "</group>")
                .hasMessageStartingWith("layer \"g/collision\": object 7 \"pond\": ")
                .hasMessageContaining("unknown shape \"blob\"");
        refusal(tileset(shaped(object)) + oneTile("Trees", 1))
                .hasMessageStartingWith("layer \"Trees\": cell 2, 3: tile 0 of tileset \"set\": object 7")
                .hasMessageContaining("unknown shape \"blob\"");
        assertThat(box(tileset(shaped(object)) + oneTile("Trees", 2) + objects("Decor", object) + SPECK))
                .containsExactly(0, 0, 1, 1);
    }

    @Test
    void pointsAndTextsInACollisionLayerAreNoted() throws Exception {
        String marks = "<object id='3'><point/></object><object id='4' width='9' height='9'><text>hi</text></object>";
        Cooked cooked = cookFile(MAP + objects("collision", BOX + marks) + "</map>");
        assertThat(Plan.box(cooked.map())).containsExactly(20, 20, 28, 24);
        assertThat(cooked.lines()).singleElement().asString().contains("object 3", "blocks nothing", "1 more");
    }

    @Test
    void anImageLayerIsRefusedOnlyAsCollision() throws Exception {
        assertThat(box("<imagelayer name='Sky'><image source='no.png'/></imagelayer>" + SPECK))
                .containsExactly(0, 0, 1, 1);
        refusal("<imagelayer name='Collisions'/>" + SPECK).hasMessageContaining("\"Collisions\": an image layer");
    }

    @Test
    void aMapWithNoCollisionListsItsLayersOnOneLine() {
        refusal(TILES + oneTile("Ground", 1) + "<group name='Up&#10;stairs'>" + objects("Props", BOX) + "</group>")
                .hasMessageContainingAll("no collision", "\"Ground\", \"Up stairs\", \"Up stairs/Props\"", "--layer");
    }

    @Test
    void aChosenLayerMustExist() {
        refusal(SPECK, "Wals").hasMessageContainingAll("no layer is named \"Wals\"", "\"collision\"");
    }

    @Test
    void anUnclearMarkIsRefused() {
        refusal(objects("Walls", SOLID.replace("true", "maybe") + BOX) + SPECK)
                .hasMessageContaining("layer \"Walls\": citadel_collision is \"maybe\"");
    }
}
