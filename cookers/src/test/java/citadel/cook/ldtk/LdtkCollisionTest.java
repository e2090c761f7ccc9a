package citadel.cook.ldtk;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Corpus;
import citadel.map.Bounds;
import citadel.map.Vec3;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LdtkCollisionTest extends LdtkFolder {
    private static final String MIXED = oneLevel(values("Collisions", "1,2,7,4"));
    private static final String TERRAIN = values("Terrain", "0,1,2,0");
    private static final String TILES = "'__tilesetDefUid': 9, 'autoLayerTiles': [{'px': [16, 0], 't': 5},"
            + " {'px': [32, 0], 't': 6}, {'px': [48, 0], 't': 7}]";

    @Test
    void everyValueOfACollisionLayerIsSolid() throws Exception {
        assertThat(row(MIXED, NONE)).isEqualTo("####");
        assertThat(row(oneLevel(with(values("cOLLISION", "0,3,0,1"), "'visible': false")), NONE))
                .isEqualTo(".#.#");
        assertThat(row(oneLevel(TERRAIN, WALL), layers("terrain"))).isEqualTo("###.");
        assertThat(row(oneLevel(values("Cafe\u0301", "0,1,0,0")), layers("CAFÉ")))
                .isEqualTo(".#..");
    }

    @Test
    void selectorsTakeValuesByNameNumberGroupAndLayer() throws Exception {
        assertThat(row(MIXED, passable("LADDER", "4"))).isEqualTo("#.#.");
        assertThat(row(MIXED, passable("walls", "7"))).isEqualTo(".#.#");
        String two = oneLevel(TERRAIN, values("Other", "2,0,0,1"));
        assertThat(row(two, solid("2"))).isEqualTo("#.#.");
        assertThat(row(two, solid("Terrain/2"))).isEqualTo("..#.");
        assertThat(row(two, NONE.withSelectors(List.of("terrain/*"), List.of("stonewall"))))
                .isEqualTo(".#..");
    }

    @Test
    void tilesAreSolidByTagNumberOrLayer() throws Exception {
        String art = oneLevel(layer("Art", "AutoLayer", TILES));
        assertThat(row(art, solid("solid"))).isEqualTo(".#..");
        assertThat(row(art, solid("tile=7", "Art/Vine"))).isEqualTo("..##");
        String painted = oneLevel(layer("Collisions", "Tiles", TILES.replace("autoLayerTiles", "gridTiles")));
        assertThat(row(painted, passable("Vine"))).isEqualTo(".#.#");
        refusal(art.replace("'__tilesetDefUid': 9", "'__tilesetDefUid': 8"), solid("Solid"))
                .hasMessageContaining("no collision");
    }

    @Test
    void theTilesOfAnIntGridLayerAreNotItsCollision() throws Exception {
        String drawn = oneLevel(with(values("Collisions", "1,0,1,0"), TILES));
        assertThat(row(drawn, solid("Collisions/*"))).isEqualTo("#.#.");
        Cooked cooked = cook(drawn, passable("Vine"));
        assertThat(row(cooked.map())).isEqualTo("#.#.");
        assertThat(cooked.warnings())
                .singleElement()
                .asString()
                .contains("\"Vine\"", "the values under them stay solid");
    }

    @Test
    void entitiesAreSolidByNameTagFieldOrLayer() throws Exception {
        String things = oneLevel(entities(
                "Things",
                with(entity("Crate", 0, "weight", "3.0"), "'__tags': ['prop']"),
                entity("Door", 1, "locked", "true"),
                entity("Door", 2, "locked", "false"),
                entity("Statue", 3, "Citadel_collision", "true")));
        assertThat(row(things, NONE)).isEqualTo("...#");
        assertThat(row(things, solid("door"))).isEqualTo(".###");
        assertThat(row(things, solid("prop", "locked"))).isEqualTo("##.#");
        assertThat(row(things, solid("Door && Things/locked=false"))).isEqualTo("..##");
        assertThat(row(things, solid("weight=3", "locked=FALSE"))).isEqualTo("#.##");
        assertThat(row(things, layers("Things").withSelectors(List.of(), List.of("Door", "Statue"))))
                .isEqualTo("#..#");
    }

    @Test
    void valuesThatMayNotBeWallsGetAWarningUntilTheyAreSettled() throws Exception {
        assertThat(cook(MIXED, NONE).warnings())
                .singleElement()
                .asString()
                .contains("walls: value 2 \"ladder\" (1), value 4 (1), value 7 \"glass\" (1) in layer")
                .endsWith("passable = [\"Collisions/ladder\"]");
        assertThat(cook(MIXED, passable("glass")).warnings())
                .singleElement()
                .asString()
                .contains("walls: value 2 \"ladder\" (1), value 4 (1) in layer");
        assertThat(cook(MIXED, passable("ladder", "4", "glass")).warnings()).isEmpty();
        assertThat(cook(MIXED, solid("Collisions/*")).warnings()).isEmpty();
        assertThat(cook(oneLevel(values("Collisions", "7,7,0,0")), NONE).warnings())
                .isEmpty();
    }

    @Test
    void whatIsNotReadIsCountedAndWhatLooksSolidGetsAWarning() throws Exception {
        String project = oneLevel(values("Terrain", "1,1,2,0"), layer("Art", "AutoLayer", TILES), WALL);
        Cooked cooked = cook(project, NONE);
        assertThat(cooked.lines())
                .contains(
                        "not solid: tiles tagged \"Solid\" (1), tiles tagged \"Vine\" (1), tiles with no tag (1) in layer"
                                + " \"Art\"; value 1 \"grass\" (2), value 2 \"StoneWall\" (1) in layer \"Terrain\"");
        assertThat(cooked.warnings()).singleElement().asString().contains("solid = [\"Solid\", \"Terrain/StoneWall\"]");
        assertThat(cook(project, passable("Solid", "StoneWall")).warnings()).isEmpty();
        String walls = oneLevel(values("InnerWalls", "0,1,0,0"), WALL);
        assertThat(cook(walls, NONE).warnings())
                .singleElement()
                .asString()
                .contains("layers = [\"InnerWalls\"]", "passable = [\"InnerWalls/*\"]");
        assertThat(cook(walls, passable("InnerWalls/*")).warnings()).isEmpty();
        assertThat(cook(oneLevel(values("Wallpaper", "1,1,0,0"), WALL), NONE).warnings())
                .isEmpty();
    }

    @Test
    void theErrorForNoCollisionProposesASetting() {
        refusal(oneLevel(TERRAIN), NONE).hasMessageContaining("with solid = [\"Terrain/StoneWall\"]. ");
        refusal(oneLevel(values("Paint", "1,1,1,1"), values("Walls", "1,0,0,0")), NONE)
                .hasMessageContaining("with layers = [\"Walls\"]. ");
        refusal(oneLevel(values("A", "1,0,0,0"), values("B", "1,1,0,0")), NONE)
                .hasMessageContaining("with layers = [\"B\"]. ");
        refusal(oneLevel(with(values("Walls", "1,0,0,0"), TILES)), NONE)
                .hasMessageContaining("with solid = [\"Solid\"]. ");
        refusal(oneLevel(values("Collisions", "0,0,0,0")), NONE).hasMessageEndingWith("The levels are empty");
    }

    @Test
    void aNameThatMatchesNothingIsReported() throws Exception {
        refusal(MIXED, layers("Terain")).hasMessageContainingAll("no layer \"Terain\"", "\"Terrain\"");
        assertThat(cook(oneLevel(WALL), passable("lader")).warnings())
                .singleElement()
                .asString()
                .startsWith("passable = [\"lader\"] selects nothing");
        refusal(oneLevel(TERRAIN), solid("Ground/1")).hasMessageContaining("solid = [\"Ground/1\"] selects nothing");
    }

    @Test
    void aWarningStaysForUndecidedValuesAndProposesNoKeyTwice() throws Exception {
        assertThat(cook(MIXED, passable("ladder")).warnings())
                .singleElement()
                .asString()
                .endsWith("confirm the rest with solid = [\"Collisions/4\", \"Collisions/7\"]");
        String two = oneLevel(values("Collisions", "4,7,0,0"), TERRAIN);
        assertThat(String.join("\n", cook(two, NONE).warnings()))
                .containsOnlyOnce("solid = ")
                .contains("\"Terrain/StoneWall\" added to the list solid");
        assertThat(String.join("\n", cook(two, solid("Collisions/4")).warnings()))
                .doesNotContain("solid = ")
                .contains("\"Collisions/7\" added to the list solid");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{\\'solid\\': true} | solid",
                "{\\'sound\\': \\'dry wood\\', \\'body\\': {\\'isWall\\': 1}} | isWall",
                "grass\\nCollides | Collides",
                "depth=2 type = wall | type=wall",
                "walkable: false | walkable=false"
            })
    void customDataThatLooksLikeCollisionIsToldAndCanBeSelected(String data, String selector) throws Exception {
        String art = layer("Art", "AutoLayer", TILES);
        String setting = "solid = [\"" + selector + "\"]";
        refusal(withData(data, art), NONE).hasMessageContaining(setting);
        Cooked cooked = cook(withData(data, WALL, art), NONE);
        assertThat(row(cooked.map())).isEqualTo("#...");
        assertThat(cooked.warnings()).singleElement().asString().contains(setting);
        Cooked closed = cook(withData(data, WALL, art), solid(selector));
        assertThat(row(closed.map())).isEqualTo("#..#");
        assertThat(closed.warnings()).isEmpty();
    }

    @Test
    void otherCustomDataOfPlacedTilesIsListed() throws Exception {
        String data = "sound=mud, solid=false";
        Cooked cooked = cook(withData(data, WALL, layer("Art", "AutoLayer", TILES)), NONE);
        assertThat(cooked.warnings()).isEmpty();
        assertThat(cooked.lines()).last().asString().contains("not read").endsWith(": \"sound\" (1), \"solid\" (1)");
        assertThat(cook(withData(data, layer("Collisions", "Tiles", TILES)), NONE)
                        .warnings())
                .singleElement()
                .asString()
                .contains("passable = [\"solid=false\"]");
    }

    /** Tile 7 has the data, and no tile has a tag. Tile 8, which is not placed, has data too. */
    private static String withData(String data, String... layers) {
        String custom = "'customData': [{'tileId': 7, 'data': '" + data + "'}, {'tileId': 8, 'data': 'wall'}]";
        return oneLevel(layers).replace("'enumTags'", custom + ", 'unused'");
    }

    @Test
    void theManualsExample() throws Exception {
        String[] blocks = Files.readString(Corpus.page("ldtk.md")).split("```\\w*\n", -1);
        Cooked cooked = cook(blocks[1], NONE);
        assertThat(cooked.lines()).isEqualTo(blocks[3].lines().toList());
        assertThat(cooked.map().markers().get(0).position()).isEqualTo(new Vec3(104, 0, 24));
        assertThat(Plan.box(cooked.map())).containsExactly(112, 0, 128, 32);
        CookOptions options = passable(blocks[5].split("\"", -1)[1]);
        Cooked opened = Cooker.cook(folder.resolve("world.ldtk"), options);
        assertThat(opened.map().collision().bounds()).isEqualTo(new Bounds(new Vec3(112, 0, 0), new Vec3(128, 16, 16)));
        assertThat(opened.warnings()).isEmpty();
    }
}
