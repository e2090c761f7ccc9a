package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooked;
import citadel.cook.Plan;
import citadel.map.MapException;
import citadel.map.Marker;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The engines' ways of marking what is solid, and the {@code solid} and {@code passable} settings. */
class TiledMarksTest extends TiledFolder {
    private static final String SHAPE = "<objectgroup><object x='4' y='4' width='8' height='8'/></objectgroup>";

    @ParameterizedTest
    @CsvSource({
        "collides, bool, true, #",
        "Collision, string, TRUE, #",
        "COLLIDABLE, bool, true, #",
        "solid, string, ' True ', #",
        "blocked, int, 1, #",
        "Walkable, bool, false, #",
        "walkable, string, False, #",
        "collides, bool, false, .",
        "solid, string, false, .",
        "walkable, bool, true, .",
        "walkable, float, 0.5, .",
        "collision, string, none, .",
        "blocked, string, '', .",
        "solidity, bool, true, ."
    })
    void aConventionWorksWhereverItIsSet(String name, String type, String value, String cell) throws Exception {
        String mark =
                "<properties><property name='%s' type='%s' value='%s'/></properties>".formatted(name, type, value);
        write("marked.tx", "<template><object width='16' height='16'>" + mark + "</object></template>");
        for (String content : List.of(
                tileset(tile(0, mark)) + row("a", 1),
                tileset(mark) + row("a", 1),
                tileset("") + row("a", 1).replace("<data", mark + "<data"),
                tileset("") + "<group name='g'>" + mark + row("a", 1) + "</group>",
                tileset(tile(0, mark)) + objects("a", "<object gid='1' y='16'/>"),
                tileset("") + objects("a", "<object gid='1' y='16'>" + mark + "</object>"),
                objects("a", square(0, "", mark)),
                objects("a", mark + square(0, "", "")),
                objects("a", "<object template='marked.tx'/>"))) {
            assertThat(topRow(cookWith(content + SPECK, ""))).as(content).isEqualTo(cell + "...");
        }
    }

    @Test
    void aMarkedTileFillsItsCellOnAnIsometricMap() throws Exception {
        String content = tileset(tile(0, props("collides", "true"))) + row("a", 1) + "</map>";
        assertThat(Plan.capArea(cookFile(MAP.replace("orthogonal", "isometric") + content)
                        .map()
                        .collision()))
                .isEqualTo(16 * 16 / 2);
    }

    @Test
    void theNearestMarkDecides() throws Exception {
        String set = tileset(props("collides", "true") + tile(1, props("walkable", "true")));
        String placed = objects(
                "b",
                "<object gid='1' x='32' y='16'>" + props("Collides", "false") + "</object>"
                        + "<object gid='2' x='48' y='16'>" + props("solid", "true") + "</object>");
        Cooked cooked = cookWith(set + row("a", 1, 2) + placed, "");
        assertThat(topRow(cooked)).isEqualTo("#..#");
        assertThat(cooked.notes()).isEmpty();
    }

    @Test
    void ourOwnPropertyWinsOverConventionsAndSettings() throws Exception {
        String set = tileset(tile(0, props("collides", "true", "citadel_collision", "false"))
                + tile(1, props("collides", "false", "citadel_collision", "true"))
                + tile(2, props("collides", "true")));
        String content = set + row("a", 1, 2) + row("b", 0, 0, 3).replace("<data", NOT_SOLID + "<data");
        assertThat(topRow(cookWith(content, ""))).isEqualTo(".#..");
        assertThat(topRow(cookWith(content, "solid = [\"collides\"] passable = [\"collides=false\"]")))
                .isEqualTo(".#..");
    }

    @Test
    void aMarkedTileKeepsItsShapesUnlessASettingSelectsIt() throws Exception {
        String content = tileset(tile(0, props("collides", "true") + SHAPE)) + row("a", 1);
        assertThat(box(content)).containsExactly(4, 4, 12, 12);
        assertThat(Plan.box(cookWith(content, "solid = [\"collides\"]").map())).containsExactly(0, 0, 16, 16);
    }

    @Test
    void aShapeOfATileCanBeTurnedOffOnItsOwn() throws Exception {
        String shapes = "<object width='4' height='4'/><object type='Feeler' width='16' height='8'/>"
                + "<object width='8' height='16'>" + props("solid", "false") + "</object>";
        String content = tileset(shaped(shapes)) + row("a", 1);
        assertThat(box(content)).containsExactly(0, 0, 16, 8);
        assertThat(Plan.box(cookWith(content, "passable = [\"feeler\"]").map())).containsExactly(0, 0, 4, 4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "kind | ##.#",
                "KIND=Rock | #...",
                "kind= | .#..",
                "kind=false | ..#.",
                "kind = a=b, c | ...#",
                "boulder | #..#",
                "Boulder && kind=rock | #...",
                "@tile=set:1 | .#..",
                "@layer=things | ...#",
                "@name=Gate | ...#",
                "Outdoors | ####"
            })
    void selectorsCloseAndOpen(String selector, String selected) throws Exception {
        String content = tileset(tile(0, props("kind", "rock")).replace("<tile ", "<tile class='Boulder' ")
                        + tile(1, props("kind", ""))
                        + tile(2, props("kind", "false")))
                + "<group name='%s' class='Outdoors'>" + row("a", 1, 2, 3)
                + objects("Things", square(3, "name='gate' type='Boulder'", props("kind", "a=b, c"))) + "</group>"
                + SPECK;
        String list = " = [\"" + selector + "\"]";
        assertThat(topRow(cookWith(content.formatted("g"), "solid" + list))).isEqualTo(selected);
        String others = selected.replace('#', '-').replace('.', '#').replace('-', '.');
        assertThat(topRow(cookWith(content.formatted("collision"), "passable" + list)))
                .isEqualTo(others);
        assertThat(topRow(cookWith(content.formatted("g"), "solid = [\"@layer=g\"] passable" + list)))
                .isEqualTo(others);
    }

    @Test
    void namedObjectsStayMarkersUnlessTheyAreWallsOfACollisionLayer() throws Exception {
        String content = objects("collision", square(0, "name='wall'", "") + square(1, "name='door' type='Exit'", ""))
                + objects("a", props("solid", "true") + square(2, "name='chest'", ""));
        Cooked cooked = cookWith(content, "passable = [\"Exit\"]");
        assertThat(topRow(cooked)).isEqualTo("#.#.");
        assertThat(cooked.map().markers()).extracting(Marker::name).containsExactly("door", "chest");
    }

    @Test
    void aSelectorThatMatchesNothingIsNamed() throws Exception {
        assertThat(cookWith(SPECK, "solid = [\"wal\"] passable = [\"a=b\"]").warnings())
                .containsExactlyInAnyOrder(
                        "solid = [\"wal\"] selects nothing in this map; correct it or remove it",
                        "passable = [\"a=b\"] selects nothing in this map; correct it or remove it");
        assertThatThrownBy(() -> cookWith(tileset("") + row("a", 1), "solid = [\"wal\"]"))
                .hasMessageContainingAll("no collision", "solid = [\"wal\"] selects nothing");
        assertThatThrownBy(() -> cookWith(SPECK, "solid = [\"=x\"]"))
                .isInstanceOf(MapException.class)
                .hasMessageContaining("solid = [\"=x\"] lacks a name");
    }
}
