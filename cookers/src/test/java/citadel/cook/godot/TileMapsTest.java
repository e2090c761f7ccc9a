package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertThrows;

import citadel.cook.Cooked;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3x2d;
import org.joml.Vector2d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** TileMapLayer, TileMap and their TileSets. */
class TileMapsTest extends Godot2D {
    private static final String WHOLE = "-8, -8, 8, -8, 8, 8, -8, 8";

    /** Tile 0:0 is a wall, 1:0 is floor, and 2:0 has a small shape right of its centre and below it. */
    private static final String TILES =
            polygon("0:0/0", WHOLE) + "1:0/0 = 0\n" + polygon("2:0/0", "4, 1, 7, 1, 7, 2, 4, 2");

    private static final String SET = tileSet(TILES, "") + ROOT;

    /**
     * For each offset axis and layout, the steps to the next x and the next y, in cells along and across the lines. The
     * two stacked layouts also shift every other line.
     */
    private static final double[][][] STEPS = {
        {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, .5, 1}, {.5, 1, 0, 2}, {.5, -1, .5, 1}, {.5, 1, -.5, 1}},
        {{0, 1, 1, 0}, {0, 1, 1, 0}, {0, 2, .5, 1}, {.5, 1, 1, 0}, {-.5, 1, .5, 1}, {.5, 1, .5, -1}}
    };

    static Stream<Arguments> grids() {
        return IntStream.range(0, 48).mapToObj(i -> Arguments.of(i / 12, i / 6 % 2, i % 6));
    }

    @ParameterizedTest
    @MethodSource("grids")
    void everyShapeAndLayoutPutsItsCellsWhereGodotDoes(int shape, int axis, int layout) throws Exception {
        Random random = new Random(shape * 100L + axis * 10L + layout);
        boolean[] solid = new boolean[36];
        IntStream.Builder cells = IntStream.builder();
        int count = 0;
        for (int i = 0; i < solid.length; i++) {
            solid[i] = random.nextBoolean();
            if (solid[i]) {
                count++;
                IntStream.of(i % 6 - 3, i / 6 - 3, 0, 0, 0, 0).forEach(cells);
            }
        }
        String scene = tileSet(
                        "0:0/0 = 0",
                        "tile_size = Vector2i(64, 40)\ntile_shape = %d\ntile_offset_axis = %d\ntile_layout = %d"
                                .formatted(shape, axis, layout))
                + ROOT + layer("Walls", cells.build().toArray()) + "metadata/citadel_collision = true\n"
                + "position = Vector2(7, -3)\n";
        double pitch = shape == 1 ? 0.5 : shape == 3 ? 0.75 : 1;
        for (Vector2d pose : new Vector2d[] {new Vector2d(0, 1), new Vector2d(0, -2), new Vector2d(0.5, 1)}) {
            GameMap map = map(scene + "rotation = " + pose.x + "\nscale = Vector2(" + pose.y + ", 2)\n");
            Matrix3x2d world = new Matrix3x2d().translate(7, -3).rotate(pose.x).scale(pose.y, 2);
            double area = count * 64 * 40 * pitch * 2 * Math.abs(pose.y);
            assertThat(Plan.capArea(map.collision())).isCloseTo(area, within(1.0));
            assertThat(Plan.volume(map.collision())).isCloseTo(area * 80, within(100.0));
            for (int i = 0; i < solid.length; i++) {
                int x = i % 6 - 3;
                int y = i / 6 - 3;
                double[] steps = STEPS[axis][layout];
                double across = x * steps[1] + y * steps[3];
                double along =
                        x * steps[0] + y * steps[2] + (layout < 2 ? Math.floorMod((int) across + layout, 2) / 2.0 : 0);
                Vector2d cell = shape == 0
                        ? new Vector2d(x, y)
                        : axis == 0 ? new Vector2d(along, across * pitch) : new Vector2d(across * pitch, along);
                // Near the rim of the cell, on a side of its own for each cell.
                Vector2d point =
                        world.transformPosition(cell.add(0.5 + 0.24 * (i % 2 * 2 - 1), 0.5 + 0.24 * (i / 2 % 2 * 2 - 1))
                                .mul(64, 40));
                assertThat(isSolid(map, point.x, point.y)).as("%d, %d", x, y).isEqualTo(solid[i]);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0, 12, 9, 15, 10",
        "4096, 1, 9, 4, 10",
        "8192, 12, 6, 15, 7",
        "16384, 9, 12, 10, 15",
        "20480, 6, 12, 7, 15",
        "24576, 9, 1, 10, 4"
    })
    void aCellsFlipsTurnItsPolygon(int flags, double left, double top, double right, double bottom) throws Exception {
        assertBox(map(SET + layer("Walls", 0, 0, 0, 2, 0, flags)), left, top, right, bottom);
    }

    @Test
    void aFalseCitadelCollisionOnATileMapTakesItsCollision() throws Exception {
        Cooked cooked = cook(SET + layer("Walls", 0, 0, 0, 0, 0, 0) + layer("Roofs", 5, 0, 0, 0, 0, 0)
                + "metadata/citadel_collision = false\n");
        assertBox(cooked.map(), 0, 0, 16, 16);
        assertThat(cooked.lines()).containsExactly("left out 1 (tiles that are passable): \"Roofs\"");
    }

    @Test
    void aTileMapAsGodot3StoresItIsRefused() {
        assertThat(error(SET + layer("Walls", 0, 0, 0, 0, 0, 0) + """
                [node name='Old' type='TileMap' parent='.']
                tile_set = SubResource('set')
                format = 1
                tile_data = PoolIntArray(5, 0, 0)
                """)).contains("stored as in Godot 3");
    }

    @Test
    void anAlternativeHasItsOwnPolygonWhichItsPictureDoesNotMove() throws Exception {
        String tiles = TILES + "2:0/size_in_atlas = Vector2i(2, 3)\n2:0/1 = 1\n2:0/1/flip_h = true\n"
                + "2:0/1/texture_origin = Vector2i(0, 9)\n" + polygon("2:0/1", "0, 0, 30, 0, 0, 20") + "0:0/1 = 1\n";
        assertBox(map(tileSet(tiles, "") + ROOT + layer("Walls", 0, 0, 0, 2, 0, 1, 5, 5, 0, 0, 0, 1)), 8, 8, 38, 28);
    }

    @Test
    void aTileMapHasLayersOfPackedInts() throws Exception {
        // Cell (-1, 2) holds tile 0:0, and cell (3, -1) holds tile 2:0, flipped from side to side.
        String scene = SET + """
                [node name='Map' type='TileMap' parent='.']
                tile_set = SubResource('set')
                format = 2
                layer_0/tile_data = PackedInt32Array(196607, 0, 0)
                layer_1/tile_data = PackedInt32Array(-65533, 131072, 268435456)
                layer_2/enabled = false
                layer_2/tile_data = PackedInt32Array(50, 0, 0)
                """;
        assertBox(map(scene), -16, -7, 52, 48);
        assertThat(cook(scene).lines()).singleElement().asString().contains("not enabled", "Map:layer_2");
        assertThat(error(scene.replace("format = 2", "format = 1"))).contains("Godot 3");
        assertThat(error(scene.replace("196607, 0, 0", "196607, 0"))).contains("middle of a cell");
    }

    @Test
    void theLastOfTwoCellsInOnePlaceWins() throws Exception {
        GameMap map = map(SET
                + layer(
                        "Walls", 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 2, 0, -1, -1,
                        -1, -1));
        assertBox(map, 16, 0, 32, 16);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enabled = false                           | not enabled
            collision_enabled = false                 | disabled
            use_kinematic_bodies = true               | kinematic
            metadata/citadel_export_collision = false | citadel_export_collision
            tile_set = null                           | no TileSet
            """)
    void aLayerThatDoesNotBlockIsLeftOutWithANote(String property, String reason) throws Exception {
        Cooked cooked = cook(SET + layer("Walls", 0, 0, 0, 0, 0, 0) + "visible = false\nprocess_mode = 4\n"
                + layer("Other", 5, 0, 0, 0, 0, 0) + property + "\n");
        assertBox(cooked.map(), 0, 0, 16, 16);
        assertThat(cooked.lines()).singleElement().asString().contains(reason, "Other");
    }

    @Test
    void onlyThePhysicsLayersOfTheTileSetThatAreOnACollisionLayerBlock() throws Exception {
        String tiles = TILES + polygon("1:0/0", WHOLE).replace("layer_0", "layer_1");
        String cells = ROOT + layer("Walls", 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0);
        assertBox(map(tileSet(tiles, "") + cells), 0, 0, 16, 16);
        assertBox(map(tileSet(tiles, "physics_layer_1/collision_layer = 0") + cells), 0, 0, 16, 16);
        assertBox(map(tileSet(tiles, "physics_layer_1/collision_layer = 2") + cells), 0, 0, 32, 16);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            source_level = [7, 0]                                                    | 7 | 0
            coords_level = [[7, Vector2i(9, 0)], [0, Vector2i(0, 0)]]                | 7 | 9
            alternative_level = [[0, Vector2i(9, 0), 0], [0, Vector2i(0, 0), 0]]     | 0 | 9
            """)
    void onlyATileMapFollowsProxies(String proxies, int source, int column) throws Exception {
        String scene = tileSet(TILES, "tile_proxies/" + proxies) + ROOT + layer("Walls", 0, 0, 0, 0, 0, 0);
        Cooked layer = cook(scene + layer("Old", 1, 0, source, column, 0, 0));
        assertBox(layer.map(), 0, 0, 16, 16);
        assertThat(layer.warnings()).singleElement().asString().contains("not in the TileSet", "Old");
        Cooked map = cook(scene + "[node name='Old' type='TileMap' parent='.']\ntile_set = SubResource('set')\n"
                + "layer_0/tile_data = PackedInt32Array(1, " + (column << 16 | source) + ", 0)\n");
        assertBox(map.map(), 0, 0, 32, 16);
        assertThat(map.warnings()).singleElement().asString().contains("proxies");
    }

    @Test
    void scenesPaintedAsTilesAreSolidAndMerge() throws Exception {
        write(
                "crate.tscn",
                HEADER + SQUARE + "size = Vector2(16, 8)\n" + ROOT + "position = Vector2(0, 4)\n"
                        + body("Body", ".", "") + "[node name='Loot' type='Marker2D' parent='.']\n");
        String set = "[ext_resource type='PackedScene' path='res://crate.tscn' id='1']\n"
                + "[sub_resource type='TileSetScenesCollectionSource' id='scenes']\nscenes/3/scene = ExtResource('1')\n"
                + tileSet(TILES, "sources/1 = SubResource('scenes')") + ROOT;
        String scene = set + layer("Things", -1, 0, 1, 0, 0, 3, 0, 0, 1, 0, 0, 3) + "collision_enabled = false\n";
        GameMap map = map(scene);
        assertBox(map, -16, 8, 16, 16);
        assertThat(map.collision().triangleCount()).isEqualTo(12);
        assertThat(map.markers()).extracting(marker -> marker.position().x()).containsExactly(-8.0, 8.0);
        assertBox(map(set + layer("Things", 0, 0, 1, 0, 0, 3 + 8192)), 0, 0, 16, 8);
        assertThat(error(scene.replace("crate.tscn", "gone.tscn"))).contains("node \"Things\"", "gone.tscn");
        assertThat(error(scene.replace("crate.tscn", "levels/level.tscn"))).contains("a tile of its own tile map");
    }

    @Test
    void customDataMakesTilesSolidAndGivesHeightsAndSurfaces() throws Exception {
        String names = """
                custom_data_layer_0/name = 'citadel_collision'
                custom_data_layer_1/name = 'citadel_height'
                custom_data_layer_2/name = 'citadel_surface'
                """;
        String tiles = """
                0:0/0/custom_data_0 = true
                0:0/0/custom_data_1 = 5.0
                0:0/0/custom_data_2 = 'Fence'
                1:0/0/custom_data_2 = 'Mud'
                """;
        GameMap map = map(tileSet(tiles, names) + ROOT + layer("Ground", 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0));
        assertBounds(map.collision(), 0, 0, 0, 16, 5, 16);
        assertThat(map.surfaces().nameOf(0)).isEqualTo("Fence");
        assertBounds(map.patches().mesh(), 16, 0, 0, 32, 0, 16);
        assertThat(map.patches().surfaces().nameOf(0)).isEqualTo("Mud");
    }

    @Test
    void theGroundHoldsAPolygonThatReachesPastItsCell() throws Exception {
        String tiles = tileSet("0:0/0 = 0\n" + polygon("1:0/0", "0, -11, 12, 0, 0, 30"), "");
        assertGround(map(tiles + ROOT + layer("Ground", 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0)), 0, -3, 36, 38);
    }

    @Test
    void aSceneWithNothingSolidGetsItsRemedyFirst() {
        StringBuilder scene = new StringBuilder(SQUARE + tileSet("0:0/0 = 0", "") + ROOT);
        scene.append(layer("Floor", 0, 0, 0, 0, 0, 0)).append(layer("Grid", 0, 0, 0, 0, 0, 0));
        for (int i = 0; i < 50; i++) {
            scene.append(body("Door" + i, ".", "").replace("StaticBody2D", "Area2D"));
        }
        assertThat(assertThrows(MapException.class, () -> cook(scene.toString(), select("Gird", "Floor"))))
                .message()
                .containsSubsequence("[\"Gird\"] selects nothing", "--solid", "\"Floor\", \"Grid\"", "left out 50")
                .endsWith("\"Door0/Shape\" and more");
    }

    @Test
    void selectorsChooseTilesByCustomDataOrLayer() throws Exception {
        String scene = tileSet(
                        "0:0/0 = 0\n1:0/0/custom_data_0 = true\n",
                        "custom_data_layer_0/name = 'Walkable'\ncustom_data_layer_0/type = 1")
                + ROOT
                + layer("Ground", 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0);
        assertThat(error(scene)).contains("--solid", "custom data (\"walkable\")");
        assertBox(cook(scene, select("walkable=false", "ladder")).map(), 0, 0, 16, 16);
        assertBox(cook(scene, select("Walkable", "ladder")).map(), 16, 0, 32, 16);
        assertBox(cook(scene, select("ground", "walkable")).map(), 0, 0, 16, 16);
        assertThat(cook(scene, select("ground", "ladder")).warnings())
                .singleElement()
                .asString()
                .contains("ladder");
        assertThat(cook(SQUARE + scene + body("Rock", ".", "")).lines())
                .singleElement()
                .asString()
                .contains("custom data that is not read: \"walkable\"");
        String ladders = SET + layer("Rock", 0, 0, 0, 1, 0, 0) + layer("Ladder", 1, 0, 0, 0, 0, 0);
        assertBox(cook(ladders, select("rock", "ladder")).map(), 0, 0, 16, 16);
    }

    private static CookOptions select(String solid, String passable) {
        return CookOptions.NONE.withSelectors(List.of(solid), List.of(passable));
    }

    @Test
    void theGroundIsThePaintedFloorAndTheCellIsThatOfTheWalls() throws Exception {
        GameMap map = map(SET + layer("Floor", -5, -3, 0, 1, 0, 0, 4, 2, 0, 1, 0, 0) + layer("Walls", 0, 0, 0, 0, 0, 0)
                + "scale = Vector2(2, 2)\n");
        assertGround(map, -80, -48, 80, 48);
        assertThat(map.grid()).isEqualTo(new Grid(32, 32));
        assertBounds(map.collision(), 0, 0, 0, 32, 32, 32);
    }

    @Test
    void aMillionCellsInAnyOrderBecomeOneBlock() throws Exception {
        int[] cells = new int[6_000_000];
        for (int i = 0; i < 1_000_000; i++) {
            int cell = (int) (i * 7919L % 1_000_000);
            cells[6 * i] = cell % 1000 - 500;
            cells[6 * i + 1] = cell / 1000 - 500;
        }
        GameMap map = map(SET + layer("Walls", cells));
        assertBox(map, -8000, -8000, 8000, 8000);
        assertThat(map.collision().triangleCount()).isEqualTo(12);
    }

    @Test
    void brokenCellDataIsRefused() throws Exception {
        String scene = SET + layer("Walls");
        int[] bytes = new int[14];
        String list = Arrays.toString(bytes).replaceAll("[\\[\\]]", "");
        assertBox(map(scene + "tile_map_data = PackedByteArray(" + list + ")\n"), 0, 0, 16, 16);
        assertThat(error(scene + "tile_map_data = PackedByteArray(0, 0, 0)\n"))
                .contains("tile_map_data", "middle of a cell");
        assertThat(error(scene + "tile_map_data = PackedByteArray(1, 0)\n")).contains("newer format");
        assertThat(error(tileSet(TILES, "tile_size = Vector2i(0, 4)") + ROOT + layer("Walls", 0, 0, 0, 0, 0, 0)))
                .contains("tile_size");
    }
}
