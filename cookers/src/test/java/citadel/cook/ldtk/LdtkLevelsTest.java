package citadel.cook.ldtk;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooked;
import citadel.cook.Plan;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.TriangleMesh;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LdtkLevelsTest extends LdtkFolder {
    private static final String LAST = values("Collisions", "0,0,0,1");

    @Test
    void wallsAndGroundAgreeWithPlainRectangles() throws Exception {
        Random random = new Random(16);
        for (int round = 0; round < 20; round++) {
            List<Rectangle> cells = new ArrayList<>();
            List<Rectangle> floors = new ArrayList<>();
            String[] levels = new String[4];
            for (int i = 0; i < levels.length; i++) {
                Rectangle floor = new Rectangle(random.nextInt(120) - 90, random.nextInt(60) - 40, 64, 16);
                floors.add(floor);
                levels[i] = level(
                        "L" + i,
                        floor.x,
                        floor.y,
                        randomLayer("Collisions", 16, floor, random, cells),
                        randomLayer("Fine", 5, floor, random, cells));
            }
            GameMap map = cook(project("Free", levels), layers("Fine")).map();
            assertThat(map.grid()).isEqualTo(new Grid(5, 5));
            for (int i = 0; i < 300; i++) {
                double x = random.nextDouble() * 200 - 100;
                double y = random.nextDouble() * 100 - 50;
                assertThat(Plan.capsOver(map.collision(), x, y) > 0)
                        .isEqualTo(cells.stream().anyMatch(cell -> cell.contains(x, y)));
                assertThat(floorsUnder(map.ground(), x, y))
                        .isEqualTo(floors.stream().anyMatch(floor -> floor.contains(x, y)) ? 1 : 0);
            }
        }
    }

    @Test
    void linearLevelsLieAsTheEditorShowsThem() throws Exception {
        String[] levels = {level("A", -1, -1, WALL), level("B", -1, -1, WALL), level("C", -1, -1, LAST)};
        Cooked row = cook(project("LinearHorizontal", levels), choose(List.of(), List.of("a")));
        assertThat(Plan.box(row.map())).containsExactly(112, 0, 288, 16);
        assertThat(row.lines()).anyMatch(line -> line.endsWith("\"B\" (112, 0), \"C\" (224, 0)"));
        assertThat(Plan.box(cook(project("LinearVertical", levels), NONE).map()))
                .containsExactly(0, 0, 64, 144);
        assertThat(Plan.box(cook(project("Free", levels[0]), NONE).map())).containsExactly(-1, -1, 15, 15);
        String stored = project("LinearHorizontal", level("A", 0, 0, WALL), level("B", 96, 0, WALL));
        assertThat(Plan.box(cook(stored, NONE).map())).containsExactly(0, 0, 112, 16);
    }

    @Test
    void neighboursMergeAndOverlapsGetAWarning() throws Exception {
        Cooked touching = cook(project("GridVania", level("A", -64, 0, LAST), level("B", 0, 0, WALL)), NONE);
        assertThat(touching.map().collision().triangleCount()).isEqualTo(12);
        assertThat(touching.warnings()).isEmpty();
        Cooked overlapping = cook(project("Free", level("A", 0, 0, LAST), level("B", 16, 0, WALL)), NONE);
        assertThat(row(overlapping.map())).isEqualTo(".#.#");
        assertThat(overlapping.warnings()).singleElement().asString().contains("levels overlap", "\"A\", \"B\"");
    }

    @Test
    void ofStackedLevelsTheOneAtDepthZeroIsKept() throws Exception {
        String house = project(
                "Free",
                with(level("Attic", 0, 0, LAST), "'worldDepth': 1"),
                level("Hall", 0, 0, WALL),
                with(level("Cellar", 0, 32, WALL), "'worldDepth': -1"));
        Cooked cooked = cook(house, NONE);
        assertThat(Plan.box(cooked.map())).containsExactly(0, 0, 16, 48);
        assertThat(cooked.warnings())
                .singleElement()
                .asString()
                .contains("above or below")
                .endsWith(": \"Attic\"");
        Cooked attic = cook(house, choose(List.of("att*"), List.of()));
        assertThat(row(attic.map())).isEqualTo("...#");
        assertThat(attic.warnings()).isEmpty();
    }

    @Test
    void levelsThatTouchAtDifferentDepthsGetAWarning() throws Exception {
        String house = project("Free", level("Hall", 0, 0, WALL), with(level("Loft", 64, 0, WALL), "'worldDepth': 1"));
        assertThat(cook(house, NONE).warnings()).singleElement().asString().contains("touch", "\"Hall\", \"Loft\"");
    }

    @Test
    void aMapHoldsOneWorld() throws Exception {
        String worlds = """
                {'worldLayout': null, 'levels': [], 'worlds': [
                  {'identifier': 'Day', 'worldLayout': 'Free', 'levels': [%s]},
                  {'identifier': 'Night', 'worldLayout': 'LinearVertical', 'levels': [%s]}]}""".formatted(level("A", 0, 0, WALL), level("B", -1, -1, LAST));
        Cooked first = cook(worlds, NONE);
        assertThat(row(first.map())).isEqualTo("#...");
        assertThat(first.warnings()).singleElement().asString().contains("include", "\"Night\"");
        assertThat(row(worlds, choose(List.of("Night"), List.of()))).isEqualTo("...#");
        refusal(worlds, choose(List.of("Dusk"), List.of())).hasMessageContaining("matches no level or world");
        refusal(worlds, choose(List.of("Day"), List.of("A"))).hasMessageContaining("leave no level");
    }

    private static String randomLayer(String name, int size, Rectangle level, Random random, List<Rectangle> cells) {
        int x = random.nextInt(9) - 4;
        int y = random.nextInt(9) - 4;
        int columns = (int) Math.ceil(64.0 / size);
        int rows = (int) Math.ceil(16.0 / size);
        StringJoiner csv = new StringJoiner(",");
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                boolean solid = random.nextInt(3) == 0;
                csv.add(solid ? "1" : "0");
                if (solid) {
                    cells.add(new Rectangle(level.x + x + column * size, level.y + y + row * size, size, size));
                }
            }
        }
        return """
                {'__identifier': '%s', '__type': 'IntGrid', '__gridSize': %d, '__cWid': %d, '__cHei': %d,
                 '__pxTotalOffsetX': %d, '__pxTotalOffsetY': %d, 'pxOffsetX': 1, 'intGridCsv': [%s]}""".formatted(name, size, columns, rows, x, y, csv);
    }

    private static long floorsUnder(TriangleMesh ground, double x, double z) {
        return IntStream.range(0, ground.triangleCount())
                .filter(t -> IntStream.range(0, 3).allMatch(i -> {
                    var a = ground.corner(t, i);
                    var b = ground.corner(t, (i + 1) % 3);
                    return (b.x() - a.x()) * (z - a.z()) < (b.z() - a.z()) * (x - a.x());
                }))
                .count();
    }
}
