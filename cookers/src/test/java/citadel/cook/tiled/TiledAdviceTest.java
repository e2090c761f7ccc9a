package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import citadel.cook.Cooked;
import citadel.fixtures.Corpus;
import citadel.map.Note;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the user is told about marks that were not read, and whether the proposed settings work. */
class TiledAdviceTest extends TiledFolder {
    /** Tile 1 is plain, and tile 2 has these properties. */
    private static String second(String... namesAndValues) {
        return tileset(tile(1, props(namesAndValues)));
    }

    static List<Arguments> doubts() {
        String collides = second("collides", "true");
        String hidden = row("Old", 0, 0, 2).replace("<layer ", "<layer visible='0' ");
        String water = tileset(tile(0, props("walkable", "false")) + tile(1, props("walkable", "true")));
        String shape = "<objectgroup><object x='4' y='4' width='8' height='8'/></objectgroup>";
        String sensor = "<objectgroup>" + square(0, "", props("solid", "false")) + "</objectgroup>";
        return List.of(
                arguments(second("enter_from", "") + row("a", 1, 2), "....", ".#.."),
                arguments(second("enter_from", "up,left") + row("a", 1, 2), "....", "...."),
                arguments(second("blocked", "") + row("a", 1, 2), "....", ".#.."),
                arguments(second("isWall", "true") + row("a", 1, 2), "....", ".#.."),
                arguments(second("unwalkable", "true") + row("a", 1, 2), "....", ".#.."),
                arguments(second("Passable", "F") + row("a", 1, 2), "....", ".#.."),
                arguments(second("physics.solid", "true") + row("a", 1, 2), "....", ".#.."),
                arguments(second("type", "wall") + row("a", 1, 2), "....", ".#.."),
                arguments(second("Passable", "T") + row("collision", 1, 2), "##..", "#..."),
                arguments(second("collides", "false") + row("collision", 1, 2), "##..", "#..."),
                arguments(second("citadel_collision", "false") + row("collision", 1, 2), "##..", "#..."),
                arguments(second("collides", "true", "walkable", "true") + row("a", 1, 2), ".#..", "...."),
                arguments(tileset(tile(0, props("collides", "false") + shape)) + row("a", 1), "#...", "...."),
                arguments(collides + row("a", 2).replace("<data", props("solid", "false") + "<data"), "#...", "...."),
                arguments(collides + row("World", 2, 2) + row("Above Player", 0, 0, 2), "###.", "##.."),
                arguments(collides + row("World", 2, 2) + hidden, "###.", "##.."),
                arguments(water + row("a", 1, 1, 2) + row("b", 2, 0, 1), "###.", ".##."),
                arguments(tileset("") + row("Colliders", 1), "....", "#..."),
                arguments(
                        tileset("") + "<group name='Solids'>" + row("a", 1) + row("b", 0, 1) + "</group>",
                        "....",
                        "##.."),
                arguments(tileset("") + row("SolidGround", 1), "....", "#..."),
                arguments(tileset(tile(0, shape)) + row("Colliders", 1, 2), "#...", "##.."),
                arguments(objects("Obstacles", square(1, "", "")), "....", ".#.."),
                arguments(objects("Outer Walls", square(0, "", SOLID) + square(1, "", "")), "#...", "##.."),
                arguments(tileset(tile(0, props("collides", "true") + sensor)) + row("a", 1), "....", "#..."),
                arguments(objects("a", square(1, "class='Obstacle'", "")), "....", ".#.."),
                arguments(objects("a", square(1, "name='wall'", "")), "....", ".#.."),
                arguments(objects("collision", square(1, "type='Trigger'", "")), ".#..", "...."),
                arguments(tileset("").replace("'set'", "'collision'") + row("collision", 1, 2), "##..", "##.."));
    }

    @ParameterizedTest
    @MethodSource("doubts")
    void aWarningProposesTheSettingThatEndsIt(String content, String before, String after) throws Exception {
        Cooked cooked = cookWith(content + SPECK, "");
        assertThat(topRow(cooked)).isEqualTo(before);
        assertThat(cooked.warnings()).hasSize(1);
        Cooked settled = cookWith(content + SPECK, String.join("", cooked.warnings()));
        assertThat(topRow(settled)).isEqualTo(after);
        assertThat(settled.notes()).isEmpty();
    }

    @Test
    void whatAgreesWithTheResultOrIsNotAboutCollisionGivesNoWarning() throws Exception {
        String set = tileset(tile(0, props("wall", "true", "isBlock", "true"))
                + tile(1, props("passable", "true", "wallpaper", "blue", "walkSpeed", "2", "blocking", "false")));
        Cooked cooked = cookWith(set + row("Collision", 1) + row("Walls", 2, 2) + row("No Collision", 2), "");
        assertThat(cooked.warnings()).isEmpty();
    }

    @Test
    void withNoCollisionLayerALayerOfWallsIsNamedByAnyOfItsWords() throws Exception {
        String content = TILES + row("Props", 2) + row("Outer Walls", 0, 1) + row("Wall Decor", 0, 0, 1);
        assertThat(cookWith(content, "").warnings()).singleElement().asString().contains("layers = [\"Outer Walls\"]");
    }

    @Test
    void aWarningStaysWhileSomeOfItsTilesAreUndecided() throws Exception {
        String sides = tileset(tile(0, props("enter_from", "right")) + tile(1, props("enter_from", "up")));
        assertThat(cookWith(sides + row("a", 1, 2, 2) + SPECK, "solid = [\"enter_from=right\"]")
                        .warnings())
                .singleElement()
                .asString()
                .contains("open from every side (2 tiles)", "polyline", "passable = [\"enter_from=up\"]");
        String kinds = tileset("").replace("'set'", "'collision'") + row("collision", 1, 2, 2);
        assertThat(cookWith(kinds, "passable = [\"@tile=collision:0\"]").warnings())
                .singleElement()
                .asString()
                .contains("(2 tiles)", "solid = [\"@tile=collision:1\"]");
        String water = tileset(tile(0, props("walkable", "false")) + tile(1, props("walkable", "true")));
        String bridges = water + row("a", 1) + row("b", 0, 1) + row("c", 2, 2);
        assertThat(cookWith(bridges, "passable = [\"@bridged && @layer=a\"]").warnings())
                .singleElement()
                .asString()
                .contains("such as bridges (1 tile)");
    }

    @Test
    void noKeyIsProposedTwiceOrWhenItIsSet() throws Exception {
        String content = tileset("") + row("Colliders", 1, 1) + row("Solids", 0, 0, 1) + SPECK;
        String warnings = String.join("\n", cookWith(content, "").warnings());
        assertThat(warnings)
                .containsOnlyOnce("layers = ")
                .contains("set layers = [\"Colliders\"]", "add \"Solids\" to the list layers");
        assertThat(topRow(cookWith(content, warnings))).isEqualTo("###.");
        assertThat(cookWith(content, "layers = [\"Colliders\"]").warnings())
                .singleElement()
                .asString()
                .contains("add \"Solids\" to the list layers");
    }

    @Test
    void aMarkedTileThatItsShapesDoNotFillIsTold() throws Exception {
        String slope = "<objectgroup><object><polygon points='0,16 16,16 16,0'/></object></objectgroup>";
        assertThat(cookWith(tileset(tile(0, props("collides", "true") + slope)) + row("a", 1), "")
                        .warnings())
                .singleElement()
                .asString()
                .contains("only the shapes are solid", "solid = [\"collides\"]");
    }

    @Test
    void unreadPropertiesOfPlacedTilesAreCounted() throws Exception {
        String set = tileset(tile(0, props("sound", "grass", "collides", "true", "citadel_height", "3"))
                + tile(1, props("sound", "wood", "depth", "2"))
                + tile(2, props("unused", "1")));
        String content = set + row("a", 1, 1, 2) + objects("b", "<object gid='2' y='64'/>");
        String start = "these tile properties are in use and were not read: \"sound\" (4 tiles)";
        assertThat(cookWith(content, "").notes()).containsExactly(Note.info(start + ", \"depth\" (2 tiles)"));
        assertThat(cookWith(content, "solid = [\"depth=2\"]").notes()).containsExactly(Note.info(start));
    }

    @Test
    void theErrorForNoCollisionProposesWhatFits() throws Exception {
        String content = second("Passable", "F") + row("Back", 1, 2, 1, 1) + row("Buildings", 0, 0, 0, 1);
        String message = String.valueOf(catchThrowable(() -> cook(content)).getMessage());
        assertThat(message).contains("no collision", "--solid \"Passable=F\" --layer \"Buildings\"");
        assertThat(topRow(cookWith(content, message))).isEqualTo(".#.#");
        refusal(second("depth", "2") + row("Ground", 1, 2))
                .hasMessageContainingAll("\"depth\" (1 tile)", "solid = [\"PROPERTY\"]");
    }

    @Test
    void theManualsSettingsAndWarningAreReal() throws Exception {
        String page = Files.readString(Corpus.page("tiled.md"));
        int start = page.indexOf("```toml");
        String content = tileset(tile(0, props("enter_from", "")) + tile(1, props("Passable", "T")))
                + row("a", 1)
                + row("collision", 0, 2, 3)
                + objects("b", square(3, "type='Fence'", ""));
        Cooked cooked = cookWith(content, page.substring(start, page.indexOf("```\n", start)));
        assertThat(topRow(cooked)).isEqualTo("#.##");
        assertThat(cooked.notes()).isEmpty();
        assertThat(cookWith(content, "").warnings()).anyMatch(page::contains);
    }
}
